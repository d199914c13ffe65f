"""Running one effect: who it befalls, whether it does, and for how much. `verbs` has what each verb then does."""

from msgspec.structs import replace

from turnwright.battle.numbers import number, per_cent, pick, throw
from turnwright.battle.state import State
from turnwright.battle.steps import Do
from turnwright.battle.triggers import matching
from turnwright.battle.verbs import VERBS, Blow
from turnwright.dice.chance import Outcome
from turnwright.scenario.verbs import Join, Own, Push, Teleport, Withdraw

_DISPLACING = Push | Teleport | Withdraw | Join  # would take a unit out from under the other attacks of its beat


def do(state: State, step: Do) -> None:
    lock = state.lock
    _do(state, step)
    if step.source.secret and state.lock == "rolled":
        state.lock = lock  # a roll that nobody sees must not show through undo; it would come again anyway


def _do(state: State, step: Do) -> None:
    effect, source, units = step.effect, step.source, state.units
    run, amount_of, for_units = VERBS[type(effect)]
    if state.held_back is not None and isinstance(effect, _DISPLACING):
        state.held_back += (step,)
        return
    if step.undecided is None:
        targets = _targets(state, step, for_units)
        if effect.chance is not None:
            state.then(replace(step, targets=(), undecided=targets))
            return
    elif step.undecided:
        name = step.undecided[0]
        target = units.get(name or "")
        lucky = pick(state, per_cent(state, effect.chance or 0, units.get(source.user or "", target), target))
        state.then(replace(step, targets=step.targets + (name,) * lucky, undecided=step.undecided[1:]))
        return
    else:
        targets = step.targets
    if not targets:
        return
    formula = amount_of(effect) or 0
    # The dice are rolled once for all, and every amount is worked out before any is applied.
    totals, amounts = throw(state, formula), {}
    for name in targets:
        amounts[name] = _number(state, formula, step, name, totals)
    for name in targets:
        target = units.get(name or "")
        if state.winners is None and (not for_units or (target and target.fate is None)):
            run(state, effect, Blow(source, target, amounts[name], name in step.critical))  # type: ignore[arg-type]


def _targets(state: State, step: Do, for_units: bool) -> tuple[str | None, ...]:
    effect, source = step.effect, step.source
    targets = step.targets
    if effect.on == "self" or (type(effect) is Teleport and effect.teleport is True):
        targets = (source.user,)
    elif not isinstance(effect.on, str):
        targets = tuple(unit.id for unit in matching(state, effect.on) if unit.fate is None)
    if not for_units:
        targets = (targets if isinstance(effect, Own) else targets[:1]) or (None,)
    if effect.only_if is None:
        return targets
    return tuple(name for name in targets if _number(state, effect.only_if, step, name))


def _number(state: State, formula: int | str, step: Do, name: str | None, totals: Outcome = ()) -> int:
    """Where an effect has no user, plain names in its formulas are those of the unit that it befalls."""
    target = state.units.get(name or "")
    return number(state, formula, state.units.get(step.source.user or "", target), target or step.source.aim, totals)

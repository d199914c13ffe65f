"""Running one effect: who it befalls, whether it does, and for how much. `verbs` has what each verb then does."""

from msgspec.structs import replace

from turnwright.battle.numbers import number, per_cent, pick, throw
from turnwright.battle.state import State
from turnwright.battle.steps import Do
from turnwright.battle.triggers import matching
from turnwright.battle.verbs import VERBS, Blow
from turnwright.scenario.verbs import Own, Teleport


def do(state: State, step: Do) -> None:
    effect, source, units = step.effect, step.source, state.units
    user = units.get(source.user or "")
    if step.undecided is None:
        targets = _targets(state, step)
        if effect.chance is not None:
            state.then(replace(step, targets=(), undecided=targets))
            return
    elif step.undecided:
        name = step.undecided[0]
        lucky = pick(state, per_cent(state, effect.chance or 0, user, units.get(name or "")))
        state.then(replace(step, targets=step.targets + (name,) * lucky, undecided=step.undecided[1:]))
        return
    else:
        targets = step.targets
    if not targets:
        return
    run, amount_of, for_units = VERBS[type(effect)]
    formula = amount_of(effect) or 0
    # The dice are rolled once for all, and every amount is worked out before any is applied.
    totals = throw(state, formula)
    amounts = [number(state, formula, user, units.get(name or "") or source.aim, totals) for name in targets]
    for name, amount in zip(targets, amounts, strict=True):
        target = units.get(name or "")
        if state.winners is None and (not for_units or (target and target.fate is None)):
            run(state, effect, Blow(source, target, amount, name in step.critical))  # type: ignore[arg-type]


def _targets(state: State, step: Do) -> tuple[str | None, ...]:
    effect, source = step.effect, step.source
    targets = step.targets
    if effect.on == "self" or (type(effect) is Teleport and effect.teleport is True):
        targets = (source.user,)
    elif not isinstance(effect.on, str):
        targets = tuple(unit.id for unit in matching(state, effect.on) if unit.fate is None)
    if not VERBS[type(effect)][2]:
        targets = (targets if isinstance(effect, Own) else targets[:1]) or (None,)
    if effect.only_if is None:
        return targets
    user, test = state.units.get(source.user or ""), effect.only_if
    return tuple(name for name in targets if number(state, test, user, state.units.get(name or "") or source.aim))

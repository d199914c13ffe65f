"""Running one effect: on whom, whether it happens, and for how much. `verbs/` has what each verb then does."""

from collections.abc import Collection

from msgspec.structs import replace

from turnwright.battle.effects.conditions import matching
from turnwright.battle.effects.formulas import per_cent_in, pick, roll_dice, roll_values, value_in
from turnwright.battle.effects.queueing import pass_on
from turnwright.battle.effects.stats import ModifiedScope
from turnwright.battle.effects.verbs import VERBS, EffectContext, VerbRule
from turnwright.battle.state.state import State, runs
from turnwright.battle.state.steps import ResolveFalls, RunEffect
from turnwright.events import Rolled
from turnwright.scenario.verbs import CustomEffect, Let

Targets = tuple[str | None, ...]


@runs(RunEffect)
def run_effect(state: State, step: RunEffect) -> None:
    effect, rolled_after = step.effect, state.rolled_after
    if effect.befalls_user and step.undecided is None and (other := _other_party(step)) != step.source.user:
        step = replace(step, other=other)
    if type(effect) is Let:
        _let(state, step, effect)
    elif (rule := VERBS[type(effect)]).displaces and state.held_back is not None:
        state.queue_after_blows(replace(step, other=None))
    elif step.undecided:
        _roll_chance(state, step, step.undecided)
    elif step.undecided is not None:
        _apply(state, step, rule, step.targets)
    elif effect.chance is not None:
        state.queue(replace(step, targets=(), undecided=_targets(state, step, rule)))
    else:
        _apply(state, step, rule, _targets(state, step, rule))
    if step.source.secret:
        state.rolled_after = rolled_after  # players know nothing of a secret effect's dice


def _other_party(step: RunEffect) -> str | None:
    """Whom `target.` reads in an effect that befalls its user. With nobody, it is the cell aimed at."""
    return step.targets[0] if step.targets else ""


def _named_targets(state: State, step: RunEffect, fates: Collection[str | None] = ()) -> Targets:
    effect = step.effect
    if effect.befalls_user:
        return (step.source.user,)
    if isinstance(effect.on, str):
        return step.targets
    units = matching(state, effect.on)
    if "fallen" in fates:
        return tuple(unit.id for unit in units)
    return tuple(unit.id for unit in units if unit.fate is None)


def _targets(state: State, step: RunEffect, rule: VerbRule) -> Targets:
    effect, targets = step.effect, _named_targets(state, step, rule.fates)
    if not rule.needs_a_unit:
        # It happens once, with or without a target; a game's own effect, once for each.
        targets = (targets if isinstance(effect, CustomEffect) else targets[:1]) or (None,)
    return targets if effect.only_if is None else _meeting(state, step, effect.only_if, targets)


def _meeting(state: State, step: RunEffect, condition: int | str, targets: Targets) -> Targets:
    return tuple(name for name in targets if value_in(_scope(state, step, name), condition))


def _roll_chance(state: State, step: RunEffect, undecided: Targets) -> None:
    """For one target, since a step rolls only once."""
    name = undecided[0]
    lucky = pick(state, per_cent_in(_scope(state, step, name), step.effect.chance or 0))
    targets = (*step.targets, name) if lucky else step.targets
    state.queue(replace(step, targets=targets, undecided=undecided[1:]))


def _apply(state: State, step: RunEffect, rule: VerbRule, targets: Targets) -> None:
    """The dice are rolled once for all, and every amount is worked out before any is applied."""
    if not targets:
        return
    formula = rule.amount(step.effect) or 0
    dice, arrivals = None, []
    for name in targets:
        scope = _scope(state, step, name)
        if not isinstance(formula, str):
            arrivals.append((name, scope, formula))
            continue
        if dice is None:
            dice = roll_dice(scope, formula)
        arrivals.append((name, scope, value_in(scope, formula, dice)))
    # Hooks take a blow apart into many steps. Nobody falls, or is pushed away, until all of them are over.
    holds_back = rule.is_a_blow and state.index.hooks.moments and state.held_back is None
    if holds_back:
        state.held_back = ()
    for name, scope, amount in arrivals:
        target = state.units.get(name or "")
        if state.winners is None and (not rule.needs_a_unit or (target and target.fate in rule.fates)):
            context = EffectContext(step, step.source, scope, target, amount, name in step.critical)  # type: ignore[arg-type]
            rule.run(state, step.effect, context)
    if holds_back:
        state.queue(ResolveFalls())


def _scope(state: State, step: RunEffect, name: str | None) -> ModifiedScope:
    """Where an effect has no user, plain names in its formulas are those of the unit that it befalls."""
    user = state.units.get(step.source.user or name or "")
    about = name if step.other is None else step.other
    target = state.units.get(about or "") or step.source.aim
    if not (step.values or step.critical):
        return ModifiedScope(state, user, target)
    values = {"event.critical": 1} if about in step.critical else {}
    for key, value in (step.values or {}).items():
        values[key] = value if isinstance(value, int) else value.get(about or "", 0)
    return ModifiedScope(state, user, target, values)


def _let(state: State, step: RunEffect, let: Let) -> None:
    """With `each`, the step comes up once for each target, and keeps the values so far under the let's own name."""
    values = step.values or {}
    so_far = values.get(let.let) if step.undecided else None
    found = dict(so_far) if isinstance(so_far, dict) else {}
    targets = step.undecided or _named_targets(state, step) or (None,)
    now, later = (targets[:1], targets[1:]) if let.each else (targets, ())
    scopes = {name: _scope(state, step, name) for name in now}
    counted = {name: scope for name, scope in scopes.items() if let.only_if is None or value_in(scope, let.only_if)}
    results, faces = roll_values(state, let.to, list(counted.values()))
    found |= {name or "": 0 for name in now} | {name or "": value for name, value in zip(counted, results, strict=True)}
    if faces:
        _emit_roll(state, step, let, now[0] if let.each else step.source.user, results[0], faces)
    if later:
        state.queue(replace(step, undecided=later, values=values | {let.let: found}))
    else:
        same = set(found.values())
        pass_on(state, step.source, {let.let: same.pop() if len(same) == 1 else found})


def _may_differ_by_target(step: RunEffect, name: str) -> bool:
    is_passed_on = name in (step.values or ()) and not step.source.hook
    return is_passed_on or name.startswith("target.") or name in ("distance", "cover", "flank", "event.critical")


def _emit_roll(
    state: State, step: RunEffect, let: Let, unit: str | None, value: int, faces: tuple[tuple[int, ...], ...]
) -> None:
    if unit is None or step.source.secret:
        return
    # A value that may be one target's is not told, since that target may be unseen.
    names = state.index.formula(str(let.to)).names
    is_for_all = let.each or not any(_may_differ_by_target(step, name) for name in names)
    state.emit(Rolled(unit, None, let.let, value if is_for_all else None, faces), unit)

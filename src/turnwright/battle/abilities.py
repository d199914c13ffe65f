"""Using an ability: pay, perhaps charge, then strike by strike roll to hit and set the effects going."""

from collections.abc import Iterable

from msgspec.structs import replace

from turnwright import limits
from turnwright.battle import aiming, reactions
from turnwright.battle.numbers import held_by, number, per_cent, pick
from turnwright.battle.state import State
from turnwright.battle.steps import Do, Perform, Source, Strike, Target
from turnwright.battle.unit import Charging, Unit
from turnwright.dice import Weights
from turnwright.events import ChargeLanded, ChargeStarted, Foiled, Hit, Missed, PoolChanged, Used
from turnwright.scenario.abilities import Ability
from turnwright.scenario.verbs import ChangeTerrain, Own, Push, Spawn, Teleport
from turnwright.turns.orders import Alarm

MISS, HIT, CRITICAL = range(3)
_PROBING = Push | Teleport | Spawn | ChangeTerrain | Own  # their results can depend on units that nobody sees


def perform(state: State, step: Perform) -> None:
    unit, name, target = state.units[step.unit], step.ability, step.target
    ability = state.rules.scenario.abilities[name]
    other = target if isinstance(target, str) else None
    paid = state.units[unit.id] = aiming.after_paying(state, unit, name, ability, _aim(state, target))
    price = paid.points.spent - unit.points.spent
    state.tell(Used(unit.id, name, target, price, paid.points.left, bool(ability.reaction)), unit.id, other)
    for pool in ability.pools:
        if change := paid.pools.get(pool, 0) - unit.pools.get(pool, 0):
            state.tell(PoolChanged(unit.id, pool, change, paid.pools[pool]), unit.id)
    if state.rules.fog and _goes_astray(state, unit, name, ability, target):
        state.tell(Foiled(unit.id, name), unit.id)
    elif ability.charge and state.horizon is None:  # a preview shows what it would do if it landed now
        tick = state.order.tick + ability.charge - 1
        state.change(paid, charging=(*paid.charging, Charging(name, target, tick)))
        state.order = state.order.set_alarm(Alarm(tick, unit.id))
        state.tell(ChargeStarted(unit.id, name, tick), unit.id)
    else:
        _let_fly(state, paid, name, target, step.depth)


def _goes_astray(state: State, unit: Unit, name: str, ability: Ability, target: Target) -> bool:
    """Under fog an ability was checked on what its team knows, and the real ground may be otherwise."""
    aim = _aim(state, target)
    astray = aim is None or aiming.misaimed(state, unit, name, ability, aim) is not None
    probes = any(isinstance(effect, _PROBING) for effect in ability.effects)
    if astray or probes or ability.area or ability.line or not isinstance(target, str):
        # Whether or not it met anything unseen: if undo told the two apart, it would be a way to search the fog.
        state.lock = "revealed"
    return astray


def land_charges(state: State, unit: Unit) -> None:
    if due := [each for each in unit.charging if each.tick <= state.order.tick]:
        unit = state.change(unit, charging=tuple(each for each in unit.charging if each.tick > state.order.tick))
        for each in due:
            state.tell(ChargeLanded(unit.id, each.ability, state.order.tick), unit.id)
            _let_fly(state, unit, each.ability, each.target, 0)


def _let_fly(state: State, unit: Unit, name: str, target: Target, depth: int) -> None:
    ability = state.rules.scenario.abilities[name]
    strikes = (
        1 if ability.strikes == 1 else min(number(state, ability.strikes, unit, _aim(state, target)), limits.STRIKES)
    )
    if strikes < 1:
        return
    if not state.rules.provocations:
        state.then(Strike(unit.id, name, target, strikes))
        return
    rival = None
    joins_an_exchange = ability.reaction is not None and ability.reaction.on == "exchange"
    if joins_an_exchange:
        rival = _take_remaining_strikes(state, target)
    attacked = aiming.victims(state, unit, ability, target)
    reactions.offer_attack(state, "before_attack", unit, attacked, depth)
    state.then(Strike(unit.id, name, target, strikes, depth, rival=rival, opening=not joins_an_exchange))
    reactions.offer_attack(state, "after_attack", unit, attacked, depth)


def _take_remaining_strikes(state: State, attacker: Target) -> Strike | None:
    for place in reversed(range(len(state.agenda))):
        if isinstance(step := state.agenda[place], Strike) and step.unit == attacker:
            del state.agenda[place]
            return step
    return None


def strike(state: State, step: Strike) -> None:
    unit, ability = state.standing(step.unit), state.rules.scenario.abilities[step.ability]
    victims = aiming.victims(state, unit, ability, step.target) if unit else []
    if unit is None or (not victims and isinstance(step.target, str) and not state.standing(step.target)):
        return
    if step.opening and not step.results and _thrown_off(state, unit, step):
        state.tell(Foiled(unit.id, step.ability), unit.id)
        return
    results, rolled = step.results, False
    for victim in victims[len(results) :]:
        weights = _odds(state, unit, ability, victim)
        certain = sum(weights) in weights
        if rolled and not certain:
            state.then(replace(step, results=results))
            return
        results += (pick(state, weights),) if certain else state.roll(Weights(weights))
        rolled = rolled or not certain
    _land(state, step, unit, ability, zip(victims, results, strict=False))
    if step.opening:
        reactions.offer_attack(state, "exchange", unit, victims, step.depth)
    rest = Strike(step.unit, step.ability, step.target, step.left - 1, step.depth) if step.left > 1 else None
    if following := (replace(step.rival, rival=rest) if step.rival else rest):
        state.then(following)


def _thrown_off(state: State, unit: Unit, step: Strike) -> bool:
    """Whether a reaction to an attack has stunned the attacker or put the target out of reach."""
    ability, aim = state.rules.scenario.abilities[step.ability], _aim(state, step.target)
    if "before_attack" not in state.rules.provocations or ability.charge or state.held_back is not None or not aim:
        return False
    return bool(held_by(state, unit) or aiming.out_of_reach(state, unit, step.ability, ability, aim))


def _odds(state: State, unit: Unit, ability: Ability, victim: Unit) -> tuple[int, int, int]:
    miss, hit = per_cent(state, ability.hit, unit, victim)
    if not ability.critical:
        return miss, hit, 0
    plain, critical = per_cent(state, ability.critical, unit, victim)
    return miss * (plain + critical), hit * plain, hit * critical


def _land(state: State, step: Strike, unit: Unit, ability: Ability, results: Iterable[tuple[Unit, int]]) -> None:
    side = state.rules.side
    struck: tuple[str, ...] = ()
    critical: tuple[str, ...] = ()
    for victim, result in results:
        if result == MISS:
            state.tell(Missed(victim.id, unit.id, step.ability), victim.id, unit.id)
            continue
        struck += (victim.id,)
        critical += (victim.id,) if result == CRITICAL else ()
        if ability.hit != 100 or result == CRITICAL or side[victim.team] != side[unit.team]:
            state.tell(Hit(victim.id, unit.id, step.ability, result == CRITICAL), victim.id, unit.id)
    if struck or not isinstance(step.target, str) or ability.targets == "self":
        aim = state.units[step.target].at if isinstance(step.target, str) else step.target
        source = Source(step.ability, unit.id, aim, ability=True, depth=step.depth)
        for effect in ability.effects:
            state.then(Do(effect, source, struck, critical))


def _aim(state: State, target: Target) -> Unit | tuple[int, int] | None:
    return state.units.get(target) if isinstance(target, str) else target

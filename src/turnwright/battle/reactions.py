"""Abilities that fire out of turn.

Those who may react get their chance in listing order. Each chance is checked again when its moment comes, since an
earlier reaction may have changed everything.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from turnwright import limits
from turnwright.battle import aiming, statuses
from turnwright.battle.numbers import abilities_of, held_by, number, reactions_left
from turnwright.battle.state import State
from turnwright.battle.steps import Do, Offer, Perform, Source
from turnwright.battle.unit import Unit
from turnwright.commands import Cell
from turnwright.events import Asked, Declined
from turnwright.scenario.abilities import Provocation
from turnwright.scenario.verbs import Stop


def offer_attack(state: State, on: Provocation, attacker: Unit, attacked: Iterable[Unit], depth: int) -> None:
    side = state.rules.side
    enemies = [unit for unit in attacked if side[unit.team] != side[attacker.team]]
    for unit, name in _ready(state, on, enemies):
        state.then(Offer(unit.id, name, attacker.id, depth + 1))


def offer_parting_blows(state: State, mover: Unit, to: Cell) -> None:
    assert state.ground and mover.at
    distance = state.ground.grids[None].distance
    for unit, name in _ready(state, "leaves_reach", _enemies(state, mover)):
        reach = number(state, state.rules.scenario.abilities[name].range, unit)
        if unit.at and distance(unit.at, mover.at) <= reach < distance(unit.at, to):
            state.then(Offer(unit.id, name, mover.id, 1))


def offer_overwatch(state: State, mover: Unit) -> None:
    for unit, name in _ready(state, "moves_in_sight", _enemies(state, mover)):
        state.then(Offer(unit.id, name, mover.id, 1))


def offer_vengeance(state: State, fallen: Unit, killer: str | None, depth: int) -> None:
    side = state.rules.side
    allies = [unit for unit in state.units.values() if side[unit.team] == side[fallen.team]]
    for unit, name in _ready(state, "ally_falls", allies):
        state.then(Offer(unit.id, name, killer or fallen.id, depth + 1))


def offer(state: State, step: Offer) -> None:
    unit, provoker = state.standing(step.unit), state.units.get(step.target)
    if not (unit and provoker and (aim := _aim(state, unit, provoker, step))):
        return
    reaction = state.rules.scenario.abilities[step.ability].reaction
    assert reaction
    state.lock = state.lock or "revealed"
    if reaction.ask and not step.accepted:
        state.question = step if step.asked else replace(step, asked=state.new_decision(unit.team))
        if not step.asked:
            state.tell(Asked(unit.id, step.ability, provoker.id, seen_by=_privately(state, unit)))
        return
    if reaction.ends:
        statuses.end(state, unit, lambda borne: borne.name == reaction.ends)
    state.then(Perform(unit.id, step.ability, aim.id if isinstance(aim, Unit) else aim, step.depth))
    if reaction.stops and reaction.on in ("leaves_reach", "moves_in_sight"):
        state.then(Do(Stop(True), Source(step.ability, unit.id), (provoker.id,)))


def answer(state: State, accept: bool) -> None:
    question, state.question, state.lock = state.question, None, "revealed"
    assert question
    if accept:
        state.then(replace(question, accepted=True))
    else:
        state.tell(Declined(question.unit, question.ability, seen_by=_privately(state, state.units[question.unit])))


def _aim(state: State, unit: Unit, provoker: Unit, step: Offer) -> Unit | Cell | None:
    """What the reaction would be used on, or None if it cannot be used after all."""
    name, ability = step.ability, state.rules.scenario.abilities[step.ability]
    assert ability.reaction
    if step.depth > limits.REACTION_DEPTH or unit.hp <= 0 or held_by(state, unit) or unit.cooldowns.get(name):
        return None
    if reactions_left(state, unit) < ability.reaction.uses or name not in abilities_of(state, unit):
        return None
    if provoker.fate is not None and ability.reaction.on != "ally_falls":
        return None
    if state.rules.fog and unit.team not in state.watchers(provoker.id):
        return None
    aim = aiming.aim_at(state, unit, ability, None if ability.targets in ("self", "ally") else provoker.id) or unit
    if aiming.misaimed(state, unit, name, ability, aim) or aiming.unaffordable(state, unit, name, ability, aim):
        return None
    return aim


def _enemies(state: State, of: Unit) -> list[Unit]:
    side = state.rules.side
    return [unit for unit in state.units.values() if side[unit.team] != side[of.team]]


def _ready(state: State, on: Provocation, units: Iterable[Unit]) -> Iterator[tuple[Unit, str]]:
    if on in state.rules.provocations:
        for unit in units:
            for name in abilities_of(state, unit) if unit.fate is None else ():
                if (reaction := state.rules.scenario.abilities[name].reaction) and reaction.on == on:
                    yield unit, name


def _privately(state: State, unit: Unit) -> tuple[str, ...] | None:
    return state.rules.sides[state.rules.side[unit.team]] if state.rules.fog else None

"""Simultaneous turns: plans made in secret, then played out together, beat by beat.

In a beat each unit makes one attack or one step. The attacks come first and all land; then the steps are taken.
Units go in listing order, so it makes no difference who committed first.
"""

from msgspec.structs import replace

from turnwright.battle import aiming, movement, reactions
from turnwright.battle.abilities import perform
from turnwright.battle.departures import fall
from turnwright.battle.knowledge import visible
from turnwright.battle.numbers import abilities_of, held_by
from turnwright.battle.state import State
from turnwright.battle.steps import Beat, Fall, Finish, Perform, Reap, Stride, Walk
from turnwright.battle.unit import Unit
from turnwright.commands import Move, Use
from turnwright.events import Committed, Foiled, Planned
from turnwright.scenario.verbs import Teleport
from turnwright.turns.conflicts import step_together


def outlook(state: State, team: str) -> State:
    """What a team's commands are checked against: what it sees, with its units where their plans leave them."""
    seen = visible(state, team)
    if not seen.plans or seen.agenda or seen.question:
        return seen
    ahead = seen.copy()
    for name, plan in seen.plans.items():
        for step in plan:
            unit = ahead.units[name]
            if isinstance(step, Perform):
                ability = ahead.rules.scenario.abilities[step.ability]
                aim = aiming.aim_at(ahead, unit, ability, step.target)
                ahead.units[name] = aiming.after_paying(ahead, unit, step.ability, ability, aim)
                if isinstance(aim, tuple) and Teleport(True) in ability.effects:
                    ahead.change(ahead.units[name], at=aim)
            elif paying := movement.fare(ahead, unit, step, step.path):
                ahead.change(unit, at=step.path[-1], points=unit.points.paid(paying[0]), moves=unit.moves + 1)
    return ahead


def as_command(step: Walk | Perform) -> Move | Use:
    if isinstance(step, Walk):
        return Move(step.unit, step.path[-1], step.path)
    return Use(step.unit, step.ability, step.target)


def add(state: State, step: Walk | Perform) -> None:
    state.plans = {**state.plans, step.unit: (*state.plans.get(step.unit, ()), step)}
    team = state.units[step.unit].team
    state.planners = {**state.planners, team: (*state.planners.get(team, ()), step.unit)}
    state.tell(Planned(as_command(step), seen_by=(team,)))


def take_back(state: State, team: str) -> Move | Use | None:
    """Drop the step that a team planned last. Plans are private, so this never depends on what others have done."""
    if not (names := [name for name in state.planners.get(team, ()) if name in state.plans]):
        return None
    *rest, last = state.plans[names[-1]]
    state.plans = {name: plan for name, plan in {**state.plans, last.unit: tuple(rest)}.items() if plan}
    state.planners = {other: each for other, each in {**state.planners, team: tuple(names[:-1])}.items() if each}
    return as_command(last)


def commit(state: State, team: str) -> None:
    state.committed = tuple(sorted((*state.committed, team)))
    state.tell(Committed(team))


def beat(state: State, _: Beat) -> None:
    state.lock, state.planners = "new_turn", {}
    busy = [state.units[name] for name in state.order.active if state.plans.get(name)]
    if not busy:
        state.plans = {}
        for name in state.order.active:
            state.then(Finish(name))
        return
    walkers, attacks = [], []
    for unit in busy:
        if isinstance(step := state.plans[unit.id][0], Walk):
            walkers.append(unit.id)
            continue
        _go_on(state, unit.id, None)
        if _still_possible(state, unit, step):
            attacks.append(step)
        else:
            state.tell(Foiled(unit.id, step.ability), unit.id)
    state.held_back = ()
    for step in attacks:
        perform(state, step)
    for following in (Reap(), Stride(tuple(walkers)), Beat()):
        state.then(following)


def _still_possible(state: State, unit: Unit, step: Perform) -> bool:
    name, ability = step.ability, state.rules.scenario.abilities[step.ability]
    aim = aiming.aim_at(state, unit, ability, step.target)
    if aim is None or held_by(state, unit) or name not in abilities_of(state, unit):
        return False
    if state.rules.fog and isinstance(aim, Unit) and unit.team not in state.watchers(aim.id):
        return False
    return not (
        aiming.misaimed(state, unit, name, ability, aim) or aiming.unaffordable(state, unit, name, ability, aim)
    )


def reap(state: State, _: Reap) -> None:
    steps, state.held_back = state.held_back or (), None
    for step in steps:
        if isinstance(step, Fall):
            fall(state, step)  # all of them, before any trigger hears of one
        else:
            state.then(step)


def stride(state: State, step: Stride) -> None:
    heads = {name: plan[0] for name in step.units if (plan := state.plans.get(name))}
    walks = {name: walk for name, walk in heads.items() if isinstance(walk, Walk)}
    fares = {name: movement.fare(state, state.units[name], walk, walk.path[:2]) for name, walk in walks.items()}
    standing = {name: cell for cell, name in state.occupied.items()}
    moving = step_together(standing, {name: walk.path[1] for name, walk in walks.items() if fares[name]})
    if moving and not step.warned and "leaves_reach" in state.rules.provocations:
        for name, cell in moving.items():
            reactions.offer_parting_blows(state, state.units[name], cell)
        state.then(replace(step, warned=True))
        return
    for name, walk in walks.items():
        unit, fare = state.units[name], fares[name]
        if name in moving and fare:
            _go_on(state, name, movement.go(state, unit, walk, walk.path[:2], *fare))
        else:
            _go_on(state, name, None)
            movement.stopped(state, unit)


def _go_on(state: State, name: str, rest: Walk | None) -> None:
    """Drop the first step of a unit's plan, or put in its place what is left of it."""
    later = state.plans[name][1:]
    state.plans = {**state.plans, name: (rest, *later) if rest else later}

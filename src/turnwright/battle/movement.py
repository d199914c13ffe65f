"""Walking, being pushed and teleporting. A walk is paid for as it goes, so one that is cut short pays for no more."""

from fractions import Fraction
from itertools import pairwise
from typing import Literal

from msgspec.structs import replace

from turnwright.battle import reactions
from turnwright.battle.numbers import held_by
from turnwright.battle.routes import stride
from turnwright.battle.sight import look
from turnwright.battle.state import State
from turnwright.battle.steps import Shove, Source, Step, Strike, Walk
from turnwright.battle.triggers import befall
from turnwright.battle.unit import Unit
from turnwright.battle.zones import cross, follow_route
from turnwright.commands import Cell
from turnwright.events import Foiled, Moved, MoveStopped
from turnwright.grid import Cost
from turnwright.points import NO_LIMIT

How = Literal["walk", "push", "teleport"]


def walk(state: State, step: Walk) -> None:
    if (unit := state.standing(step.unit)) is None:
        return
    leg = _next_leg(state, unit, step.path) if unit.id in state.order.active else None
    if leg is None or (paying := fare(state, unit, step, leg)) is None:
        stopped(state, unit)
    elif not step.warned and "leaves_reach" in state.rules.provocations:
        reactions.offer_parting_blows(state, unit, leg[-1])
        state.then(replace(step, warned=True))
    elif rest := go(state, unit, step, leg, *paying):
        state.then(rest)


def _next_leg(state: State, unit: Unit, path: tuple[Cell, ...]) -> tuple[Cell, ...] | None:
    """As much of `path` as can be walked with nothing happening on the way. It never ends on an ally's cell."""
    rules = state.rules
    stepwise = rules.eventful_moves or unit.route
    for place in range(1, len(path)):
        cell = path[place]
        if (other := state.occupied.get(cell, unit.id)) != unit.id:
            allied = rules.side[state.units[other].team] == rules.side[unit.team]
            if not (allied and rules.scenario.movement.through_allies):
                return None
        elif stepwise or place == len(path) - 1 or cell in rules.zones_over or path[place - 1] in rules.zones_over:
            return path[: place + 1]
    return None


def fare(state: State, unit: Unit, step: Walk, leg: tuple[Cell, ...]) -> tuple[int, Cost] | None:
    """The points that a leg takes and the credit left after it, or None if the unit cannot walk it."""
    assert state.ground
    grid, per_point = state.ground.grids[unit.moves_by], stride(state, unit)
    if unit.at != leg[0] or per_point <= 0 or (unit.statuses and held_by(state, unit)):
        return None
    owed: Cost = -step.credit if step.credit else 0
    for here, there in pairwise(leg):
        if (cost := grid.step_cost(here, there)) is None:
            return None
        owed += cost
    cost = max(0, -(-owed // per_point))
    if cost <= unit.points.left or unit.points.left == NO_LIMIT:
        return cost, cost * per_point - owed
    price = unit.points.price(cost) if step.heavy else None
    return None if price is None else (price, 0)


def go(state: State, unit: Unit, step: Walk, leg: tuple[Cell, ...], price: int, credit: Cost) -> Walk | None:
    """Walk a leg. Returns what is left of the walk."""
    unit = _arrive(state, unit, leg, "walk", price, moves=step.credit is None)
    if "moves_in_sight" in state.rules.provocations:
        reactions.offer_overwatch(state, unit)
    return Walk(unit.id, step.path[len(leg) - 1 :], credit=Fraction(credit)) if len(leg) < len(step.path) else None


def shove(state: State, step: Shove) -> None:
    unit = state.standing(step.unit)
    if not (unit and unit.at and state.ground and step.cells) or unit.at == step.origin:
        return
    grid = state.ground.grids[unit.moves_by]
    cell = grid.beyond(step.origin, unit.at) if step.cells > 0 else grid.line(unit.at, step.origin)[1]
    if cell in grid and cell not in state.occupied and grid.step_cost(unit.at, cell) is not None:
        _arrive(state, unit, (unit.at, cell), "push")
        state.then(replace(step, cells=step.cells - 1 if step.cells > 0 else step.cells + 1))


def teleport(state: State, unit: Unit, cell: Cell) -> None:
    if unit.at:
        _arrive(state, unit, (unit.at, cell), "teleport")


def relocate(state: State, unit: Unit, path: tuple[Cell, ...], how: How, price: int = 0, moves: int = 0) -> Unit:
    """Put a unit at the end of `path`. Where nothing can happen on the way, this is all that there is to a move."""
    name, occupied, budget = unit.id, state.occupied, unit.points.paid(price)
    unit = state.units[name] = replace(unit, at=path[-1], points=budget, moves=unit.moves + moves)
    # Where several step at once, another may have taken the cell already.
    if occupied[path[0]] == name:
        del occupied[path[0]]
    occupied[path[-1]] = name
    state.events.append(Moved(name, path, how, price, budget.left))
    return unit


def _arrive(state: State, unit: Unit, path: tuple[Cell, ...], how: How, price: int = 0, moves: int = 0) -> Unit:
    """Relocate a unit, and let all who care know."""
    rules, events, place = state.rules, state.events, len(state.events)
    unit = relocate(state, unit, path, how, price, moves)
    if rules.fog:
        before = state.watchers(unit.id)
        look(state)
        events[place] = replace(
            events[place], seen_by=tuple(each for each in state.watchers(unit.id) if each in before)
        )
    match events[max(0, place - 1) : place + 1]:
        case [Moved() as last, Moved() as leg] if (last.unit, last.how, last.seen_by) == (unit.id, how, leg.seen_by):
            events[place - 1 : place + 1] = [replace(leg, path=last.path + path[1:], paid=last.paid + price)]
    if rules.zones_over:
        for here, there in pairwise(path):
            cross(state, unit, here, there)
    if rules.ground_acts and state.ground:
        for terrain in map(state.ground.terrain, path[1:]):
            befall(state, terrain.on_enter, Source(terrain.name, unit.id))
    if unit.route:
        follow_route(state, unit)
    return unit


def stopped(state: State, unit: Unit) -> None:
    state.lock = state.lock or "revealed"
    state.tell(MoveStopped(unit.id, unit.at), unit.id)


def stop(state: State, unit: Unit) -> None:
    """End whatever the unit is in the middle of: the latest of its moves or attacks that is still on the agenda."""
    for place in reversed(range(len(state.agenda))):
        step: Step = state.agenda[place]
        if isinstance(step, Walk | Shove | Strike) and step.unit == unit.id:
            del state.agenda[place]
            if isinstance(step, Strike):
                state.tell(Foiled(unit.id, step.ability), unit.id)
                state.agenda[place:place] = [step.rival] if step.rival else []
            else:
                stopped(state, unit)
            return
    plan = state.plans.get(unit.id, ())
    if plan and isinstance(plan[0], Walk):
        state.plans = {**state.plans, unit.id: plan[1:]}
        stopped(state, unit)

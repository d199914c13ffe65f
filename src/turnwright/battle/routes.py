"""Where a unit can move and at what price: the one check behind `legal` and `play`."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from turnwright.battle.aiming import points
from turnwright.battle.decisions import out_of_phase
from turnwright.battle.numbers import stat
from turnwright.battle.state import State
from turnwright.battle.unit import Unit
from turnwright.commands import Cell, Move
from turnwright.errors import Refused
from turnwright.grid import Cost, Grid
from turnwright.points import NO_LIMIT


class Way(NamedTuple):
    """A checked move. `price` is what it really takes, which for a heavy step is less than its `cost`."""

    path: tuple[Cell, ...]
    cost: int
    price: int


def stride(state: State, unit: Unit) -> int:
    return stat(state, unit, "move_per_point") if unit.statuses else unit.move_per_point


def rooted(state: State, unit: Unit) -> Refused | None:
    """Why a unit cannot move at all just now."""
    movement = state.rules.scenario.movement
    if state.ground is None:
        return Refused("no_map", "this battle has no map to move on")
    if movement.phases and (refusal := out_of_phase(state, unit, "moving", movement.phases)):
        return refusal
    if movement.per_turn is not None and unit.moves >= movement.per_turn:
        return Refused("no_moves_left", f"{unit.id} has made {unit.moves} of its {movement.per_turn} moves this turn")
    if stride(state, unit) <= 0:
        return Refused("cannot_move", f"{unit.id} cannot move")
    return None


def obstacles(state: State, unit: Unit) -> Collection[Cell]:
    """The units in the way. While planning there are none: any of them may have moved on."""
    if state.order.planned:
        return ()
    if not state.rules.scenario.movement.through_allies:
        return state.occupied
    side = state.rules.side
    return {cell for cell, name in state.occupied.items() if side[state.units[name].team] != side[unit.team]}


def prices(state: State, unit: Unit) -> dict[Cell, int]:
    """The cells that a unit can move to now, with the points that each would take."""
    if not unit.points.left or rooted(state, unit):
        return {}
    assert state.ground and unit.at
    grid, per_point, blocked = state.ground.grid(unit.moves_by), stride(state, unit), obstacles(state, unit)
    reach = _most_points(state, unit) * per_point
    taken = (unit.at,) if state.order.planned else state.occupied
    costs = grid.reachable(unit.at, reach, blocked=blocked)
    found = {cell: -(-cost // per_point) for cell, cost in costs.items() if cell not in taken}
    if state.rules.dearest_step > reach and not unit.points.spent:
        for cell in grid.neighbours(unit.at):
            if cell not in found and cell not in taken and (way := _heavy_step(state, unit, grid, cell)):
                found[cell] = way.price
    return found


def check_move(state: State, unit: Unit, move: Move) -> Way:
    if refusal := rooted(state, unit):
        raise refusal
    assert state.ground and unit.at
    grid, goal = state.ground.grid(unit.moves_by), move.path[-1] if move.path else move.to
    if goal is None or move.to not in (None, goal):
        raise Refused("bad_command", "a move needs either `to` or a `path` that ends there")
    if goal not in grid:
        raise Refused("off_the_map", f"{goal} is off the map")
    if goal == unit.at:
        raise Refused("already_there", f"{unit.id} is already at {goal}")
    if goal in state.occupied and not state.order.planned:
        raise Refused("cell_taken", f"{state.occupied[goal]} is at {goal}")
    per_point, most, blocked = stride(state, unit), _most_points(state, unit), obstacles(state, unit)
    if move.path:
        path = move.path if move.path[0] == unit.at else (unit.at, *move.path)
        cost = -(-_cost_along(grid, path, blocked) // per_point)
    else:
        # A plan goes round those who stand in the way now, if it can afford to.
        avoided = [cell for cell in state.occupied if cell != goal] if state.order.planned else blocked
        found = grid.path(unit.at, goal, blocked=avoided, limit=most * per_point)
        if found is None and (found := grid.path(unit.at, goal, blocked=blocked)) is None:
            what = state.ground.terrain(goal).name or "solid"
            raise Refused("no_path", f"{goal} is {what}" if grid.is_solid(goal) else f"there is no way to {goal}")
        path, cost = found.cells, -(-found.cost // per_point)
    if cost <= most:
        return Way(path, cost, cost)
    if (len(path) == 2 or not move.path) and (way := _heavy_step(state, unit, grid, goal)):
        return way
    if cost > unit.points.left != NO_LIMIT:
        raise Refused("not_enough_points", f"moving to {goal} costs {points(cost)}; {unit.id} has {unit.points.left}")
    raise Refused("move_too_long", f"moving to {goal} costs {points(cost)}; one move may cost {most}")


def _most_points(state: State, unit: Unit) -> int:
    """The most that one move can cost without the heavy rule."""
    left, cap = unit.points.left, state.rules.scenario.movement.max_price
    if left == NO_LIMIT:
        assert state.ground
        left = int(len(state.ground.rows) * len(state.ground.rows[0]) * state.rules.dearest_step) + 1
    return left if cap is None or left < cap else cap


def _heavy_step(state: State, unit: Unit, grid: Grid, cell: Cell) -> Way | None:
    """The heavy rule covers one step into one dear cell, never a path."""
    assert unit.at
    if (step := grid.step_cost(unit.at, cell)) is None:
        return None
    cost, cap = -(-step // stride(state, unit)), state.rules.scenario.movement.max_price
    price = unit.points.price(cost)
    return None if price is None or (cap is not None and cost > cap) else Way((unit.at, cell), cost, price)


def _cost_along(grid: Grid, path: Sequence[Cell], blocked: Collection[Cell]) -> Cost:
    total: Cost = 0
    for here, there in pairwise(path):
        cost = grid.step_cost(here, there) if there in grid else None
        if cost is None or (there in blocked and there != path[0]):
            raise Refused("bad_path", f"there is no step from {here} to {there}")
        total += cost
    return total

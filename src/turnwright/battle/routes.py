"""Where a unit can move and at what price: the one check behind `legal` and `play`."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from msgspec import Struct

from turnwright.battle.aiming import points
from turnwright.battle.decisions import out_of_phase
from turnwright.battle.numbers import stat
from turnwright.battle.state import State
from turnwright.battle.unit import Unit
from turnwright.commands import Cell, Move
from turnwright.errors import Refused
from turnwright.grid import Cost, Grid
from turnwright.points import NO_LIMIT


class Way(Struct, frozen=True, gc=False):
    """A checked move. `price` is what it really takes, which for a heavy step is less than its `cost`."""

    unit: str
    path: tuple[Cell, ...]
    cost: int
    price: int


class Leeway(Struct, frozen=True, gc=False):
    """What a unit has to move with. `points` is the most that one move can cost without the heavy rule."""

    start: Cell
    grid: Grid
    stride: int
    points: int
    blocked: Collection[Cell]


def stride(state: State, unit: Unit) -> int:
    return stat(state, unit, "move_per_point")


def leeway(state: State, unit: Unit) -> Leeway | Refused:
    """Or else why the unit cannot move at all just now. Listing moves and checking one share the answer."""
    found: Leeway | None = state.memo.get(unit.id)
    if found is not None:
        return found
    ground, movement = state.ground, state.rules.scenario.movement
    if ground is None or unit.at is None:
        return Refused("no_map", "this battle has no map to move on")
    if movement.phases and (refusal := out_of_phase(state, unit, "moving", movement.phases)):
        return refusal
    if movement.per_turn is not None and unit.moves >= movement.per_turn:
        return Refused("no_moves_left", f"{unit.id} has made {unit.moves} of its {movement.per_turn} moves this turn")
    if (per_point := stride(state, unit) if unit.statuses else unit.move_per_point) <= 0:
        return Refused("cannot_move", f"{unit.id} cannot move")
    most = unit.points.left
    if most == NO_LIMIT:
        most = int(len(ground.rows) * len(ground.rows[0]) * state.rules.dearest_step) + 1
    if movement.max_price is not None and most > movement.max_price:
        most = movement.max_price
    blocked: Collection[Cell] = state.occupied
    if state.rules.planned:
        blocked = ()  # any of them may have moved on by then
    elif movement.through_allies:
        side = state.rules.side
        blocked = {cell for cell, name in state.occupied.items() if side[state.units[name].team] != side[unit.team]}
    found = state.memo[unit.id] = Leeway(unit.at, ground.grids[unit.moves_by], per_point, most, blocked)
    return found


def destinations(state: State, unit: Unit) -> dict[Cell, Cost]:
    """The cells that a unit can move to now, with the ground that lies between."""
    if not unit.points.left or not isinstance(room := leeway(state, unit), Leeway):
        return {}
    start, reach = room.start, room.points * room.stride
    costs = room.grid.reachable(start, reach, blocked=room.blocked)
    if state.rules.dearest_step > reach and not unit.points.spent:
        for cell in room.grid.neighbours(start):
            if cell not in costs and cell not in room.blocked and _heavy_step(state, unit, room.grid, cell):
                costs[cell] = room.grid.step_cost(start, cell) or 0
    del costs[start]
    if room.blocked is state.occupied or state.rules.planned:
        return costs
    return {cell: cost for cell, cost in costs.items() if cell not in state.occupied}


def prices(state: State, unit: Unit) -> dict[Cell, int]:
    """The cells that a unit can move to now, with the points that each would take."""
    per_point, left = stride(state, unit), unit.points.left
    costs = {cell: -(-cost // per_point) for cell, cost in destinations(state, unit).items()}
    return costs if unit.points.spent or left == NO_LIMIT else {cell: min(cost, left) for cell, cost in costs.items()}


def check_move(state: State, unit: Unit, move: Move) -> Way:
    if not isinstance(room := leeway(state, unit), Leeway):
        raise room
    goal, grid, occupied = move.to, room.grid, state.occupied
    if goal and not move.path and goal not in occupied and 0 <= goal[0] < grid.width and 0 <= goal[1] < grid.height:
        # Units are avoided even in a plan, if that can be afforded.
        found = grid.path(room.start, goal, blocked=room.blocked or occupied, limit=room.points * room.stride)
        if found and found.cost:
            price = -(-found.cost // room.stride)
            return Way(unit.id, found.cells, price, price)
    return _check_unusual_move(state, unit, move, room)


def _check_unusual_move(state: State, unit: Unit, move: Move, room: Leeway) -> Way:
    """One with a path of its own, a heavy step, a plan that counts on others making way, or one to be refused."""
    grid, start, goal = room.grid, room.start, move.path[-1] if move.path else move.to
    if goal is None or move.to not in (None, goal):
        raise Refused("bad_command", "a move needs either `to` or a `path` that ends there")
    if goal not in grid:
        raise Refused("off_the_map", f"{goal} is off the map")
    if goal == start:
        raise Refused("already_there", f"{unit.id} is already at {goal}")
    if goal in state.occupied and not state.rules.planned:
        raise Refused("cell_taken", f"{state.occupied[goal]} is at {goal}")
    if move.path:
        path = move.path if move.path[0] == start else (start, *move.path)
        cost = -(-_cost_along(grid, path, room.blocked) // room.stride)
    elif found := grid.path(start, goal, blocked=room.blocked):
        path, cost = found.cells, -(-found.cost // room.stride)
    else:
        what = (state.ground and state.ground.terrain(goal).name) or "solid"
        raise Refused("no_path", f"{goal} is {what}" if grid.is_solid(goal) else f"there is no way to {goal}")
    if cost <= room.points:
        return Way(unit.id, path, cost, cost)
    if (len(path) == 2 or not move.path) and (way := _heavy_step(state, unit, grid, goal)):
        return way
    if cost > unit.points.left != NO_LIMIT:
        raise Refused("not_enough_points", f"moving to {goal} costs {points(cost)}; {unit.id} has {unit.points.left}")
    raise Refused("move_too_long", f"moving to {goal} costs {points(cost)}; one move may cost {room.points}")


def _heavy_step(state: State, unit: Unit, grid: Grid, cell: Cell) -> Way | None:
    """The heavy rule covers one step into one dear cell, never a path."""
    assert unit.at
    if (step := grid.step_cost(unit.at, cell)) is None:
        return None
    cost, cap = -(-step // stride(state, unit)), state.rules.scenario.movement.max_price
    price = unit.points.price(cost)
    return None if price is None or (cap is not None and cost > cap) else Way(unit.id, (unit.at, cell), cost, price)


def _cost_along(grid: Grid, path: Sequence[Cell], blocked: Collection[Cell]) -> Cost:
    total: Cost = 0
    for here, there in pairwise(path):
        cost = grid.step_cost(here, there) if there in grid else None
        if cost is None or (there in blocked and there != path[0]):
            raise Refused("bad_path", f"there is no step from {here} to {there}")
        total += cost
    return total

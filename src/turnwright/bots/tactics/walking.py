"""Where to move."""

from collections.abc import Sequence
from itertools import islice, repeat
from operator import itemgetter

from turnwright import Cell, Command, Grid, Move, Unit, Use
from turnwright.bots.tactics.situation import Situation
from turnwright.bots.tactics.skills import Skill
from turnwright.bots.tactics.standpoints import standpoint_of
from turnwright.grid import Flood

_NEAR = 60  # steps within which a way is looked for round other units
_DIGGING = 3  # what a cell that must be dug counts for, in steps
_SMALL_MAP = 250_000  # cells; a larger one is never flooded whole
_LEASH = 3  # steps from its post that a guard will go to strike

Reach = tuple[int, int, int, bool]  # an attack's cost, its least and greatest range, and whether it needs sight


def to_attack(now: Situation, unit: Unit, enemies: list[Cell]) -> Command | None:
    """Stay where an enemy can be struck, go to such a place, or go nearer."""
    standpoint = standpoint_of(now, unit)
    if standpoint.approach is False:
        standpoint.approach = _approach(now, unit, enemies)
    return standpoint.approach


def _approach(now: Situation, unit: Unit, enemies: list[Cell]) -> Command | None:
    assert unit.at
    reaches = _reaches(now, unit)
    if _cheapest_strike(now, unit.at, reaches, enemies) is not None or not now.outlook.reach(unit.id):
        return None
    prices = _safe_moves(now, unit)
    spot = _striking_spot(now, unit, prices, reaches, enemies)
    return Move(unit.id, spot) if spot else towards(now, unit, enemies, prices)


def on_guard(now: Situation, unit: Unit, enemies: list[Cell]) -> Command | None:
    assert unit.at
    reaches, post, distance = _reaches(now, unit), unit.post or unit.at, now.chart.grid.distance
    if _cheapest_strike(now, unit.at, reaches, enemies) is not None:
        return None
    near = {cell: price for cell, price in _safe_moves(now, unit).items() if distance(post, cell) <= _LEASH}
    spot = _striking_spot(now, unit, near, reaches, enemies)
    return Move(unit.id, spot) if spot else towards(now, unit, [post])


def away_from(now: Situation, unit: Unit, enemies: list[Cell]) -> Command | None:
    assert unit.at
    distance = now.chart.grid.distance

    def safety(cell: Cell) -> int:
        return min((distance(cell, enemy) for enemy in enemies), default=0)

    best = max(_safe_moves(now, unit), key=safety, default=unit.at)
    return Move(unit.id, best) if safety(best) > safety(unit.at) else None


def behind(now: Situation, unit: Unit, allies: list[Cell]) -> Command | None:
    """Keep up with the nearest ally."""
    assert unit.at
    return None if now.chart.grid.within(unit.at, 1, allies) else towards(now, unit, allies)


def towards(now: Situation, unit: Unit, goals: Sequence[Cell], prices: dict[Cell, int] | None = None) -> Command | None:
    """The move that leaves the least way to go: round other units, or up to them, or by digging."""
    assert unit.at
    grid = now.grid_for(unit)
    if any(cell in goals for cell in _covered(now, unit, unit.at)):
        return None
    prices = _safe_moves(now, unit) if prices is None else prices
    if unit.size > 1:
        return _lumber(now, unit, goals, prices)
    # Most goals are near, and a flood with a limit does not cover a large map.
    near = _NEAR if now.planning else 3 * min(map(grid.distance, repeat(unit.at), goals[:50])) + 8
    flood = now.chart.flood_round(grid, goals, now.outlook.occupied, min(near, _NEAR))
    if flood.get(unit.at) is None:
        flood = now.chart.flood(grid, goals) if now.chart.cells <= _SMALL_MAP else _first_leg(grid, unit.at, goals)
    if flood.get(unit.at) is None:
        return _dig(now, unit, goals, prices)
    move = _downhill(unit, flood, prices)
    if move is None and now.book.harmful and not unit.points.spent and not now.planning:
        return _downhill(unit, flood, now.outlook.moves(unit.id))  # harmful ground is the only way on
    return move


def _lumber(now: Situation, unit: Unit, goals: Sequence[Cell], prices: dict[Cell, int]) -> Move | None:
    """A large unit may have no room to get to any goal, and then it goes as near as it can."""
    assert unit.at
    grid = now.grid_for(unit)
    others = [cell for cell, name in now.outlook.occupied.items() if name != unit.id and cell not in goals]
    flood = grid.flood(goals, blocked=others, limit=2 * _NEAR, size=unit.size)
    if flood.get(unit.at) is None:
        flood = grid.flood(goals, limit=2 * _NEAR)
    return _downhill(unit, flood, prices)


def _covered(now: Situation, unit: Unit, at: Cell) -> Sequence[Cell]:
    return (at,) if unit.size == 1 else now.chart.grid.footprint(at, unit.size)


def _first_leg(grid: Grid, here: Cell, goals: Sequence[Cell]) -> Flood:
    """A small flood round a cell some way along the path to the nearest goal."""
    way = grid.path(here, min(islice(goals, 5_000), key=lambda goal: grid.distance(here, goal)), nearest=True)
    leg = way.cells[:_NEAR] if way else ()
    return grid.flood(leg[-1:], limit=sum(2 * grid.cost(cell) for cell in leg))


def _downhill(unit: Unit, flood: Flood, prices: dict[Cell, int]) -> Move | None:
    assert unit.at
    ways = [(left, price, cell) for cell, price in prices.items() if (left := flood.get(cell)) is not None]
    best = min(ways, key=itemgetter(0, 1), default=None)
    return Move(unit.id, best[2]) if best and best[0] < (flood.get(unit.at) or 0) else None


def _dig(now: Situation, unit: Unit, goals: Sequence[Cell], prices: dict[Cell, int]) -> Command | None:
    assert unit.at
    chart, way = now.chart, unit.moves_by or "foot"
    costs = {symbol: terrain.cost_for(way) for symbol, terrain in now.book.scenario.terrain.items()}
    walls = [symbol for symbol, cost in costs.items() if cost is None]
    for name in now.outlook.abilities(unit.id):
        for effect in now.book.skills[name].effects:
            if effect["verb"] != "terrain" or effect["terrain"] in walls:
                continue
            allowed = now.book.scenario.abilities[name].on_terrain or effect.get("replacing") or walls
            soft = tuple(symbol for symbol in walls if symbol in allowed)
            if (way, soft) not in chart.dug:
                chart.dug[way, soft] = Grid.from_rows(
                    chart.rows,
                    costs={symbol: cost or _DIGGING for symbol, cost in costs.items()},
                    solid={*walls} - {*soft},
                    layout=chart.grid.layout,
                    diagonals=chart.grid.diagonals,
                    diagonal_cost=chart.grid.diagonal_cost,
                )
            grid = chart.dug[way, soft]
            flood = chart.flood(grid, goals)
            if (ahead := _next_cell(grid, flood, unit.at)) and chart.symbol(ahead) in soft:
                return Use(unit.id, name, ahead) if ahead in now.outlook.targets(unit.id, name) else None
            return _downhill(unit, flood, prices) if ahead else None
    return None


def _next_cell(grid: Grid, flood: Flood, here: Cell) -> Cell | None:
    steps = ((grid.step_cost(here, cell), flood.get(cell), cell) for cell in grid.neighbours(here))
    ways = [(cost + left, cell) for cost, left, cell in steps if cost is not None and left is not None]
    return min(ways)[1] if ways else None


def free_moves(now: Situation, unit: Unit) -> dict[Cell, int]:
    prices = now.outlook.moves(unit.id)
    if now.planning:
        taken = {*now.outlook.standing().values(), *(now.outlook.occupied if now.book.has_objects else ())}
        prices = {cell: price for cell, price in prices.items() if cell not in taken}
    avoided = now.book.harmful
    if now.book.thrones and not any(now.book.skills[name].can_win for name in now.outlook.abilities(unit.id)):
        avoided = avoided | now.book.thrones  # they are left free for whoever can win there
    if avoided:
        chart = now.chart
        return {
            at: price for at, price in prices.items() if avoided.isdisjoint(map(chart.symbol, _covered(now, unit, at)))
        }
    return prices


def _safe_moves(now: Situation, unit: Unit) -> dict[Cell, int]:
    prices = free_moves(now, unit)
    if threatened := now.threatened():
        return {at: price for at, price in prices.items() if threatened.isdisjoint(_covered(now, unit, at))}
    return prices


def _reaches(now: Situation, unit: Unit) -> list[Reach]:
    """The attacks that the unit can expect to make, the cheapest first."""
    number, reaches = now.outlook.number, []
    for name in now.outlook.abilities(unit.id):
        skill = now.book.skills[name]
        # Having just struck, it may stay where it can strike again next turn; else only what is ready counts.
        just_used = name in unit.used
        if not (skill.is_attack if just_used else skill.is_an_attack_in_range):
            continue
        if unit.cooldowns.get(name, 0) > just_used or (skill.pools and _has_run_out(now, unit, skill)):
            continue
        for item in now.items_for(unit, name):
            cost, least, most = (
                number(each, unit.id, item=item) for each in (skill.cost, skill.min_range, skill.range)
            )
            reaches.append((max(0, cost), least, most, skill.needs_sight))
    return sorted(reaches)


def _has_run_out(now: Situation, unit: Unit, skill: Skill) -> bool:
    """Whether it could not pay even in its next turn."""
    prices = {pool: now.outlook.number(price, unit.id) for pool, price in skill.pools.items()}
    return any(price > unit.pools.get(pool, 0) + unit.regain.get(pool, 0) for pool, price in prices.items())


def _cheapest_strike(now: Situation, cell: Cell, reaches: list[Reach], enemies: list[Cell]) -> int | None:
    grid = now.chart.grid
    for cost, least, most, needs_sight in reaches:
        for enemy in grid.within(cell, most, enemies):
            gap = grid.distance(cell, enemy)
            is_clear = grid.touches if gap == 1 and most == 1 else grid.sees
            if gap >= least and (not needs_sight or is_clear(cell, enemy)):
                return cost
    return None


def _striking_spot(
    now: Situation, unit: Unit, prices: dict[Cell, int], reaches: list[Reach], enemies: list[Cell]
) -> Cell | None:
    """Best is a cell that leaves the points to strike now, then one in cover, then the cheapest."""
    assert unit.at
    if not (prices and reaches):
        return None
    grid = now.chart.grid
    span = max(map(grid.distance, repeat(unit.at), prices)) + max(map(itemgetter(2), reaches))
    near = grid.within(unit.at, span, enemies)
    spots: list[tuple[bool, int, int, int, Cell]] = []
    for cell, price in prices.items() if near else ():
        if (cost := _cheapest_strike(now, cell, reaches, near)) is not None:
            shelter = min(now.outlook.cover(enemy, cell) for enemy in near) if now.book.has_cover else 0
            spots.append((0 <= unit.points.left < price + cost, -shelter, price, len(spots), cell))
    return min(spots)[-1] if spots else None

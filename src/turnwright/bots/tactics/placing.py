"""Where it matters where a unit stands: trying each cell, and then what the unit could do from there."""

from collections.abc import Collection, Hashable, Iterator

from turnwright import Cell, Move, Outlook, Unit
from turnwright.bots.tactics.gains import STANCE, weigh
from turnwright.bots.tactics.situation import Choice, Situation
from turnwright.bots.tactics.skills import Skill
from turnwright.bots.tactics.standpoints import standpoint_of
from turnwright.bots.tactics.uses import attempt, choose, foresight, options
from turnwright.events import Used

_MOVES = 3  # in a turn, where points would never stop them
_CELLS = 60  # that are tried, at most
_OF_A_SORT = 2
_POINT = 0.01  # so that the nearer of two equal cells is chosen
_MARGIN = 0.25  # by which another cell must be better


def is_worth_a_look(now: Situation, unit: Unit, here: Choice) -> bool:
    """Else any cell with an enemy in range is as good as another, and `walking` finds one sooner."""
    if unit.moves >= _MOVES:
        return False
    if now.is_threatened:
        return True
    if here.worth >= STANCE and unit.moves:
        return False
    if now.book.places_differ:
        return True
    if not now.book.has_skills_that_need_a_place:
        return False
    standpoint = standpoint_of(now, unit)
    if standpoint.has_more_in_reach is None:
        standpoint.has_more_in_reach = _brings_more_in_reach(now, unit)
    return standpoint.has_more_in_reach


def better_place(now: Situation, unit: Unit, prices: dict[Cell, int], to_beat: float) -> Move | None:
    """The move that, with the best use after it, is worth most, if that is clearly more than `to_beat`."""
    best, most = None, to_beat + _MARGIN
    for cell in _promising(now, unit, prices):
        move = Move(unit.id, cell)
        for _, after in attempt(now, move, 1):
            later = now.later(after)
            worth = _worth_of_the_walk(now, unit, move, after) + foresight(now, later) - _POINT * prices[cell]
            if after.winners is None and unit.id in after.acting:
                moved = later.units[unit.id]
                worth += choose(later, moved, options(later, moved, now.tried)).worth
            if worth > most:
                best, most = move, worth
    return best


def _worth_of_the_walk(now: Situation, unit: Unit, move: Move, typically: Outlook) -> float:
    """A blow on the way that typically misses may still hit."""
    if not any(isinstance(event, Used) for event in typically.events):
        return weigh(now, typically, unit).total
    return sum(chance * weigh(now, after, unit).total for chance, after in attempt(now, move))


def is_safe(now: Situation, move: Move) -> bool:
    """Whether the announced attacks would land no worse after it."""
    return all(foresight(now, now.later(after)) > -STANCE for _, after in attempt(now, move, 1))


def _promising(now: Situation, unit: Unit, prices: dict[Cell, int]) -> list[Cell]:
    """The cheapest few cells for each way of reaching someone that the unit does not have where it stands."""
    assert unit.at
    cells = [unit.at, *prices]
    ways: dict[Hashable, list[Cell]] = {}
    for skill in _ready(now, unit):
        for place, near in _reaching(now, unit, skill, cells):
            for cell in near:
                ways.setdefault((skill.name, place, _manner(now, skill, cell, place)), []).append(cell)
    groups = [group for group in ways.values() if now.is_threatened or unit.at not in group]
    if threatened := now.threatened():
        groups += [
            *([cell] for cell in prices if cell in threatened),
            [each for each in prices if each not in threatened],
        ]
    cheapest = (sorted((cell for cell in group if cell in prices), key=prices.__getitem__) for group in groups)
    return sorted({cell: None for group in cheapest for cell in group[:_OF_A_SORT]}, key=prices.__getitem__)[:_CELLS]


def _ready(now: Situation, unit: Unit) -> list[Skill]:
    return [skill for name in now.outlook.abilities(unit.id) if _is_ready(unit, skill := now.book.skills[name])]


def _is_ready(unit: Unit, skill: Skill) -> bool:
    if skill.is_reaction or unit.cooldowns.get(skill.name):
        return False
    return all(unit.pools.get(pool, 0) >= price for pool, price in skill.pools.items() if isinstance(price, int))


def _brings_more_in_reach(now: Situation, unit: Unit) -> bool:
    assert unit.at
    for skill in _ready(now, unit):
        if skill.needs_a_place:
            for _, cells in _reaching(now, unit, skill, [unit.at, *now.outlook.moves(unit.id)]):
                if cells and (skill.is_attack or unit.at not in cells):
                    return True
    return False


def _reaching(now: Situation, unit: Unit, skill: Skill, cells: Collection[Cell]) -> Iterator[tuple[Cell, list[Cell]]]:
    """Each place that the skill may be meant for, with those of the cells that are near enough to it."""
    chart, number = now.chart, now.outlook.number
    reach = max(number(skill.range, unit.id, item=item) for item in now.items_for(unit, skill.name)) + skill.spread
    places = now.places_of_those_meant_by(skill, unit) if reach else []
    if skill.targets == "self":
        places += [cell for cell in cells if chart.symbol(cell) in skill.table.get("on_terrain", ())]
    for place in places:
        yield place, chart.grid.within(place, reach and reach + 2 * (unit.size - 1), cells)


def _manner(now: Situation, skill: Skill, cell: Cell, place: Cell) -> Hashable:
    """What may make one cell in range differ from another."""
    if skill.is_directed or (skill.moves_units and skill.targets != "cell"):
        return cell
    book, grid = now.book, now.chart.grid
    gap = grid.distance(cell, place)
    return (
        not skill.needs_sight or (grid.touches if gap == 1 else grid.sees)(cell, place),
        gap if skill.min_range or book.distance_matters else None,
        now.outlook.cover(cell, place) if book.has_cover else None,
        grid.direction(place, cell) if book.has_facing else None,
        now.chart.symbol(cell) if book.ground_matters else None,
        now.is_threatened and cell in now.threatened(),
    )

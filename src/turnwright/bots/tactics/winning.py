"""A win that is one command away, and the ground from which one could be."""

from collections.abc import Iterator, Sequence

from turnwright import Cell, Command, EndTurn, Move, Unit
from turnwright.bots.tactics.gains import WIN
from turnwright.bots.tactics.situation import Situation
from turnwright.bots.tactics.skills import Skill
from turnwright.bots.tactics.standpoints import standpoint_of
from turnwright.bots.tactics.uses import attempt, best_use

_SURE = 0.99
_FEW = 8  # enemies, whom one blow might fell


def winning_command(now: Situation, names: Sequence[str]) -> Command | None:
    book = now.book
    if now.planning or not (book.has_sudden_ends or book.has_own_effects or _one_blow_might_fell_all(now)):
        return None
    units = [now.units[name] for name in names]
    for unit in units:
        if (choice := best_use(now, unit)).worth > _SURE * WIN:
            return choice.use
    if not book.has_sudden_ends:
        return None
    commands: list[Command] = [move for unit in units for move in _eventful_moves(now, unit)]
    if book.time_can_win:
        commands.append(EndTurn(None, now.team))
    for command in commands:
        if sum(chance for chance, after in attempt(now, command) if now.team in (after.winners or ())) > _SURE:
            return command
    return None


def winning_ground(now: Situation, unit: Unit) -> list[Cell]:
    """The free cells that win the battle when this unit enters them, or uses an ability there."""
    symbols = set(now.book.winning_ground)
    for name in now.outlook.abilities(unit.id):
        if (skill := now.book.skills[name]).can_win:
            symbols.update(_ground_for(now, unit, skill))
    occupied = now.outlook.occupied
    return [cell for cell in now.chart.cells_of(symbols) if occupied.get(cell, unit.id) == unit.id]


def _one_blow_might_fell_all(now: Situation) -> bool:
    if now.book.scenario.fog or len(now.enemies) > _FEW:
        return False  # under fog, nobody knows that they are all
    names = list(now.enemies)
    reach = now.book.widest + now.book.places_differ  # one may be pushed into the next
    return all(now.outlook.distance(names[0], name) <= reach for name in names[1:])


def _ground_for(now: Situation, unit: Unit, skill: Skill) -> list[str]:
    only_if = str(skill.table.get("only_if", 1))
    if "terrain." in only_if:
        stats = {symbol: terrain.get("stats", ()) for symbol, terrain in now.book.terrain.items()}
        return [symbol for symbol in stats if any(f"terrain.{stat}" in only_if for stat in stats[symbol])]
    return skill.table.get("on_terrain", []) if now.outlook.number(only_if, unit.id, unit.id) else []


def _eventful_moves(now: Situation, unit: Unit) -> list[Move]:
    if unit.behaviour or not unit.at:
        return []
    standpoint, zones = standpoint_of(now, unit), now.goals.zones
    kept = standpoint.eventful
    if kept is None or kept[0] != zones:
        kept = standpoint.eventful = zones, tuple(_eventful_cells(now, unit))
    return [Move(unit.id, cell) for cell in kept[1]]


def _eventful_cells(now: Situation, unit: Unit) -> Iterator[Cell]:
    zones = [now.outlook.zone(name) for name in now.goals.zones]
    any_move_might = now.book.hooks_can_win or any(unit.at in zone for zone in zones)
    if any_move_might or zones or now.book.winning_ground:
        for cell in now.outlook.moves(unit.id):
            if any_move_might or now.chart.symbol(cell) in now.book.winning_ground or any(cell in z for z in zones):
                yield cell

"""Fog of war: what each side sees and remembers."""

from collections.abc import Collection

from turnwright.battle.numbers import portrait, stat
from turnwright.battle.state import State
from turnwright.battle.unit import Unit
from turnwright.commands import Cell
from turnwright.events import LostSight, SightChanged, Sighted


def look(state: State, arriving: Collection[str] = ()) -> None:
    """Bring every side's sight up to date. The `arriving` have an event of their own."""
    if not state.rules.fog:
        return
    for side in state.rules.sides:
        cells_before, seen_before = state.in_sight.get(side, frozenset()), state.seen.get(side, ())
        cells = cells_in_sight(state, side)
        news = cells is not cells_before and _remember(state, side, cells)
        if (seen := units_in_sight(state, side, cells)) != seen_before:
            state.seen = {**state.seen, side: seen}
            news = news or not set(seen) <= {*seen_before, *arriving}
        tell_changes(state, side, cells_before, (*seen_before, *(name for name in arriving if name in seen)))
        if news and state.actor in state.rules.sides[side]:
            state.lock = state.lock or "revealed"


def tell_changes(state: State, side: str, cells_before: frozenset[Cell], seen_before: tuple[str, ...]) -> None:
    assert state.ground
    teams, cells, seen = state.rules.sides[side], state.in_sight[side], state.seen.get(side, ())
    if cells is not cells_before and cells != cells_before:
        gained = tuple((x, y, state.ground.rows[y][x]) for x, y in sorted(cells - cells_before))
        state.tell(SightChanged(gained, tuple(sorted(cells_before - cells)), seen_by=teams))
    if seen != seen_before:
        now, before = set(seen), set(seen_before)
        state.events += (LostSight(name, seen_by=teams) for name in seen_before if name not in now)
        for name in (name for name in seen if name not in before):
            state.tell(Sighted(name, portrait(state, state.units[name]), seen_by=teams))


def cells_in_sight(state: State, side: str) -> frozenset[Cell]:
    assert state.ground
    eyes = ((unit.at, max(0, stat(state, unit, "sight"))) for unit in _own(state, side) if unit.at)
    return state.ground.seen_from(tuple(eyes))


def _own(state: State, side: str) -> list[Unit]:
    teams = state.rules.sides[side]
    return [unit for unit in state.units.values() if unit.fate is None and unit.team in teams]


def _remember(state: State, side: str, cells: frozenset[Cell]) -> bool:
    """Returns whether the side has learnt anything about the ground."""
    assert state.ground
    state.in_sight = {**state.in_sight, side: cells}
    real, memory = state.ground.rows, state.memory[side]
    learnt = {(x, y): real[y][x] for x, y in cells if memory.rows[y][x] != real[y][x]}
    if learnt:
        memory = memory.changed(learnt)
        state.memory, state.explored = {**state.memory, side: memory}, {**state.explored, side: memory.rows}
    return bool(learnt)


def units_in_sight(state: State, side: str, cells: frozenset[Cell]) -> tuple[str, ...]:
    """Its own units, those adjacent to them, those in plain sight, and those that it saw leave the battle."""
    assert state.ground
    grid, teams, statuses = state.ground.grids[None], state.rules.sides[side], state.rules.scenario.statuses
    near = {cell for unit in _own(state, side) if unit.at for cell in grid.neighbours(unit.at)}
    before = state.seen.get(side, ())

    def shows(unit: Unit) -> bool:
        if unit.fate is not None:
            return unit.id in before
        if unit.team in teams or unit.at in near:
            return True
        return unit.at in cells and not (unit.hidden or any(statuses[borne.name].hidden for borne in unit.statuses))

    return tuple(unit.id for unit in state.units.values() if shows(unit))

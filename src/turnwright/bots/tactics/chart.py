"""What the bots have worked out about a map, kept for as long as the map stays as it is."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from turnwright import Cell, Grid, Outlook, Unit
from turnwright.grid import Flood

_FLOODS, _FLOODED_CELLS = 8, 1_000_000  # kept, at most


class Chart:
    def __init__(self, outlook: Outlook) -> None:
        self.rows = outlook.rows
        self.cells = len(self.rows) * len(self.rows[0])
        self.grid = outlook.grid()  # for distance and sight, which are the same for every way of moving
        self.standpoints: dict[tuple[Any, ...], Any] = {}
        self.dug: dict[tuple[str | None, tuple[str, ...]], Grid] = {}
        self._grids: dict[str | None, Grid] = {None: self.grid}
        self._last_flood: tuple[object, Flood] | None = None
        self._floods: dict[tuple[int, tuple[Cell, ...]], Flood] = {}

    def symbol(self, cell: Cell) -> str:
        x, y = cell
        return self.rows[y][x]

    def cells_of(self, symbols: Collection[str]) -> list[Cell]:
        rows = [(y, row) for y, row in enumerate(self.rows) if any(symbol in row for symbol in symbols)]
        return [(x, y) for y, row in rows for x, symbol in enumerate(row) if symbol in symbols]

    def grid_for(self, outlook: Outlook, unit: Unit) -> Grid:
        if unit.moves_by not in self._grids:
            self._grids[unit.moves_by] = outlook.grid(unit.id)
        return self._grids[unit.moves_by]

    def flood_round(self, grid: Grid, goals: Sequence[Cell], occupied: Mapping[Cell, str], limit: int) -> Flood:
        """With the units in the way. Only the last is kept, which serves a whole team while it plans."""
        key = (grid, limit, goals, list(occupied))
        last = self._last_flood
        if last is None or last[0] != key:
            last = self._last_flood = key, grid.flood(goals, blocked=occupied, limit=limit)
        return last[1]

    def flood(self, grid: Grid, goals: Iterable[Cell]) -> Flood:
        """On one of this chart's grids, with no unit in the way. A whole team often asks the same."""
        key = (id(grid), tuple(goals))
        flood = self._floods.get(key)
        if flood is None:
            if len(self._floods) >= min(_FLOODS, _FLOODED_CELLS // self.cells):
                self._floods = {}
            flood = self._floods[key] = grid.flood(key[1])
        return flood

"""The terrain of a map. It never changes in place, so any number of states can share one."""

from collections.abc import Mapping

from turnwright.commands import Cell
from turnwright.grid import Grid
from turnwright.scenario.board import FOOT, UNEXPLORED, Map, Terrain, blocks_sight

_REMEMBERED_VIEWS = 2048
Eyes = tuple[tuple[Cell, int], ...]


class Ground:
    """Rows of symbols, with a grid for each way of moving. What is unexplored is taken for open ground."""

    def __init__(self, board: Map, legend: Mapping[str, Terrain], rows: tuple[str, ...]) -> None:
        self.board, self.rows = board, rows
        self.legend = {**legend, UNEXPLORED: Terrain(name="unexplored")}
        self._grids: dict[str | None, Grid] = {}
        self._views: dict[Eyes, frozenset[Cell]] = {}

    def grid(self, way: str | None = None) -> Grid:
        if (grid := self._grids.get(way)) is None:
            grid = self._grids[way] = self.board.grid(self.rows, self.legend, way or FOOT)
        return grid

    def symbol(self, cell: Cell) -> str:
        return self.rows[cell[1]][cell[0]]

    def terrain(self, cell: Cell) -> Terrain:
        return self.legend[self.rows[cell[1]][cell[0]]]

    def number(self, cell: Cell) -> int:
        """A cell as one number, which can be a key in a saved table."""
        return cell[1] * len(self.rows[0]) + cell[0]

    def cell(self, number: int) -> Cell:
        y, x = divmod(number, len(self.rows[0]))
        return x, y

    def seen_from(self, eyes: Eyes) -> frozenset[Cell]:
        """What lies in sight of any of these cells, each with its range. The same eyes get the same object."""
        if (cells := self._views.get(eyes)) is None:
            if len(eyes) == 1:
                cells = frozenset(self.grid().visible(*eyes[0]))
            else:
                cells = frozenset().union(*(self.seen_from((eye,)) for eye in eyes))
            if len(self._views) >= _REMEMBERED_VIEWS:
                self._views = {}
            self._views[eyes] = cells
        return cells

    def changed(self, symbols: Mapping[Cell, str]) -> "Ground":
        rows: dict[int, list[str]] = {}
        for (x, y), symbol in symbols.items():
            if y not in rows:
                rows[y] = list(self.rows[y])
            rows[y][x] = symbol
        after = tuple("".join(rows[y]) if y in rows else row for y, row in enumerate(self.rows))
        ground = Ground(self.board, self.legend, after)
        for way, old in list(self._grids.items()):
            grid = ground._grids[way] = old.copy()
            costs = {symbol: self.legend[symbol].cost_for(way or FOOT) for symbol in set(symbols.values())}
            for cell, symbol in symbols.items():
                grid.set_solid(cell, costs[symbol] is None, opaque=blocks_sight(self.legend[symbol]))
                grid.set_cost(cell, costs[symbol] or 1)
        return ground

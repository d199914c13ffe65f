"""The terrain of a map. It never changes in place, so any number of states can share one."""

from collections.abc import Iterable, Mapping
from typing import Any

from turnwright.commands import Cell
from turnwright.grid import Flood, Grid
from turnwright.scenario.board import FOOT, UNEXPLORED, Map, Terrain, blocks_sight

_REMEMBERED_VIEWS = 2048
_REMEMBERED_FLOODS = 8
Eyes = tuple[tuple[Cell, int], ...]


class _Grids(dict[str | None, Grid]):
    """A grid for each way of moving, made when it is first asked for. None is on foot, and serves for sight."""

    def __init__(self, board: Map, legend: Mapping[str, Terrain], rows: tuple[str, ...]) -> None:
        self._board, self._legend, self._rows = board, legend, rows

    def __missing__(self, way: str | None) -> Grid:
        grid = self[way] = self._board.grid(self._rows, self._legend, way or FOOT)
        return grid


class Ground:
    """Rows of symbols, with a grid for each way of moving. What is unexplored is taken for open ground."""

    def __init__(self, board: Map, legend: Mapping[str, Terrain], rows: tuple[str, ...]) -> None:
        self.board, self.rows = board, rows
        self.legend = {**legend, UNEXPLORED: Terrain(name="unexplored")}
        self.grids = _Grids(board, self.legend, rows)
        self.approaches: dict[tuple[Any, ...], Any] = {}  # kept for bots, for as long as this ground lasts
        self._floods: dict[tuple[str | None, tuple[Cell, ...]], Flood] = {}
        self._softened: dict[tuple[str, ...], Ground] = {}
        self._views: dict[Eyes, frozenset[Cell]] = {}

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
                cells = frozenset(self.grids[None].visible(*eyes[0]))
            else:
                cells = frozenset().union(*(self.seen_from((eye,)) for eye in eyes))
            if len(self._views) >= _REMEMBERED_VIEWS:
                self._views = {}
            self._views[eyes] = cells
        return cells

    def flood(self, way: str | None, goals: Iterable[Cell]) -> Flood:
        """The cost from everywhere to the nearest goal, with no unit in the way. A whole team often asks the same."""
        if (flood := self._floods.get(key := (way, tuple(goals)))) is None:
            if len(self._floods) >= _REMEMBERED_FLOODS:
                self._floods = {}
            flood = self._floods[key] = self.grids[way].flood(key[1])
        return flood

    def softened(self, symbols: tuple[str, ...], cost: int) -> "Ground":
        """This ground as it would be if these terrains could be walked, for finding where to dig."""
        if symbols not in self._softened:
            self._softened[symbols] = Ground(
                self.board, self.legend | dict.fromkeys(symbols, Terrain(cost=cost)), self.rows
            )
        return self._softened[symbols]

    def changed(self, symbols: Mapping[Cell, str]) -> "Ground":
        rows: dict[int, list[str]] = {}
        for (x, y), symbol in symbols.items():
            if y not in rows:
                rows[y] = list(self.rows[y])
            rows[y][x] = symbol
        after = tuple("".join(rows[y]) if y in rows else row for y, row in enumerate(self.rows))
        ground = Ground(self.board, self.legend, after)
        for way, old in list(self.grids.items()):
            grid = ground.grids[way] = old.copy()
            costs = {symbol: self.legend[symbol].cost_for(way or FOOT) for symbol in set(symbols.values())}
            for cell, symbol in symbols.items():
                grid.set_solid(cell, costs[symbol] is None, opaque=blocks_sight(self.legend[symbol]))
                grid.set_cost(cell, costs[symbol] or 1)
        return ground

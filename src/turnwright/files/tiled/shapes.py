"""The cells that an object covers or stands on.

Every area becomes a polygon, and is cut lane by lane into runs of cells whose centres are inside. Runs are counted
against the limit before a single cell is listed.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from math import ceil, cos, pi, radians, sin

from turnwright import limits
from turnwright.errors import InputError
from turnwright.files.tiled.board import Board
from turnwright.files.tiled.figures import Figure
from turnwright.files.tiled.notes import Notes
from turnwright.files.tiled.projection import Cell, Orthogonal, Point

Runs = list[tuple[int, range]]  # a lane, and cells along it
_MOST_ARC_STEPS = 1024


class Shapes:
    def __init__(self, projection: Orthogonal, board: Board, notes: Notes) -> None:
        self._notes = notes
        self._projection = projection
        self._board = board
        start, stop = projection.cell(board.xs.start, board.ys.start), projection.cell(board.xs.stop, board.ys.stop)
        self._along, self._lanes = range(start[0], stop[0]), range(start[1], stop[1])
        self._cells_left = self._edges_left = limits.ZONE_CELLS

    def spot(self, figure: Figure) -> Cell:
        """The cell under an object's centre, or under the feet of a picture, which may be taller than a cell."""
        left, top, right, bottom = self._bounds(figure)
        feet = bottom - min(bottom - top, self._projection.height) / 2
        centre = (left + right) / 2, feet if figure.picture else (top + bottom) / 2
        return self._projection.cell_at(self._on_screen(figure, [centre])[0])

    def corners(self, figure: Figure) -> list[Cell]:
        return list(map(self._projection.cell_at, self._on_screen(figure, self._outline(figure))))

    def area(self, figure: Figure) -> Runs:
        """Empty where the object is off the map."""
        # Seen at a slant, a picture stands upright and only hides the cells behind it.
        flat = figure.shape != "point" and (not figure.picture or type(self._projection) is Orthogonal)
        runs = self._scan(self._on_screen(figure, self._outline(figure))) if flat else []
        if not runs and (cell := self.spot(figure)) in self._board:
            along, lane = self._projection.cell(*cell)
            runs = [(lane, range(along, along + 1))]
            left, top, right, bottom = self._bounds(figure)
            if flat and (right - left > 2 * self._projection.width or bottom - top > 2 * self._projection.height):
                self._notes.add("long shapes too thin to hold a cell's centre, cut to one cell", figure.title)
        self._cells_left -= sum(len(run) for _, run in runs)
        if self._cells_left < 0:
            raise InputError(f"with {figure}, the shapes cover more than the limit of {limits.ZONE_CELLS:,} cells")
        return runs

    def cells(self, runs: Runs) -> Iterator[Cell]:
        return (self._projection.cell(along, lane) for lane, run in runs for along in run)

    def _bounds(self, figure: Figure) -> tuple[float, float, float, float]:
        """Left, top, right and bottom, from the object's own position, before it is turned."""
        if figure.vertices:
            self._spend(len(figure.vertices))
            xs, ys = [vertex.x for vertex in figure.vertices], [vertex.y for vertex in figure.vertices]
            return min(xs), min(ys), max(xs), max(ys)
        if figure.shape == "point":
            return 0, 0, 0, 0
        left = top = 0.0
        if figure.picture:
            anchor = figure.picture.tileset.objectalignment.replace("unspecified", self._projection.picture_anchor)
            left = -figure.width * (0 if "left" in anchor else 1 if "right" in anchor else 0.5)
            top = -figure.height * (0 if "top" in anchor else 1 if "bottom" in anchor else 0.5)
        (left, right), (top, bottom) = sorted((left, left + figure.width)), sorted((top, top + figure.height))
        return left, top, right, bottom

    def _outline(self, figure: Figure) -> list[Point]:
        if figure.shape in ("polygon", "polyline"):
            return [(vertex.x, vertex.y) for vertex in figure.vertices]
        left, top, right, bottom = self._bounds(figure)
        if figure.shape not in ("ellipse", "capsule"):
            return [(left, top), (right, top), (right, bottom), (left, bottom)]
        rx, ry = (right - left) / 2, (bottom - top) / 2
        if figure.shape == "capsule":
            rx = ry = min(rx, ry)
        cells = max(rx, ry) / min(self._projection.width, self._projection.height)
        steps = min(16 + ceil(4 * cells), _MOST_ARC_STEPS)
        # The polygon lies just outside the curve, so that a centre right on it counts on every side alike.
        step = pi / 2 / steps
        swell = 1.000001 / cos(step / 2)
        hubs = [(right - rx, bottom - ry), (left + rx, bottom - ry), (left + rx, top + ry), (right - rx, top + ry)]
        return [
            (x + swell * rx * cos(angle), y + swell * ry * sin(angle))
            for quarter, (x, y) in enumerate(hubs)
            for angle in ((quarter * steps + index + 0.5) * step for index in range(steps))
        ]

    def _on_screen(self, figure: Figure, points: list[Point]) -> list[Point]:
        self._spend(len(points))
        x, y = self._projection.on_screen((figure.x, figure.y))
        x, y = x + figure.level.offset[0], y + figure.level.offset[1]
        cosine, sine = cos(radians(figure.rotation)), sin(radians(figure.rotation))
        upright = points if figure.picture else map(self._projection.on_screen, points)
        return [(x + dx * cosine - dy * sine, y + dx * sine + dy * cosine) for dx, dy in upright]

    def _scan(self, outline: list[Point]) -> Runs:
        """A centre on a top or left edge is inside, so shapes that touch share no cell and leave no gap."""
        corners = list(map(self._projection.in_lanes, outline))
        edges = [sorted(edge, key=lambda corner: corner[1]) for edge in pairwise(corners + corners[:1])]
        crossed = [_centres(start[1], end[1], self._lanes) for start, end in edges]
        self._spend(sum(map(len, crossed)))
        crossings = defaultdict(list)
        for ((x0, y0), (x1, y1)), lanes in zip(edges, crossed, strict=True):
            for lane in lanes:
                crossings[lane].append(x0 + (x1 - x0) * (lane + 0.5 - y0) / (y1 - y0) - self._projection.indent(lane))
        runs = []
        for lane, places in crossings.items():
            places.sort()
            for enter, leave in zip(places[::2], places[1::2], strict=True):
                if run := _centres(enter, leave, self._along):
                    runs.append((lane, run))
        return runs

    def _spend(self, steps: int) -> None:
        self._edges_left -= steps
        if self._edges_left < 0:
            raise InputError(f"the shapes' outlines are longer than the limit of {limits.ZONE_CELLS:,} cells")


def _centres(low: float, high: float, within: range) -> range:
    """The cells whose centres lie from `low` up to, but not at, `high`."""
    return range(max(ceil(low - 0.5), within.start), min(ceil(high - 0.5), within.stop))

"""The cells that a shape covers. Corners and centres are cells, and a cell on the edge is inside."""

import math
from collections.abc import Sequence
from fractions import Fraction

from turnwright import limits
from turnwright.errors import InputError

Cell = tuple[int, int]


def rect(corner: Cell, opposite: Cell) -> list[Cell]:
    (left, right), (top, bottom) = sorted((corner[0], opposite[0])), sorted((corner[1], opposite[1]))
    if (size := (right - left + 1) * (bottom - top + 1)) > limits.ZONE_CELLS:
        raise InputError(f"a zone spans {size} cells; the limit is {limits.ZONE_CELLS}")
    return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


def circle(at: Cell, radius: float) -> list[Cell]:
    if not 0 <= radius < math.inf:
        raise InputError(f"a circle's radius is a number from 0 up, not {radius!r}")
    (x, y), reach, square = at, int(radius), math.floor(Fraction(str(radius)) ** 2)
    box = rect((x - reach, y - reach), (x + reach, y + reach))
    return [cell for cell in box if (cell[0] - x) ** 2 + (cell[1] - y) ** 2 <= square]


def polygon(corners: Sequence[Cell]) -> list[Cell]:
    if len(corners) < 3:
        raise InputError(f"a polygon needs at least 3 corners, not {len(corners)}")
    xs, ys = zip(*corners, strict=True)
    edges = list(zip(corners, [*corners[1:], corners[0]], strict=True))
    return [cell for cell in rect((min(xs), min(ys)), (max(xs), max(ys))) if _encloses(edges, *cell)]


def _encloses(edges: list[tuple[Cell, Cell]], x: int, y: int) -> bool:
    inside = False
    for (x1, y1), (x2, y2) in edges:
        side = (x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)
        if side == 0 and min(x1, x2) <= x <= max(x1, x2) and min(y1, y2) <= y <= max(y1, y2):
            return True
        if (y1 > y) != (y2 > y) and (side > 0) == (y2 > y1):
            inside = not inside
    return inside

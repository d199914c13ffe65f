"""Where arrivals stand."""

from collections.abc import Callable, Iterator, Sequence

from turnwright.zones.shapes import Cell


def outward(cells: Sequence[Cell], walkable: Callable[[Cell], bool]) -> Iterator[Cell]:
    """The walkable `cells`, and then those one straight step further, and so on: never through a wall."""
    middle_x, middle_y = cells[0]
    seen = set(cells)
    ring = [cell for cell in cells if walkable(cell)]
    while ring:
        yield from ring
        beyond = {near for x, y in ring for near in ((x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1))} - seen
        seen |= beyond
        ring = sorted(
            filter(walkable, beyond),
            key=lambda cell: ((cell[0] - middle_x) ** 2 + (cell[1] - middle_y) ** 2, cell[1], cell[0]),
        )

"""Square and hex maps: terrain costs, shortest paths, reach and sight.

Each module here that has a `.pxd` beside it is compiled where there is a C compiler, and is plain Python where there is
none. The results are the same. `COMPILED` tells which is running.
"""

from turnwright.grid import _paths
from turnwright.grid._grid import Grid
from turnwright.grid._reach import Flood
from turnwright.grid._values import Cell, Cost, Diagonals, Layout, Path

COMPILED = not _paths.__file__.endswith((".py", ".pyc"))

__all__ = ["COMPILED", "Cell", "Cost", "Diagonals", "Flood", "Grid", "Layout", "Path"]

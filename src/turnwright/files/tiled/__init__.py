"""Maps from the Tiled editor, as plain data with the keys of a scenario file.

Ground rules: what is present but unused gets a note, and what would be misread gets an InputError. Cells keep Tiled's
own coordinates until the last step, where `Board` turns them into the grid's.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from turnwright.errors import InputError
from turnwright.files.tiled.board import board_for
from turnwright.files.tiled.document import Map, load
from turnwright.files.tiled.layers import read_levels
from turnwright.files.tiled.legend import Legend
from turnwright.files.tiled.linked import Linked
from turnwright.files.tiled.notes import Notes
from turnwright.files.tiled.objects import Objects
from turnwright.files.tiled.projection import projection_of
from turnwright.files.tiled.properties import by_name
from turnwright.files.tiled.shapes import Shapes
from turnwright.files.tiled.terrain import Canvas

__all__ = ["read_tiled"]


def read_tiled(
    path: Path, *, layers: Mapping[str, str] = {}, tiles: Mapping[str, str] = {}
) -> tuple[dict[str, Any], list[str]]:
    """The map's `map`, `terrain`, `zones`, `routes` and `units`, and notes on what was left unused.

    `layers` and `tiles` give a terrain symbol to the layers of a name and to the tiles of a class.
    """
    document = load(path, Map)
    notes = Notes()
    try:
        return _fragment(path, document, layers, tiles, notes), notes.lines()
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except RecursionError:
        raise InputError(f"{path}: groups or properties are nested too deeply") from None


def _fragment(
    path: Path, document: Map, layers: Mapping[str, str], tiles: Mapping[str, str], notes: Notes
) -> dict[str, Any]:
    notes.add("map properties not used", *by_name(document.properties))
    projection = projection_of(document)
    linked = Linked(path, document, notes)
    legend = Legend(document, linked, layers, tiles, notes)
    levels = read_levels(document, projection, legend, notes)
    board = board_for(document, projection, [block for level in levels for block in level.blocks], notes)
    objects = Objects(levels, linked, Shapes(projection, board, notes), board, notes)
    canvas = Canvas(board, legend, notes)
    for level in levels:
        canvas.lay_tiles(level)
        canvas.lay_cells(level, objects.terrain_of(level))
    rows, terrain = canvas.finish()
    return {
        "map": {"rows": rows, "layout": board.layout},
        "terrain": terrain,
        "zones": objects.zones(),
        "routes": objects.routes(),
        "units": objects.units(),
    }

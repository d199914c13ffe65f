"""Map files: text, Moving AI and Tiled. Each is read into the tables that a scenario would write by hand."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from turnwright.errors import InputError
from turnwright.files.disk import read_text
from turnwright.grid import Cell, Grid
from turnwright.scenario.build import build_scenario, tidy_rows

_TILED = (".tmx", ".tmj", ".json")
_MOVING_AI = {"@": "#", "O": "#", "T": "T", "W": "W", ".": ".", "G": ".", "S": "."}
_ROOT_TWO = "577/408"  # near enough to give every length in the Moving AI benchmarks


class LoadedMap(NamedTuple):
    """`units` are tables as in a scenario; `notes` name what the file holds that was not used."""

    grid: Grid
    rows: tuple[str, ...]
    zones: dict[str, list[Cell]]
    routes: dict[str, list[Cell]]
    units: list[dict[str, Any]]
    notes: list[str]


def load_map(
    path: str | os.PathLike[str],
    *,
    terrain: Mapping[str, Mapping[str, Any]] | None = None,
    layers: Mapping[str, str] | None = None,
    tiles: Mapping[str, str] | None = None,
) -> LoadedMap:
    """Read a map alone. The options are those of a scenario's `[terrain]` and `[map]` tables."""
    tables, notes = read_map(Path(path), layers or {}, tiles or {})
    board = {"map": tables["map"], "terrain": {**tables.get("terrain", {}), **(terrain or {})}}
    scenario = build_scenario({**board, "teams": [{"name": "nobody"}]}, str(path))
    assert scenario.map
    rows = tuple(scenario.map.rows)
    return LoadedMap(
        grid=scenario.map.grid(rows, scenario.terrain),
        rows=rows,
        zones={name: [(x, y) for x, y in zone["cells"]] for name, zone in tables.get("zones", {}).items()},
        routes={name: [(x, y) for x, y in route] for name, route in tables.get("routes", {}).items()},
        units=tables.get("units", []),
        notes=notes,
    )


def read_map(path: Path, layers: Mapping[str, str], tiles: Mapping[str, str]) -> tuple[dict[str, Any], list[str]]:
    if path.suffix.lower() in _TILED:
        from turnwright.files.tiled import read_tiled

        return read_tiled(path, layers=layers, tiles=tiles)
    rows = tidy_rows(read_text(path))
    if not rows:
        raise InputError(f"{path}: is empty; a map needs at least one row of symbols")
    if rows[0].lower().split()[:1] == ["type"]:
        return _moving_ai(path, rows), []
    return {"map": {"rows": rows}}, []


def _moving_ai(path: Path, lines: list[str]) -> dict[str, Any]:
    lines = [line for line in lines if line]
    header = {words[0]: words[1:] for words in (line.lower().split() for line in lines[:4])}
    sizes = ["".join(header.get(key, ())) for key in ("width", "height")]
    if "map" not in header or not all(size.isdecimal() and len(size) < 9 for size in sizes):
        raise InputError(f"{path}: expected the four header lines `type octile`, `height N`, `width N` and `map`")
    (width, height), rows = map(int, sizes), lines[4:]
    if len(rows) != height or (rows and len(rows[0]) != width):
        found = f"{len(rows[0]) if rows else 0} by {len(rows)}"
        raise InputError(f"{path}: the header says {width} by {height}, and the rows are {found}")
    symbols = str.maketrans(_MOVING_AI)
    return {
        "map": {"rows": [row.translate(symbols) for row in rows], "diagonal_cost": _ROOT_TWO},
        "terrain": {"T": {"name": "trees", "solid": True}, "W": {"name": "deep water", "solid": True, "opaque": False}},
    }

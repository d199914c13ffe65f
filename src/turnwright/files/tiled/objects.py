"""Objects as zones, routes and units, or as terrain where their layer has one."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import groupby
from typing import Any

from turnwright import limits
from turnwright.errors import InputError
from turnwright.files.tiled.board import Board
from turnwright.files.tiled.figures import Figure, figure_of
from turnwright.files.tiled.layers import Level
from turnwright.files.tiled.linked import Linked
from turnwright.files.tiled.notes import Notes
from turnwright.files.tiled.projection import Cell
from turnwright.files.tiled.properties import Link, plain, text, texts, truth, typed, unpacked, whole
from turnwright.files.tiled.shapes import Runs, Shapes
from turnwright.scenario.units import Kind

Readers = dict[str, Callable[[Any], Any]]
_ZONE_KEYS: Readers = {
    "gate": truth,
    "shown": truth,
    "humans_only": truth,
    "next": text,
    "wait": whole,
    "record": lambda value: text(value).casefold(),
    "teams": texts,
    "kinds": texts,
}
_UNIT_KEYS: Readers = {
    **dict.fromkeys(Kind.__struct_fields__, typed),
    **dict.fromkeys(("name", "kind", "team", "route", "behaviour", "moves_by"), text),
    **dict.fromkeys(("abilities", "statuses"), texts),
}


class Objects:
    def __init__(self, levels: list[Level], linked: Linked, shapes: Shapes, board: Board, notes: Notes) -> None:
        self._shapes = shapes
        self._board = board
        self._notes = notes
        self._terrain: defaultdict[Level, Runs] = defaultdict(list)
        self._areas: dict[Figure, Runs] = {}
        self._lines: dict[Figure, list[Cell]] = {}
        self._units: dict[Figure, Cell] = {}
        placed = ((own, level) for level in levels for own in level.layer.objects)
        for position, (own, level) in enumerate(placed, 1):
            figure = figure_of(own, level, linked)
            figure.id = figure.id or position  # old maps do not number their objects
            self._sort(figure)
        self._names: dict[Figure, str] = {}
        self._name(list(self._areas), lambda figure: repr(sorted(self._zone_settings(figure, str).items())))
        self._name(list(self._lines), id)
        self._name(list(self._units), id)
        self._by_id = {figure.id: name for figure, name in self._names.items()}

    def _sort(self, figure: Figure) -> None:
        if figure.class_name.casefold() == "unit":
            self._add_unit(figure)
            return
        self._notes.add("object classes not used (only `unit` is)", figure.class_name)
        if figure.shape == "text":
            self._notes.add("text objects not used", figure.title)
        elif figure.shape == "polyline":
            self._add_line(figure)
        else:
            self._add_area(figure)
        if len(self._areas) + len(self._lines) > limits.ZONES:
            raise InputError(f"the map has more zones and routes than the limit of {limits.ZONES:,}")

    def _add_unit(self, figure: Figure) -> None:
        self._units[figure] = self._shapes.spot(figure)
        if self._units[figure] not in self._board:
            raise InputError(f"{figure} is a unit, and stands off the map at {self._units[figure]}")
        if len(self._units) > limits.UNITS:
            raise InputError(f"the map has more units than the limit of {limits.UNITS:,}")

    def _add_line(self, figure: Figure) -> None:
        corners = self._shapes.corners(figure)
        if kept := [cell for cell in corners if cell in self._board]:
            self._lines[figure] = [cell for cell, _ in groupby(kept)]
        if not kept or len(kept) < len(corners):
            self._notes.add("routes with corners off the map, which are left out", figure.title)
        if figure.level.coat:
            self._notes.add("polylines on a layer of terrain, which make routes and no terrain", figure.title)

    def _add_area(self, figure: Figure) -> None:
        is_terrain = figure.level.coat and figure.shape != "point"
        is_scenery = figure.picture and not figure.class_name
        is_zone = figure.name or not (is_terrain or is_scenery)
        if not is_zone and not is_terrain:
            self._notes.add("tile objects with no name or class, left out as scenery", figure.title)
        elif not (runs := self._shapes.area(figure)):
            self._notes.add("objects off the map, which are left out", figure.title)
        else:
            if is_terrain:
                self._terrain[figure.level] += runs
            if is_zone:
                self._areas[figure] = runs
            else:
                self._settings(figure, {}, str)

    def _name(self, figures: list[Figure], identity: Callable[[Figure], object]) -> None:
        """Objects with one name and one identity share the name. Others that want it have their id added."""
        taken = {figure.name for figure in figures}
        given: dict[tuple[str, object], str] = {}
        claimed = set()
        for figure in figures:
            key = figure.name, identity(figure) if figure.name else id(figure)
            if key not in given:
                name = figure.name
                if not name or name in claimed:
                    stem = f"{name}_{figure.id}" if name else str(figure.id)
                    name = f"{stem}_{len(given)}" if stem in taken else stem
                    while name in taken:
                        name += "_"
                    if figure.name:
                        self._notes.add("objects renamed because another has their name", name)
                given[key] = name
                taken.add(name)
                claimed.add(name)
            self._names[figure] = given[key]

    def terrain_of(self, level: Level) -> Iterator[Cell]:
        return self._shapes.cells(self._terrain[level])

    def zones(self) -> dict[str, dict[str, Any]]:
        zones: dict[str, dict[str, Any]] = {}
        for figure, runs in self._areas.items():
            zone = zones.setdefault(self._names[figure], {"cells": [], **self._zone_settings(figure, self._follow)})
            zone["cells"] += map(self._board.place, self._shapes.cells(runs))
        for zone in zones.values():
            zone["cells"] = [cell for cell, _ in groupby(sorted(zone["cells"], key=lambda cell: (cell[1], cell[0])))]
        return zones

    def routes(self) -> dict[str, list[list[int]]]:
        for figure in self._lines:
            self._settings(figure, {}, str)
        return {self._names[figure]: list(map(self._board.place, cells)) for figure, cells in self._lines.items()}

    def units(self) -> list[dict[str, Any]]:
        return [
            {"id": self._names[figure], "at": self._board.place(cell)}
            | self._settings(figure, _UNIT_KEYS, self._follow, figure.level.for_units)
            for figure, cell in self._units.items()
        ]

    def _zone_settings(self, figure: Figure, follow: Callable[[Link], str]) -> dict[str, Any]:
        return self._settings(figure, _ZONE_KEYS, follow, {"gate": True} if figure.shape == "point" else {})

    def _settings(
        self, figure: Figure, readers: Readers, follow: Callable[[Link], str], defaults: Mapping[str, Any] = {}
    ) -> dict[str, Any]:
        keys = {plain(key): key for key in readers}
        settings = {}
        for name, value in [*defaults.items(), *unpacked(figure.properties, keys, self._notes).items()]:
            if (key := keys.get(plain(name))) is None:
                self._notes.add("object properties not used", name)
                continue
            try:
                settings[key] = readers[key](follow(value) if isinstance(value, Link) else value)
            except InputError as error:
                raise InputError(f"{figure}: the property {name!r} {error}") from None
        return settings

    def _follow(self, link: Link) -> str:
        if link.id not in self._by_id:
            raise InputError(f"points at object {link.id}, which is no zone, route or unit on the map")
        return self._by_id[link.id]

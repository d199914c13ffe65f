"""What a layer or a tile says about the ground, by the scenario's word, its own properties or its name."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple
from unicodedata import normalize

from turnwright.errors import InputError, hint
from turnwright.files.tiled.document import Layer, Map
from turnwright.files.tiled.linked import Linked, Picture
from turnwright.files.tiled.notes import Notes
from turnwright.files.tiled.properties import by_name, number, plain, table, text, truth, typed, unpacked, whole

OPEN, WALL = ".", "#"
_VOID = "void"
_EMPTY = "empty"
_WALL_LAYERS = {"obstacle", "obstacles", "collision", "collisions", "wall", "walls", "blocked", "solid"}


def _untruth(value: Any) -> bool:
    return not truth(value)


def _cost(value: Any) -> Any:
    return {way: _steps(cost) for way, cost in value.items()} if isinstance(value, dict) else _steps(value)


def _steps(value: Any) -> Any:
    return value if isinstance(value, str) and re.fullmatch(r"\d+/\d+", value) else number(value)


_SPELLINGS: list[tuple[str, Callable[[Any], Any], str]] = [
    ("solid", truth, "solid issolid collides collide collision collidable blocked obstacle impassable"),
    ("solid", _untruth, "walkable iswalkable passable"),
    ("opaque", truth, "opaque isopaque blockssight"),
    ("opaque", _untruth, "transparent"),
    ("cost", _cost, "cost movecost movementcost"),
    ("cover", whole, "cover"),
    ("stats", lambda value: {name: whole(amount) for name, amount in table(value).items()}, "stats"),
    ("data", lambda value: typed(table(value)), "data"),
    ("terrain", text, "terrain"),
]
_SETTINGS = {spelling: (key, read) for key, read, spellings in _SPELLINGS for spelling in spellings.split()}


class Coat(NamedTuple):
    """What one tile does to its cell: makes it a symbol, changes some settings, or nothing."""

    symbol: str = ""
    settings: Mapping[str, Any] = {}
    label: str = ""  # a name for the terrain, where the settings give none
    binding: bool = False  # the scenario said so, and no property changes that

    def __bool__(self) -> bool:
        return bool(self.symbol or self.settings)

    def refined(self, by: "Coat") -> "Coat":
        """A group's coat as its layer refines it, or a layer's as its tile does."""
        if by.binding or (by.symbol and not self.binding):
            return by
        if self.binding or not by:
            return self
        if self.symbol not in ("", WALL) or (self.symbol and by.settings.get("solid") is False):
            return by if by.settings.keys() & {"solid", "cost"} else self
        return Coat(self.symbol, overlaid(self.settings, by.settings), by.label or self.label)


def overlaid(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    """A solid tile drops the cost beneath it, since a table of costs would let units in all the same."""
    return {key: value for key, value in under.items() if key != "cost" or not over.get("solid")} | dict(over)


class Legend:
    def __init__(
        self, document: Map, linked: Linked, layers: Mapping[str, str], tiles: Mapping[str, str], notes: Notes
    ) -> None:
        self._linked = linked
        self._notes = notes
        self._layers = _checked("layers", layers, "layer", [layer.name for layer in _every(document.layers)])
        self._tiles = _checked("tiles", tiles, "tile class", linked.tile_classes(), also=(_EMPTY, _VOID))
        self._own: dict[int, Coat] = {}
        self.empty = self._tiles.get(_EMPTY)
        self.symbols = {OPEN, WALL, *layers.values(), *tiles.values()}
        self.defined: dict[str, dict[str, Any]] = {}

    def of_layer(self, layer: Layer, group: Coat, for_objects: tuple[str, ...]) -> Coat:
        """`for_objects` names the properties that the layer holds for its objects' sake."""
        if symbol := self._layers.get(_folded(layer.name)):
            return Coat(symbol, binding=True)
        values = {name: value for name, value in by_name(layer.properties).items() if plain(name) not in for_objects}
        own = self._coat(values, "layer", f"layer {layer.name!r}", layer.name)
        if {plain(layer.name).rstrip("0123456789"), plain(layer.class_name)} & _WALL_LAYERS:
            group = group.refined(Coat(WALL))
        else:
            self._notes.add("layer classes not used", layer.class_name)
        return group.refined(own)

    def of_tile(self, gid: int, layer: Coat) -> Coat:
        picture = self._linked.picture(gid)
        name = _folded(picture.tile.class_name)
        symbol = self._tiles.get(name)
        if name == _VOID and symbol in (None, OPEN):
            return Coat()  # it fills the gaps of a layer, so it must not wipe out the layers beneath
        if symbol:
            return Coat(symbol, binding=True)
        if layer.binding:
            return layer
        if id(picture.tile) not in self._own:
            self._own[id(picture.tile)] = self._of_picture(picture)
        return layer.refined(self._own[id(picture.tile)])

    def _of_picture(self, picture: Picture) -> Coat:
        tileset, tile = picture
        coat = self._coat(by_name(tile.properties), "tile", f"tile {tile.id} of {tileset.name!r}", tile.class_name)
        if not coat:
            self._notes.add("tile classes not used (`tiles` can give them a terrain)", tile.class_name)
            if tile.objectgroup is not None:
                self._notes.add("tilesets whose collision shapes are not used", tileset.name)
        return coat

    def _coat(self, values: dict[str, Any], owner: str, where: str, label: str) -> Coat:
        settings: dict[str, Any] = {}
        for name, value in unpacked(values, _SETTINGS, self._notes).items():
            if plain(name) not in _SETTINGS:
                self._notes.add(f"{owner} properties not used", name)
                continue
            key, read = _SETTINGS[plain(name)]
            try:
                setting = read(value)
            except InputError as error:
                raise InputError(f"{where}: the property {name!r} {error}") from None
            if settings.setdefault(key, setting) != setting:
                raise InputError(f"{where}: the property {name!r} contradicts another on what {key!r} is")
        terrain = settings.pop("terrain", "")
        if not _is_symbol(terrain):
            return Coat("", settings | ({"name": terrain} if terrain else {}), label)
        self.symbols.add(terrain)
        if settings and self.defined.setdefault(terrain, settings) != settings:
            raise InputError(f"{where} gives the terrain {terrain!r} other properties than it has elsewhere in the map")
        return Coat(terrain)


def _every(layers: list[Layer]) -> Iterator[Layer]:
    for layer in layers:
        if layer.type != "imagelayer":
            yield layer
            yield from _every(layer.layers)


def _folded(name: str) -> str:
    return normalize("NFC", name).strip().casefold()


def _is_symbol(symbol: object) -> bool:
    return isinstance(symbol, str) and len(symbol) == 1 and symbol.isprintable() and not symbol.isspace()


def _checked(
    key: str, given: Mapping[str, str], what: str, names: list[str], also: tuple[str, ...] = ()
) -> dict[str, str]:
    known = {*map(_folded, names), *also}
    for name, symbol in given.items():
        if not name.strip() or _folded(name) not in known:
            raise InputError(f"{key}: the map has no {what} {name!r}; {hint(name, filter(None, names))}")
        if not _is_symbol(symbol):
            raise InputError(f"{key}: {name!r} should be one terrain symbol, such as '#', not {symbol!r}")
    return {_folded(name): symbol for name, symbol in given.items()}

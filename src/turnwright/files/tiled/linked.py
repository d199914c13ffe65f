"""The tilesets and templates that a map refers to. Each file is read once."""

from bisect import bisect_right
from functools import cache
from pathlib import Path
from typing import NamedTuple

from turnwright.errors import InputError
from turnwright.files import disk
from turnwright.files.tiled.document import Map, Object, Template, Tile, Tileset, load
from turnwright.files.tiled.notes import Notes
from turnwright.files.tiled.properties import by_name

TILE_BITS = 0x0FFFFFFF  # the four bits above say how the tile is flipped and turned
_PLAIN_TILE = Tile()


class Palette(NamedTuple):
    """A tileset, with those of its tiles that say anything about themselves."""

    tileset: Tileset
    tiles: dict[int, Tile]


class Picture(NamedTuple):
    tileset: Tileset
    tile: Tile


class Linked:
    def __init__(self, path: Path, document: Map, notes: Notes) -> None:
        self._path = path
        self._notes = notes
        self._palettes: dict[Path, Palette] = {}
        self._templates: dict[Path, tuple[Object, Picture | None]] = {}
        self._find = cache(_find)
        tilesets = sorted(document.tilesets, key=lambda tileset: tileset.firstgid)
        self._firsts = [tileset.firstgid for tileset in tilesets]
        self._own = [self._palette(path, tileset) for tileset in tilesets]

    def tile_classes(self) -> list[str]:
        palettes = {id(palette): palette for palette in self._own}.values()
        return sorted({tile.class_name for palette in palettes for tile in palette.tiles.values()} - {""})

    def picture(self, gid: int) -> Picture:
        gid &= TILE_BITS
        index = bisect_right(self._firsts, gid) - 1
        if index < 0:
            raise InputError(f"tile {gid} belongs to none of the map's tilesets")
        return _picture(self._own[index], gid - self._firsts[index])

    def template(self, written: str) -> tuple[Object, Picture | None]:
        """A template's object, and its tile, which is numbered by the template's own tileset."""
        path = self._find(self._path, written, "template")
        if path not in self._templates:
            template = load(path, Template)
            picture = None
            if gid := template.object.gid & TILE_BITS:
                if template.tileset is None:
                    raise InputError(f"the template {written!r} shows a tile but names no tileset")
                picture = _picture(self._palette(path, template.tileset), gid - template.tileset.firstgid)
            self._templates[path] = template.object, picture
        return self._templates[path]

    def _palette(self, owner: Path, tileset: Tileset) -> Palette:
        if not tileset.source:
            self._notes.add("tileset properties not used", *by_name(tileset.properties))
            if tileset.wangsets:
                self._notes.add("tilesets whose terrain sets are not used", tileset.name)
            return Palette(tileset, {tile.id: tile for tile in tileset.tiles})
        path = self._find(owner, tileset.source, "tileset")
        if path not in self._palettes:
            external = load(path, Tileset)
            if external.source:
                raise InputError(f"the tileset {tileset.source!r} only points at another, {external.source!r}")
            self._palettes[path] = self._palette(path, external)
        return self._palettes[path]


def _picture(palette: Palette, number: int) -> Picture:
    return Picture(palette.tileset, palette.tiles.get(number, _PLAIN_TILE))


def _find(owner: Path, written: str, what: str) -> Path:
    path = disk.beside(owner, written)
    try:
        if path.is_file():
            return path.resolve()
    except OSError as error:
        raise InputError(f"the {what} {written!r} cannot be read: {error.strerror}") from None
    raise InputError(
        f"the {what} {written!r} is not at {str(path)!r}; "
        f"its path counts from the folder of {owner.name}, and letter case may matter"
    )

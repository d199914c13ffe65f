"""The tree of layers as a flat stack, lowest first, with what each inherits from its groups."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from turnwright import limits
from turnwright.errors import InputError
from turnwright.files.tiled.blocks import TILE_BYTES, Block, decode
from turnwright.files.tiled.board import check_size
from turnwright.files.tiled.document import Chunk, Layer, Map
from turnwright.files.tiled.legend import Coat, Legend
from turnwright.files.tiled.notes import Notes
from turnwright.files.tiled.projection import Cell, Orthogonal, Point
from turnwright.files.tiled.properties import by_name, plain

_FOR_UNITS = ("team", "kind")


@dataclass(eq=False)
class Level:
    layer: Layer
    coat: Coat = field(default_factory=Coat)
    offset: Point = (0, 0)
    for_units: dict[str, Any] = field(default_factory=dict)
    blocks: list[Block] = field(default_factory=list)


def read_levels(document: Map, projection: Orthogonal, legend: Legend, notes: Notes) -> list[Level]:
    if not document.infinite:
        check_size(document.width, document.height)
    levels = list(_flatten(Level(Layer("group", layers=document.layers)), legend, notes))
    chunks = {level: _chunks(level.layer, document) for level in levels if level.layer.type == "tilelayer"}
    tiles = sum(chunk.width * chunk.height for each in chunks.values() for chunk in each)
    if tiles * TILE_BYTES > limits.DECOMPRESSED_BYTES:
        raise InputError(f"the layers hold {tiles:,} tiles; the limit is {limits.DECOMPRESSED_BYTES // TILE_BYTES:,}")
    for level, each in chunks.items():
        moved = _moved(level, projection, notes)
        try:
            level.blocks = [decode(level.layer, chunk, moved) for chunk in each]
        except InputError as error:
            raise InputError(f"layer {level.layer.name!r} {error}") from None
    return levels


def _flatten(group: Level, legend: Legend, notes: Notes) -> Iterator[Level]:
    for layer in group.layer.layers:
        if layer.type == "imagelayer":
            notes.add("image layers not used", layer.name or "unnamed")
            continue
        passed = () if layer.type == "tilelayer" else _FOR_UNITS
        for_units = {plain(name): value for name, value in by_name(layer.properties).items() if plain(name) in passed}
        offset = group.offset[0] + layer.offsetx, group.offset[1] + layer.offsety
        level = Level(layer, legend.of_layer(layer, group.coat, passed), offset, group.for_units | for_units)
        if layer.type == "group":
            yield from _flatten(level, legend, notes)
        else:
            yield level


def _chunks(layer: Layer, document: Map) -> list[Chunk]:
    chunks = layer.chunks
    if not chunks and (layer.data or not document.infinite):
        chunks = [Chunk(0, 0, layer.width or document.width, layer.height or document.height, layer.data or [])]
    for chunk in chunks:
        check_size(chunk.width, chunk.height, f"layer {layer.name!r}")
    return chunks


def _moved(level: Level, projection: Orthogonal, notes: Notes) -> Cell:
    """How many cells away a tile layer is drawn. Seen at a slant, an offset stands for height and moves nothing."""
    x, y = level.layer.x, level.layer.y
    if type(projection) is Orthogonal:
        return x + round(level.offset[0] / projection.width), y + round(level.offset[1] / projection.height)
    if any(level.offset):
        notes.add("tile layers whose offset is taken for height and moves no tile", level.layer.name or "unnamed")
    return x, y

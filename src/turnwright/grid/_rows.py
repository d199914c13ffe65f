"""Between rows of text and the kernel's layers, a whole layer at a time."""

from collections.abc import Mapping, Sequence

from turnwright.errors import InputError


def measure(rows: Sequence[str]) -> tuple[int, int]:
    """The width and height of a map's rows."""
    if isinstance(rows, str) or not rows or not all(isinstance(row, str) for row in rows):
        raise InputError("a map is a list of strings, one for each row")
    for y, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise InputError(f"the map's rows differ in length: row {y + 1} has {len(row)} cells, not {len(rows[0])}")
    return len(rows[0]), len(rows)


def to_layer(rows: Sequence[str], values: Mapping[str, int], border: int) -> bytearray:
    """A byte for each cell, by its symbol, inside a border."""
    width = len(rows[0])
    cells = "".join(rows).translate({ord(symbol): chr(value) for symbol, value in values.items()}).encode("latin-1")
    edge = bytearray([border])
    inside = (edge * 2).join(cells[start : start + width] for start in range(0, len(cells), width))
    return edge * (width + 3) + inside + edge * (width + 3)


def to_rows(layer: bytearray, width: int, symbols: Mapping[int, str]) -> list[str]:
    text = layer.decode("latin-1").translate(symbols)
    stride = width + 2
    return [text[start : start + width] for start in range(stride + 1, len(text) - stride, stride)]

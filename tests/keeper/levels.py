"""Small levels, drawn as text and written as the game's files."""

import struct
from textwrap import dedent

SLABS = {"#": 0, "$": 1, "%": 2, "W": 4, ".": 10, "r": 11, "!": 12, "~": 13, "+": 42}
HALL = """
############
#..........#
#..........#
#.....%%%%.#
#.....%%%%.#
############
"""


def raw(subtile):
    return subtile * 256 + 128


def apt(*points):
    """Each point is (number, subtile x, subtile y, range in subtiles)."""
    records = (struct.pack("<4H", raw(x), raw(y), reach * 256, number) for number, x, y, reach in points)
    return struct.pack("<I", len(points)) + b"".join(records)


def thing(x, y, thing_class, model, owner, detail=0):
    return struct.pack("<3H3B5xB6x", raw(x), raw(y), 0, thing_class, model, owner, detail)


def gate(number, x, y):
    return thing(x, y, 1, 49, 4, number)


def heart(owner, x, y):
    return thing(x, y, 1, 5, owner)


def creature(model, owner, x, y, level=1):
    return thing(x, y, 5, model, owner, level - 1)


IMP, TROLL, KNIGHT = 23, 16, 6
POINTS = ((1, 10, 4, 2), (2, 28, 4, 2))
THINGS = (gate(1, 31, 13), heart(0, 4, 13), creature(IMP, 0, 4, 4))


def write_level(folder, script="", *, rows=HALL, points=POINTS, things=THINGS, version=1, name="map00001"):
    """Returns the script's path. Its version goes on the last line, so that line numbers are those of `script`."""
    rows = rows.split()
    width, height = len(rows[0]), len(rows)
    owners = bytes(
        0 if x < 3 * width and y < 3 * height and rows[y // 3][x // 3] == "r" else 5
        for y in range(3 * height + 1)
        for x in range(3 * width + 1)
    )
    contents = {
        "slb": b"".join(struct.pack("<H", SLABS[mark]) for row in rows for mark in row),
        "own": owners,
        "lof": f"; overview\nNAME_TEXT = The hall\nOPTIONS =\nMAPSIZE = {width} {height}\n".encode(),
        "apt": apt(*points),
        "tng": struct.pack("<H", len(things)) + b"".join(things),
        "txt": (dedent(script).strip("\n") + "\n" + "LEVEL_VERSION(1)\n" * version).encode(),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for suffix, data in contents.items():
        (folder / f"{name}.{suffix}").write_bytes(data)
    return folder / f"{name}.txt"

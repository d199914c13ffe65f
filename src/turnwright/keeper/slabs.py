"""The map: what each slab is (.slb), who owns it (.own), and how many there are (MAPSIZE)."""

import re
import struct
from dataclasses import dataclass
from pathlib import Path

from turnwright.errors import InputError
from turnwright.keeper import records
from turnwright.keeper.findings import Findings
from turnwright.keeper.names import GROUND_OF_SLAB, NEUTRAL, PLAYERS, Ground

SLAB = 3  # subtiles
USUAL_SIZE = (85, 85)
LARGEST_SIDE = 170


@dataclass(frozen=True)
class Setting:
    """One `KEY = value` line of a .lof or a campaign's .cfg."""

    path: Path
    line: int
    value: str


def read_settings(path: Path, section: str | None = None) -> dict[str, Setting]:
    settings, current = {}, None
    for number, line in enumerate(records.read_text(path).split("\n"), 1):
        key, equals, value = (part.strip() for part in line.partition("="))
        if key.startswith("["):
            current = key.strip("[] ").lower()
        elif equals and section in (None, current):
            settings[key.upper()] = Setting(path, number, value)
    return settings


def map_size(setting: Setting | None) -> tuple[int, int]:
    if setting is None or not (written := setting.value.partition(";")[0].strip()):
        return USUAL_SIZE
    found = re.fullmatch(r"([0-9]{1,9})\s+([0-9]{1,9})", written)
    if not found or not all(0 < int(side) <= LARGEST_SIDE for side in found.groups()):
        raise InputError(
            f"{setting.path}: line {setting.line}: MAPSIZE is {written[:40]!r}; "
            f"it takes a width and a height from 1 to {LARGEST_SIDE}, as in MAPSIZE = 85 85"
        )
    return int(found[1]), int(found[2])


@dataclass(frozen=True)
class Slabs:
    width: int
    height: int
    kinds: tuple[int, ...]
    owners: bytes  # a player id for each subtile, with a row and a column of padding; empty without an .own

    def ground(self, x: int, y: int) -> Ground:
        """What the slab is made of. Beyond the map all is rock."""
        if not (0 <= x < self.width and 0 <= y < self.height):
            return "rock"
        return GROUND_OF_SLAB.get(self.kinds[y * self.width + x], "rock")

    def owner(self, x: int, y: int) -> str:
        if not (self.owners and 0 <= x < self.width and 0 <= y < self.height):
            return NEUTRAL
        player = self.owners[(SLAB * y + 2) * (SLAB * self.width + 1) + SLAB * x + 2]
        return PLAYERS[player] if player < len(PLAYERS) else NEUTRAL


def read_slabs(slb: Path, own: Path | None, mapsize: Setting | None, findings: Findings) -> Slabs | None:
    """The map, or None where it cannot be the size that the game will take it for."""
    width, height = map_size(mapsize)
    data = records.read_unpacked(slb)
    if len(data) != 2 * width * height:
        file, line = (mapsize.path, mapsize.line) if mapsize else (slb, None)
        size = f"MAPSIZE is {width} by {height}" if mapsize else "no .lof gives a MAPSIZE, so the map is 85 by 85"
        facts = f"{size} ({width * height} slabs), but {slb.name} holds {len(data) // 2}"
        if len(data) < 2 * width * height:
            findings.error("map-size", file, line, f"{facts}; the game cannot load the map")
            return None
        if mapsize is None:
            findings.error("map-size", file, line, f"{facts}; the game cuts the rows in the wrong places")
            return None
        findings.warn(
            "map-size", file, line, f"{facts}; the game ignores the rest, and a wrong width scrambles the rows"
        )

    owners = records.read_unpacked(own) if own else b""
    if own and len(owners) < (needed := (SLAB * width + 1) * (SLAB * height + 1)):
        message = f"has {len(owners)} bytes where {width} by {height} slabs need {needed}; the game cannot load it"
        findings.error("map-size", own, None, message)
        owners = b""
    return Slabs(width, height, struct.unpack_from(f"<{width * height}H", data), owners)

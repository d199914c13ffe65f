"""Dungeon Keeper levels: read, check and write them, or play them as turn-based battles."""

from turnwright.keeper.checks import check
from turnwright.keeper.conversion import convert
from turnwright.keeper.dry_run import walk
from turnwright.keeper.findings import Finding
from turnwright.keeper.level import Level, read_level
from turnwright.keeper.points import ActionPoint, PointFile, read_points

__all__ = ["ActionPoint", "Finding", "Level", "PointFile", "check", "convert", "read_level", "read_points", "walk"]

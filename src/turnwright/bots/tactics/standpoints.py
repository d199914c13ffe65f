"""A study or a search meets the same standpoint thousands of times, so what follows from it alone is kept.

A standpoint is the map, the phase, where everyone stands, and all of the acting unit but its hit points and stats.
"""

from collections.abc import Hashable
from typing import Literal

from msgspec import Struct

from turnwright import Cell, Command, Unit, Use
from turnwright.bots.tactics.situation import Situation
from turnwright.bots.tactics.skills import Skill

_REMEMBERED, _FEW = 20_000, 32  # standpoints on one map, of so many units at most


# So many of these are kept that the garbage collector's visits would show. None is part of a cycle.
class Aim(Struct, frozen=True, gc=False):
    skill: Skill
    use: Use
    victims: tuple[str, ...]
    likeness: Hashable  # what it has in common with the uses that it stands for


class Standpoint(Struct, gc=False):
    """Each is worked out when it is first needed."""

    aims: tuple[Aim, ...] | None = None
    approach: Command | Literal[False] | None = False
    has_more_in_reach: bool | None = None
    eventful: tuple[tuple[str, ...], tuple[Cell, ...]] | None = None  # open zones, and where a move might win


def standpoint_of(now: Situation, unit: Unit) -> Standpoint:
    standpoint: Standpoint | None = now.standpoints.get(unit.id)
    if standpoint is None:
        # More than the standpoint may decide what a unit can do, and then nothing is kept.
        is_kept = now.book.standpoint_decides and not (now.planning or now.is_threatened)
        standpoint = now.standpoints[unit.id] = _recall(now, unit) if is_kept else Standpoint()
    return standpoint


def _recall(now: Situation, unit: Unit) -> Standpoint:
    book, outlook, points = now.book, now.outlook, unit.points
    friends, enemies = outlook.standing(now.allies), now.enemies
    if len(friends) + len(enemies) > _FEW:
        return Standpoint()
    phase = outlook.phase(unit.id) if book.has_phases else None
    purse = points.left, points.spent, points.allowance.per_turn, points.allowance.heavy
    means = unit.abilities, unit.statuses, unit.used, unit.moves, unit.moves_by, unit.move_per_point, unit.size
    stores = *unit.cooldowns.items(), *unit.pools.values(), *unit.regain.values()
    places = *friends, *friends.values(), *enemies, *enemies.values()
    key = unit.id, phase, *purse, *means, *places, *stores
    kept = now.chart.standpoints if unit.at else book.standpoints
    standpoint: Standpoint | None = kept.get(key)
    if standpoint is None:
        if len(kept) >= _REMEMBERED:
            kept.clear()
        standpoint = kept[key] = Standpoint()
    return standpoint

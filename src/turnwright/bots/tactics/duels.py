"""Which uses are duels: those that read and change nothing but their user and the units that they strike.

A key, verb or name that is not known here to be harmless rules an ability out, so a new rule needs no line here.
"""

from collections.abc import Mapping
from itertools import chain

from turnwright.bots.tactics.skills import Skill, Table, has_verb, names_in

_OF_ANY = {
    *("name", "description", "data", "tags", "worth", "cost", "pools", "cooldown", "rank", "targets", "only_if"),
    *("range", "min_range", "needs_sight", "roll", "hit", "critical", "critical_damage", "strikes", "effects"),
}
_OF_A_USE = {*_OF_ANY, "takes_all", "phases", "charge", "on_terrain", "area", "affects"}
_OF_A_COUNTER = {*_OF_ANY, "reaction"}
_OF_A_STATUS = {
    *("name", "description", "data", "tags", "image", "turns", "ticks", "stacking", "max_stacks", "replaces"),
    *("modifiers", "turn_start", "turn_end"),
}
_AMOUNTS = {"damage", "heal", "to", "turns", "ticks", "stacks", "chance", "only_if"}
_OF_AN_EFFECT = {*_AMOUNTS, "verb", "on", "tags", "status", "cure", "let", "each"}
_FORMULAS = {*_AMOUNTS, "cost", "range", "min_range", "roll", "hit", "critical", "strikes"}


def duels(written: Table, skills: Mapping[str, Skill], counters: list[Skill]) -> dict[str, list[str]]:
    """Each ability that makes a duel, with the names that may be read on the way, but for stats and statuses."""
    statuses = written.get("statuses", {})
    if not all(_stays_between_them(counter, _OF_A_COUNTER, statuses) for counter in counters):
        return {}
    units = *written.get("kinds", {}).values(), *written.get("units", ())
    stats = {stat for unit in units for stat in unit.get("stats", ())}
    of_any = [*chain(*map(_formulas_of_status, statuses.values()), *map(_formulas_of_skill, counters))]
    found = {}
    for skill in skills.values():
        if _stays_between_them(skill, _OF_A_USE, statuses):
            names = names_in([*of_any, *_formulas_of_skill(skill)], written)
            if all(map(_can_be_read_beforehand, names)):
                found[skill.name] = sorted(name for name in names if not _is_a_stat_or_status(name, stats))
    return found


def _stays_between_them(skill: Skill, known_keys: set[str], statuses: Table) -> bool:
    return known_keys.issuperset(skill.table) and all(
        has_verb(effect, "damage", "heal", "status", "cure", "let")
        and _OF_AN_EFFECT.issuperset(effect)
        and isinstance(effect.get("on", "target"), str)
        and _OF_A_STATUS.issuperset(statuses.get(effect.get("status", ""), ()))
        for effect in skill.effects
    )


def _is_a_stat_or_status(name: str, stats: set[str]) -> bool:
    own = name.removeprefix("target.")
    return own in stats or own.startswith("status.")


def _can_be_read_beforehand(name: str) -> bool:
    """A use may change the turn order as it goes, by an amount that other units have a part in."""
    parts = name.split(".")
    return parts[-1] not in ("wait", "charge") and all(part.isidentifier() for part in parts)  # else it needs quotes


def _formulas_of_skill(skill: Skill) -> list[object]:
    own = [table[key] for table in (skill.table, *skill.effects) for key in _FORMULAS & {*table}]
    return [*own, *skill.pools.values()]


def _formulas_of_status(status: Table) -> list[object]:
    each_turn = *status.get("turn_start", ()), *status.get("turn_end", ())
    amounts = [effect.get(key) for effect in each_turn for key in ("damage", "heal")]
    return [status.get("turns"), status.get("ticks"), *status.get("modifiers", {}).values(), *amounts]

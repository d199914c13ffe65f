"""What can be told of an ability without trying it: where it reaches, and whom it is meant for."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from turnwright.dice import Formula

Table = Mapping[str, Any]  # a table of the scenario, as `Scenario.to_dict` writes it

# An ability with no keys but these, and with one effect, does nothing but that effect, once, to those whom it hits.
_PLAIN_KEYS = {
    *("name", "description", "data", "tags", "cost", "pools", "takes_all", "cooldown", "phases", "rank", "targets"),
    *("on_terrain", "only_if", "range", "min_range", "needs_sight", "area", "line", "affects", "hit", "effects"),
}
_BY_NAME = ("kinds", "abilities", "statuses", "items", "parties")
_LONG = 8  # steps, for a line or a shape


class Skill:
    def __init__(self, name: str, table: Table) -> None:
        self.name, self.table = name, table
        self.effects: list[Table] = table.get("effects", [])
        self.targets: str = table.get("targets", "enemy")
        self.cost: int | str = table.get("cost", 1)
        self.pools: Table = table.get("pools", {})
        self.hit: int | str = table.get("hit", 100)
        self.worth: int | str | None = table.get("worth")
        self.range: int | str = table.get("area", 0) if self.targets == "self" else table.get("range", 1)
        self.min_range: int | str = table.get("min_range", 0)
        self.needs_sight: bool = table.get("needs_sight", True)
        self.is_reaction = "reaction" in table
        self.is_for_allies = self._is_for_allies()
        self.is_attack = not (self.is_reaction or self.is_for_allies) and (
            self.targets == "enemy" or has_verb(self.effects, "damage", "push", "own")
        )
        self.is_an_attack_in_range = self.is_attack and self.targets != "direction" and "only_if" not in table
        self.spread: int = 0 if self.targets == "self" else table.get("area", 0) + _depth(table.get("shape"))
        self.is_directed = self.targets == "direction" or "line" in table or "shape" in table
        self.width = 2 * (table.get("area", 0) + self.spread) + (_LONG if self.is_directed else 0)
        self.needs_a_place = not (self.is_reaction or self.is_an_attack_in_range) and (
            self.targets not in ("self", "free_cell") or bool(self.range) or "on_terrain" in table
        )
        self.can_be_dodged = table.get("charge") == "next_turn" or self.targets in ("cell", "free_cell", "direction")
        self.moves_units = has_verb(self.effects, "push", "teleport", "own")
        self.changes_own_hp = any(
            each.get("on") == "self" and has_verb(each, "damage", "heal") for each in self.effects
        )
        self.pushes = has_verb(self.effects, "push")
        self.acts_on_cells = has_verb(self.effects, "teleport", "terrain", "claim", "spawn", "own")
        self.can_win = has_verb(self.effects, "win", "lose")
        effect = self.effects[0] if len(self.effects) == 1 and _PLAIN_KEYS.issuperset(table) else {}
        # The formula of a plain blow, or the status of a plain stance.
        self.damage: int | str | None = effect["damage"] if effect.keys() == {"verb", "damage"} else None
        is_a_stance = self.targets == "self" and "takes_all" in table and not {"area", "hit"} & {*table}
        self.stance: str | None = effect["status"] if is_a_stance and effect.keys() == {"verb", "status"} else None

    def _is_for_allies(self) -> bool:
        if "affects" in self.table:
            return bool(self.table["affects"] == "allies")
        if self.targets in ("ally", "self", "fallen"):
            return True
        return self.targets != "enemy" and has_verb(self.effects, "heal") and not has_verb(self.effects, "damage")


def _depth(shape: object) -> int:
    """How far a drawn shape goes beyond the neighbouring cell that it is aimed at."""
    return max(abs(ahead) + abs(right) for ahead, right in shape) - 1 if isinstance(shape, list) else 0


def tables_in(data: object) -> Iterator[Table]:
    """Every table at any depth, but for a game's own `data`, which is also a name that a kind or the like may have."""
    if isinstance(data, dict):
        yield data
        parts = [(key, value) for key, value in data.items() if key != "data"]
        data = [[*value.values()] if key in _BY_NAME and isinstance(value, dict) else value for key, value in parts]
    if isinstance(data, list):
        for part in data:
            yield from tables_in(part)


def names_in(formulas: Iterable[object], written: Table) -> set[str]:
    """Those that formulas of this scenario read."""
    parsed = [Formula(text, written.get("tables")) for text in formulas if isinstance(text, str)]
    return {name for formula in parsed for name in formula.names}


def has_verb(data: object, *verbs: str) -> bool:
    return any(table.get("verb") in verbs for table in tables_in(data))

"""What the bots read once in a scenario. They take it as plain data, just as a designer writes it."""

import re
from typing import Any

from turnwright import Outlook, Scenario
from turnwright.bots.tactics.chart import Chart
from turnwright.bots.tactics.duels import duels
from turnwright.bots.tactics.skills import Skill, Table, has_verb, names_in, tables_in

_SCENARIOS = 8  # whose rulebooks are kept
_CHARTS, _CHARTED_CELLS = 16, 1_000_000  # kept for each, at most
_DICE = re.compile(r"(?<![a-zA-Z_])[dD][\d%F]")
_OF_THE_MAP = re.compile(r"distance$|(target\.)?terrain\.")
_ON_THE_MOVE = ("leaves_reach", "moves_in_sight")


class Rulebook:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        written = scenario.to_dict()
        self.skills = {name: Skill(name, table) for name, table in written.get("abilities", {}).items()}
        self.statuses: Table = written.get("statuses", {})
        self.items: Table = written.get("items", {})
        self.terrain: Table = written.get("terrain", {})
        tables = list(tables_in(written))
        keys = {key for table in tables for key in table}  # a user's name among them costs only time
        texts = " ".join(text for table in tables for text in _texts(table))
        self._read_sides()
        self._read_units(written, keys)
        self._read_skills(keys, texts)
        self._read_ground()
        self._read_story(written, keys)
        self._find_short_cuts(written, tables, keys, texts)
        # What `memory.py`, `standpoints.py` and `goals.py` keep from one battle to the next.
        self.memory: dict[tuple[Any, ...], Any] = {}
        self.standpoints: dict[tuple[Any, ...], Any] = {}  # with no map; else its chart has them
        self.wishes: dict[str, Any] = {}
        self._charts: dict[int, Chart] = {}

    def _read_sides(self) -> None:
        sides = {team.name: team.alliance or team.name for team in self.scenario.teams}
        self.allies = {team: {other for other in sides if sides[other] == side} for team, side in sides.items()}
        self.opponents = {team: sides.keys() - allies for team, allies in self.allies.items()}

    def _read_units(self, written: Table, keys: set[str]) -> None:
        members = [member for party in written.get("parties", {}).values() for member in party]
        units = [*written.get("kinds", {}).values(), *written.get("units", ()), *members]
        self.has_large_units = any(unit.get("size", 1) > 1 for unit in units)
        self.has_objects = any(unit.get("object") for unit in units)
        self.has_orders = bool(keys & {"behaviour", "route", "send"})
        self.has_phases = bool(self.scenario.turns.phases)
        self.has_turn_phases = self.has_phases and self.scenario.turns.phases_per == "turn"
        self.has_facing = "facing" in written
        self.may_turn = self.has_facing and written["facing"].get("turn_at_end", True) and not self.has_turn_phases
        self.equips_for_free = "equip_cost" not in written.get("inventory", {})

    def _read_skills(self, keys: set[str], texts: str) -> None:
        skills = self.skills.values()
        fussy = [skill for skill in skills if skill.needs_a_place]
        charged = [skill for skill in skills if "charge" in skill.table]
        self.has_skills_that_need_a_place = bool(fussy)
        self.has_helpers = any(skill.is_for_allies for skill in fussy)
        self.lends_points = any(has_verb(skill.effects, "points") for skill in fussy)
        self.has_dodgeable_attacks = any(skill.can_be_dodged for skill in charged)
        self.announced_attacks_push = any(skill.moves_units for skill in charged)
        self.recruiting = [skill for skill in skills if has_verb(skill.effects, "join") and "only_if" in skill.table]
        self.widest = max((skill.width for skill in skills), default=0)
        self.has_own_effects = bool(self.scenario.effects)
        self.has_chance = bool(keys & {"hit", "critical", "chance", "own"} or _DICE.search(texts))

    def _read_ground(self) -> None:
        skills = self.skills.values()
        self.has_cover = any("cover" in terrain for terrain in self.terrain.values())
        self.harmful = {symbol for symbol, terrain in self.terrain.items() if has_verb(terrain, "damage", "lose")}
        self.winning_ground = {symbol for symbol, terrain in self.terrain.items() if has_verb(terrain, "win")}
        self.thrones = {symbol for skill in skills if skill.can_win for symbol in skill.table.get("on_terrain", ())}

    def _read_story(self, written: Table, keys: set[str]) -> None:
        triggers = written.get("triggers", [])
        rules = {key: value for key, value in written.items() if key != "triggers"}
        self.objectives = [trigger for trigger in triggers if "objective" in trigger]
        self.has_objectives = bool(self.objectives)
        self.conditions = {table["condition"] for table in _conditions_in(self.objectives)}
        time_tells = self.conditions - {"entered", "fallen"} or keys & {"turn_start", "turn_end", "hooks", "charge"}
        self.time_can_win = self.has_objectives and bool(time_tells)
        self.exits: list[Table] = [each.get("when") for each in triggers if has_verb(each.get("do"), "withdraw")]
        self.has_sudden_ends = self.has_objectives or has_verb(rules, "win", "lose")
        self.hooks_can_win = any(has_verb(table.get("hooks"), "win", "lose") for table in tables_in(rules))

    def _find_short_cuts(self, written: Table, tables: list[Table], keys: set[str], texts: str) -> None:
        """What the bots need not try, since nothing in the scenario could make it matter."""
        skills, scenario = self.skills.values(), self.scenario
        has_traits = bool(keys & {"hooks", "aura"} or self.items)
        answers = [skill for skill in skills if skill.is_reaction and skill.table["reaction"]["on"] not in _ON_THE_MOVE]
        self.blows_are_plain = not (has_traits or answers or self.has_objectives)

        # The abilities whose use concerns nobody but the user and the victims.
        links_units = "while" in keys or self.has_own_effects
        watches_wounds = self.conditions & {"wounded", "formula"}
        involves_others = has_traits or scenario.fog or self.has_large_units or links_units or watches_wounds
        counters = [skill for skill in answers if skill.table["reaction"]["on"] != "ally_falls"]
        self.duels = {} if involves_others else duels(written, self.skills, counters)
        self.counters = {skill.name for skill in counters}

        # Whether a fall concerns nobody else either, unless it is that of a unit whom an objective names.
        fallen = [each["fallen"] for each in _conditions_in(self.objectives) if "fallen" in each]
        self.named_to_fall = {who for who in fallen if isinstance(who, str)}
        counts_units = self.conditions & {"standing", "holding", "left"} or not all(type(who) is str for who in fallen)
        self.falls_are_plain = not counts_units and counters == answers

        # Whether one cell in range of a target may be better than another, and in what.
        pushes_into_harm = bool(self.harmful) and any(skill.moves_units for skill in skills)
        self.places_differ = has_traits or pushes_into_harm or self.has_facing or self.has_large_units
        self.tries_cells = self.places_differ or self.has_skills_that_need_a_place
        self.distance_matters = "distance" in texts or any(skill.targets != "self" for skill in answers)
        self.measures = ["distance"] * self.distance_matters + ["cover"] * self.has_cover + ["flank"] * self.has_facing
        self.ground_matters = "terrain." in texts or "on_terrain" in keys

        # Whether a unit's aims, and its way to the enemy, follow from its `standpoints.Standpoint`.
        pace_varies = any(isinstance(table.get("move_per_point"), str) for table in tables)
        aims_vary = not all(_goes_by_the_map(skill, written) for skill in skills)
        has_special_marks = self.has_objects or (self.has_large_units and self.has_objectives)
        self.standpoint_decides = not (aims_vary or pace_varies or has_special_marks or has_traits or scenario.fog)

    def chart(self, outlook: Outlook) -> Chart:
        """That of the map as it is in this outlook."""
        rows = outlook.rows
        chart = self._charts.get(id(rows))  # a chart holds on to its rows, so no others can have their id
        if chart is None:
            chart = Chart(outlook)
            room = min(_CHARTS, _CHARTED_CELLS // chart.cells)
            kept = self._charts if len(self._charts) < room else {}
            self._charts = kept | {id(rows): chart}
        return chart


def _conditions_in(triggers: list[Table]) -> list[Table]:
    return [table for trigger in triggers for table in tables_in(trigger.get("when")) if "condition" in table]


def _goes_by_the_map(skill: Skill, written: Table) -> bool:
    """Whether its price and what it can be aimed at depend on nothing but where units stand."""
    formulas = skill.cost, skill.range, skill.min_range, skill.table.get("only_if", 1), *skill.pools.values()
    names = names_in(formulas, written)
    return skill.targets != "fallen" and all(_OF_THE_MAP.match(name) for name in names)


def _texts(table: Table) -> list[str]:
    """Its formulas, and some words that are none."""
    return [value for key, value in table.items() if isinstance(value, str) and key not in ("description", "say")]


_rulebooks: dict[int, Rulebook] = {}


def rulebook_of(scenario: Scenario) -> Rulebook:
    book = _rulebooks.get(id(scenario))  # a rulebook holds on to its scenario, so no other can have its id
    if book is None:
        if len(_rulebooks) >= _SCENARIOS:
            _rulebooks.clear()
        book = _rulebooks[id(scenario)] = Rulebook(scenario)
    return book

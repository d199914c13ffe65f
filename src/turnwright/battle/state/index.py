"""What is worked out once for a scenario and shared by all its battles."""

import copy
import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from turnwright import limits
from turnwright.battle.state.ground import Ground
from turnwright.battle.state.hook_index import HookIndex
from turnwright.battle.state.trigger_index import TriggerIndex
from turnwright.battle.state.zone_index import ZoneIndex
from turnwright.dice import Formula
from turnwright.scenario import Scenario
from turnwright.scenario.abilities import Status
from turnwright.scenario.board import exact
from turnwright.scenario.items import Item
from turnwright.scenario.units import NO_TEAM
from turnwright.scenario.verbs import Let
from turnwright.scenario.walking import all_kinds, bearers, effect_lists, own_names
from turnwright.turns.orders.order import ClockOrder

Derived = TypeVar("Derived")


class _Answers(dict[Any, Any]):
    def __init__(self, work_out: Callable[[Any], Any]) -> None:
        self._work_out = work_out

    def __missing__(self, question: Any) -> Any:
        answer = self[question] = self._work_out(question)
        return answer


class ScenarioIndex:
    """Facts about a scenario, in the form that the rules ask for them. It holds nothing about any one battle."""

    def __init__(self, given: Scenario) -> None:
        self.given = given  # the caller's own, to give back
        self.scenario = scenario = given._sealed
        self.abilities = scenario.abilities
        self.statuses = scenario.statuses
        self.items = scenario.items
        self.hooks = HookIndex(scenario)
        self.auras = [bearer.aura for _, bearer in bearers(scenario) if bearer.aura]
        self.aura_statuses = {aura.status for aura in self.auras}
        self.has_objects = any(kind.object for kind in all_kinds(scenario))
        self.has_large_units = any((kind.size or 1) > 1 for kind in all_kinds(scenario))
        self.fog = scenario.fog
        self.reacts_to = {each.reaction.on for each in self.abilities.values() if each.reaction}
        self.zones = ZoneIndex(scenario)
        self.zones_at = self.zones.by_cell()
        self.has_routes = bool(scenario.routes or scenario.zones)  # any zone can be a waypoint
        self.own_names = own_names(scenario)
        lets = (effect.let for found in effect_lists(scenario) for effect in found.effects if isinstance(effect, Let))
        self._plain_names = self.own_names.union(lets)
        self._keep_answers()
        self._known: dict[str | None, ScenarioIndex] = {}
        self.triggers = TriggerIndex(scenario, self.formula)
        # Whether a step can come between the check of an ability and its first strike.
        self.interjects = bool(self.reacts_to or self.auras or self.triggers.reading_units)
        self.sees_every_unit = True  # false in what a team knows under fog, where nobody can be counted out
        self._index_teams(scenario)
        self._index_turns(scenario)
        self._index_ground(scenario)

    def _keep_answers(self) -> None:
        """`derived` and `formula` are asked many times for each command, so each index remembers what they gave."""
        for name in ("derived", "formula"):
            setattr(self, name, _Answers(partial(getattr(ScenarioIndex, name), self)).__getitem__)

    def _index_teams(self, scenario: Scenario) -> None:
        self.teams = tuple(team.name for team in scenario.teams)
        # A side is an alliance, or a team that is in none.
        self.side_of = {team.name: team.alliance or team.name for team in scenario.teams}
        self.sides = {
            side: tuple(team for team in self.teams if self.side_of[team] == side) for side in self.side_of.values()
        }
        self.side_of[NO_TEAM] = NO_TEAM  # an object with no team is everyone's enemy

    def _index_turns(self, scenario: Scenario) -> None:
        turns = scenario.turns
        order = turns.new_order(tuple(dict.fromkeys(map(self.team_in_order, self.teams))))
        self.first_order = order
        self.team_turns = order.by_team
        self.planned = order.planned
        self.has_secrets = bool(self.fog) or order.planned  # on the board, that some team does not know
        self.real_time = order.clock_runs
        self.jumps_time = isinstance(order, ClockOrder) and not self.real_time
        self.budget = limits.STEPS + limits.STEPS_EACH * len(scenario.triggers)  # of one command, with no units
        self.max_turns = turns.max_turns or math.inf
        self.after_turn = turns.after
        self.turn_phases = turns.all_phases if turns.phases_per == "turn" else ()
        self.round_phases = turns.all_phases if turns.phases_per == "round" else ()
        self.has_phases = bool(turns.phases)
        lenders: list[Item | Status] = [*self.statuses.values(), *self.items.values()]
        modifiers = [value for lender in lenders for value in lender.modifiers.values()]
        self.modified_stats = {name for lender in lenders for name in lender.modifiers}
        self.has_modifiers = bool(modifiers)
        self.modifiers_drift = self._drifts(modifiers)
        self.order_drifts = self._drifts([turns.speed, *turns.ties])
        self.auras_drift = self._drifts(value for aura in self.auras for value in (aura.range, aura.only_if or 0))
        self.drifts = self.modifiers_drift or self.order_drifts or self.auras_drift
        skips = any(status.skip_turn for status in self.statuses.values())
        self.turns_end_by_themselves = turns.end_when_out or skips or any(kind.actions for kind in all_kinds(scenario))

    def _index_ground(self, scenario: Scenario) -> None:
        board, terrains = scenario.map, scenario.terrain.values()
        self.ground = Ground(board, scenario.terrain, tuple(board.rows)) if board else None
        self.has_corners = board is not None and board.layout == "square" and board.diagonals.endswith("_free")
        diagonal = max(1, exact(board.diagonal_cost)) if board else 1
        self.dearest_step = diagonal * max(terrain.highest_cost() for terrain in terrains)
        self.terrain_has_effects = bool(board) and any(each.on_enter or each.turn_start for each in terrains)

    @staticmethod
    def of(scenario: Scenario) -> "ScenarioIndex":
        cached = vars(scenario)
        if "_index" not in cached:
            cached["_index"] = ScenarioIndex(scenario)
        index: ScenarioIndex = cached["_index"]
        return index

    def known_to(self, team: str | None) -> "ScenarioIndex":
        """With only the zones that are shown, and only the triggers that are this team's objectives."""
        side = self.side_of[team] if team else None
        if side not in self._known:
            known = copy.copy(self)
            known.zones_at = self.zones.by_cell(self.zones.shown)
            known.sees_every_unit = not (self.fog and team)
            known.triggers = self.triggers.known_to(self.sides[side] if side else self.teams, known.sees_every_unit)
            known._keep_answers()
            self._known[side] = known
        return self._known[side]

    def derived(self, derive: Callable[["ScenarioIndex"], Derived]) -> Derived:
        """`derive(self)`, worked out once: for facts that only a higher layer knows how to find."""
        return derive(self)

    def formula(self, text: str) -> Formula:
        return Formula(text, self.scenario.tables, self._plain_names)

    def allies_of(self, team: str) -> tuple[str, ...]:
        """The teams of its side, itself included."""
        return self.sides[self.side_of[team]]

    def team_in_order(self, team: str) -> str:
        """The team as the turn order knows it: allies that play together count as one."""
        return self.side_of[team] if self.scenario.turns.allies_together else team

    def _drifts(self, formulas: Iterable[int | str]) -> bool:
        """Whether any of these reads something that changes without `refresh_stats` being called, as `hp` does."""
        steady = {"speed", "team_number", "max_hp", *(name for kind in all_kinds(self.scenario) for name in kind.stats)}
        names = {name for text in formulas if isinstance(text, str) for name in self.formula(text).names}
        return any(name not in steady and not name.startswith("status.") for name in names)

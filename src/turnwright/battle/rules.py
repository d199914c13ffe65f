"""What is worked out once for a scenario and shared by all its battles."""

import copy
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from turnwright.battle.ground import Ground
from turnwright.commands import Cell
from turnwright.dice import Formula
from turnwright.scenario import Scenario
from turnwright.scenario import triggers as tests
from turnwright.scenario.board import Terrain, Waypoint, exact
from turnwright.scenario.build import effect_reader
from turnwright.scenario.keys import Who
from turnwright.scenario.verbs import ChangeTerrain, Effects
from turnwright.zones.record import Area, index, middle_first


class Stop(NamedTuple):
    cells: tuple[Cell, ...]
    wait: int


class Route(NamedTuple):
    stops: tuple[Stop, ...]
    back_to: int | None  # where a chain of zones that bites its tail goes on


class Rules:
    """Most of its switches are there so that a scenario pays nothing for what it does not use."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.side = {team.name: team.alliance or team.name for team in scenario.teams}
        self.sides = {side: tuple(team for team in self.side if self.side[team] == side) for side in self.side.values()}
        self.fog, self.last_standing = scenario.fog, scenario.last_standing
        self.counts_losses = True  # false in what a team knows under fog
        self.provocations = {each.reaction.on for each in scenario.abilities.values() if each.reaction}
        self.mustered: Any = None  # the state before anything is rolled, which every seed shares
        self._known: dict[str | None, Rules] = {}
        self._formulas: dict[str, Formula] = {}
        self._routes: dict[str, Route] = {}
        self._learn_turns(scenario)
        self._learn_ground(scenario)
        self._learn_zones(scenario)

    def _learn_turns(self, scenario: Scenario) -> None:
        turns = scenario.turns
        self.first_order = order = turns.new_order(tuple(dict.fromkeys(map(self.seat, self.side))))
        self.team_turns, self.planned, self.real_time = order.by_team, order.planned, order.clock_runs
        self.max_turns, self.after_turn = turns.max_turns or math.inf, turns.after
        self.phased = bool(turns.phases)
        self.turn_phases = turns.all_phases if turns.phases_per == "turn" else ()
        self.round_phases = turns.all_phases if turns.phases_per == "round" else ()
        self.speed_is_plain = turns.speed == "speed" and not turns.ties
        self.numbers_drift = self._numbers_drift()
        # Whether a turn can end without being told to.
        traits = chain(scenario.kinds.values(), scenario.units, *scenario.parties.values())
        skips = any(status.skip_turn for status in scenario.statuses.values())
        self.turns_can_lapse = turns.end_when_out or skips or any(each.actions for each in traits)

    def _learn_ground(self, scenario: Scenario) -> None:
        board, terrains = scenario.map, scenario.terrain.values()
        self.ground = Ground(board, scenario.terrain, tuple(board.rows)) if board else None
        steepest = max(1, exact(board.diagonal_cost)) if board else 1
        self.dearest_step = steepest * max(cost for each in terrains for cost in _costs(each))
        self.has_cover = any(each.cover for each in terrains)
        self.ground_acts = bool(board) and any(each.on_enter or each.turn_start for each in terrains)
        effects = (effect for ability in scenario.abilities.values() for effect in ability.effects)
        self.changes_ground = any(isinstance(effect, ChangeTerrain) for effect in effects)
        # Whether anything can happen between one cell of a move and the next.
        watched = self.provocations & {"leaves_reach", "moves_in_sight"}
        self.eventful_moves = bool(self.fog or self.ground_acts or watched)

    def _learn_zones(self, scenario: Scenario) -> None:
        self.areas = {name: self._area(name) for name in scenario.zones}
        self.zones_over = index({name: area for name, area in self.areas.items() if not area.gate})
        self.shown_zones = [name for name, zone in scenario.zones.items() if zone.shown]
        self.objectives = [place for place, trigger in enumerate(scenario.triggers) if trigger.objective]
        self._watch(range(len(scenario.triggers)))

    @staticmethod
    def of(scenario: Scenario) -> "Rules":
        kept = vars(scenario)
        if (rules := kept.get("_rules")) is None:
            rules = kept["_rules"] = Rules(scenario)
        return rules

    def known_to(self, team: str | None) -> "Rules":
        """The rules with only the zones that are shown, and only the triggers that are this team's objectives."""
        side = self.side[team] if team else None
        if side not in self._known:
            rules, triggers = copy.copy(self), self.scenario.triggers
            rules.zones_over = index({name: self.areas[name] for name in self.shown_zones})
            rules.objectives = [
                place
                for place in self.objectives
                if side is None or self.side.get(triggers[place].team or "", side) == side
            ]
            # Under fog, the last enemy in sight need not be the last enemy.
            rules.counts_losses = not (self.fog and team)
            rules._watch(each for each in rules.objectives if rules.counts_losses or not _counts_units(triggers[each]))
            self._known[side] = rules
        return self._known[side]

    @cached_property
    def read_effects(self) -> Callable[[Iterable[Mapping[str, Any]], str], Effects]:
        return effect_reader(self.scenario)

    def formula(self, text: str) -> Formula:
        if (formula := self._formulas.get(text)) is None:
            formula = self._formulas[text] = Formula(text, self.scenario.tables)
        return formula

    def seat(self, team: str) -> str:
        """The team as the turn order knows it."""
        return self.side[team] if self.scenario.turns.allies_together else team

    def route(self, name: str) -> Route:
        if name not in self._routes:
            self._routes[name] = self._listed_route(name) if name in self.scenario.routes else self._chain(name)
        return self._routes[name]

    def _numbers_drift(self) -> bool:
        """Whether a unit's speed or sight is a formula of things that change without a status coming or going."""
        turns, statuses = self.scenario.turns, self.scenario.statuses.values()
        formulas = [
            turns.speed,
            *turns.ties,
            *(each.modifiers.get(key) for each in statuses for key in ("speed", "sight")),
        ]
        names = {name for text in formulas if isinstance(text, str) for name in self.formula(text).names}
        return any(name not in ("speed", "team_number") and not name.startswith("status.") for name in names)

    def _listed_route(self, name: str) -> Route:
        points = [stop if isinstance(stop, Waypoint) else Waypoint(at=stop) for stop in self.scenario.routes[name]]
        stops = [Stop((each.at,) if each.at else self.areas[each.zone or ""].cells, each.wait) for each in points]
        return Route(tuple(stops), None)

    def _chain(self, first: str) -> Route:
        zones = self.scenario.zones
        places: dict[str, int] = {}
        name: str | None = first
        while name is not None and name not in places:
            places[name] = len(places)
            name = zones[name].next
        stops = tuple(Stop(self.areas[each].cells, zones[each].wait) for each in places)
        return Route(stops, None if name is None else places[name])

    def _area(self, name: str) -> Area:
        scenario, zone = self.scenario, self.scenario.zones[name]
        assert scenario.map
        teams = zone.teams
        if zone.humans_only:
            teams = tuple(team.name for team in scenario.teams if team.human and (teams is None or team.name in teams))
        return Area(middle_first(zone.covered(scenario.map)), zone.record, teams, zone.kinds, zone.gate)

    def _watch(self, places: Iterable[int]) -> None:
        self.watchers: dict[str, list[int]] = {}
        self.polled: list[int] = []
        for place in places:
            trigger = self.scenario.triggers[place]
            if trigger.check == "round":
                self.polled.append(place)
                continue
            topics = (topic for leaf in tests.leaves(trigger.when) for topic in self._topics(leaf))
            for topic in dict.fromkeys(["opening", *topics]):
                self.watchers.setdefault(topic, []).append(place)

    def _topics(self, leaf: tests.Condition) -> Iterator[str]:
        """The news that can change whether a simple condition holds."""
        match leaf:
            case tests.Entered(zone) | tests.Left(zone) | tests.Holding(zone):
                yield f"zone {zone}"
            case tests.Built() | tests.ClaimedIn():
                yield "ground"
            case tests.Flag(flag):
                yield f"flag.{flag}"
            case tests.Timer(timer):
                yield from ("round", f"timer.{timer}")
            case tests.Round():
                yield "round"
            case tests.InPhase():
                yield "phase"
            case tests.Fallen(who) | tests.Withdrawn(who) | tests.Standing(who):
                yield from ("units", f"zone {who.zone}") if isinstance(who, Who) and who.zone else ("units",)
            case tests.Wounded():
                yield from ("hp", "units")
            case tests.Holds(str(text)):
                yield from ("round", *self.formula(text).names)


def _counts_units(trigger: tests.Trigger) -> bool:
    return any(isinstance(leaf, tests.Standing | tests.Holding) for leaf in tests.leaves(trigger.when))


def _costs(terrain: Terrain) -> list[Any]:
    return [exact(cost) for cost in (terrain.cost.values() if isinstance(terrain.cost, dict) else [terrain.cost])] or [
        1
    ]

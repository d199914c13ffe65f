"""A scenario as the subject of a study. All that the lab knows of battles plugs in from here."""

from collections.abc import Iterator
from typing import Any, Self

from turnwright.balance.battles.counting import BattleTotals, EventCounter
from turnwright.balance.battles.figures import battle_findings, with_figures
from turnwright.balance.battles.game_graph import GameGraph
from turnwright.balance.battles.keys import with_values
from turnwright.balance.battles.teams import contenders
from turnwright.balance.study import Finding, Study
from turnwright.balance.subject import Lineup, Opening, Played, Subject
from turnwright.battle import Battle
from turnwright.bots import play_out
from turnwright.events import AnyEvent, PointsOpened, RoundStarted, TurnEnded
from turnwright.game import Decision
from turnwright.scenario import Scenario


class ScenarioSubject(Subject[Battle, BattleTotals]):
    kind = "battle"
    default_bot = "greedy"

    def __init__(self, scenario: Scenario) -> None:
        self.rules = scenario
        self.name = scenario.name
        self.digest = scenario.digest()
        self._all_sides = {team.name: team.alliance or team.name for team in scenario.teams}
        self.sides = {team: self._all_sides[team] for team in contenders(scenario)}
        self.own_functions = list(scenario.effects.values())
        self._graph = GameGraph()

    def changed(self, values: dict[str, Any]) -> Self:
        return type(self)(with_values(self.rules, values))

    def start(self, seed: int) -> Battle:
        return Battle(self.rules, seed)

    def play_out(self, start: Battle, lineup: Lineup) -> Played[Battle]:
        # Other bots roll for every command, and a user's own code may do otherwise the second time.
        repeats = all(player == "greedy" for player in lineup.players.values()) and not self.own_functions
        shared = self._graph.play_out(start, lineup) if repeats else None
        return shared or super().play_out(start, lineup)

    def play_second(self, fresh: Battle, first: Played[Battle], lineup: Lineup) -> Opening | None:
        """The team that opens may simply be the stronger, so it keeps its units and loses its opening turns."""
        opener = self._skip_opening(fresh, lineup.max_turns)
        if opener is None:
            return None
        return Opening(opener, opener in self.play_out(fresh, lineup).match.winners)

    def new_details(self) -> BattleTotals:
        return BattleTotals()

    def count(self, played: Played[Battle], details: BattleTotals) -> None:
        events, rounds = played.events, played.match.round
        if not played.match.over:
            # It was given up as a turn started, and perhaps a round, of which nothing was played.
            events, unplayed = _split_after_last_turn(events)
            rounds -= sum(isinstance(event, RoundStarted) for event in unplayed)
            events += [event for event in unplayed if not isinstance(event, PointsOpened)]
        details.rounds += rounds
        EventCounter(details, self._all_sides).count(events)

    def with_details(self, study: Study, details: BattleTotals) -> Study:
        return with_figures(study, self.rules, details)

    def findings(self, study: Study) -> Iterator[Finding]:
        return battle_findings(study, self.rules)

    def _skip_opening(self, battle: Battle, max_turns: int) -> str | None:
        """Pass turns until another side is to act. Returns the team that opened, if just one side did."""
        if len(set(self.sides.values())) < 2:
            return None
        opener = None
        while battle.turns <= max_turns:
            play_out(battle, {}, max_turns=max_turns)  # with no bots, this only lets real time pass
            acting_sides = {self.sides[decision.team] for decision in battle.waiting}
            if len(acting_sides) != 1:
                return None
            opener = opener or battle.waiting[0].team
            if self.sides[opener] not in acting_sides:
                return opener
            _lose_turn(battle, battle.waiting[0])
        return None


def _lose_turn(battle: Battle, decision: Decision) -> None:
    waiting = battle.waiting
    # Points that were carried over would make up for some of the lost turn.
    points = {unit: battle.units[unit].points.left for unit in decision.units}
    drains = [{"points": -left, "on": {"unit": unit}} for unit, left in points.items() if left > 0]
    if drains and not decision.question:
        battle.apply(drains)
    if battle.waiting == waiting:  # running out of points may have ended the turn already
        battle.pass_turn(decision.team)


def _split_after_last_turn(events: list[AnyEvent]) -> tuple[list[AnyEvent], list[AnyEvent]]:
    ends = [index for index, event in enumerate(events, 1) if isinstance(event, TurnEnded)]
    cut = ends[-1] if ends else len(events)
    return events[:cut], events[cut:]

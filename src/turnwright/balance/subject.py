"""What the lab needs to know about the rules that it studies. `battles/` and `games.py` each provide it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, Self, TypeVar

from turnwright.balance.study import Finding, Kind, Study
from turnwright.balance.tally import Totals
from turnwright.bots import Bot
from turnwright.bots.playing import plays
from turnwright.game import Playable

Match = TypeVar("Match", bound=Playable[Any, Any])
Details = TypeVar("Details", bound=Totals)
Player = str | Bot  # a built-in bot's name, or a user's own bot


class Lineup(NamedTuple):
    """Who plays the matches of one seed, and for how long. `bots` are the `players`, with that seed."""

    players: Mapping[str, Player]
    bots: Mapping[str, Bot]
    max_turns: int
    room: int  # the bytes that may be spent on keeping what has been played

    @property
    def needs_history(self) -> bool:
        """The built-in bots never undo or read the log, but a user's own bot may."""
        return not all(isinstance(player, str) for player in self.players.values())


class Played(NamedTuple, Generic[Match]):
    """A match that bots have played, with its events and each command's giver and command, in order."""

    match: Match
    events: list[Any]
    commands: list[tuple[str, Any]]


class Opening(NamedTuple):
    """The team that opened a match, and whether the same player won when it went second instead."""

    opener: str
    won_second: bool


class Subject(ABC, Generic[Match, Details]):
    """A scenario or a game. It is pickled for worker processes."""

    kind: Kind
    default_bot: str
    rules: Any
    name: str
    digest: str
    sides: dict[str, str]  # of each team; teams of one side win together
    own_functions: Sequence[Any] = ()  # what a cluster must be sent of the user's code
    own_modules: Sequence[str] = ()

    @abstractmethod
    def changed(self, values: dict[str, Any]) -> Self:
        """The same rules, with other values for some of their keys."""

    @abstractmethod
    def start(self, seed: int) -> Match:
        """A new match."""

    def play_out(self, start: Match, lineup: Lineup) -> Played[Match]:
        """Play a copy of `start` to its end. The events are those that follow `start`."""
        played = Played(start.copy(history=lineup.needs_history), [], [])
        for (team, command), events in plays(played.match, lineup.bots, lineup.max_turns):
            played.events.extend(events)
            if team:
                played.commands.append((team, command))
        return played

    @abstractmethod
    def play_second(self, fresh: Match, first: Played[Match], lineup: Lineup) -> Opening | None:
        """Play `fresh`, which starts as `first` did, with the opener going second. None if nobody goes first."""

    @abstractmethod
    def new_details(self) -> Details:
        """Empty totals for what only this kind of match has."""

    @abstractmethod
    def count(self, played: Played[Match], details: Details) -> None:
        """Add one match to `details`."""

    @abstractmethod
    def with_details(self, study: Study, details: Details) -> Study:
        """The study, with the figures that come from `details`."""

    @abstractmethod
    def findings(self, study: Study) -> Iterator[Finding]:
        """What stands out in those figures."""

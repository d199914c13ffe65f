"""Playing only once what the battles of a study have in common.

They all start alike, and `greedy` does the same in each for as long as the dice fall the same. So what has been played
is kept as a tree that branches at the rolls. A battle follows its own dice down the tree, is really played from where
the tree ends, and adds one stretch to it. The likeliest lines thus grow the deepest.
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from turnwright.balance.subject import Lineup, Played
from turnwright.battle import Battle
from turnwright.battle.positions import Position
from turnwright.bots import named
from turnwright.bots.playing import Play, plays
from turnwright.dice.chance import Chance, NotedSeed, Outcome, Roll
from turnwright.events import AnyEvent

_BYTES_AN_EVENT = 150


class Stretch(Struct, frozen=True):
    """Commands of which only the first may roll, with their `events` and the position at their `end`."""

    events: list[AnyEvent]
    end: Position
    commands_in_turn: int = 0
    # For each way that the next command's rolls have fallen so far: what it rolls next, or else what came of it.
    branches: "dict[tuple[Outcome, ...], tuple[Chance, int] | Stretch]" = {}

    def sequel(self, seed: int) -> "Stretch | None":
        outcomes: tuple[Outcome, ...] = ()
        while isinstance(branch := self.branches.get(outcomes), tuple):
            chance, counter = branch
            outcomes += (chance.roll(seed, counter),)
        return branch

    def add(self, rolls: Sequence[Roll], sequel: "Stretch") -> None:
        outcomes: tuple[Outcome, ...] = ()
        for chance, counter, outcome in rolls:
            self.branches[outcomes] = chance, counter
            outcomes += (outcome,)
        self.branches[outcomes] = sequel


class GameTree:
    """For battles that all have the same start, but for their seeds."""

    def __init__(self, start: Position) -> None:
        self._root = Stretch([], start)
        self._size = 0  # in bytes, roughly

    def play_out(self, seed: int, lineup: Lineup) -> Played[Battle]:
        events: list[AnyEvent] = []
        last = self._root
        while sequel := last.sequel(seed):
            events += sequel.events
            last = sequel

        noted = NotedSeed(seed)
        battle = last.end.resume(noted)
        bots = dict.fromkeys(lineup.players, named("greedy", noted))
        playing = plays(battle, bots, lineup.max_turns, last.commands_in_turn)
        if self._size < lineup.room:
            events += self._grow(last, battle, playing, noted.rolls)
        for _, _, told, _ in playing:
            events += told
        return Played(battle, events, [])

    def _grow(self, last: Stretch, battle: Battle, playing: Iterator[Play], rolls: list[Roll]) -> list[AnyEvent]:
        """Play a stretch to go after `last`, and the command that shows it to be over. Returns the events of all."""
        events: list[AnyEvent] = []
        stretch, first_rolls = None, rolls
        for _, _, told, commands_in_turn in playing:
            events = events + told
            if stretch is None:
                first_rolls = rolls.copy()
            elif len(rolls) > len(first_rolls):
                break
            stretch = Stretch(events, Position(battle), commands_in_turn)
        if stretch:
            last.add(first_rolls, stretch)
            self._size += stretch.end.size + _BYTES_AN_EVENT * len(stretch.events)
        return events

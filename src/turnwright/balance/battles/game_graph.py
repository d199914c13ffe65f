"""Playing only once what the battles of a study have in common.

They pass through the same positions again and again, and differ mostly in hit points. So for each position, what
`greedy` chose and what came of it are kept, under the answers to the few questions that each asked of the battle's
luck. A later battle looks them up with its own luck, and is really played only where they are missing.
"""

from typing import Any, TypeVar

from msgspec import Struct

from turnwright import limits
from turnwright.balance.subject import Lineup, Played
from turnwright.battle import Battle
from turnwright.battle.positions import Luck, Position, Question, Sequel
from turnwright.bots import named
from turnwright.bots.playing import next_play
from turnwright.events import AnyEvent

_BYTES_A_QUESTION, _BYTES_AN_EVENT = 300, 150
_LARGEST = 20_000  # bytes; it takes longer to tell larger positions apart than to play them
_PATIENCE, _LEAST_SHARE = 2_000, 0.1  # once it has played so many commands, it must have looked up this share

# Trees of questions, by answer. A position has one under `None` that ends in plays, and under each play one of sequels.
Branches = dict[Any, Any]
Value = TypeVar("Value")


class Asking(Struct, frozen=True, gc=False):
    question: Question
    branches: Branches


class GameGraph:
    def __init__(self) -> None:
        self._positions: dict[bytes, Position] = {}
        self._branches: dict[bytes, Branches] = {}
        self._interned: dict[Any, Any] = {}  # small values that come up everywhere
        self._size = 0  # in bytes, roughly
        self._played = self._looked_up = 0  # commands

    def play_out(self, start: Battle, lineup: Lineup) -> Played[Battle] | None:
        """None, where the battles have too little in common, or are too large to keep."""
        if self._played > _PATIENCE and self._looked_up < _LEAST_SHARE * self._played:
            self._positions, self._branches, self._interned = {}, {}, {}
            return None
        luck = Luck(start)
        if luck.start.size > _LARGEST:
            return None
        with luck:
            events, end = self._walk(luck, lineup)
        return Played(luck.put_together(end), events, [])

    def _walk(self, luck: Luck, lineup: Lineup) -> tuple[list[AnyEvent], Position]:
        """It stops where `bots.play_out` would."""
        bots = dict.fromkeys(lineup.players, named("greedy", luck.noted_seed))
        events: list[AnyEvent] = []
        position, commands_in_turn = luck.start, 0
        while position.turns <= lineup.max_turns and commands_in_turn < limits.COMMANDS_IN_A_TURN:
            has_room = self._size < lineup.room
            branches = self._branches.get(position.key)
            if branches is None:
                branches = self._keep_position(position) if has_room else {}

            play = _look_up(branches, None, luck)
            if play is None:
                play = next_play(luck.battle_in(position), bots) or ()
                if has_room:
                    self._add(branches, None, luck, self._intern(play))
            if not play:
                break

            sequel: Sequel | None = _look_up(branches, play, luck)
            if sequel is None:
                sequel = luck.play(position, *play)
                self._played += 1
                if has_room:
                    self._add(branches, self._intern(play), luck, self._keep_sequel(sequel))
            else:
                self._looked_up += 1

            events += sequel.events
            luck.rolls += sequel.rolls
            luck.hit_points.update(sequel.hit_points)
            commands_in_turn = commands_in_turn + 1 if sequel.position.turns == position.turns else 0
            position = sequel.position
        return events, position

    def _keep_position(self, position: Position) -> Branches:
        self._positions[position.key] = position
        self._size += position.size
        return self._branches.setdefault(position.key, {})

    def _keep_sequel(self, sequel: Sequel) -> Sequel:
        sequel.position = self._positions.get(sequel.position.key, sequel.position)
        sequel.hit_points = self._intern(sequel.hit_points)
        self._size += _BYTES_AN_EVENT * len(sequel.events)
        return sequel

    def _intern(self, value: Value) -> Value:
        kept: Value = self._interned.setdefault(value, value)
        return kept

    def _add(self, branches: Branches, answer: object, luck: Luck, leaf: object) -> None:
        """Under the questions that are there already, and then under each further one that the luck has noted."""
        noted = luck.noted()
        while isinstance(asking := branches.get(answer), Asking):
            question, branches = asking.question, asking.branches
            answer = noted.pop(question) if question in noted else luck.answer(question)
        for question, new_answer in noted.items():
            asking = branches[answer] = Asking(self._intern(question), {})
            branches, answer = asking.branches, self._intern(new_answer)
        branches[answer] = leaf
        self._size += _BYTES_A_QUESTION * len(noted)


def _look_up(branches: Branches, root: object, luck: Luck) -> Any:
    found = branches.get(root)
    while type(found) is Asking:
        found = found.branches.get(luck.answer(found.question))
    return found

"""Playing only once what the battles of a study have in common.

They pass through the same positions again and again, and differ mostly in hit points. So for each position, what
`greedy` chose and what came of it are kept, under the answers to the few questions that each asked of the battle's
luck. A later battle looks them up with its own luck, and is really played only where they are missing.
"""

from typing import Any

from msgspec import Struct

from turnwright import limits
from turnwright.balance.subject import Lineup, Played
from turnwright.battle import Battle
from turnwright.battle.positions import Luck, Position, Question, Sequel
from turnwright.bots import named
from turnwright.bots.playing import next_play
from turnwright.events import AnyEvent

_BYTES_A_FORK, _BYTES_AN_EVENT = 300, 150
_FEWEST_POSITIONS = 1_000  # that there must be room for
_TRIAL, _MOSTLY = 2_000, 0.9  # after so many commands have been played, it gives up if it has had to play mostly all

# A tree of forks, by answer. A position has one under `None` that ends in plays, and one under each play for sequels.
Branches = dict[Any, Any]


class Fork(Struct, frozen=True, gc=False):
    question: Question
    branches: Branches


class GameGraph:
    def __init__(self) -> None:
        self._positions: dict[bytes, Position] = {}
        self._branches: dict[bytes, Branches] = {}
        self._once: dict[Any, Any] = {}  # the small values that come up everywhere, so that each is kept once
        self._size = 0  # in bytes, roughly
        self._played = self._recalled = 0  # commands

    def play_out(self, start: Battle, lineup: Lineup) -> Played[Battle] | None:
        """None, where the battles have too little in common, or are too large to keep."""
        if self._played > _TRIAL and self._played > _MOSTLY * (self._played + self._recalled):
            return None
        luck = Luck(start)
        if luck.start.size * _FEWEST_POSITIONS > lineup.room:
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
            branches = self._branches.get(position.key)
            if branches is None:
                branches = self._new_branches(position, lineup.room)

            play = _look_up(branches, None, luck)
            if play is None:
                play = next_play(luck.battle_in(position), bots) or ()
                play = self._once.setdefault(play, play)
                self._add(branches, None, luck, play, lineup.room)
            if not play:
                break

            sequel: Sequel | None = _look_up(branches, play, luck)
            if sequel is None:
                sequel = self._play(position, play, luck)
                self._add(branches, play, luck, sequel, lineup.room)
            else:
                self._recalled += 1

            events += sequel.events
            luck.rolls += sequel.rolls
            luck.hit_points.update(sequel.hit_points)
            commands_in_turn = commands_in_turn + 1 if sequel.position.turns == position.turns else 0
            position = sequel.position
        return events, position

    def _new_branches(self, position: Position, room: int) -> Branches:
        branches: Branches = {}
        if self._size < room:
            self._positions[position.key], self._branches[position.key] = position, branches
            self._size += position.size
        return branches

    def _play(self, position: Position, play: Any, luck: Luck) -> Sequel:
        team, command = play
        sequel = luck.play(position, command, team)
        sequel.position = self._positions.get(sequel.position.key, sequel.position)
        sequel.hit_points = self._once.setdefault(sequel.hit_points, sequel.hit_points)
        self._played += 1
        self._size += _BYTES_AN_EVENT * len(sequel.events)
        return sequel

    def _add(self, branches: Branches, answer: object, luck: Luck, leaf: object, room: int) -> None:
        """Under the forks that are there already, with a new one for each further question that the luck has noted."""
        if self._size >= room:
            return
        noted = luck.noted()
        while isinstance(fork := branches.get(answer), Fork):
            question, branches = fork.question, fork.branches
            answer = noted.pop(question) if question in noted else luck.answer(question)
        for question, new_answer in noted.items():
            fork = branches[answer] = Fork(self._once.setdefault(question, question), {})
            branches, answer = fork.branches, self._once.setdefault(new_answer, new_answer)
        branches[answer] = leaf
        self._size += _BYTES_A_FORK * len(noted)


def _look_up(branches: Branches, root: object, luck: Luck) -> Any:
    found = branches.get(root)
    while type(found) is Fork:
        found = found.branches.get(luck.answer(found.question))
    return found

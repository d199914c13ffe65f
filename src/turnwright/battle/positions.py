"""A battle taken apart: its position, which the battles of a study often share, and its luck, which they do not.

The luck is the dice and every unit's hit points. All that the rules or a bot look at of it is noted. Another battle in
the same position, whose luck has the same answers to those few questions, would therefore have gone the same way.
"""

from collections.abc import Callable
from contextvars import ContextVar
from hashlib import sha256
from sys import getsizeof
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from turnwright.battle.battle import Battle
from turnwright.battle.flow import commands
from turnwright.battle.state.state import State
from turnwright.battle.state.unit import Unit
from turnwright.commands import Command
from turnwright.common.plain import to_json
from turnwright.dice.chance import Chance, NotedSeed, Outcome
from turnwright.events import AnyEvent

Question = str | tuple[Chance, int]  # whose hit points; or what is rolled, and how many rolls from now
Answer = int | Outcome
HitPoints = tuple[tuple[str, int], ...]

_BYTES, _BYTES_A_CELL, _BYTES_A_CELL_SEEN = 500, 10, 100
_NOTHING: list[Any] = []
_NO_ANSWERS: dict[object, Any] = {}


class Position(Struct, frozen=True, gc=False):
    """Equal positions have the same `key`. It takes roughly `size` bytes to keep one, beside the one before it."""

    key: bytes
    size: int
    turns: int
    state: State


class Sequel(Struct, gc=False):
    """What came of a command, with the `hit_points` that it changed and the number of `rolls` that it made."""

    events: tuple[AnyEvent, ...]
    rolls: int
    position: Position
    hit_points: HitPoints


class Luck:
    """That of one battle, which is taken apart at its `start`. Play inside `with luck:`."""

    def __init__(self, battle: Battle) -> None:
        self.start, hit_points = _take_apart(battle._state.copy(), None)
        self.hit_points = dict(hit_points)
        self.rolls = battle._state.rolls  # made so far
        self.noted_seed, self._seed = NotedSeed(battle.seed), battle.seed
        self.looked_at: dict[Question, Answer] = {}

    def __enter__(self) -> None:
        self._token = _luck.set(self)

    def __exit__(self, *_: object) -> None:
        _luck.reset(self._token)

    def answer(self, question: Question) -> Answer:
        if isinstance(question, str):
            return self.hit_points[question]
        chance, ahead = question
        return chance.roll(self._seed, self.rolls + ahead if ahead > 0 else ahead)  # a bot's own rolls are below 0

    def battle_in(self, position: Position) -> Battle:
        """For a bot to look at."""
        return _battle(self._watched(position))

    def play(self, position: Position, team: str | None, command: Command) -> Sequel:
        state = commands.play(self._watched(position), command, team)
        return Sequel(tuple(state.events), state.rolls - self.rolls, *_take_apart(state, position.state))

    def noted(self) -> dict[Question, Answer]:
        """All that has been looked at since the last `battle_in` or `play` began."""
        answers: dict[Question, Answer] = {}
        for chance, counter, outcome in self.noted_seed.rolls:
            answers[chance, counter - self.rolls if counter > 0 else counter] = outcome
        return answers | self.looked_at

    def put_together(self, position: Position) -> Battle:
        """An ordinary battle again, with no history."""
        state = position.state.copy()
        state.seed, state.rolls = self._seed, self.rolls
        for name, piece in position.state.units.items():
            state.units[name] = replace(Unit(*astuple(piece)), hp=self.hit_points[name])
        return _battle(state)

    def _watched(self, position: Position) -> State:
        """It has none of what was worked out about it before, since what that looked at would go unnoted."""
        self.looked_at, self.noted_seed.rolls = {}, []
        return replace(position.state, answers={}, seed=self.noted_seed, rolls=self.rolls)


_luck: ContextVar[Luck] = ContextVar("luck")


class _Piece(Unit, frozen=True):
    """A unit of a position. It has None for its hit points, and asks the luck for them, until a command sets them."""


_own_hp: Callable[[Unit], int | None] = vars(Unit)["hp"].__get__


def _hp(piece: _Piece) -> int:
    hp = _own_hp(piece)
    if hp is None:
        luck = _luck.get()
        hp = luck.looked_at[piece.id] = luck.hit_points[piece.id]
    return hp


_Piece.hp = property(_hp)  # type: ignore[assignment]


def _take_apart(state: State, before: State | None) -> tuple[Position, HitPoints]:
    """The state becomes the position's own. The hit points are those that have been set since `before`."""
    units, earlier, hit_points = state.units, before.units if before else {}, []
    for name, unit in units.items():
        if unit is not earlier.get(name) and (hp := _own_hp(unit)) is not None:
            hit_points.append((name, hp))
            units[name] = replace(unit if type(unit) is _Piece else _Piece(*astuple(unit)), hp=None)
    state.seed = state.rolls = 0
    # It is only ever copied from here on, so it needs no empty lists of its own.
    state.events, state.pending, state.agenda, state.answers = _NOTHING, _NOTHING, state.agenda or _NOTHING, _NO_ANSWERS
    text = to_json((state.tables(), state.modifiers))
    size = _BYTES + len(text) + (_bytes_of_new_maps(state, before) if before else 0)
    return Position(sha256(text).digest(), size, state.turns, state), tuple(hit_points)


def _bytes_of_new_maps(state: State, before: State) -> int:
    """Of the terrain, claims and sight that it does not share with the state `before`."""
    if state.ground is None:
        return 0
    size = 0 if state.claims is before.claims else getsizeof(state.claims)
    grounds, views = 0, 0
    if state.ground is not before.ground:
        size, grounds = size + getsizeof(state.terrain), 1
    for side, sight in state.sight.items():
        grounds += state.memory[side] is not before.memory[side]
        if sight.cells is not before.sight[side].cells:
            # New ground also works out anew what each eye sees.
            views += len(sight.cells) * (1 if sight.ground is before.sight[side].ground else 1 + len(sight.eyes))
    if grounds:
        size += grounds * _BYTES_A_CELL * len(state.ground.rows) * len(state.ground.rows[0])
    return size + _BYTES_A_CELL_SEEN * views


def _battle(state: State) -> Battle:
    return object.__new__(Battle)._become(state, None, 0, None, history=False)

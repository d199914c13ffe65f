"""Things that can be rolled, or have every outcome listed with its weight.

A roll is a keyed hash of a counter: the same on every platform, one integer to save, and not guessable from past rolls.
"""

import math
import struct
from collections.abc import Iterator, Sequence
from functools import lru_cache
from hashlib import blake2b, shake_256
from itertools import product

from msgspec import Struct

from turnwright.common.pickles import public_in
from turnwright.dice import odds
from turnwright.dice.modifiers import PLAIN, Modifiers
from turnwright.errors import InputError

Outcome = tuple[int, ...]
Faces = tuple[tuple[int, ...], ...]  # for each group of dice in a formula, what its dice showed


def checked_seed(seed: object) -> int:
    if not isinstance(seed, int) or isinstance(seed, bool) or abs(seed) >= 10**60:
        raise InputError(f"a seed is a whole number of at most 60 digits, not {seed!r}")
    return seed


class NotedSeed(int):
    """A seed that notes each roll that is made with it, so that the same rolls can be made with other seeds."""

    def __init__(self, _: int) -> None:
        self.rolls: list[Roll] = []


@lru_cache(maxsize=256)
def _block(seed: int, counter: int, place: int) -> bytes:
    """Random bits. A study asks for the same ones several times: to look a command up, and to play it."""
    return blake2b(b"%d/%d" % (counter, place), key=b"%d" % seed).digest()


def _draw(seed: int, counter: int, below: int) -> int:
    # 64 spare bits keep the bias of the remainder under one part in 2**64.
    bits = _block(seed, counter, 0)
    while len(bits) * 8 <= below.bit_length() + 64:
        bits += _block(seed, counter, len(bits) // 64)
    return int.from_bytes(bits) % below


def draw_many(seed: int, counter: int, count: int) -> tuple[int, ...]:
    """Numbers of 64 bits each, all from one roll."""
    return struct.unpack(f">{count}Q", shake_256(b"%d/%d" % (seed, counter)).digest(8 * count))


def _draw_faces(seed: int, counter: int, dice: Sequence[tuple[int, int]]) -> list[list[int]]:
    """One number is drawn for all the dice, and its digits are their faces."""
    ways = 1
    for count, sides in dice:
        ways *= sides**count
    drawn = _draw(seed, counter, ways)
    groups = []
    for count, sides in dice:
        faces: list[int] = []
        while len(faces) < count:
            faces.append(drawn % sides + 1)
            drawn //= sides
        groups.append(faces)
    return groups


@public_in("turnwright.dice")
class Weights(Struct, frozen=True):
    """A choice of one place in `weights`, each as likely as its weight. An outcome is `(place,)`."""

    weights: tuple[int, ...]

    def roll(self, seed: int, counter: int) -> Outcome:
        """The outcome of the roll with this number. The same seed and counter always give the same."""
        drawn, place = _draw(seed, counter, sum(self.weights)), 0
        while drawn >= self.weights[place]:
            drawn -= self.weights[place]
            place += 1
        if isinstance(seed, NotedSeed):
            seed.rolls.append((self, counter, (place,)))
        return (place,)

    def outcomes(self) -> Iterator[tuple[Outcome, int]]:
        """Each outcome that can happen, with its weight."""
        return (((place,), weight) for place, weight in enumerate(self.weights) if weight)

    def size(self) -> int:
        """How many outcomes there are, at most."""
        return len(self.weights)

    def typical(self) -> Outcome:
        """The likeliest outcome."""
        return (self.weights.index(max(self.weights)),)


@public_in("turnwright.dice")
class Throw(Struct, frozen=True):
    """Groups of dice, each a count and a number of sides. An outcome is the total of each group."""

    dice: tuple[tuple[int, int], ...]
    modifiers: tuple[Modifiers, ...] = ()  # one for each group, or none if all are simply added up

    def roll(self, seed: int, counter: int) -> Outcome:
        """The outcome of the roll with this number. The same seed and counter always give the same."""
        if self.modifiers:
            outcome = tuple(map(Modifiers.total, self.modifiers, self._thrown(seed, counter)))
        else:
            outcome = tuple(map(sum, _draw_faces(seed, counter, self.dice)))
        if isinstance(seed, NotedSeed):
            seed.rolls.append((self, counter, outcome))
        return outcome

    def faces(self, seed: int, counter: int) -> Faces:
        """What the dice of that roll showed, dropped ones too. A die that exploded is followed by its extra throws."""
        return tuple(tuple(face for die in group for face in die) for group in self._thrown(seed, counter))

    def outcomes(self) -> Iterator[tuple[Outcome, int]]:
        """Each outcome that can happen, with its weight. Ask `size` first, since there may be very many."""
        for totals in product(*(odds.ways(*group) for group in self._groups())):
            yield tuple(total for total, _ in totals), math.prod(ways for _, ways in totals)

    def size(self) -> int:
        """How many outcomes there are, at most. It is also huge where they are few but slow to work out."""
        return math.prod(odds.size(*group) for group in self._groups())

    def typical(self) -> Outcome:
        """An outcome at or near the average."""
        return tuple(odds.typical(*group) for group in self._groups())

    def highest(self) -> Outcome:
        """The highest total of each group."""
        return tuple(odds.bounds(*group)[1] for group in self._groups())

    def _groups(self) -> list[tuple[int, int, Modifiers]]:
        modifiers = self.modifiers or (PLAIN,) * len(self.dice)
        return [(count, sides, each) for (count, sides), each in zip(self.dice, modifiers, strict=True)]

    def _thrown(self, seed: int, counter: int) -> list[list[list[int]]]:
        """The faces of each die of each group. Every die is drawn as many throws as it could need."""
        groups = self._groups()
        drawn = _draw_faces(seed, counter, [(count * (each.depth + 1), sides) for count, sides, each in groups])
        return [each.split(faces, sides) for faces, (_, sides, each) in zip(drawn, groups, strict=True)]


Chance = Weights | Throw
"""Anything that can be rolled, or asked for all its outcomes."""

Roll = tuple[Chance, int, Outcome]  # what was rolled, the counter, and how it fell

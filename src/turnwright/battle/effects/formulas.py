"""Working out a scenario's numbers, and rolling their dice."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache

from turnwright import limits
from turnwright.battle.board.geometry import Place
from turnwright.battle.effects.scope import Scope
from turnwright.battle.effects.stats import ModifiedScope
from turnwright.battle.state.state import State
from turnwright.battle.state.unit import Unit
from turnwright.dice import Formula, Throw, Weights
from turnwright.dice.chance import Faces, Outcome
from turnwright.dice.formula import Read
from turnwright.errors import InputError, Refused
from turnwright.scenario.keys import MODIFIABLE


def number(
    state: State,
    formula: int | str,
    user: Unit | None,
    target: Place | None = None,
    dice: Outcome = (),
    values: Mapping[str, int] | None = None,
) -> int:
    return formula if isinstance(formula, int) else value_in(ModifiedScope(state, user, target, values), formula, dice)


def value_in(scope: Scope, formula: int | str, dice: Outcome = ()) -> int:
    """The value of a formula, where its `dice` have fallen so."""
    if not isinstance(formula, str):
        return formula
    parsed = scope.state.index.formula(formula)
    return _value(parsed, tuple(map(scope.read, parsed.names)), dice) if parsed.names else parsed.of_dice(dice)


@lru_cache(maxsize=8192)
def _value(formula: Formula, values: tuple[int, ...], dice: Outcome) -> int:
    """The same few `values` of a formula's names come up again and again."""
    return formula.value(reading(formula, values), dice)


def reading(formula: Formula, values: tuple[int, ...]) -> Read:
    """For a formula whose names have these `values`, in order."""
    return dict(zip(formula.names, values, strict=True)).__getitem__


def _throw(scope: Scope, formula: int | str) -> Throw | None:
    if not isinstance(formula, str):
        return None
    parsed = scope.state.index.formula(formula)
    try:
        return parsed.throw_for(scope.read) if parsed.count_names else parsed.throw
    except InputError as error:
        raise Refused("too_many_dice", str(error)) from None


def roll_dice(scope: Scope, formula: int | str) -> Outcome:
    """Roll a formula's dice, if it has any."""
    throw = _throw(scope, formula)
    return scope.state.roll(throw) if throw else ()


class ByValue:
    """Dice whose outcome is a formula's value in each of some scopes, so that a preview branches only on those."""

    def __init__(self, throw: Throw, formula: int | str, scopes: Sequence[Scope], decides_a_hit: bool) -> None:
        self.throw, self.decides_a_hit = throw, decides_a_hit
        self._formula, self._scopes = formula, scopes

    def _values(self, dice: Outcome) -> Outcome:
        return tuple([value_in(scope, self._formula, dice) for scope in self._scopes])

    @cached_property
    def _weights(self) -> Counter[Outcome]:
        weights: Counter[Outcome] = Counter()
        for dice, weight in self.throw.outcomes():
            weights[self._values(dice)] += weight
        return weights

    def roll(self, seed: int, counter: int) -> Outcome:
        return self._values(self.throw.roll(seed, counter))

    def outcomes(self) -> Iterator[tuple[Outcome, int]]:
        return iter(self._weights.items())

    def size(self) -> int:
        size = self.throw.size()
        return size if size > limits.PREVIEW_BRANCHES else len(self._weights)

    def typical(self) -> Outcome:
        return self._values(self.throw.typical())


def roll_values(
    state: State, formula: int | str, scopes: Sequence[Scope], *, decides_a_hit: bool = False
) -> tuple[Outcome, Faces]:
    """A formula's value in each scope, from one roll, and the faces if real dice fell."""
    throw = _throw(scopes[0], formula) if scopes else None
    if throw is None:
        return tuple(value_in(scope, formula) for scope in scopes), ()
    values = state.roll(ByValue(throw, formula, scopes, decides_a_hit))
    return values, () if state.oracle else throw.faces(state.seed, state.rolls)


def per_cent_in(scope: Scope, formula: int | str) -> tuple[int, int]:
    """A chance as weights against and for. Dice in it are not rolled but counted into the odds."""
    if isinstance(formula, int):
        good = clamp(formula, 0, 100)
    elif (parsed := scope.state.index.formula(formula)).throw is None:
        good = clamp(value_in(scope, formula), 0, 100)
    else:
        return _mean_per_cent(parsed, tuple(map(scope.read, parsed.names)))
    return 100 - good, good


@lru_cache(maxsize=4096)
def _mean_per_cent(formula: Formula, values: tuple[int, ...]) -> tuple[int, int]:
    """Counting every way that dice can fall is slow, and the same few `values` of its names come up again and again."""
    try:
        odds = formula.odds(reading(formula, values))
    except InputError as error:
        raise Refused("too_many_dice", str(error)) from None
    chance = sum(clamp(value, 0, 100) * weight for value, weight in odds.items()) / 100
    above, below = chance.as_integer_ratio()
    return below - above, above


def factors(state: State, formulas: Iterable[int | str], user: Unit, target: Place) -> dict[str, int]:
    """What these formulas read of the moment, where that is not 0. A stat counts for what modifiers add to it."""
    names = [name for text in formulas if isinstance(text, str) for name in state.index.formula(text).names]
    modified, plain = ModifiedScope(state, user, target), Scope(state, user, target)
    values = {}
    for name in names:
        is_a_stat = name.removeprefix("target.") in (*state.index.own_names, *MODIFIABLE)
        values[name] = modified.read(name) - plain.read(name) if is_a_stat else modified.read(name)
    return {name: value for name, value in values.items() if value}


def is_certain(weights: tuple[int, ...]) -> bool:
    return sum(weights) in weights


def pick(state: State, weights: tuple[int, ...]) -> int:
    """A place in `weights`, with no roll where only one is possible."""
    if is_certain(weights):
        return weights.index(max(weights))
    return state.roll(Weights(weights))[0]


def clamp(value: int, least: int, most: int) -> int:
    if value > most:
        value = most
    return least if value < least else value

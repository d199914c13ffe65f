"""Formulas such as `2d6 + attack - target.armour`, parsed once into small functions.

Arithmetic is exact. A comparison is 1 or 0, and dividing by 0 gives 0, so that a formula that loads never fails.
"""

import math
import operator
import re
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NoReturn

from turnwright import limits
from turnwright.dice.chance import Outcome, Throw
from turnwright.errors import InputError, hint

Exact = int | Fraction
Read = Callable[[str], int]
Table = Sequence[tuple[int, int]]
_Term = Callable[[Read, Outcome], Exact]

_TOKEN = re.compile(r"\s*([0-9]+\.[0-9]+|\w+(?:\.\w+)*|//|[<>=!]=|\S)")
_DICE = re.compile(r"([0-9]*)[dD]([0-9]+)")
_NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?")
_WORDS = ("and", "or", "not", "if", "else")

_COMPARISON, _SIGN = 4, 7
_OPERATORS: dict[str, tuple[int, Callable[[Exact, Exact], Exact]]] = {
    "or": (1, lambda a, b: a or b),
    "and": (2, lambda a, b: a and b),
    "==": (_COMPARISON, operator.eq),
    "!=": (_COMPARISON, operator.ne),
    "<": (_COMPARISON, operator.lt),
    "<=": (_COMPARISON, operator.le),
    ">": (_COMPARISON, operator.gt),
    ">=": (_COMPARISON, operator.ge),
    "+": (5, operator.add),
    "-": (5, operator.sub),
    "*": (6, operator.mul),
    "/": (6, lambda a, b: Fraction(a, b) if b else 0),
    "//": (6, lambda a, b: a // b if b else 0),
    "%": (6, lambda a, b: a % b if b else 0),
}
_OF_MANY: dict[str, Callable[[list[Exact]], Exact]] = {"min": min, "max": max}
_OF_ONE: dict[str, Callable[[Exact], Exact]] = {"abs": lambda x: max(x, -x), "floor": math.floor, "ceil": math.ceil}


class Formula:
    """`names` are the stats that it reads, `throw` its dice, if it has any, and `typical` how they mostly fall."""

    def __init__(self, text: str, tables: Mapping[str, Table] | None = None) -> None:
        parser = _Parser(text, tables or {})
        self._term = parser.whole()
        self.names = tuple(parser.names)
        self.throw = Throw(tuple(parser.dice)) if parser.dice else None
        self._results: dict[Outcome, int] = {}
        self.typical = self.throw.typical() if self.throw else ()

    def value(self, read: Read, totals: Outcome = ()) -> int:
        """The result, rounded down, where `read` gives each name's value and the dice came up `totals`."""
        value = math.floor(self._term(read, totals))
        return value if -limits.NUMBER <= value <= limits.NUMBER else limits.NUMBER if value > 0 else -limits.NUMBER

    def of_dice(self, totals: Outcome) -> int:
        """`value`, for a formula that reads no name. It has few results, so they are kept."""
        if (value := self._results.get(totals)) is None:
            value = self.value(int, totals)
            if len(self._results) < limits.DICE_OUTCOMES:
                self._results[totals] = value
        return value

    def odds(self, read: Read) -> dict[int, Fraction]:
        """The exact chance of each result."""
        throw = self.throw or Throw(())
        if throw.size() > limits.DICE_OUTCOMES:
            raise InputError(f"these dice can fall {throw.size()} ways; the limit for odds is {limits.DICE_OUTCOMES}")
        ways: dict[int, int] = {}
        for totals, weight in throw.outcomes():
            value = self.value(read, totals)
            ways[value] = ways.get(value, 0) + weight
        total = sum(ways.values())
        return {value: Fraction(ways[value], total) for value in sorted(ways)}


class _Parser:
    def __init__(self, text: str, tables: Mapping[str, Table]) -> None:
        if len(text) > limits.FORMULA_LENGTH:
            raise InputError(f"a formula may have {limits.FORMULA_LENGTH} characters, and this has {len(text)}")
        self.text, self.tables = text, tables
        self.tokens: list[str] = ["", *reversed(_TOKEN.findall(text))]
        self.names: dict[str, None] = {}
        self.dice: list[tuple[int, int]] = []
        self.depth = 0

    def whole(self) -> _Term:
        term = self.choice()
        self.expect("", "an operator such as +")
        return term

    def choice(self) -> _Term:
        chosen = self.operation(0)
        if not self.take("if"):
            return chosen
        test = self.operation(0)
        self.expect("else", "'else'")
        other = self.nested(self.choice)
        return lambda read, totals: chosen(read, totals) if test(read, totals) else other(read, totals)

    def operation(self, above: int) -> _Term:
        term = self.atom()
        while (found := _OPERATORS.get(self.tokens[-1])) and found[0] > above:
            self.tokens.pop()
            term = _combined(found[1], term, self.operation(found[0]))
            if found[0] == _COMPARISON == _OPERATORS.get(self.tokens[-1], (0,))[0]:
                self.fail("join two comparisons with 'and'")
        return term

    def atom(self) -> _Term:
        if self.take("-"):
            return _applied(lambda x: -x, self.nested(lambda: self.operation(_SIGN)))
        if self.take("+"):
            return self.nested(self.atom)
        if self.take("not"):
            return _applied(operator.not_, self.nested(lambda: self.operation(_COMPARISON - 1)))
        if self.take("("):
            term = self.nested(self.choice)
            self.expect(")", "')'")
            return term
        token = self.tokens[-1]
        if dice := _DICE.fullmatch(token):
            return self.handful(int(dice[1] or 1), int(dice[2]))
        if _NUMBER.fullmatch(token):
            number = Fraction(self.tokens.pop()) if "." in token else int(self.tokens.pop())
            return lambda read, totals: number
        if token in _WORDS or not token[:1].isidentifier():
            self.unexpected("a number, dice or a name")
        self.tokens.pop()
        if self.take("("):
            return self.call(token)
        self.names[token] = None
        return lambda read, totals: read(token)

    def handful(self, count: int, sides: int) -> _Term:
        if not 1 <= sides <= limits.DIE_SIDES:
            self.fail(f"a die has 1 to {limits.DIE_SIDES} sides, not {sides}")
        self.dice.append((count, sides))
        if not count or sum(count for count, _ in self.dice) > limits.DICE:
            self.fail(f"a formula throws 1 to {limits.DICE} dice")
        self.tokens.pop()
        place = len(self.dice) - 1
        return lambda read, totals: totals[place]

    def call(self, name: str) -> _Term:
        terms = [self.nested(self.choice)]
        while self.take(","):
            terms.append(self.nested(self.choice))
        self.expect(")", "')'")
        if of_many := _OF_MANY.get(name):
            return lambda read, totals: of_many([term(read, totals) for term in terms])
        if name not in _OF_ONE and name not in self.tables:
            self.fail(f"there is no function or table {name!r}; {hint(name, [*_OF_MANY, *_OF_ONE, *self.tables])}")
        if len(terms) > 1:
            self.fail(f"{name} takes one value, not {len(terms)}")
        return _applied(_OF_ONE.get(name) or _lookup(self.tables[name]), terms[0])

    def nested(self, parse: Callable[[], _Term]) -> _Term:
        self.depth += 1
        if self.depth > limits.FORMULA_NESTING:
            self.fail(f"it nests deeper than the limit of {limits.FORMULA_NESTING}")
        term = parse()
        self.depth -= 1
        return term

    def take(self, token: str) -> bool:
        if found := self.tokens[-1] == token:
            self.tokens.pop()
        return found

    def expect(self, token: str, wanted: str) -> None:
        if not self.take(token):
            self.unexpected(wanted)

    def unexpected(self, wanted: str) -> NoReturn:
        self.fail(f"expected {wanted}, found {repr(self.tokens[-1]) if self.tokens[-1] else 'the end'}")

    def fail(self, problem: str) -> NoReturn:
        raise InputError(f"in the formula {self.text!r}: {problem}")


def _combined(combine: Callable[[Exact, Exact], Exact], left: _Term, right: _Term) -> _Term:
    return lambda read, totals: combine(left(read, totals), right(read, totals))


def _applied(function: Callable[[Exact], Exact], term: _Term) -> _Term:
    return lambda read, totals: function(term(read, totals))


def _lookup(table: Table) -> Callable[[Exact], Exact]:
    """A table's value for x is that of the last row that starts at or below x, or else of the first row."""
    rows = sorted(table) or [(0, 0)]
    return lambda x: rows[max(0, bisect_right(rows, x, key=lambda row: row[0]) - 1)][1]

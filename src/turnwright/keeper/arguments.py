"""What each command takes, and how the game reads each kind of argument."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import accumulate

from turnwright.errors import hint
from turnwright.keeper import names
from turnwright.keeper.findings import Severity
from turnwright.keeper.syntax import Call, Mistake

Value = int | str

_NUMBER = re.compile(r"(-?)(?:0X([0-9A-F]+)|(0[0-7]*)|([0-9]+))")
_BOUNDS = {"level": (1, 10), "count": (1, 1023), "copies": (1, 2**31), "slot": (0, 255)}
_NUMERIC = {"number", "gold", "countdown", "x", "y", "target", "point", "operand", *_BOUNDS}
_CHOICES = {"heading": names.HEADINGS, "timer": names.TIMERS}
_TALLY = re.compile(r"(BOX|TRAP)[0-9]+_ACTIVATED|(SACRIFICED|REWARDED|KEEPERS_DESTROYED)\[\w+\]")
_DRAW_ITEMS = 8


@dataclass(frozen=True)
class Draw:
    """A value that the game picks once, as the level loads, with even odds over all the values here."""

    items: tuple[Value | range, ...]

    def __len__(self) -> int:
        return sum(len(item) if isinstance(item, range) else 1 for item in self.items)

    def __getitem__(self, place: int) -> Value:
        for item in self.items:
            values = item if isinstance(item, range) else (item,)
            if place < len(values):
                return values[place]
            place -= len(values)
        raise IndexError(place)


@dataclass(frozen=True)
class Imported:
    """A number that an earlier level of the campaign left behind."""


Argument = Value | Draw | Imported | None


def possible(argument: Argument) -> Iterator[Value]:
    """The values that an argument may have. A long range gives only its first 256, and its last."""
    for item in argument.items if isinstance(argument, Draw) else (argument,):
        if isinstance(item, range):
            yield from (*item[:-1][:256], item[-1])
        elif isinstance(item, int | str):
            yield item


@cache
def signatures(version: int) -> dict[str, list[str]]:
    tables = tomllib.loads(files(__package__).joinpath("commands.toml").read_text("utf-8"))
    return {name: kinds.split() for name, kinds in (tables["both"] | tables[f"version_{version}"]).items()}


@dataclass
class Reader:
    """Reads the arguments of one script. What the game survives goes to `note`; what it does not is a Mistake."""

    version: int
    note: Callable[[Severity, str, str], None]
    invented: set[str] = field(default_factory=set)  # creatures, rooms and traps that the script itself adds

    def signature(self, name: str) -> list[str]:
        if name in signatures(self.version):
            return signatures(self.version)[name]
        if name in signatures(1 - self.version):
            raise Mistake("wrong-version", self._other_version(name))
        raise Mistake("unknown-command", f"{name[:60]} is not a command; {hint(name, signatures(self.version))}")

    def read(self, name: str, written: list[str | Call], trailing: str) -> list[tuple[str, Argument]]:
        """Each argument with its kind. One that is left out is None."""
        signature = self.signature(name)
        kinds = [kind.rstrip("?") for kind in signature if kind != "..."]
        takes = f"{name} takes ({', '.join(signature)})" if signature else f"{name} takes no arguments"
        if len(written) < sum(kind[-1] not in "?." for kind in signature):
            if re.search("[,=<>]", trailing):
                count = f"{len(written)} argument{'s' * (len(written) != 1)}"
                raise Mistake("early-bracket", f"the bracket closes after {count}, but {takes}")
            raise Mistake("too-few-arguments", f"{takes}, but has only {len(written)} here")
        if len(written) > len(kinds) and "..." not in signature:
            self.note("warning", "surplus-arguments", f"{takes} in version {self.version}; the game ignores the rest")
        if trailing.startswith(","):
            self.note("warning", "early-bracket", f"the bracket closes early; the game ignores {trailing[:40]!r}")
        elif trailing:
            self.note("warning", "trailing-text", f"the game ignores {trailing[:40]!r} after the closing bracket")
        if "operand" in kinds and len(written) >= len(kinds):  # one player's variable against another's
            kinds[kinds.index("operand")] = "player"
        given = [(kind, self._argument(kind, word)) for kind, word in zip(kinds, written, strict=False)]
        return given + [(kind, None) for kind in kinds[len(given) :]]

    def _argument(self, kind: str, written: str | Call) -> Argument:
        if written == "RANDOM" and kind in ("creature", "player"):
            return Draw(names.CREATURES if kind == "creature" else names.PLAYERS[:5])
        if isinstance(written, str):
            return self._value(kind, written)
        if written.name == "IMPORT":
            return Imported()
        if written.name != (right := ("RANDOM", "DRAWFROM")[self.version]):
            cause = f"{written.name}(...) does not work in a version {self.version} script, which has {right}(...)"
            if kind not in _NUMERIC or kind in ("level", "count", "copies"):
                raise Mistake("wrong-version", cause)
            self.note("error", "wrong-version", f"{cause}; the game logs an error and reads it as 0")
            return 0
        if self.version == 0:
            if len(written.items) != 2:
                raise Mistake("bad-argument", "RANDOM takes the lowest and the highest value, as in RANDOM(1, 6)")
            return Draw((self._range(kind, written.items[0][0], written.items[1][0]),))
        filled = accumulate(2 * len(item) - 1 for item in written.items)
        items = [item for item, places in zip(written.items, filled, strict=True) if places <= _DRAW_ITEMS]
        if len(items) < len(written.items):
            message = f"DRAWFROM has room for {_DRAW_ITEMS} items, and a range takes three; the game ignores the rest"
            self.note("warning", "surplus-arguments", message)
        if kind not in _NUMERIC | {"location"} and any(len(item) > 1 for item in items):
            raise Mistake("bad-argument", f"'~' does not work for the {kind}: list each value")
        return Draw(tuple(self._range(kind, *it) if len(it) > 1 else self._value(kind, it[0]) for it in items))

    def _range(self, kind: str, first: str, last: str) -> range:
        low, high = self._number(kind, first), self._number(kind, last)
        if high < low:
            self.note("warning", "odd-number", f"the range from {low} to {high} runs backwards; the game takes {low}")
        return range(low, max(low, high) + 1)

    def _value(self, kind: str, word: str) -> Value:
        if kind in _NUMERIC:
            return self._number(kind, word)
        if kind in ("text", "name"):
            return word
        word = word.upper()
        match kind:
            case "player":
                return self._choose(kind, names.COLOURS.get(word, word), (*names.PLAYERS, names.EVERYONE))
            case "entry" | "location":
                return int(word) if re.fullmatch(r"-?[0-9]{1,9}", word) else names.COLOURS.get(word, word)
            case "creature" if not re.fullmatch(r"\w{1,60}", word):
                self._choose(kind, word, names.CREATURES)
            case "creature" if word != "ANY_CREATURE":
                self._doubt(kind, word, names.CREATURES)
            case "variable" if not _TALLY.fullmatch(word):
                self._variable(word)
            case "flag" if not _TALLY.fullmatch(word):
                self._choose(kind, word, names.FLAGS + names.CAMPAIGN_FLAGS)
            case "objective":
                return self._choose(kind, word.partition("[")[0], names.OBJECTIVES)
            case "arrival":
                numbered = {str(place): name for place, name in enumerate(names.ARRIVALS)}
                return self._choose(kind, numbered.get(word, word), names.ARRIVALS)
            case "comparison" if word not in names.COMPARISONS:
                raise Mistake("bad-argument", f"{word[:60]!r} is no comparison; write {' or '.join(names.COMPARISONS)}")
            case _ if kind in _CHOICES:
                self._choose(kind, word, _CHOICES[kind])
        return word

    def _number(self, kind: str, word: str) -> int:
        """As C reads it: hexadecimal after 0x, octal after 0, and as far as it makes sense."""
        value = 0
        if found := _NUMBER.match(word):
            sign, hexadecimal, octal, decimal = found.groups()
            size = int(hexadecimal, 16) if hexadecimal else int(octal, 8) if octal else int(decimal[:11])
            value = max(-size, -(2**31)) if sign else min(size, 2**31 - 1)
        if not (found and found[0] == word and (found[2] or word.lstrip("-0") == str(value).lstrip("-0"))):
            why = " (a leading 0 means octal)" if re.match(r"-?0[0-9]", word) else ""
            self.note("warning", "odd-number", f"the game reads {word[:40]!r} as the number {value}{why}")
        low, high = _BOUNDS.get(kind, (value, value))
        if not low <= value <= high:
            allowed = f"from {low} to {high}" if high < 2**31 else f"{low} or more"
            raise Mistake("bad-argument", f"the {kind} must be {allowed}, not {value}")
        return value

    def _variable(self, word: str) -> None:
        known = names.VARIABLES[self.version]
        if word not in known and word in names.VARIABLES[1 - self.version]:
            raise Mistake("wrong-version", self._other_version(word))
        if numbered := re.fullmatch(r"(FLAG|TIMER)[0-9]+", word):
            self._choose(numbered[1].lower(), word, names.FLAGS + names.TIMERS)
        self._doubt("variable", word, known)

    def _choose(self, kind: str, word: str, choices: Collection[str]) -> str:
        if word not in choices:
            raise Mistake("bad-argument", f"there is no {kind} {word[:60]!r}; {hint(word, choices)}")
        return word

    def _doubt(self, kind: str, word: str, usual: Collection[str]) -> None:
        """A campaign's configuration can add creatures, rooms, traps and doors, so a strange one may be right."""
        if word not in usual and word not in self.invented:
            consequence = "unless the campaign defines it, the game drops the line"
            self.note(
                "warning", "unknown-name", f"{word[:60]!r} is no usual {kind} ({hint(word, usual)}); {consequence}"
            )

    def _other_version(self, name: str) -> str:
        if self.version == 0:
            return f"{name} needs LEVEL_VERSION(1), and this script is version 0"
        return f"{name} exists only in version 0, and this script is version 1 ({_RENAMED[name]})"


_RENAMED = {"TOTAL_IMPS": "write TOTAL_DIGGERS", "SET_CREATURE_FEAR": "write SET_CREATURE_FEAR_WOUNDED"}

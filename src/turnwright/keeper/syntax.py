"""Script text to words: lines, comments, brackets and commas. What the words mean is for `arguments`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_TOKEN = re.compile(r'"[^"]*"|[A-Za-z0-9][A-Za-z0-9_\[\]]*|-[0-9]+|[=!<>]=?|[!-~]')
_COMMENT = re.compile(r"[ \t]*/\*")
_FUNCTIONS = ("RANDOM", "DRAWFROM", "IMPORT")


class Mistake(Exception):
    """Something that makes the game drop the line."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message


@dataclass(frozen=True)
class Call:
    """RANDOM(...), DRAWFROM(...) or IMPORT(...) in the place of an argument. An item is a word, or `low~high`."""

    name: str
    items: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Line:
    number: int
    spelt: tuple[str, ...]  # its tokens, in the author's letter case
    skipped: str  # the first visible character outside quotes that the game cannot see, if any

    @property
    def name(self) -> str:
        return self.spelt[0].upper() if self.spelt else ""

    @property
    def text(self) -> str:
        spaced = {",": ", "} | {token: f" {token} " for token in self.spelt if token[0] in "=!<>"}
        return "".join(spaced.get(token, token) for token in self.spelt)


def lines(text: str) -> Iterator[Line]:
    """Every line, blank or not. A block comment belongs to the line on which it ends."""
    rows = text.split("\n")
    last_end = max((number for number, row in enumerate(rows, 1) if "*/" in row), default=0)
    in_comment = False
    for number, row in enumerate(rows, 1):
        if not in_comment and number <= last_end and (opening := _COMMENT.match(row)):
            in_comment, row = True, row[opening.end() :]
        if in_comment:
            _, end, row = row.partition("*/")
            in_comment = not end
        if not in_comment:
            yield _tokenise(number, row)


def _tokenise(number: int, row: str) -> Line:
    tokens, gaps, at = [], [], 0
    for found in _TOKEN.finditer(row):
        gaps.append(row[at : found.start()])
        at = found.end()
        if found[0].upper() == "REM":
            break
        tokens.append(found[0])
    else:
        gaps.append(row[at:])
    skipped = next((mark for mark in "".join(gaps) if mark.isprintable() and not mark.isspace()), "")
    return Line(number, tuple(tokens), skipped)


def split_arguments(line: Line) -> tuple[list[str | Call], str]:
    """The arguments in the brackets, and any text that follows them."""
    rest = [token if token[0] == '"' else token.upper() for token in reversed(line.spelt[1:])]
    if not rest:
        return [], ""
    if (token := rest.pop()) != "(":
        raise Mistake("syntax", f"{line.name} must be followed by '(', not {_shown(token)}")
    arguments: list[str | Call] = []
    if rest[-1:] == [")"]:
        rest.pop()
    else:
        while True:
            word = _word(rest)
            arguments.append(_call(word, rest) if word in _FUNCTIONS and rest[-1:] == ["("] else word)
            if rest and rest[-1][0] in "=!<>":
                arguments.append(rest.pop())
            elif _closes(rest):
                break
    return arguments, "".join(reversed(rest))


def _call(name: str, rest: list[str]) -> Call:
    rest.pop()
    items = []
    while True:
        item = [_word(rest)]
        if rest[-1:] == ["~"]:
            rest.pop()
            item.append(_word(rest))
        items.append(tuple(item))
        if _closes(rest):
            return Call(name, tuple(items))


def _word(rest: list[str]) -> str:
    token = rest.pop() if rest else ""
    if token == '"':
        raise Mistake("syntax", "a quotation mark is not closed on this line")
    if len(token) < 2 and not token.isalnum():
        raise Mistake("syntax", f"an argument is missing before {_shown(token)}")
    return token.strip('"')


def _closes(rest: list[str]) -> bool:
    token = rest.pop() if rest else ""
    if token not in (",", ")"):
        raise Mistake("syntax", f"a comma or a closing bracket is missing before {_shown(token)}")
    return token == ")"


def _shown(token: str) -> str:
    return repr(token[:40]) if token else "the end of the line"

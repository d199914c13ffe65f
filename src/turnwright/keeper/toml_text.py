"""Plain data as TOML that a person would want to edit: a header for each entry, and short values on one line."""

import json
import re
from collections.abc import Iterator
from textwrap import wrap

from turnwright.keeper.stock import Table

_WIDTH = 120


def comment(text: str) -> list[str]:
    printable = "".join(mark if mark.isprintable() else " " for mark in text)
    return wrap(printable, _WIDTH, initial_indent="# ", subsequent_indent="#   ") or ["#"]


def entry(header: str, table: Table) -> list[str]:
    return [header, *keys(table)]


def keys(table: Table) -> Iterator[str]:
    for name, value in table.items():
        line = f"{key(name)} = {inline(value)}"
        if len(line) <= _WIDTH or not isinstance(value, list):
            yield line
            continue
        yield f"{key(name)} = ["
        per_line = 1 if isinstance(value[0], dict) else 9
        for start in range(0, len(value), per_line):
            yield f"  {', '.join(map(inline, value[start : start + per_line]))},"
        yield "]"


def key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_]+", name) else inline(name)


def inline(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key(name)} = {inline(each)}' for name, each in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")

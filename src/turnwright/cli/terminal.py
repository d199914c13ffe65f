"""Printing. Whatever comes from a user's file is shown as text, never as markup or control codes."""

import re
import sys

import msgspec
from rich.console import Console

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def console(*, stderr: bool = False) -> Console:
    return Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=stderr)


def plain(text: object) -> str:
    """`text` with its control characters spelt out, so that a terminal cannot obey them."""
    return _CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", str(text))


def complain(message: str) -> None:
    console(stderr=True).print(plain(f"error: {message}"), style="red")


def print_json(value: object) -> None:
    sys.stdout.buffer.write(msgspec.json.format(msgspec.json.encode(value)) + b"\n")
    sys.stdout.flush()

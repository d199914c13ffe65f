"""The two containers that points and things come in: a count and packed records, or numbered TOML sections."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from struct import Struct
from typing import Any

from turnwright.errors import InputError
from turnwright.files import disk
from turnwright.keeper.findings import Findings

SUBTILE = 256  # raw units
FILE_BYTES = 4 * 2**20


def read_unpacked(path: Path) -> bytes:
    data = disk.read_bytes(path, FILE_BYTES)
    if data.startswith(b"RNC"):
        raise InputError(f"{path}: is packed with RNC; unpack it first (with dernc, say), or save it from an editor")
    return data


def read_text(path: Path) -> str:
    # The game reads bytes, and old levels have comments in DOS code pages, so a stray byte is no reason to refuse.
    text = read_unpacked(path).decode("utf-8-sig", "replace")
    if "\0" in text.rstrip("\0"):
        raise InputError(f"{path}: holds NUL bytes, as UTF-16 does, and the game cannot read those; save it as UTF-8")
    return re.sub(r"\r+\n|\r", "\n", text.rstrip("\0\x1a"))


def unpack(path: Path, data: bytes, header: Struct, record: Struct, findings: Findings) -> list[tuple[int, ...]]:
    if len(data) < header.size:
        raise InputError(f"{path}: has {len(data)} bytes, too few for the {header.size}-byte count that it starts with")
    (count,) = header.unpack_from(data)
    present = (len(data) - header.size) // record.size
    if count > present:
        findings.warn("cut-short", path, None, f"counts {count} records but holds {present}; the game loads only those")
    return list(record.iter_unpack(data[header.size : header.size + min(count, present) * record.size]))


@dataclass(frozen=True)
class Section:
    path: Path
    line: int | None
    name: str
    keys: dict[str, Any]
    findings: Findings

    def whole(self, key: str, default: int | None = None) -> int:
        value = self.keys.get(key, default)
        if type(value) is not int or abs(value) >= 2**31:
            found = "is missing" if value is None else "is not a 32-bit whole number"
            raise InputError(f"{self.path}: {key} in [{self.name}] {found}; write it as in {key} = 1")
        return value

    def raw(self, key: str) -> int:
        """A length written as [subtiles, 256ths]."""
        match self.keys.get(key):
            case [int(whole), int(fraction), *_] if abs(whole) < 2**23:
                return whole * SUBTILE + (fraction & 255)
        message = f"{key} in [{self.name}] is not a pair such as [12, 128]; the game reads it as 0"
        self.findings.warn("not-a-pair", self.path, self.line, message)
        return 0


def read_sections(path: Path, stem: str, count_key: str, findings: Findings) -> list[Section]:
    """[stem0], [stem1]... up to the count in [common], or else every [[stem]]."""
    text = read_text(path)
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: is not valid TOML: {error}") from None
    headers = [
        (number, found[1])
        for number, line in enumerate(text.split("\n"), 1)
        if (found := re.match(r"\s*\[+\s*(\w+)", line))
    ]

    def section(name: str, keys: object, line: int | None) -> Section:
        if not isinstance(keys, dict):
            raise InputError(f"{path}: needs a [{name}] section")
        return Section(path, line, name, keys, findings)

    line_of = {name: number for number, name in headers}
    common = section("common", document.get("common"), line_of.get("common"))
    if isinstance(listed := document.get(stem), list):
        lines = (number for number, name in headers if name == stem)
        return [section(f"[{stem}]", keys, next(lines, None)) for keys in listed]

    count = common.whole(count_key)
    numbered = {int(found[1]): name for name in document if (found := re.fullmatch(rf"{stem}([0-9]{{1,9}})", name))}
    names = [numbered[number] for number in sorted(numbered) if number < count]
    if len(names) < count:
        message = f"{count_key} is {count}, but only {len(names)} of those sections exist; the game loads only those"
        findings.warn("cut-short", path, common.line, message)
    if len(names) < len(numbered):
        message = f"{count_key} is {count}, so the game ignores [{numbered[max(numbered)]}] and any others past it"
        findings.warn("past-the-count", path, common.line, message)
    return [section(name, document[name], line_of.get(name)) for name in names]

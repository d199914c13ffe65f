"""`turnwright keeper`: show, check, walk and convert Dungeon Keeper levels."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from cyclopts import App, Parameter

from turnwright.cli.terminal import console, plain, print_json
from turnwright.keeper import checks, picture
from turnwright.keeper.findings import Target
from turnwright.keeper.level import Level, read_level
from turnwright.keeper.overview import GateUse, Overview, PointUse, ScriptLine, overview
from turnwright.keeper.records import SUBTILE

keeper = App(name="keeper", help="Show, check, walk and convert Dungeon Keeper levels.")

Switch = Annotated[bool, Parameter(negative=())]


@keeper.command(sort_key=0)
def show(level: Path, /, *, json: Switch = False, image: Path | None = None) -> None:
    """List a level's action points and hero gates, and what each sets off.

    Parameters
    ----------
    level
        Any one of the level's files.
    json
        Print JSON, with positions in the files' own units (256 to a subtile).
    image
        Also draw the map into this .png, .svg or .pdf file.
    """
    loaded = read_level(level)
    if image:
        picture.draw(loaded, image)
    if json:
        print_json(overview(loaded))
    else:
        _print_overview(overview(loaded))
    _mention_errors(loaded)


@keeper.command(sort_key=1)
def check(level: Path, /, *, target: Target = "keeperfx", json: Switch = False) -> int:
    """Find a level's mistakes, and say what the game will do about each.

    Parameters
    ----------
    level
        Any one of a level's files, a script alone, or a folder of levels.
    target
        The game whose limits apply.
    json
        Print JSON.
    """
    levels = checks.levels_at(level)
    findings = [finding for files in levels for finding in checks.check_files(files, target)]
    errors = sum(finding.severity == "error" for finding in findings)
    if json:
        print_json({"levels": len(levels), "errors": errors, "warnings": len(findings) - errors, "findings": findings})
        return int(errors > 0)
    out = console()
    for finding in findings:
        out.print(plain(finding), style="red" if finding.severity == "error" else "yellow")
    out.print(f"{_many(len(levels), 'level')}: {_many(errors, 'error')}, {_many(len(findings) - errors, 'warning')}.")
    if alone := sum(files.keys().isdisjoint((".slb", ".apt", ".aptfx")) for files in levels):
        out.print(f"{_many(alone, 'script')} had no map, so point and gate numbers were not checked there.")
    return int(errors > 0)


def _print_overview(level: Overview) -> None:
    out = console()
    script = "no script" if level.script_version is None else f"script version {level.script_version}"
    counts = f"{_many(len(level.action_points), 'action point')}, {_many(len(level.hero_gates), 'hero gate')}"
    out.print(plain(f"{level.name}: {level.size[0]} by {level.size[1]} slabs, {counts}, {script}"))
    rows = [("", "Subtile", "Range", ["Script"])]
    for point in sorted(level.action_points, key=lambda point: point.number):
        reach = "" if point.range is None else f"{point.range / SUBTILE:.4g}"
        rows.append((f"point {point.number}", _subtile(point), reach, list(_story(point))))
    for gate in sorted(level.hero_gates, key=lambda gate: gate.number):
        rows.append((f"gate -{gate.number}", _subtile(gate), "", list(_uses(gate.used_by))))
    # Laid out by hand: a table that wraps script lines at the terminal's edge is harder to read and to search.
    for name, subtile, reach, (first, *rest) in rows if len(rows) > 1 else ():
        out.print(plain(f"\n{name:<10} {subtile:<9} {reach:<5}  {first}"), style="bold")
        for line in rest:
            out.print(plain(f"{'':<10} {line}"))


def _story(point: PointUse) -> Iterator[str]:
    for block in point.sets_off:
        provided = f", within {' and '.join(block.within)}" if block.within else ""
        yield f"when {block.player} enters{provided}:"
        yield from map(_line, block.commands)
    shown = {command.line for block in point.sets_off for command in block.commands}
    others = [use for use in point.used_by if use.line not in shown]
    if others or not point.sets_off:
        yield from _uses(others)


def _uses(commands: list[ScriptLine]) -> Iterator[str]:
    yield "used by:" if commands else "unused"
    yield from map(_line, commands)


def _line(command: ScriptLine) -> str:
    return f"{command.line:>5}  {'  ' * command.depth}{command.text}{' (reusable)' * command.reusable}"


def _subtile(place: PointUse | GateUse) -> str:
    return "" if place.x is None or place.y is None else f"{place.x // SUBTILE}, {place.y // SUBTILE}"


def _mention_errors(level: Level) -> None:
    if errors := sum(finding.severity == "error" for finding in level.findings):
        message = f"The game drops parts of this level ({_many(errors, 'error')}); see `turnwright keeper check`."
        console(stderr=True).print(message, style="yellow")


def _many(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"

"""Mistakes that no single key shows: a unit on a wall, two on one cell, settings that contradict each other."""

from collections import Counter
from collections.abc import Iterator

from turnwright import limits
from turnwright.errors import InputError, hint
from turnwright.scenario import triggers, verbs
from turnwright.scenario.board import FOOT, Map, Waypoint
from turnwright.scenario.reader import team_key
from turnwright.scenario.scenario import Scenario
from turnwright.scenario.units import Kind, PartyMember, Placement, with_kind

_WITH_A_UNIT = (triggers.Crossing, triggers.Holding, triggers.Fallen, triggers.Withdrawn, triggers.InPhase)


def nonsense(scenario: Scenario) -> Iterator[str]:
    yield from _repeats("teams", "name", [team_key(team.name) for team in scenario.teams])
    yield from _repeats("units", "id", [unit.id for unit in scenario.units])
    yield from _repeats("turns.phases", "name", [phase.name for phase in scenario.turns.all_phases])
    yield from _repeats("kinds and parties", "name", [*scenario.kinds, *scenario.parties])
    yield from _settings(scenario)
    yield from _triggers(scenario)
    for what, count, limit in (
        ("units", len(scenario.units), limits.UNITS),
        ("zones", len(scenario.zones), limits.ZONES),
    ):
        if count > limit:
            yield f"{what}: there are {count}; the limit is {limit}"
            return
    for unit in scenario.units:
        yield from _traits(scenario, unit, f"units[{unit.id}]")
    for name, party in scenario.parties.items():
        for member in party:
            yield from _traits(scenario, member, f"parties.{name}")
    if scenario.map is None:
        yield from (f"{key}: needs a [map]" for key in ("fog", "zones", "routes") if getattr(scenario, key))
    elif mistakes := list(map_mistakes(scenario.map, list(scenario.terrain))):
        yield from mistakes
    else:
        yield from _places(scenario, scenario.map)
        yield from _zones(scenario)


def map_mistakes(board: Map, symbols: list[str]) -> Iterator[str]:
    rows = board.rows
    yield from (f"terrain: {each!r} must be one visible character" for each in symbols if len(each.strip()) != 1)
    if not rows:
        yield "map: needs `rows` or a `file`"
        return
    width = Counter(map(len, rows)).most_common(1)[0][0]
    if max(width, len(rows)) > limits.MAP_SIDE:
        yield f"map: is {width} by {len(rows)}; the limit is {limits.MAP_SIDE} each way"
        return
    known = set(symbols)
    for y, row in enumerate(rows):
        if len(row) != width:
            yield f"map.rows: row {y + 1} (y = {y}) has {len(row)} cells, where the others have {width}"
        for symbol in sorted(set(row) - known):
            known.add(symbol)
            yield f"map.rows: {symbol!r} at {[row.index(symbol), y]} is not in [terrain]; {hint(symbol, symbols)}"


def _repeats(where: str, key: str, values: list[str]) -> Iterator[str]:
    return (
        f"{where}: the {key} {value!r} is used {count} times" for value, count in Counter(values).items() if count > 1
    )


def _settings(scenario: Scenario) -> Iterator[str]:
    turns = scenario.turns
    if turns.cap is not None and turns.cap < turns.full:
        yield f"turns.cap: {turns.cap} is below `full` ({turns.full}), so no gauge would ever fill"
    if turns.phases and not any(phase.wait for phase in turns.all_phases):
        yield "turns.phases: at least one phase must wait, or nobody could ever act"
    if turns.phases and turns.phases_per == "turn" and (turns.model == "simultaneous" or turns.delay):
        yield 'turns.phases: with simultaneous plans or `delay`, phases belong to the round; set phases_per = "round"'
    try:
        scenario.allowance(Kind())
    except InputError as error:
        yield f"points: {error}"


def _triggers(scenario: Scenario) -> Iterator[str]:
    for place, trigger in enumerate(scenario.triggers, 1):
        where = f"triggers[{trigger.name or f'#{place}'}]"
        if any(isinstance(leaf, _WITH_A_UNIT) for leaf in triggers.leaves(trigger.when)):
            continue
        for effect in (effect for effect in trigger.do if isinstance(effect.on, str)):
            verb = effect.__struct_config__.tag
            if isinstance(effect, verbs.Spawn) and effect.team is None:
                yield f"{where}: no unit sets this off, so `spawn` needs a `team`"
            placed = isinstance(effect, verbs.Spawn | verbs.ChangeTerrain | verbs.Claim)
            if placed and scenario.map and not (effect.zone or effect.at):  # type: ignore[union-attr]
                yield f"{where}: no unit sets this off, so `{verb}` needs a `zone` or `at`"
            elif isinstance(effect, verbs.UnitVerb):
                yield f"{where}: no unit sets this off, so `{verb}` needs `on`, such as on = {{ team = ... }}"


def _traits(scenario: Scenario, own: Placement | PartyMember, where: str) -> Iterator[str]:
    unit = with_kind(own, scenario.kinds.get(own.kind or "", Kind()))
    if unit.hp and unit.max_hp and unit.hp > unit.max_hp:
        yield f"{where}: hp ({unit.hp}) is above max_hp ({unit.max_hp})"
    if unit.behaviour in ("patrol", "march") and unit.route is None:
        yield f"{where}: a {unit.behaviour} needs a `route`"
    if unit.points:
        try:
            scenario.allowance(unit)
        except InputError as error:
            yield f"{where}.points: {error}"


def _places(scenario: Scenario, board: Map) -> Iterator[str]:
    deploying = {team.name for team in scenario.teams if team.deploy}
    taken: dict[tuple[int, int], str] = {}
    for unit in scenario.units:
        if unit.at is None:
            if unit.zone is None and unit.team not in deploying:
                yield f"units[{unit.id}]: needs a cell, such as at = [1, 1], or a `zone`"
            continue
        x, y = unit.at
        if not (0 <= y < len(board.rows) and 0 <= x < len(board.rows[y])):
            continue
        way = unit.moves_by or scenario.kinds.get(unit.kind or "", Kind()).moves_by or FOOT
        ground = scenario.terrain[board.rows[y][x]]
        if ground.cost_for(way) is None:
            yield f"units[{unit.id}].at: {[x, y]} is {ground.name or board.rows[y][x]}, which it cannot stand on"
        if taken.setdefault(unit.at, unit.id) != unit.id:
            yield f"units[{unit.id}].at: {[x, y]} is taken by {taken[unit.at]}"


def _zones(scenario: Scenario) -> Iterator[str]:
    if (span := sum(zone.span() for zone in scenario.zones.values())) > limits.ZONE_CELLS:
        yield f"zones: together they span {span:,} cells; the limit is {limits.ZONE_CELLS:,}"
        return
    for name, zone in scenario.zones.items():
        if not zone.span():
            yield f"zones.{name}: covers no cell; give it a `circle`, `rect`, `polygon` or `cells`"
    for name, route in scenario.routes.items():
        if any(isinstance(stop, Waypoint) and (stop.at is None) == (stop.zone is None) for stop in route):
            yield f"routes.{name}: each stop needs either `at` or `zone`"

"""Whether saved tables make sense for a scenario, so that a damaged save is refused as it opens, not mid-battle."""

from collections import Counter
from collections.abc import Iterable, Iterator

from turnwright.battle.rules import Rules
from turnwright.battle.state import Tables
from turnwright.battle.steps import Consider, Fired, Offer, Perform, Strike
from turnwright.battle.unit import Unit
from turnwright.dice.chance import checked_seed


def unsound(tables: Tables, rules: Rules) -> str | None:
    checked_seed(tables.seed)
    if not tables.order.is_sound():
        return "its turn order contradicts itself"
    for what, found, allowed in _references(tables, rules):
        if strays := set(found).difference(allowed):
            return f"it has the unknown {what} {min(map(repr, strays))}"
    return next(
        (f"{unit.id} is out of place" for unit in tables.units.values() if _misplaced(unit, tables, rules)), None
    )


def _references(tables: Tables, rules: Rules) -> Iterator[tuple[str, Iterable[object], Iterable[object]]]:
    scenario, order, units = rules.scenario, tables.order, tables.units.values()
    standing = [unit.id for unit in units if unit.fate is None]
    cells = [unit.at for unit in units if unit.fate is None]
    steps = [*tables.agenda, *(step for plan in tables.plans.values() for step in plan), tables.question]
    yield "turn model", [type(order)], [type(rules.first_order)]
    yield "unit", (unit.id if unit.id != name else None for name, unit in tables.units.items()), [None]
    yield "unit", standing, order.members
    yield "unit", [*order.members, *tables.plans], standing
    yield "unit", (getattr(step, "unit", None) for step in [*steps, *tables.open]), [None, *tables.units]
    yield "unit", (name for names in tables.seen.values() for name in names), tables.units
    teams = [*(unit.team for unit in units), *(turn.team for turn in tables.open), *tables.claims.values()]
    yield "team", teams, rules.side
    yield "second unit at", (cell for cell, count in Counter(cells).items() if count > 1), [None]
    held = [name for unit in units for name in (*unit.abilities, *(each.ability for each in unit.charging))]
    yield (
        "ability",
        held + [step.ability for step in steps if isinstance(step, Perform | Strike | Offer)],
        scenario.abilities,
    )
    yield "status", (borne.name for unit in units for borne in unit.statuses), scenario.statuses
    yield "route", (unit.route for unit in units), [None, *scenario.routes, *scenario.zones]
    yield "zone", tables.records, scenario.zones
    pending = [step.trigger for step in steps if isinstance(step, Consider | Fired)]
    yield "trigger", [*tables.fired, *pending], range(len(scenario.triggers))
    yield "phase", [tables.phase], [None, *range(len(rules.round_phases))]
    yield "phase", (turn.phase for turn in tables.open), range(-1, len(rules.turn_phases) + 1)
    yield "terrain", tables.terrain.values(), scenario.terrain
    yield "side", set(tables.explored).symmetric_difference(rules.sides if rules.fog else ()), []
    rows = rules.ground.rows if rules.ground else ("",)
    yield (
        "cell",
        (number for number in [*tables.terrain, *tables.claims] if not 0 <= number < len(rows) * len(rows[0])),
        [],
    )
    for remembered in tables.explored.values():
        yield "map size", ((len(row), len(remembered)) for row in remembered or [""]), [(len(rows[0]), len(rows))]
        yield "terrain", "".join(remembered), rules.ground.legend if rules.ground else ()


def _misplaced(unit: Unit, tables: Tables, rules: Rules) -> bool:
    if rules.fog and unit.fate is None and unit.id not in tables.seen.get(rules.side[unit.team], ()):
        return True
    if rules.ground is None:
        return unit.at is not None
    lost = unit.route is not None and not 0 <= unit.stop < len(rules.route(unit.route).stops)
    return unit.at is None or unit.at not in rules.ground.grids[None] or lost

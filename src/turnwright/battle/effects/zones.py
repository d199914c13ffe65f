"""Units entering and leaving zones."""

from turnwright.battle.board import geometry
from turnwright.battle.effects.triggers import notify_triggers
from turnwright.battle.state.state import State
from turnwright.battle.state.unit import Unit
from turnwright.commands import Cell
from turnwright.events import ZoneReset, ZoneTriggered
from turnwright.zones import record


def zones_under(state: State, unit: Unit, at: Cell | None) -> tuple[str, ...]:
    """The zones that a unit would be in if it stood `at` a cell."""
    if unit.size == 1 or at is None:
        return state.index.zones_at.at(at)
    over_each = map(state.index.zones_at.at, geometry.cells_at(unit, at))
    return tuple(dict.fromkeys([name for names in over_each for name in names]))


def cross_zones(state: State, unit: Unit, origin: Cell | None, cell: Cell | None) -> None:
    """Note a step from `origin` to `cell`, either of which may be nowhere. Staying put sets a record that was reset."""
    before, after = zones_under(state, unit, origin), zones_under(state, unit, cell)
    for name in before:
        if name not in after:
            walked_out = cell is not None and state.index.zones.areas[name].counts(unit.team, unit.kind)
            notify_triggers(state, f"zone {name}", unit.id, "left" if walked_out else "")
    for name in after:
        _visit(state, unit, name, entering=name not in before)


def _visit(state: State, unit: Unit, zone: str, *, entering: bool) -> None:
    area, visits = state.index.zones.areas[zone], state.records.get(zone, ())
    if not area.counts(unit.team, unit.kind):
        notify_triggers(state, f"zone {zone}", unit.id)
        return
    if area.triggered_by(visits, unit.team):
        state.emit(ZoneTriggered(zone, unit.id, unit.team, seen_by=()))
    visited = area.visited(visits, record.Visit(unit.team, unit.id))
    if visited != visits:
        state.records = {**state.records, zone: visited}
    if visited != visits or entering:
        notify_triggers(state, f"zone {zone}", unit.id, "entered")


def reset_zone(state: State, zone: str, team: str | None) -> None:
    records = {**state.records, zone: record.reset(state.records.get(zone, ()), team)}
    state.records = {name: visits for name, visits in records.items() if visits}
    state.emit(ZoneReset(zone, team, seen_by=()))
    notify_triggers(state, f"zone {zone}")

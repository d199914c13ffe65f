"""Units crossing zones and walking routes."""

from turnwright.battle.state import State
from turnwright.battle.triggers import notice
from turnwright.battle.unit import Unit
from turnwright.commands import Cell
from turnwright.events import ZoneReset, ZoneTriggered
from turnwright.zones import record


def cross(state: State, unit: Unit, origin: Cell | None, cell: Cell | None) -> None:
    """Note a step from `origin` to `cell`, either of which may be nowhere. Staying put sets a record that was reset."""
    over, areas = state.rules.zones_over, state.rules.areas
    before, after = over.get(origin, ()), over.get(cell, ())  # type: ignore[arg-type]
    for name in before:
        if name not in after:
            walked_out = cell is not None and areas[name].counts(unit.team, unit.kind)
            notice(state, f"zone {name}", unit.id, "left" if walked_out else "")
    for name in after:
        area, visits = areas[name], state.records.get(name, ())
        if not area.counts(unit.team, unit.kind):
            notice(state, f"zone {name}", unit.id)
            continue
        if area.triggered_by(visits, unit.team):
            state.tell(ZoneTriggered(name, unit.id, unit.team, seen_by=()))
        if (visited := area.visited(visits, record.Visit(unit.team, unit.id))) != visits:
            state.records = {**state.records, name: visited}
        if visited != visits or name not in before:
            notice(state, f"zone {name}", unit.id, "entered")


def reset(state: State, zone: str, team: str | None) -> None:
    records = {**state.records, zone: record.reset(state.records.get(zone, ()), team)}
    state.records = {name: visits for name, visits in records.items() if visits}
    state.tell(ZoneReset(zone, team, seen_by=()))
    notice(state, f"zone {zone}")


def follow_route(state: State, unit: Unit, *, turn_over: bool = False) -> None:
    """Turn a unit towards its next stop once it has reached this one and waited there for enough whole turns."""
    assert unit.route
    stops, back_to = state.rules.route(unit.route)
    if not at_stop(state, unit):
        return
    waited = unit.waited + (turn_over and not unit.moves)
    if waited < stops[unit.stop].wait:
        state.change(unit, waited=waited)
    elif unit.stop + 1 < len(stops):
        state.change(unit, stop=unit.stop + 1, waited=0)
    elif back_to is not None or unit.behaviour == "patrol":
        state.change(unit, stop=back_to or 0, waited=0)
    else:
        state.change(unit, stop=0, waited=0, route=None, behaviour="guard", post=unit.at)


def at_stop(state: State, unit: Unit) -> bool:
    """A party cannot all stand on one cell, so where a stop is full, touching those who are there will do."""
    assert unit.route and unit.at and state.ground
    cells = state.rules.route(unit.route).stops[unit.stop].cells
    if unit.at in cells:
        return True
    grid = state.ground.grids[unit.moves_by]
    if any(cell not in state.occupied and not grid.is_solid(cell) for cell in cells):
        return False
    crowd, edge = set(cells), list(cells)
    while edge:
        for cell in grid.neighbours(edge.pop()):
            if cell not in crowd and cell in state.occupied and state.units[state.occupied[cell]].team == unit.team:
                crowd.add(cell)
                edge.append(cell)
    return unit.at in crowd

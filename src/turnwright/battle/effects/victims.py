"""Where an ability lands, and whom it strikes there."""

from turnwright import limits
from turnwright.battle.board import areas, geometry
from turnwright.battle.board.geometry import Place
from turnwright.battle.effects.formulas import clamp, number
from turnwright.battle.state.state import State
from turnwright.battle.state.steps import Target
from turnwright.battle.state.unit import Unit
from turnwright.commands import Cell
from turnwright.scenario.abilities import Ability


def as_place(state: State, target: Target) -> Place | None:
    return state.units.get(target) if isinstance(target, str) else target


def if_still_there(state: State, ability: Ability, target: Target) -> Place | None:
    """The target, while it is what the ability can be aimed at: a cell, or a unit that stands or lies fallen."""
    if not isinstance(target, str):
        return target
    unit = state.units.get(target)
    return unit if unit and unit.fate == ("fallen" if ability.targets == "fallen" else None) else None


def area_of(state: State, user: Unit | None, ability: Ability, aim: Place | None) -> list[Cell]:
    if user is None or aim is None:
        return []
    return areas.covered(state, user, ability, aim, _length(state, user, ability))


def area_told(state: State, user: Unit, ability: Ability, target: Target) -> tuple[Cell, ...]:
    """For an event. Under fog the cells would give away unexplored walls and unseen targets."""
    if state.index.fog or not ability.shapes:
        return ()
    return tuple(area_of(state, user, ability, as_place(state, target)))


def impact_cell(state: State, user: Unit, ability: Ability, aim: Place) -> Cell | None:
    if ability.line:
        aim = areas.point_of_impact(state, user, ability, aim, _length(state, user, ability))
    return aim.at if isinstance(aim, Unit) else aim


def victims(state: State, user: Unit, ability: Ability, target: Target) -> list[Unit]:
    """Those whom a strike at `target` is rolled against."""
    aim = if_still_there(state, ability, target)
    return victims_at(state, user, ability, aim) if aim else []


def victims_at(state: State, user: Unit, ability: Ability, aim: Place) -> list[Unit]:
    return [aim] if isinstance(aim, Unit) and not ability.shapes else _affected(state, user, ability, aim)


def _affected(state: State, user: Unit, ability: Ability, aim: Place) -> list[Unit]:
    caught = _caught(state, user, ability, aim)
    if ability.affected == "all":
        return caught
    return [unit for unit in caught if state.are_allies(unit, user) == (ability.affected == "allies")]


def _caught(state: State, user: Unit, ability: Ability, aim: Place) -> list[Unit]:
    if isinstance(aim, Unit) and state.ground is None:
        return [unit for unit in state.units.values() if unit.team == aim.team and unit.fate == aim.fate]
    if ability.targets != "fallen":
        return areas.units_covered(state, user, ability, aim, _length(state, user, ability)) if state.ground else []
    cells = area_of(state, user, ability, aim)
    fallen = [unit for unit in state.units.values() if unit.fate == "fallen"]
    return [unit for unit in fallen if any(cell in cells for cell in geometry.cells_of(unit))]


def _length(state: State, user: Unit, ability: Ability) -> int:
    return clamp(number(state, ability.range, user), 0, limits.RANGE)

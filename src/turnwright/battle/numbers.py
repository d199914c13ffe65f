"""What the names in a formula stand for, and a unit's numbers once its statuses are counted."""

from copy import deepcopy

from turnwright.battle.state import State
from turnwright.battle.unit import Unit
from turnwright.commands import Cell
from turnwright.dice import Weights
from turnwright.dice.chance import Outcome
from turnwright.events import UnitView
from turnwright.scenario.keys import MODIFIABLE

Aim = Unit | Cell | None


class Scope:
    """Plain names are the user's, and those after `target.` the target's. What is not there reads 0."""

    __slots__ = ("modified", "state", "target", "user")

    def __init__(self, state: State, user: Unit | None, target: Aim, modified: bool = True) -> None:
        self.state, self.user, self.target, self.modified = state, user, target, modified

    def read(self, name: str) -> int:
        state = self.state
        match name.partition("."):
            case "target", ".", rest:
                if isinstance(self.target, tuple):
                    return _of_ground(state, self.target, rest)
                return self._of_unit(self.target, rest)
            case "flag", ".", flag:
                return state.flags.get(flag, 0)
            case "timer", ".", timer:
                return rounds_since(state, timer)
            case "round" | "tick", "", _:
                return state.order.round if name == "round" else state.order.tick
            case "distance" | "cover", "", _:
                there = self.target.at if isinstance(self.target, Unit) else self.target
                if not (state.ground and self.user and self.user.at and there):
                    return 0
                here = self.user.at
                return cover(state, here, there) if name == "cover" else state.ground.grids[None].distance(here, there)
        return self._of_unit(self.user, name)

    def _of_unit(self, unit: Unit | None, name: str) -> int:
        state = self.state
        if unit is None:
            return 0
        if name in unit.pools:
            return unit.pools[name]
        match name:
            case "hp":
                return unit.hp
            case "max_hp":
                return unit.max_hp
            case "points":
                return unit.points.left
            case "team_number":
                return list(state.rules.side).index(unit.team) + 1
            case "acted":
                return bool(unit.used)
            case "moved":
                # With no map there is no move to hold back, so acting is the whole of a turn.
                return bool(unit.moves if state.ground else unit.used)
            case "rank":
                return state.rules.scenario.turns.rank if unit.rank is None else unit.rank
            case "charge" | "wait" if unit.id in state.order.members:
                return state.order.charge(unit.id) if name == "charge" else state.order.wait(unit.id) or 0
        if name.startswith("status."):
            return sum(borne.stacks for borne in unit.statuses if borne.name == name[len("status.") :])
        if name.startswith("terrain."):
            return _of_ground(state, unit.at, name)
        return stat(state, unit, name) if self.modified else own_stat(unit, name)


def _of_ground(state: State, cell: Cell | None, name: str) -> int:
    if not (state.ground and cell and name.startswith("terrain.")):
        return 0
    return state.ground.terrain(cell).stats.get(name[len("terrain.") :], 0)


def number(state: State, formula: int | str, user: Unit | None, target: Aim = None, totals: Outcome = ()) -> int:
    if isinstance(formula, int):
        return formula
    parsed = state.rules.formula(formula)
    return parsed.value(Scope(state, user, target).read, totals) if parsed.names else parsed.of_dice(totals)


def throw(state: State, formula: int | str | None) -> Outcome:
    """Roll a formula's dice, if it has any."""
    dice = state.rules.formula(formula).throw if isinstance(formula, str) else None
    return state.roll(dice) if dice else ()


def per_cent(state: State, formula: int | str, user: Unit | None, target: Aim) -> tuple[int, int]:
    """A chance as weights against and for. Dice in it are not rolled but counted into the odds."""
    if isinstance(formula, str) and (parsed := state.rules.formula(formula)).throw:
        odds = parsed.odds(Scope(state, user, target).read)
        chance = sum(max(0, min(100, value)) * weight for value, weight in odds.items()) / 100
        above, below = chance.as_integer_ratio()
        return below - above, above
    good = formula if isinstance(formula, int) else number(state, formula, user, target)
    return (0, 100) if good >= 100 else (100, 0) if good <= 0 else (100 - good, good)


def pick(state: State, weights: tuple[int, ...]) -> int:
    """A place in `weights`, with no roll where only one is possible."""
    if (total := sum(weights)) in weights:
        return weights.index(total)
    return state.roll(Weights(weights))[0]


def own_stat(unit: Unit, name: str) -> int:
    return getattr(unit, name) if name in MODIFIABLE else unit.stats.get(name, 0)


def stat(state: State, unit: Unit, name: str) -> int:
    return own_stat(unit, name) + modifier(state, unit, name) if unit.statuses else own_stat(unit, name)


def modifier(state: State, unit: Unit, name: str) -> int:
    total = 0
    for borne in unit.statuses:
        change = state.rules.scenario.statuses[borne.name].modifiers.get(name, 0)
        if isinstance(change, str):
            change = state.rules.formula(change).value(Scope(state, unit, unit, modified=False).read)
        total += change * borne.stacks
    return total


def rounds_since(state: State, timer: str) -> int:
    return max(0, state.order.round - state.timers.get(timer, state.order.round))


def cover(state: State, attacker: Cell, target: Cell) -> int:
    """The best cover among the cells beside the target on the attacker's side."""
    assert state.ground
    grid, (x, y) = state.ground.grids[None], target
    if grid.layout == "square":
        beside = [(x + (attacker[0] > x) - (attacker[0] < x), y), (x, y + (attacker[1] > y) - (attacker[1] < y))]
    else:
        gap = grid.distance(attacker, target)
        beside = [cell for cell in grid.neighbours(target) if grid.distance(attacker, cell) < gap]
    return max((state.ground.terrain(cell).cover for cell in beside if cell not in (attacker, target)), default=0)


def abilities_of(state: State, unit: Unit) -> tuple[str, ...]:
    if not unit.statuses:
        return unit.abilities
    statuses = state.rules.scenario.statuses
    lent = (name for borne in unit.statuses for name in statuses[borne.name].abilities)
    return tuple(dict.fromkeys((*unit.abilities, *lent)))


def held_by(state: State, unit: Unit) -> str | None:
    """The status that keeps a unit from acting, if any."""
    for borne in unit.statuses:
        if state.rules.scenario.statuses[borne.name].skip_turn:
            return borne.name
    return None


def reactions_left(state: State, unit: Unit) -> int:
    return max(0, stat(state, unit, "reactions") - unit.reacted)


def portrait(state: State, unit: Unit) -> UnitView:
    """Its tables are copies, since they go to code that may change them."""
    stats = unit.stats
    if unit.statuses:
        statuses = state.rules.scenario.statuses
        names = [*stats, *(name for borne in unit.statuses for name in statuses[borne.name].modifiers)]
        stats = {name: stat(state, unit, name) for name in names if name not in MODIFIABLE}
    return UnitView(
        id=unit.id,
        name=unit.name or unit.id,
        kind=unit.kind,
        team=unit.team,
        at=unit.at,
        hp=unit.hp,
        max_hp=unit.max_hp,
        points=unit.points,
        speed=stat(state, unit, "speed"),
        stats=stats.copy(),
        pools=unit.pools.copy(),
        max_pools=unit.max_pools.copy(),
        statuses=unit.statuses,
        abilities=abilities_of(state, unit),
        cooldowns=unit.cooldowns.copy(),
        reactions=reactions_left(state, unit),
        fate=unit.fate,
        data=deepcopy(unit.data) if unit.data else {},
    )

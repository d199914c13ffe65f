"""What the names in a formula stand for."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from operator import attrgetter

from msgspec import Struct

from turnwright.battle.board import geometry
from turnwright.battle.board.geometry import Place
from turnwright.battle.effects.traits import tags_of
from turnwright.battle.state.state import State
from turnwright.battle.state.unit import Unit
from turnwright.commands import Cell
from turnwright.scenario.keys import MODIFIABLE


class Scope(Struct, frozen=True, gc=False):
    """Plain names are the user's, and those after `target.` the target's. What is not there reads 0.
    `values` are those that pass with an effect: of `let`, `roll` and `event.`.

    This scope reads stats as they are before modifiers, which is how a modifier's own formula sees them.
    """

    state: State
    user: Unit | None
    target: Place | None
    values: Mapping[str, int] | None = None

    def read(self, name: str) -> int:
        if self.values and name in self.values:
            return self.values[name]
        return _reader(name)(self)

    def stat(self, unit: Unit, name: str) -> int:
        return own_stat(unit, name)


Reader = Callable[[Scope], int]


def own_stat(unit: Unit, name: str) -> int:
    return getattr(unit, name) if name in MODIFIABLE else unit.stats.get(name, 0)


def rounds_since(state: State, timer: str) -> int:
    now = state.order.round
    return max(0, now - state.timers.get(timer, now))


def _between(measure: Callable[[State, Unit, Place], int]) -> Reader:
    return lambda scope: measure(scope.state, scope.user, scope.target) if scope.user and scope.target else 0


def _moved(state: State, unit: Unit) -> int:
    # With no map there is no move to hold back, so acting is the whole of a turn.
    return bool(unit.moves if state.ground else unit.used)


_OF_THE_SCENE: dict[str, Reader] = {
    "round": lambda scope: scope.state.order.round,
    "tick": lambda scope: scope.state.order.tick,
    "distance": _between(geometry.distance),
    "cover": _between(geometry.cover),
}
_OF_A_UNIT: dict[str, Callable[[State, Unit], int]] = {
    "hp": lambda state, unit: unit.hp,
    "max_hp": lambda state, unit: unit.max_hp,
    "points": lambda state, unit: unit.points.left,
    "team_number": lambda state, unit: state.index.teams.index(unit.team) + 1 if unit.team else 0,
    "acted": lambda state, unit: bool(unit.used),
    "moved": _moved,
    "rank": lambda state, unit: state.index.scenario.turns.rank if unit.rank is None else unit.rank,
    "charge": lambda state, unit: state.order.charge(unit.id) if unit.id in state.order.members else 0,
    "wait": lambda state, unit: (state.order.wait(unit.id) or 0) if unit.id in state.order.members else 0,
}


@lru_cache(maxsize=4096)
def _reader(name: str) -> Reader:
    """A name is taken apart once, and not each time that it is read."""
    of_the_user = _place_reader(attrgetter("user"), name)
    match name.partition("."):
        case "flag", ".", flag:
            return lambda scope: scope.state.flags.get(flag, 0)
        case "timer", ".", timer:
            return lambda scope: rounds_since(scope.state, timer)
        case "target", ".", rest:
            return _place_reader(attrgetter("target"), rest)
        case "unit", ".", rest:
            unit, _, value = rest.partition(".")
            return _own_first(name, of_the_user, _place_reader(lambda scope: scope.state.units.get(unit), value))
        case "flank", "", _:
            return _own_first(name, of_the_user, _between(geometry.flank))
    return _OF_THE_SCENE.get(name, of_the_user)


def _own_first(name: str, own: Reader, built_in: Reader) -> Reader:
    """A scenario's own stat or pool wins over a built-in name that came after the first release."""
    return lambda scope: own(scope) if name in scope.state.index.own_names else built_in(scope)


def _place_reader(place_in: Callable[[Scope], Place | None], name: str) -> Reader:
    built_in = _built_in_of_a_unit(name)
    gives_way = name.startswith("tag.")  # it came after the first release

    def read(scope: Scope) -> int:
        place = place_in(scope)
        if not isinstance(place, Unit):
            return _read_ground(scope.state, place, name)
        if name in place.pools:
            return place.pools[name]
        if built_in is None or (gives_way and name in scope.state.index.own_names):
            return scope.stat(place, name)
        return built_in(scope.state, place)

    return read


def _built_in_of_a_unit(name: str) -> Callable[[State, Unit], int] | None:
    match name.partition("."):
        case "status", ".", status:
            return lambda state, unit: _stacks(unit, status)
        case "terrain", ".", _:
            return lambda state, unit: _read_ground(state, unit.at, name)
        case "tag", ".", tag:
            return lambda state, unit: tag in tags_of(state, unit)
    return _OF_A_UNIT.get(name)


def _stacks(unit: Unit, status: str) -> int:
    stacks = 0
    for borne in unit.statuses:
        if borne.name == status:
            stacks += borne.stacks
    return stacks


def _read_ground(state: State, cell: Cell | None, name: str) -> int:
    group, _, stat = name.partition(".")
    return state.ground.terrain(cell).stats.get(stat, 0) if state.ground and cell and group == "terrain" else 0

"""Units joining a battle: at its opening, summoned, or sent by a trigger."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice

from msgspec.structs import replace

from turnwright import limits
from turnwright.battle import statuses
from turnwright.battle.numbers import number, portrait, throw
from turnwright.battle.sight import look
from turnwright.battle.state import State
from turnwright.battle.steps import RollInitiative
from turnwright.battle.triggers import notice
from turnwright.battle.unit import Unit
from turnwright.battle.zones import cross
from turnwright.commands import Cell
from turnwright.errors import InputError
from turnwright.events import Arrival, Arrived
from turnwright.points import Budget
from turnwright.scenario.board import FOOT
from turnwright.scenario.units import Kind, PartyMember, Placement, Pool, allowance, with_kind
from turnwright.scenario.verbs import GiveStatus, Spawn


def muster(state: State) -> None:
    """Put the scenario's own units on the board. Those with a cell of their own get it before any zone is filled."""
    scenario = state.rules.scenario
    deploy = {team.name: team.deploy for team in scenario.teams}
    state.occupied.update({unit.at: unit.id for unit in scenario.units if unit.at})
    for placement in scenario.units:
        unit = recruit(state, placement, placement.id, placement.team)
        at = placement.at
        if state.ground and at is None:
            zone = placement.zone or deploy[placement.team] or ""
            if (at := next(free_cells(state, state.rules.areas[zone].cells, unit.moves_by), None)) is None:
                raise InputError(f"units[{unit.id}]: there is no free cell for it in or around {zone}")
        _enlist(state, unit, at)
    _announce(state, list(state.units), "placed")


def spawn(state: State, verb: Spawn, copies: int, team: str, cells: Sequence[Cell]) -> None:
    """Those for whom there is no room, on the map or under the limit on units, do not come."""
    scenario = state.rules.scenario
    party = scenario.parties.get(verb.spawn)
    listed = [PartyMember(kind=verb.spawn)] if party is None else party
    members = [each for each in listed for _ in range(each.count)]
    room = limits.UNITS - len(state.order.members)
    places: dict[str | None, Iterator[Cell]] = {}
    names: dict[str, Iterator[str]] = {}
    arrived = []
    for member in islice(cycle(members), max(0, min(copies * len(members), room))):
        # Numbering within a team gives away nothing of what other teams have out of sight.
        stem = verb.id or (f"{team}-{member.kind}" if scenario.fog else member.kind)
        name = next(names.setdefault(stem, _free_names(state, stem, bare=bool(verb.id))))
        unit = replace(recruit(state, member, name, team), party=verb.spawn if party else None)
        if verb.route:
            unit = replace(unit, route=verb.route, behaviour="patrol" if unit.behaviour == "patrol" else "march")
        at = next(places.setdefault(unit.moves_by, free_cells(state, cells, unit.moves_by)), None)
        if at or not state.ground:
            _enlist(state, unit, at)
            arrived.append(name)
    if arrived and team not in state.conceded:
        state.defeated = tuple(other for other in state.defeated if other != team)
    through_a_gate = verb.zone is not None and scenario.zones[verb.zone].gate
    _announce(state, arrived, verb.arrival or ("gate" if through_a_gate else "appeared"))


def free_cells(state: State, cells: Sequence[Cell], way: str | None) -> Iterator[Cell]:
    """The free cells among `cells`, then the nearest on foot, and last the nearest beyond a wall."""
    if state.ground is None:
        return
    grid = state.ground.grids[way]
    met, near, walled = set(cells), deque(cells), deque[Cell]()
    while near or walled:
        cell = (near or walled).popleft()
        solid = grid.is_solid(cell)
        if not solid and cell not in state.occupied:
            yield cell
        for other in grid.neighbours(cell):
            if other not in met:
                met.add(other)
                (walled if solid or grid.step_cost(cell, other) is None else near).append(other)


def roll_initiative(state: State, step: RollInitiative) -> None:
    formula = state.rules.scenario.turns.roll or 0
    if unit := state.standing(step.unit):
        state.change(unit, initiative=number(state, formula, unit, None, throw(state, formula)))
        statuses.take_stock(state, unit.id)


def _free_names(state: State, stem: str, *, bare: bool) -> Iterator[str]:
    names = (f"{stem}-{number}" if number > 1 or not bare else stem for number in count(1))
    return (name for name in names if name not in state.units)


def recruit(state: State, own: Placement | PartyMember, name: str, team: str) -> Unit:
    scenario = state.rules.scenario
    traits = with_kind(own, scenario.kinds.get(own.kind or "", Kind()))
    pools = {key: Pool(pool) if isinstance(pool, int) else pool for key, pool in traits.pools.items()}
    hp = traits.hp or traits.max_hp or 10
    unit = Unit(
        id=name,
        team=team,
        kind=own.kind or "",
        hp=hp,
        max_hp=traits.max_hp or hp,
        points=Budget(allowance(traits, scenario.points)),
        name=traits.name,
        speed=_given(traits.speed, 1),
        move_per_point=_given(traits.move_per_point, 1),
        moves_by=None if traits.moves_by == FOOT else traits.moves_by,
        sight=_given(traits.sight, scenario.fog.sight if scenario.fog else 0),
        hidden=bool(traits.hidden),
        reactions=_given(traits.reactions, 1),
        ends_when_out=scenario.turns.end_when_out or bool(traits.actions),
        stats=traits.stats,
        pools={key: min(pool.max, _given(pool.start, pool.max)) for key, pool in pools.items()},
        max_pools={key: pool.max for key, pool in pools.items()},
        regain={key: pool.regain for key, pool in pools.items() if pool.regain},
        abilities=tuple(dict.fromkeys(traits.abilities or ())),
        behaviour=traits.behaviour or ("patrol" if traits.route else None),
        route=traits.route,
        data=traits.data,
    )
    borne = {}
    for verb in (GiveStatus(each) if isinstance(each, str) else each for each in traits.statuses or ()):
        length = verb.ticks if verb.turns is None else verb.turns
        # Nothing is rolled for a status that a unit comes with: dice count as their middle value.
        typical = state.rules.formula(length).typical if isinstance(length, str) else ()
        length = None if length is None else number(state, length, unit, unit, typical)
        borne[verb.status] = statuses.fresh(state, verb, length, max(1, number(state, verb.stacks, unit, unit)))
    return replace(unit, statuses=tuple(borne.values())) if borne else unit


def _given(value: int | None, default: int) -> int:
    return default if value is None else value


def _enlist(state: State, unit: Unit, at: Cell | None) -> None:
    turns = state.rules.scenario.turns
    unit = state.change(unit, at=at, post=at if unit.behaviour == "guard" else None)
    if at:
        state.occupied[at] = unit.id
    start = None if turns.opening is None else number(state, turns.opening, unit)
    state.order = state.order.add(unit.id, statuses.as_member(state, unit), start)
    for borne in unit.statuses:
        statuses.set_alarm(state, unit.id, borne)
    if turns.roll is not None and turns.model == "initiative":
        state.then(RollInitiative(unit.id))


def _announce(state: State, names: list[str], how: Arrival) -> None:
    look(state, arriving=names)
    for name in names:
        state.tell(Arrived(name, how, portrait(state, state.units[name])), name)
    if state.rules.zones_over:
        for name in names:
            cross(state, state.units[name], None, state.units[name].at)
    if names and how != "placed":
        notice(state, "units", names[0])

"""What each verb does."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from turnwright import limits
from turnwright.battle import aiming, arrivals, departures, movement, statuses, terrain, zones
from turnwright.battle.numbers import number, own_stat, stat
from turnwright.battle.scene import Scene
from turnwright.battle.state import State
from turnwright.battle.steps import Do, Fall, Finish, Shove, Source
from turnwright.battle.triggers import notice
from turnwright.battle.unit import Unit
from turnwright.commands import Cell
from turnwright.errors import InputError
from turnwright.events import (
    Damaged,
    FlagChanged,
    Healed,
    OrderChanged,
    PointsChanged,
    PoolChanged,
    Said,
    StatChanged,
    TimerStarted,
)
from turnwright.scenario import verbs
from turnwright.scenario.keys import MODIFIABLE


class Blow(Struct, frozen=True, gc=False):
    """One effect arriving. `unit` is its target, which only a `UnitVerb` is sure to have."""

    source: Source
    unit: Unit
    amount: int
    critical: bool


Verb = TypeVar("Verb", bound=verbs.Verb)
Run = Callable[[State, Verb, Blow], None]
VERBS: dict[type, tuple[Run[Any], Callable[[Any], int | str | None], bool]] = {}


def _verb(
    kind: type[Verb], amount: Callable[[Verb], int | str | None] = lambda _: 0
) -> Callable[[Run[Verb]], Run[Verb]]:
    """Enter a function in the table, with where its verb keeps the formula that is rolled."""

    def enter(run: Run[Verb]) -> Run[Verb]:
        VERBS[kind] = run, amount, issubclass(kind, verbs.UnitVerb)
        return run

    return enter


@_verb(verbs.Damage, lambda verb: verb.damage)
def _damage(state: State, _: verbs.Damage, blow: Blow) -> None:
    source, unit, amount = blow.source, blow.unit, blow.amount
    if blow.critical:
        amount = amount * state.rules.scenario.abilities[source.cause].critical_damage // 100
    lost, by = unit.hp if amount > unit.hp else amount if amount > 0 else 0, source.user if source.ability else None
    state.units[unit.id] = replace(unit, hp=unit.hp - lost)
    state.tell(Damaged(unit.id, lost, unit.hp - lost, by, source.cause), unit.id, by)
    if state.rules.watchers:
        notice(state, "hp", unit.id)
    if lost == unit.hp and state.held_back is None:
        state.then(Fall(unit.id, by, source.depth))
    elif lost == unit.hp and state.held_back is not None:
        state.held_back += (Fall(unit.id, by, source.depth),)


@_verb(verbs.Heal, lambda verb: verb.heal)
def _heal(state: State, _: verbs.Heal, blow: Blow) -> None:
    source, unit = blow.source, blow.unit
    if gained := max(0, min(blow.amount, unit.max_hp - unit.hp)):
        by = source.user if source.ability else None
        state.change(unit, hp=unit.hp + gained)
        state.tell(Healed(unit.id, gained, unit.hp + gained, by, source.cause), unit.id, by)
        notice(state, "hp", unit.id)


@_verb(verbs.GiveStatus, lambda verb: verb.ticks if verb.turns is None else verb.turns)
def _status(state: State, verb: verbs.GiveStatus, blow: Blow) -> None:
    length = None if verb.turns is None and verb.ticks is None else blow.amount
    stacks = number(state, verb.stacks, _user(state, blow), blow.unit)
    statuses.give(state, blow.unit, statuses.fresh(state, verb, length, stacks))


@_verb(verbs.Cure)
def _cure(state: State, verb: verbs.Cure, blow: Blow) -> None:
    statuses.end(state, blow.unit, lambda borne: borne.name == verb.cure)


@_verb(verbs.GivePoints, lambda verb: verb.points)
def _points(state: State, _: verbs.GivePoints, blow: Blow) -> None:
    unit, budget = blow.unit, blow.unit.points.given(blow.amount)
    if budget.left != unit.points.left:
        state.change(unit, points=budget)
        state.tell(PointsChanged(unit.id, budget.left - unit.points.left, budget.left), unit.id)


@_verb(verbs.GivePool, lambda verb: verb.amount)
def _pool(state: State, verb: verbs.GivePool, blow: Blow) -> None:
    fill(state, blow.unit, verb.pool, blow.amount)


def fill(state: State, unit: Unit, pool: str, amount: int) -> None:
    before = unit.pools.get(pool, 0)
    if (left := max(0, min(before + amount, unit.max_pools.get(pool, 0)))) != before:
        state.change(unit, pools={**unit.pools, pool: left})
        state.tell(PoolChanged(unit.id, pool, left - before, left), unit.id)


@_verb(verbs.Boost, lambda verb: verb.amount)
def _boost(state: State, verb: verbs.Boost, blow: Blow) -> None:
    unit, name, allowance = blow.unit, verb.boost, blow.unit.points.allowance
    if name == "points":
        value = allowance.per_turn if allowance.per_turn < 0 else max(0, allowance.per_turn + blow.amount)
        state.change(unit, points=replace(unit.points, allowance=replace(allowance, per_turn=value)))
    elif name == "max_hp":
        # Never below the hit points that it has: only damage takes those.
        value = state.change(unit, max_hp=_bounded(max(1, unit.hp, unit.max_hp + blow.amount))).max_hp
    else:
        own = _bounded(own_stat(unit, name) + blow.amount)
        changes: dict[str, Any] = {name: max(0, own)} if name in MODIFIABLE else {"stats": {**unit.stats, name: own}}
        value = stat(state, state.change(unit, **changes), name)
    state.tell(StatChanged(unit.id, name, value), unit.id)
    statuses.take_stock(state, unit.id)


@_verb(verbs.Push, lambda verb: verb.push)
def _push(state: State, _: verbs.Push, blow: Blow) -> None:
    user, source = _user(state, blow), blow.source
    blast = source.ability and state.rules.scenario.abilities[source.cause].area and source.aim != blow.unit.at
    if origin := (source.aim if blast else user.at if user else None):
        state.then(Shove(blow.unit.id, origin, max(-limits.RANGE, min(blow.amount, limits.RANGE))))


@_verb(verbs.Teleport)
def _teleport(state: State, verb: verbs.Teleport, blow: Blow) -> None:
    where, unit = verb.teleport, blow.unit
    if isinstance(where, str):
        cells: Sequence[Cell] = state.rules.areas[where].cells
    elif isinstance(where, tuple):
        cells = [where]
    else:
        cells = [blow.source.aim] if where and blow.source.aim else []
    if unit.at not in cells and (cell := next(arrivals.free_cells(state, cells, unit.moves_by), None)):
        movement.teleport(state, unit, cell)


@_verb(verbs.Stop)
def _stop(state: State, verb: verbs.Stop, blow: Blow) -> None:
    if verb.stop:
        movement.stop(state, blow.unit)


@_verb(verbs.DelayTurn, lambda verb: verb.delay)
def _delay(state: State, _: verbs.DelayTurn, blow: Blow) -> None:
    before, state.order = state.order, state.order.delay(blow.unit.id, blow.amount)
    if state.order != before:
        state.tell(OrderChanged(blow.unit.id, "later" if blow.amount > 0 else "sooner"), blow.unit.id)


@_verb(verbs.Hasten, lambda verb: verb.hasten)
def _hasten(state: State, verb: verbs.Hasten, blow: Blow) -> None:
    _delay(state, verbs.DelayTurn(verb.hasten), replace(blow, amount=-blow.amount))


@_verb(verbs.ActNext)
def _act_next(state: State, verb: verbs.ActNext, blow: Blow) -> None:
    if verb.act_next and blow.unit.id in state.order.active:
        state.change(blow.unit, encore=True)
        state.tell(OrderChanged(blow.unit.id, "next"), blow.unit.id)
    elif verb.act_next and (order := state.order.put_next(blow.unit.id)) != state.order:
        state.order = order
        state.tell(OrderChanged(blow.unit.id, "next"), blow.unit.id)


@_verb(verbs.FinishTurn)
def _end_turn(state: State, verb: verbs.FinishTurn, blow: Blow) -> None:
    if verb.end_turn:
        _finish_last(state, [blow.unit.id])


@_verb(verbs.HandOver)
def _hand_over(state: State, verb: verbs.HandOver, _: Blow) -> None:
    _finish_last(state, state.order.active)
    if heir := next((name for name in state.order.members if state.units[name].team == verb.hand_over), None):
        state.order = state.order.put_next(heir)


def _finish_last(state: State, names: Sequence[str]) -> None:
    """A turn ends only when all that is under way has been resolved."""
    state.agenda[:0] = [Finish(name) for name in reversed(names) if name in state.order.active]


@_verb(verbs.Withdraw)
def _withdraw(state: State, verb: verbs.Withdraw, blow: Blow) -> None:
    if verb.withdraw:
        departures.withdraw(state, blow.unit, "withdrawn" if verb.withdraw is True else verb.withdraw)


@_verb(verbs.Join)
def _join(state: State, verb: verbs.Join, blow: Blow) -> None:
    if team := _team(verb.join, _user(state, blow)):
        departures.change_team(state, blow.unit, team)


@_verb(verbs.Send)
def _send(state: State, verb: verbs.Send, blow: Blow) -> None:
    state.change(blow.unit, route=verb.send, behaviour="march", stop=0, waited=0)


@_verb(verbs.Spawn, lambda verb: verb.count)
def _spawn(state: State, verb: verbs.Spawn, blow: Blow) -> None:
    team = _team(verb.team or True, _user(state, blow) or blow.unit)
    if team and team not in state.conceded:
        arrivals.spawn(state, verb, blow.amount, team, _cells(state, verb.zone, verb.at, blow))


@_verb(verbs.ChangeTerrain)
def _terrain(state: State, verb: verbs.ChangeTerrain, blow: Blow) -> None:
    terrain.change(state, _cells(state, verb.zone, verb.at, blow), verb.terrain, verb.replacing, blow.source.user)


@_verb(verbs.Claim)
def _claim(state: State, verb: verbs.Claim, blow: Blow) -> None:
    team = _team(verb.claim, _user(state, blow))
    terrain.claim(state, _cells(state, verb.zone, verb.at, blow), team, blow.source.user)


@_verb(verbs.Say)
def _say(state: State, verb: verbs.Say, _: Blow) -> None:
    state.tell(Said(verb.say, seen_by=(verb.team,) if verb.team else None))


@_verb(verbs.SetFlag, lambda verb: verb.to)
def _set(state: State, verb: verbs.SetFlag, blow: Blow) -> None:
    _set_flag(state, verb.set, blow.amount, blow.source.user)


@_verb(verbs.AddToFlag, lambda verb: verb.amount)
def _add(state: State, verb: verbs.AddToFlag, blow: Blow) -> None:
    _set_flag(state, verb.add, _bounded(state.flags.get(verb.add, 0) + blow.amount), blow.source.user)


def _set_flag(state: State, flag: str, value: int, by: str | None) -> None:
    if value != state.flags.get(flag, 0):
        state.flags = {**state.flags, flag: value}
        state.tell(FlagChanged(flag, value, seen_by=()))
        notice(state, f"flag.{flag}", by)


@_verb(verbs.StartTimer)
def _timer(state: State, verb: verbs.StartTimer, _: Blow) -> None:
    state.timers = {**state.timers, verb.timer: max(1, state.order.round)}
    state.tell(TimerStarted(verb.timer, seen_by=()))
    notice(state, f"timer.{verb.timer}")


@_verb(verbs.ResetZone)
def _reset(state: State, verb: verbs.ResetZone, _: Blow) -> None:
    zones.reset(state, verb.reset, verb.team)


@_verb(verbs.Win)
def _win(state: State, verb: verbs.Win, blow: Blow) -> None:
    if team := _team(verb.win, blow.unit):
        departures.end(state, [state.rules.side[team]], "objective")


@_verb(verbs.Lose)
def _lose(state: State, verb: verbs.Lose, blow: Blow) -> None:
    if team := _team(verb.lose, blow.unit):
        departures.concede(state, state.rules.sides[state.rules.side[team]], "objective")


@_verb(verbs.Own)
def _own(state: State, verb: verbs.Own, blow: Blow) -> None:
    source, target = blow.source, blow.unit.id if blow.unit else None
    if (effect := state.rules.scenario.effects.get(verb.own)) is None:
        raise InputError(f"playing on needs the game's own effect {verb.own!r}: pass it in `effects=`, or use --extend")
    returned = effect(Scene(state, _user(state, blow), blow.unit, source.aim, verb.value, verb.settings)) or ()
    if isinstance(returned, str) or not isinstance(returned, Iterable):
        raise InputError(f"the effect {verb.own!r} must return a table, a list of tables or None, not {returned!r}")
    tables = [returned] if isinstance(returned, Mapping) else list(returned)
    for each in state.rules.read_effects(tables, f"the effect {verb.own!r}"):
        critical = (target,) if target and blow.critical else ()
        state.then(Do(each, source, (target,), critical))


def _user(state: State, blow: Blow) -> Unit | None:
    return state.units.get(blow.source.user or "")


def _team(written: str | bool, whose: Unit | None) -> str | None:
    return written if isinstance(written, str) else whose.team if written and whose else None


def _cells(state: State, zone: str | None, at: Cell | None, blow: Blow) -> Sequence[Cell]:
    """The cells that a verb names, or else those that its ability covers, or else where its target stands."""
    source, user = blow.source, _user(state, blow)
    if zone or at:
        return [at] if at else state.rules.areas[zone or ""].cells
    if source.ability:
        return aiming.area_of(
            state, user.at if user else None, state.rules.scenario.abilities[source.cause], source.aim
        )
    return [blow.unit.at] if blow.unit and blow.unit.at else []


def _bounded(value: int) -> int:
    return max(-limits.NUMBER, min(value, limits.NUMBER))

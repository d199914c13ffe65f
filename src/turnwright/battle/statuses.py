"""Statuses coming and going, and what that means for a unit's place in the turn order."""

from collections.abc import Callable

from turnwright.battle.numbers import number, stat
from turnwright.battle.sight import look
from turnwright.battle.state import State
from turnwright.battle.steps import Source
from turnwright.battle.triggers import befall
from turnwright.battle.unit import Unit
from turnwright.events import Borne, StatusEnded, StatusGained
from turnwright.scenario.verbs import GiveStatus
from turnwright.turns.orders import Alarm, Member


def as_member(state: State, unit: Unit) -> Member:
    rules, turns = state.rules, state.rules.scenario.turns
    speed = stat(state, unit, "speed") if rules.speed_is_plain else number(state, turns.speed, unit)
    return Member(rules.seat(unit.team), speed + unit.initiative, tuple(number(state, tie, unit) for tie in turns.ties))


def take_stock(state: State, name: str) -> None:
    """After a unit's numbers have changed: its speed counts in the order, and its sight on the map."""
    if (member := as_member(state, state.units[name])) != state.order.members[name]:
        state.order = state.order.change(name, member)
    look(state)


def fresh(state: State, verb: GiveStatus, length: int | None, stacks: int) -> Borne:
    """The status as `verb` gives it, where `length` is the verb's own turns or ticks."""
    status = state.rules.scenario.statuses[verb.status]
    turns, ticks = status.turns, status.ticks
    if length is not None:
        turns, ticks = (max(0, length), None) if verb.turns is not None else (None, max(0, length))
    until = None if ticks is None else state.order.tick + ticks
    return Borne(verb.status, min(stacks, status.max_stacks or stacks), turns, until)


def give(state: State, unit: Unit, new: Borne) -> None:
    status = state.rules.scenario.statuses[new.name]
    old = next((borne for borne in unit.statuses if borne.name == new.name), None)
    for_good = old is not None and old.turns is None and old.until is None
    if new.stacks < 1 or (old and status.stacking == "ignore") or (for_good and status.stacking == "extend"):
        return
    end(state, unit, lambda borne: borne.name in status.replaces and borne.name != new.name)
    unit = state.units[unit.id]
    if unit.delayed and new.turns:
        new = Borne(new.name, new.stacks, new.turns - 1)  # the turn that it has put off is the first
    if old and status.stacking == "stack":
        stacks = old.stacks + new.stacks
        new = Borne(new.name, min(stacks, status.max_stacks or stacks), new.turns, new.until)
    elif old and status.stacking == "extend":
        turns = None if new.turns is None else new.turns + (old.turns or 0)
        until = None if new.until is None else new.until + max(0, (old.until or 0) - state.order.tick)
        new = Borne(new.name, new.stacks, turns, until)
    state.change(unit, statuses=(*(borne for borne in unit.statuses if borne is not old), new))
    set_alarm(state, unit.id, new)
    state.tell(StatusGained(unit.id, new.name, new.stacks, new.turns, new.until), unit.id)
    take_stock(state, unit.id)
    if not old:
        befall(state, status.on_gain, Source(new.name, unit.id))


def set_alarm(state: State, unit: str, borne: Borne) -> None:
    if borne.until is not None:
        state.order = state.order.set_alarm(Alarm(borne.until, unit))


def end(state: State, unit: Unit, is_over: Callable[[Borne], bool]) -> None:
    if over := [borne for borne in unit.statuses if is_over(borne)]:
        state.change(unit, statuses=tuple(borne for borne in unit.statuses if borne not in over))
        for borne in over:
            state.tell(StatusEnded(unit.id, borne.name), unit.id)
        take_stock(state, unit.id)

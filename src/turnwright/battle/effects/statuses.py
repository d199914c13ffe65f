"""Statuses coming and going.

A unit has one `Borne` for a status, however it came by it. Verbs and time act on the part that it was given outright;
the part that auras give it stays for as long as they do.
"""

from collections.abc import Callable
from itertools import filterfalse

from msgspec.structs import replace

from turnwright.battle.effects.hooks import notify_hooks
from turnwright.battle.effects.queueing import queue_on_bearer
from turnwright.battle.effects.refresh import refresh_stats
from turnwright.battle.effects.traits import hooks_of
from turnwright.battle.state.state import State, runs
from turnwright.battle.state.steps import GainStatus, RunHooks, Source
from turnwright.battle.state.tables import Link
from turnwright.battle.state.unit import Unit
from turnwright.events import Borne, StatusEnded, StatusGained
from turnwright.scenario.abilities import Status
from turnwright.scenario.verbs import GiveStatus
from turnwright.turns.orders import Alarm


def new_status(state: State, verb: GiveStatus, length: int | None, stacks: int) -> Borne:
    """The status as `verb` gives it, where `length` is the verb's own turns or ticks."""
    status = state.index.statuses[verb.status]
    if length is None:
        turns, ticks = status.turns, status.ticks
    elif verb.turns is not None:
        turns, ticks = max(0, length), None
    else:
        turns, ticks = None, max(0, length)
    until = None if ticks is None else state.order.tick + ticks
    return Borne(verb.status, _capped(status, stacks), turns, until)


def borne_by(unit: Unit, name: str) -> Borne | None:
    for borne in unit.statuses:
        if borne.name == name:
            return borne
    return None


@runs(GainStatus)
def gain_status(state: State, step: GainStatus) -> None:
    unit, name = state.standing(step.unit), step.status.name
    if unit is None or step.amount < 1:
        return
    status = state.index.statuses[name]
    new, old = replace(step.status, stacks=_capped(status, step.amount)), _outright(borne_by(unit, name))
    if old and _stays_as_it_is(status, old, new):
        if old.stacks == new.stacks and any((link.unit, link.status) == (unit.id, name) for link in state.links):
            _link(state, step, new.stacks)  # one more keeps it up
        return
    end_statuses(state, unit, lambda borne: borne.name in status.replaces and borne.name != name)
    unit = state.units[unit.id]
    if unit.delayed and new.turns:
        new = Borne(name, new.stacks, new.turns - 1)  # the turn that it has put off is the first
    if old:
        new = _combined(state, status, old, new)
    _link(state, step, new.stacks - old.stacks if old and status.stacking == "stack" else new.stacks)
    set_expiry(state, unit.id, new)
    _set_statuses(state, unit, {name: _with_auras(state, name, new, _auras(unit, name))})


def _stays_as_it_is(status: Status, old: Borne, new: Borne) -> bool:
    lasts_for_good = old.turns is None and old.until is None
    if status.stacking == "strongest":
        return old.stacks > new.stacks or (old.stacks == new.stacks and lasts_for_good)
    return status.stacking == "ignore" or (status.stacking == "extend" and lasts_for_good)


def _combined(state: State, status: Status, old: Borne, new: Borne) -> Borne:
    if status.stacking == "stack":
        return replace(new, stacks=_capped(status, old.stacks + new.stacks))
    if status.stacking == "extend":
        ticks_left = max(0, (old.until or 0) - state.order.tick)
        turns = None if new.turns is None else new.turns + (old.turns or 0)
        until = None if new.until is None else new.until + ticks_left
        return replace(new, turns=turns, until=until)
    return new


def _capped(status: Status, stacks: int) -> int:
    return min(stacks, status.max_stacks or stacks)


def set_expiry(state: State, unit: str, borne: Borne) -> None:
    if borne.until is not None:
        state.order = state.order.set_alarm(Alarm(borne.until, unit))


def count_a_turn(state: State, unit: Unit) -> Unit:
    older = tuple(replace(borne, turns=borne.turns - 1) if borne.turns else borne for borne in unit.statuses)
    return state.update(unit, statuses=older)


def end_statuses(state: State, unit: Unit, is_over: Callable[[Borne], bool]) -> None:
    over = [borne for borne in unit.statuses if is_over(borne) and _outright(borne)]
    if over:
        _drop_links(state, lambda link: link.unit == unit.id and any(link.status == borne.name for borne in over))
        _set_statuses(state, unit, {each.name: _with_auras(state, each.name, None, each.auras) for each in over})


def _set_statuses(state: State, unit: Unit, changes: dict[str, Borne | None]) -> None:
    """Give, change or, for None, end these statuses, with all that follows from that."""
    kept = [borne for borne in unit.statuses if borne.name not in changes]
    state.update(unit, statuses=(*kept, *filter(None, changes.values())))
    for name, new in changes.items():
        event = StatusGained(unit.id, name, new.stacks, new.turns, new.until) if new else StatusEnded(unit.id, name)
        state.emit(event, unit.id)
    refresh_stats(state, unit.id)
    for name, new in changes.items():
        old, status = borne_by(unit, name), state.index.statuses[name]
        if old is None:
            queue_on_bearer(state, status.on_gain, Source(name, unit.id, tags=status.tags))
        elif new is None and state.index.hooks.moments:
            # `unit` is as it was, so the status that has ended hears of that too.
            hooks = tuple(hooks_of(state, unit, "status_ended"))
            notify_hooks(
                state, RunHooks("status_ended", unit.id, None, old.stacks, False, status.tags, name, None, hooks)
            )
    if state.links:
        ended = [name for name, new in changes.items() if new is None]
        break_links(state, lambda link: link.giver == unit.id and link.needs in ended)


# The part that auras give


def set_auras(state: State, unit: Unit, sources: dict[str, int]) -> None:
    """Say how many auras give a unit each status now."""
    names = [*sources, *(borne.name for borne in unit.statuses if borne.auras)]
    changed = [name for name in dict.fromkeys(names) if sources.get(name, 0) != _auras(unit, name)]
    if changed:
        now = {
            name: _with_auras(state, name, _outright(borne_by(unit, name)), sources.get(name, 0)) for name in changed
        }
        _set_statuses(state, unit, now)


def _auras(unit: Unit, name: str) -> int:
    borne = borne_by(unit, name)
    return borne.auras if borne else 0


def _outright(borne: Borne | None) -> Borne | None:
    if borne is None or not borne.auras:
        return borne
    return Borne(borne.name, borne.own, borne.turns, borne.until) if borne.own else None


def _with_auras(state: State, name: str, outright: Borne | None, auras: int) -> Borne | None:
    if not auras:
        return outright
    own = outright or Borne(name, 0)
    return replace(own, stacks=_capped(state.index.statuses[name], own.stacks + auras), auras=auras, own=own.stacks)


# Statuses that last `while` their giver has another


def _link(state: State, step: GainStatus, stacks: int) -> None:
    name = step.status.name
    if step.giver and step.needs:
        state.links += (Link(step.unit, name, stacks, step.giver, step.needs),)
    elif state.index.statuses[name].stacking != "stack":
        _drop_links(state, lambda link: (link.unit, link.status) == (step.unit, name))  # it now stands by itself


def _drop_links(state: State, is_gone: Callable[[Link], bool]) -> None:
    state.links = tuple(filterfalse(is_gone, state.links))


def break_links(state: State, is_broken: Callable[[Link], bool]) -> None:
    """A status that stacks loses each giver's stacks. Any other ends once no giver keeps it up."""
    while link := next(filter(is_broken, state.links), None):
        place = state.links.index(link)
        state.links = state.links[:place] + state.links[place + 1 :]
        _weaken(state, state.units[link.unit], link)


def _weaken(state: State, unit: Unit, link: Link) -> None:
    name, outright = link.status, _outright(borne_by(unit, link.status))
    if unit.fate is not None:
        end_statuses(state, unit, lambda borne: borne.name == name)  # so that it is not revived with it
    elif outright and state.index.statuses[name].stacking == "stack" and outright.stacks > link.stacks:
        weaker = replace(outright, stacks=outright.stacks - link.stacks)
        _set_statuses(state, unit, {name: _with_auras(state, name, weaker, _auras(unit, name))})
    elif not any((other.unit, other.status) == (unit.id, name) for other in state.links):
        end_statuses(state, unit, lambda borne: borne.name == name)


def break_idle_links(state: State) -> None:
    """Those whose giver has left, or never had the status that they need."""
    break_links(state, lambda link: not ((giver := state.standing(link.giver)) and borne_by(giver, link.needs)))

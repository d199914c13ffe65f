"""What a unit has once its statuses and items are counted: abilities, tags, hooks and auras."""

from collections.abc import Iterator, Sequence

from turnwright.battle.state.hook_index import ByMoment, by_moment
from turnwright.battle.state.state import State
from turnwright.battle.state.steps import BorneHook
from turnwright.battle.state.unit import Unit
from turnwright.events import Carried
from turnwright.scenario.abilities import Status
from turnwright.scenario.hooks import Aura
from turnwright.scenario.items import Item


def within_reach(state: State, unit: Unit) -> tuple[Carried, ...]:
    """Its own items, and then those in its team's bag."""
    return unit.items + state.bags.get(unit.team, ())


def counts(state: State, carried: Carried) -> bool:
    return carried.equipped or state.index.items[carried.name].slot is None


def items_that_count(state: State, unit: Unit) -> list[str]:
    return [carried.name for carried in within_reach(state, unit) if counts(state, carried)]


def lenders(state: State, unit: Unit) -> Sequence[tuple[Item | Status, int]]:
    """The items that count and the statuses, each with its stacks."""
    index = state.index
    statuses = [(index.statuses[borne.name], borne.stacks) for borne in unit.statuses]
    if not index.items:
        return statuses
    return [*((index.items[name], 1) for name in items_that_count(state, unit)), *statuses]


def own_abilities(state: State, unit: Unit) -> tuple[str, ...]:
    """Those that need no item."""
    if not unit.statuses:
        return unit.abilities
    names = unit.abilities
    for borne in unit.statuses:
        names += state.index.statuses[borne.name].abilities
    return tuple(dict.fromkeys(names))


def abilities_of(state: State, unit: Unit, *, with_bag: bool = True) -> tuple[str, ...]:
    if not (unit.statuses or unit.items or state.bags):
        return unit.abilities
    names = [*own_abilities(state, unit)]
    for carried in within_reach(state, unit) if with_bag else unit.items:
        names += _offered_by(state, carried)
    return tuple(dict.fromkeys(names))


def _offered_by(state: State, carried: Carried) -> Iterator[str]:
    """An item that is not equipped still offers its abilities, though not its reactions."""
    for name in state.index.items[carried.name].abilities if carried.uses != 0 else ():
        if counts(state, carried) or not state.index.abilities[name].reaction:
            yield name


def items_for(state: State, unit: Unit, ability: str) -> Sequence[str | None]:
    """What a unit can use one of its abilities with, where None is no item. The first is the default."""
    if not (unit.items or state.bags):
        return (None,)
    offering = [carried for carried in within_reach(state, unit) if ability in _offered_by(state, carried)]
    offering.sort(key=lambda carried: not counts(state, carried))
    names: list[str | None] = list(dict.fromkeys(carried.name for carried in offering))
    return [None, *names] if ability in own_abilities(state, unit) else names


def tags_of(state: State, unit: Unit) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*unit.tags, *(tag for lender, _ in lenders(state, unit) for tag in lender.tags))))


def auras_of(state: State, unit: Unit) -> list[Aura]:
    auras = (state.index.scenario.aura, unit.aura, *(lender.aura for lender, _ in lenders(state, unit)))
    return [aura for aura in auras if aura]


def hooks_of(state: State, unit: Unit, when: str, spent_item: str | None = None) -> list[BorneHook]:
    """By priority and, among equals: everyone's, its kind's, its own, its items', and its statuses' as gained."""
    index = state.index.hooks
    bearers: list[ByMoment] = []
    if when in index.moments:
        items = items_that_count(state, unit)
        items += [spent_item] if spent_item and spent_item not in items else []
        bearers += index.everyones, index.of_kinds.get(unit.kind, {}), by_moment(unit.hooks, unit.kind or unit.id)
        bearers += (index.of_items[name] for name in items)
    bearers += [index.of_statuses[borne.name] for borne in unit.statuses]
    hooks = [hook for bearer in bearers for hook in bearer.get(when, ())]
    return sorted(hooks, key=lambda borne: -borne.hook.priority) if len(hooks) > 1 else hooks


def stunned_by(state: State, unit: Unit) -> str | None:
    """The status that keeps a unit from acting, if any."""
    for borne in unit.statuses:
        if state.index.statuses[borne.name].skip_turn:
            return borne.name
    return None

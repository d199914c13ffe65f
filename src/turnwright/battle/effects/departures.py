"""Units falling, withdrawing and changing sides."""

from msgspec.structs import replace

from turnwright.battle.board import geometry
from turnwright.battle.effects import reactions
from turnwright.battle.effects.fog import update_sight
from turnwright.battle.effects.hooks import notify_hooks
from turnwright.battle.effects.interrupts import interrupt
from turnwright.battle.effects.refresh import queue_aura_refresh, refresh_stats
from turnwright.battle.effects.statuses import break_links
from turnwright.battle.effects.traits import hooks_of
from turnwright.battle.effects.triggers import notify_triggers
from turnwright.battle.effects.zones import cross_zones
from turnwright.battle.state.index import ScenarioIndex
from turnwright.battle.state.state import State, runs
from turnwright.battle.state.steps import Fall, HeldBack, ResolveFalls, RunHooks
from turnwright.battle.state.unit import Unit
from turnwright.events import ChangedTeam, Fell, Withdrew
from turnwright.scenario.verbs import Revive
from turnwright.scenario.walking import effect_lists


@runs(Fall)
def fall(state: State, step: Fall) -> None:
    unit = state.standing(step.unit)
    if unit is None or unit.hp > 0:
        return
    if not step.final and "before_fall" in state.index.hooks.moments and hooks_of(state, unit, "before_fall"):
        state.update(unit, spared=True)  # unless the fall goes on
        then = replace(step, final=True)
        state.queue(RunHooks("before_fall", unit.id, step.by, step.amount, step.critical, step.tags, then=then))
        return
    state.emit(Fell(unit.id, step.by), unit.id, step.by)
    if state.index.hooks.moments:
        notify_hooks(state, RunHooks("fell", unit.id, step.by, 0, step.critical, step.tags))
        if step.by and step.by != unit.id:
            notify_hooks(state, RunHooks("felled", step.by, unit.id, 0, step.critical, step.tags))
    if state.index.derived(_revives) and state.order.has_acted(unit.id):
        unit = state.update(unit, fell_after_acting=state.order.round)
    _leave(state, unit, "fallen")
    if "ally_falls" in state.index.reacts_to:
        reactions.offer_vengeance(state, unit, step.by, step.depth)


def _revives(index: ScenarioIndex) -> bool:
    return any(isinstance(effect, Revive) for found in effect_lists(index.scenario) for effect in found.effects)


@runs(ResolveFalls)
def resolve_falls(state: State, _: ResolveFalls) -> None:
    steps, state.held_back = state.held_back or (), None
    for step in steps:
        if isinstance(step, Fall):
            fall(state, step)  # all of them, before any trigger hears of one
        else:
            state.queue(step)


@runs(HeldBack)
def release(state: State, step: HeldBack) -> None:
    state.pending += (step.waiting, *step.within)


def withdraw(state: State, unit: Unit, fate: str) -> None:
    state.emit(Withdrew(unit.id, fate), unit.id)
    _leave(state, unit, fate)


def change_team(state: State, unit: Unit, team: str) -> None:
    """A unit that changes team during its turn ends that turn, and forgets its orders."""
    if team == unit.team or team in state.conceded:
        return
    state.emit(ChangedTeam(unit.id, team), unit.id)
    _leave_team(state, unit)
    if not unit.object:
        state.defeated = tuple(other for other in state.defeated if other != team)
    if any(each.unit == unit.id for each in state.announced):
        interrupt(state, unit)
    if unit.id in state.order.active:
        state.order = state.order.finish(unit.id)
    unit = state.update(state.units[unit.id], team=team, behaviour=None, route=None, stop=0, waited=0, post=None)
    refresh_stats(state, unit.id)
    cross_zones(state, unit, None, unit.at)
    notify_triggers(state, "units", unit.id)


def _leave(state: State, unit: Unit, fate: str) -> None:
    interrupt(state, unit, quietly=True)
    state.update(state.units[unit.id], fate=fate, spared=False)
    geometry.vacate(state, unit)
    state.order = state.order.remove(unit.id)
    _leave_team(state, unit)
    update_sight(state, unit.id)
    queue_aura_refresh(state)
    if state.links:
        break_links(state, lambda link: unit.id in (link.giver, link.unit))
    if state.index.zones.areas:
        cross_zones(state, unit, unit.at, None)
    notify_triggers(state, "units", unit.id, "gone")


def _leave_team(state: State, unit: Unit) -> None:
    if unit.id in state.plans:
        state.plans = {name: plan for name, plan in state.plans.items() if name != unit.id}
    if unit.team not in state.losses and not unit.object:
        state.losses += (unit.team,)

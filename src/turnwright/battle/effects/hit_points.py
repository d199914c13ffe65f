"""Damage and healing, and the hooks around them."""

from msgspec.structs import replace

from turnwright.battle.effects.formulas import clamp
from turnwright.battle.effects.hooks import intercept, notify_hooks
from turnwright.battle.effects.triggers import notify_triggers
from turnwright.battle.state.state import State, runs
from turnwright.battle.state.steps import Fall, RunHooks, TakeDamage, TakeHealing
from turnwright.events import Damaged, Healed


def deal_damage(state: State, blow: TakeDamage) -> None:
    if state.index.hooks.moments:
        dealer, amount = blow.source.dealer, max(0, blow.amount)
        event = RunHooks("before_damage", blow.unit, dealer, amount, blow.critical, blow.tags, then=blow)
        if dealer:
            event = RunHooks("before_dealing", dealer, blow.unit, amount, blow.critical, blow.tags, then=event)
        if intercept(state, event):
            return
    take_damage(state, blow)


@runs(TakeDamage)
def take_damage(state: State, blow: TakeDamage) -> None:
    unit, source = state.standing(blow.unit), blow.source
    if unit is None:
        return
    lost = clamp(blow.amount, 0, unit.hp)
    left = unit.hp - lost
    dealer = source.dealer
    state.units[unit.id] = replace(unit, hp=left, spared=unit.spared and blow.amount <= 0)
    state.emit(Damaged(unit.id, lost, left, dealer, source.cause, source.hook is not None), unit.id, dealer)
    if lost and state.index.hooks.moments:
        if dealer:
            notify_hooks(state, RunHooks("dealt", dealer, unit.id, lost, blow.critical, blow.tags))
        notify_hooks(state, RunHooks("damaged", unit.id, dealer, lost, blow.critical, blow.tags))
    if state.index.triggers.all:
        notify_triggers(state, "hp", unit.id)
    if left == 0 and blow.amount > 0:
        fall = Fall(unit.id, dealer, source.depth)
        if state.index.hooks.moments:
            fall = replace(fall, amount=blow.amount - lost, critical=blow.critical, tags=blow.tags)
        state.queue_after_blows(fall)


def give_healing(state: State, healing: TakeHealing) -> None:
    healer, amount = healing.source.dealer, max(0, healing.amount)
    if not intercept(state, RunHooks("before_heal", healing.unit, healer, amount, tags=healing.tags, then=healing)):
        take_healing(state, healing)


@runs(TakeHealing)
def take_healing(state: State, healing: TakeHealing) -> None:
    unit, source = state.standing(healing.unit), healing.source
    gained = clamp(healing.amount, 0, unit.max_hp - unit.hp) if unit else 0
    if unit is None or not gained:
        return
    unit = state.update(unit, hp=unit.hp + gained, spared=False)
    state.emit(Healed(unit.id, gained, unit.hp, source.dealer, source.cause, bool(source.hook)), unit.id, source.dealer)
    notify_hooks(state, RunHooks("healed", unit.id, source.dealer, gained, tags=healing.tags))
    notify_triggers(state, "hp", unit.id)

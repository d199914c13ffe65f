"""An ability that has been paid for: strike by strike, find whom it hits and set the effects going."""

from msgspec.structs import replace

from turnwright import limits
from turnwright.battle.actions import aiming
from turnwright.battle.actions.to_hit import CRITICAL, HIT, MISS, roll_to_hit
from turnwright.battle.board.geometry import Place
from turnwright.battle.effects.formulas import number
from turnwright.battle.effects.hooks import notify_hooks
from turnwright.battle.effects.items import as_if_equipped, equip_and_tell, wear_and_tell
from turnwright.battle.effects.queueing import queue_effects
from turnwright.battle.effects.reactions import offer_counters
from turnwright.battle.effects.traits import abilities_of, hooks_of, stunned_by, within_reach
from turnwright.battle.effects.victims import as_place, if_still_there, impact_cell, victims, victims_at
from turnwright.battle.state.state import State, runs
from turnwright.battle.state.steps import AfterUse, DiscardSpent, RunHooks, Source, Strike, Target, UseAbility, Values
from turnwright.battle.state.unit import Unit
from turnwright.events import Foiled, Hit, Missed
from turnwright.scenario.abilities import Ability


def begin_strikes(state: State, unit: Unit, use: UseAbility) -> None:
    name, target, depth = use.ability, use.target, use.depth
    index, ability = state.index, state.index.abilities[name]
    if use.item and as_if_equipped(state, unit, use.item) != unit and _has_item(state, unit, use.item):
        unit = equip_and_tell(state, unit, use.item)  # it took up another while this one was charging
    count = 1
    if ability.strikes != 1:
        count = min(number(state, ability.strikes, unit, as_place(state, target)), limits.STRIKES)
    if count > 0 and index.reacts_to:
        joins_an_exchange = ability.reaction is not None and ability.reaction.on == "exchange"
        rival = _take_remaining_strikes(state, target) if joins_an_exchange else None
        attacked = victims(state, unit, ability, target)
        offer_counters(state, "before_attack", unit, attacked, depth)
        state.queue(Strike(unit.id, name, target, count, depth, (), rival, not joins_an_exchange, use.item))
        offer_counters(state, "after_attack", unit, attacked, depth)
    elif count > 0:
        state.queue(Strike(unit.id, name, target, count, item=use.item))
    if use.item or "used" in index.hooks.moments or "attacked" in index.hooks.moments:
        _queue_after_exchange(
            state, AfterUse(unit.id, name, target if isinstance(target, str) else None, use.item), depth
        )


def _queue_after_exchange(state: State, step: AfterUse, depth: int) -> None:
    """A counter is over only when the attack that it answers is, so its step goes under that attack's."""
    under_way = [place for place, other in enumerate(state.agenda) if isinstance(other, AfterUse)]
    if depth and under_way:
        state.agenda.insert(under_way[-1], step)
    else:
        state.queue(step)


def _take_remaining_strikes(state: State, attacker: Target) -> Strike | None:
    for place in reversed(range(len(state.agenda))):
        step = state.agenda[place]
        if isinstance(step, Strike) and step.unit == attacker:
            del state.agenda[place]
            return step
    return None


@runs(Strike)
def strike(state: State, step: Strike) -> None:
    unit, ability = state.standing(step.unit), state.index.abilities[step.ability]
    aim = if_still_there(state, ability, step.target)
    if unit is None or aim is None:
        return
    has_been_answered = not step.victims or step.odds
    can_be_thrown_off = ability.strikes != 1 or ability.charge or state.index.interjects
    if has_been_answered and can_be_thrown_off and _is_thrown_off(state, unit, step, aim):
        state.emit(Foiled(unit.id, step.ability), unit.id)
        _queue_next_strike(state, step, left=0)
        return
    struck = list(map(state.units.__getitem__, step.victims)) if step.victims else victims_at(state, unit, ability, aim)
    decided = roll_to_hit(state, step, unit, ability, struck)
    if decided is None:
        return
    hit_anyone = _land(state, decided, unit, ability, aim, struck)
    left = _wear_item(state, step, hit_anyone) if step.item else step.left - 1
    if step.opening:
        offer_counters(state, "exchange", unit, struck, step.depth)
    if left or step.rival:
        _queue_next_strike(state, step, left)


def _wear_item(state: State, step: Strike, hit_anyone: bool) -> int:
    """Returns how many strikes are left. A spent item goes after its last."""
    assert step.item
    wears = hit_anyone and state.index.items[step.item].spend == "hit"
    left = 0 if wears and wear_and_tell(state, state.units[step.unit], step.item) else step.left - 1
    if not left:
        state.queue(DiscardSpent(step.unit, step.item))
    return left


def _queue_next_strike(state: State, step: Strike, left: int) -> None:
    rest = Strike(step.unit, step.ability, step.target, left, step.depth, item=step.item) if left else None
    if step.rival:
        state.queue(replace(step.rival, rival=rest))
    elif rest:
        state.queue(rest)


def _is_thrown_off(state: State, unit: Unit, step: Strike, aim: Place) -> bool:
    """Whether the user could no longer begin the ability, price aside."""
    name, ability = step.ability, state.index.abilities[step.ability]
    if state.held_back is not None:
        return False  # blows that land together all land
    if stunned_by(state, unit) or (step.item and not _has_item(state, unit, step.item)):
        return True
    if ability.charge:
        # It lands wherever its target is by then, unless that has changed sides.
        return isinstance(aim, Unit) and aiming.wrong_unit(state, unit, name, ability, aim) is not None
    uses_up_its_status = ability.reaction and ability.reaction.ends
    if not (step.item or uses_up_its_status or name in abilities_of(state, unit)):
        return True
    if isinstance(aim, Unit) and not state.knows_of(unit.team, aim.id):
        return True
    refusal = aiming.misaimed(state, unit, name, ability, aim)
    return refusal is not None and not (refusal.code == "condition_not_met" and _reads_the_price(state, ability))


def _has_item(state: State, unit: Unit, name: str) -> bool:
    return any(carried.name == name for carried in within_reach(state, unit))


def _reads_the_price(state: State, ability: Ability) -> bool:
    """Whether its `only_if` reads something that using it changes."""
    names = state.index.formula(str(ability.only_if)).names
    used_up = f"status.{ability.reaction.ends}" if ability.reaction else None
    return any(name in ("points", "acted", "moved", "rank", used_up, *ability.pools) for name in names)


def _land(state: State, step: Strike, unit: Unit, ability: Ability, aim: Place, struck: list[Unit]) -> bool:
    """Returns whether it hit anyone."""
    hit: tuple[str, ...] = ()
    critical: tuple[str, ...] = ()
    for place, victim in enumerate(struck):
        result = step.results[place]
        if result == MISS:
            state.emit(Missed(victim.id, unit.id, step.ability), victim.id, unit.id)
            continue
        hit += (victim.id,)
        if result == CRITICAL:
            critical += (victim.id,)
        sure_help = ability.hit == 100 and result == HIT and state.are_allies(unit, victim)
        if not sure_help:
            state.emit(Hit(victim.id, unit.id, step.ability, result == CRITICAL), victim.id, unit.id)
    if hit and state.index.hooks.moments:
        _count_hit(state, step, bool(critical))
    missed_its_unit = not hit and isinstance(aim, Unit) and ability.targets != "self"
    if not missed_its_unit:
        at = impact_cell(state, unit, ability, aim)
        source = Source(step.ability, unit.id, at, True, False, step.depth, None, ability.tags)
        queue_effects(state, ability.effects, source, hit, critical, _rolls(step, struck) if step.rolls else None)
    return bool(hit)


def _rolls(step: Strike, struck: list[Unit]) -> Values:
    return {"roll": {victim.id: roll for victim, roll in zip(struck, step.rolls, strict=True)}}


def _count_hit(state: State, step: Strike, critical: bool) -> None:
    for place in reversed(range(len(state.agenda))):
        after = state.agenda[place]
        if isinstance(after, AfterUse) and (after.unit, after.ability) == (step.unit, step.ability):
            state.agenda[place] = replace(after, hits=after.hits + 1, critical=after.critical or critical)
            return


@runs(AfterUse)
def after_use(state: State, step: AfterUse) -> None:
    if step.item:
        state.queue(DiscardSpent(step.unit, step.item))  # if its strikes were cut short
    tags = state.index.abilities[step.ability].tags
    # An item hears of its last use, though it has gone by now.
    hooks = tuple(hooks_of(state, state.units[step.unit], "used", step.item))
    notify_hooks(state, RunHooks("used", step.unit, step.aim, step.hits, step.critical, tags, waiting=hooks))
    if step.aim and step.aim != step.unit:
        notify_hooks(state, RunHooks("attacked", step.aim, step.unit, step.hits, step.critical, tags))

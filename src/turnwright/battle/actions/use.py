"""`Use`: paying for an ability and setting it going. `strikes.py` has what it then does."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from turnwright.battle.actions import aiming, prices, strikes
from turnwright.battle.actions.action import PlannableAction, acting, unknown_unit
from turnwright.battle.actions.charges import start_charge
from turnwright.battle.board import geometry
from turnwright.battle.board.geometry import Place
from turnwright.battle.board.placing import free_cells
from turnwright.battle.effects import items
from turnwright.battle.effects.formulas import factors
from turnwright.battle.effects.interrupts import foil
from turnwright.battle.effects.traits import abilities_of, items_for, own_abilities, stunned_by
from turnwright.battle.effects.victims import area_of, area_told, as_place
from turnwright.battle.state.index import ScenarioIndex
from turnwright.battle.state.state import State, runs
from turnwright.battle.state.steps import UseAbility
from turnwright.battle.state.unit import Unit
from turnwright.commands import Cell, Use
from turnwright.common.words import counted
from turnwright.errors import Refused, hint
from turnwright.events import CooldownChanged, Foiled, PoolChanged, Used
from turnwright.scenario.abilities import Ability
from turnwright.scenario.verbs import Teleport


class CheckedUse(Struct, frozen=True, gc=False):
    unit: Unit
    name: str
    ability: Ability
    aim: Place
    item: str | None


class UseAction(PlannableAction[Use, CheckedUse, UseAbility]):
    command = Use
    step = UseAbility

    def is_listed(self, index: ScenarioIndex) -> bool:
        return True

    def for_unit(self, seen: State, unit: Unit) -> list[Use]:
        if seen.index.items:
            return list(_uses_with_items(seen, unit))
        uses: list[Use] = []
        for name in own_abilities(seen, unit) if unit.statuses else unit.abilities:
            ability = seen.index.abilities[name]
            if aims := aiming.targets(seen, unit, name, ability):
                uses += _as_commands(unit, name, ability, aims, None)
        return uses

    def check(self, seen: State, command: Use, team: str | None) -> CheckedUse:
        unit, name = acting(seen, command.unit, team), command.ability
        own = abilities_of(seen, unit)
        if name not in own:
            raise Refused("unknown_ability", f"{unit.id} has no ability {name!r}; {hint(name, own)}")
        ability = seen.index.abilities[name]
        item = _checked_item(seen, unit, command) if seen.index.items or command.item else None
        if item:
            unit = items.as_if_equipped(seen, unit, item)
        if refusal := aiming.unready(seen, unit, name, ability):
            raise refusal
        aim = _checked_aim(seen, unit, ability, command)
        if refusal := prices.unaffordable(seen, unit, name, ability, aim):
            raise refusal
        if refusal := aiming.misaimed(seen, unit, name, ability, aim):
            raise refusal
        return CheckedUse(unit, name, ability, aim, item)

    def label(self, seen: State, command: Use, team: str | None) -> str:
        unit, name, ability, aim, _ = astuple(self.check(seen, command, team))
        price = counted(prices.price_of(seen, unit, ability, aim) or 0, "point")
        on = f" on {command.target}" if command.target else ""
        using = f" with {seen.index.items[command.item].name or command.item}" if command.item else ""
        return f"{unit.id}: {ability.name or name}{using}{on} for {price}"

    def quote(self, seen: State, checked: CheckedUse) -> dict[str, Any]:
        unit, _, ability, aim, _ = astuple(checked)
        price = prices.price_of(seen, unit, ability, aim) or 0
        return {
            "price": price,
            "heavy": price < prices.cost_of(seen, unit, ability, aim),
            "pools": prices.pool_prices(seen, unit, ability, aim),
            "area": tuple(area_of(seen, unit, ability, aim)),
            "factors": factors(seen, [ability.hit, ability.critical, ability.roll or 0], unit, aim),
        }

    def run(self, state: State, checked: CheckedUse) -> None:
        use_ability(state, self.as_step(checked))

    def as_step(self, checked: CheckedUse) -> UseAbility:
        return UseAbility(checked.unit.id, checked.name, aiming.as_target(checked.aim), 0, checked.item)

    def as_command(self, step: UseAbility) -> Use:
        return Use(step.unit, step.ability, step.target, step.item)

    def rehearse(self, seen: State, step: UseAbility) -> None:
        unit, ability = seen.units[step.unit], seen.index.abilities[step.ability]
        if step.item:
            unit = items.equip(seen, unit, step.item)
        aim = aiming.aim_at(seen, unit, ability, step.target)
        unit = seen.units[unit.id] = _facing(seen, prices.after_paying(seen, unit, step.ability, ability, aim), aim)
        if isinstance(aim, tuple) and Teleport(True) in ability.effects:
            unit = seen.update(unit, at=_planned_landing(seen, unit, aim))
        if step.item and seen.index.items[step.item].spend == "use":
            items.wear(seen, unit, step.item)

    def is_still_possible(self, state: State, step: UseAbility) -> bool:
        unit, name, ability = state.units[step.unit], step.ability, state.index.abilities[step.ability]
        if name not in abilities_of(state, unit) or step.item not in items_for(state, unit, name):
            return False
        unit = items.as_if_equipped(state, unit, step.item)
        aim = aiming.aim_at(state, unit, ability, step.target)
        return (
            aim is not None
            and not stunned_by(state, unit)
            and (isinstance(aim, tuple) or state.knows_of(unit.team, aim.id))
            and not aiming.misaimed(state, unit, name, ability, aim)
            and not prices.unaffordable(state, unit, name, ability, aim)
        )

    def abandon(self, state: State, step: UseAbility) -> None:
        state.emit(Foiled(step.unit, step.ability), step.unit)


def _planned_landing(seen: State, unit: Unit, aim: Cell) -> Cell | None:
    """A large unit may not fit there. In a plan nobody is in the way, since any of them may have moved on by then.

    Any other goes on from the very cell, be it a wall, as it did in the plans that the first release saved.
    """
    return aim if unit.size == 1 else next(free_cells(replace(seen, occupied={}), unit, [aim]), unit.at)


def _uses_with_items(seen: State, unit: Unit) -> Iterator[Use]:
    """An ability's first item is the default, so its commands do not name it."""
    for name in abilities_of(seen, unit):
        ability = seen.index.abilities[name]
        for place, item in enumerate(items_for(seen, unit, name)):
            aims = aiming.targets(seen, items.as_if_equipped(seen, unit, item), name, ability)
            yield from _as_commands(unit, name, ability, aims, item if place else None)


def _as_commands(unit: Unit, name: str, ability: Ability, aims: list[Place], item: str | None) -> list[Use]:
    uses = []
    for aim in aims:
        target = aim.id if isinstance(aim, Unit) else aim
        uses.append(Use(unit.id, name, None if ability.targets == "self" else target, item))
    return uses


def _checked_item(seen: State, unit: Unit, use: Use) -> str | None:
    choices = items_for(seen, unit, use.ability)
    if use.item is None:
        return choices[0]
    if use.item not in choices:
        advice = hint(use.item, filter(None, choices))
        raise Refused("unknown_item", f"{unit.id} has no item {use.item!r} that lends {use.ability}; {advice}")
    return use.item


def _facing(state: State, unit: Unit, aim: Place | None) -> Unit:
    """The unit turned towards its aim, where units have a facing."""
    direction = geometry.direction(state, unit, aim) if unit.facing and aim else None
    return replace(unit, facing=direction) if direction else unit


def _checked_aim(seen: State, unit: Unit, ability: Ability, use: Use) -> Place:
    target = use.target
    if isinstance(target, str):
        if target not in seen.units:
            raise unknown_unit(seen, target)
    elif isinstance(target, tuple) and seen.ground and target not in seen.ground.grid:
        raise Refused("off_the_map", f"{target} is off the map")
    aim = aiming.aim_at(seen, unit, ability, target)
    if aim is None:
        raise Refused("bad_target", f"{use.ability} has nothing to aim at {'there' if target else 'without a target'}")
    return aim


@runs(UseAbility)
def use_ability(state: State, step: UseAbility) -> None:
    unit, name, target = state.units[step.unit], step.ability, step.target
    if step.item and step.item not in items_for(state, unit, name):
        foil(state, unit.id, name, None)  # an ally took the last of it from the bag, in the same beat
        return
    if step.item:
        unit = items.equip_and_tell(state, unit, step.item)
    ability, aim = state.index.abilities[name], as_place(state, target)
    paid = prices.after_paying(state, unit, name, ability, aim)
    paid = state.units[unit.id] = _facing(state, paid, aim) if paid.facing else paid
    _emit_payment(state, step, ability, unit, paid)
    if step.item and state.index.items[step.item].spend == "use":
        items.wear_and_tell(state, paid, step.item)
    # Under fog it was checked on what its team knows, and the real ground may be otherwise.
    if state.index.fog and (aim is None or aiming.misaimed(state, unit, name, ability, aim)):
        foil(state, unit.id, name, step.item)
    elif ability.charge and state.horizon is None:  # a preview shows what it would do if it landed now
        start_charge(state, state.units[unit.id], step)
    else:
        strikes.begin_strikes(state, state.units[unit.id], step)


def _emit_payment(state: State, step: UseAbility, ability: Ability, before: Unit, after: Unit) -> None:
    price = after.points.spent - before.points.spent
    area = area_told(state, after, ability, step.target) if ability.shapes and not ability.charge else ()
    used = Used(
        step.unit,
        step.ability,
        step.target,
        price,
        after.points.left,
        ability.reaction is not None,
        area,
        step.item,
        after.facing,
    )
    state.emit(used, step.unit, step.target if isinstance(step.target, str) else None)
    for pool in ability.pools:
        if change := after.pools.get(pool, 0) - before.pools.get(pool, 0):
            state.emit(PoolChanged(step.unit, pool, change, after.pools[pool]), step.unit)
    if ability.cooldown:
        state.emit(CooldownChanged(step.unit, step.ability, ability.cooldown), step.unit)

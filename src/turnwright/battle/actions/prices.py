"""What an ability costs, and paying for it."""

from typing import Any

from msgspec.structs import replace

from turnwright.battle.board.geometry import Place
from turnwright.battle.effects.formulas import number
from turnwright.battle.state.state import State
from turnwright.battle.state.unit import Unit
from turnwright.common.words import counted
from turnwright.errors import Refused
from turnwright.events import PointsChanged
from turnwright.scenario.abilities import Ability


def cost_of(state: State, unit: Unit, ability: Ability, aim: Place | None) -> int:
    cost = number(state, ability.listed_cost, unit, aim)
    return cost if cost > 0 else 0


def price_of(state: State, unit: Unit, ability: Ability, aim: Place | None) -> int | None:
    """The points that it would really take, or None if it is too dear."""
    cost = ability.listed_cost
    if type(cost) is not int or cost < 0:
        cost = cost_of(state, unit, ability, aim)
    price = unit.points.price(cost)
    if price is None or (ability.reaction and price < cost):
        return None  # a reaction is never a heavy action
    return max(price, unit.points.left) if ability.takes_all else price


def pool_prices(state: State, unit: Unit, ability: Ability, aim: Place | None) -> dict[str, int]:
    return {pool: max(0, number(state, cost, unit, aim)) for pool, cost in ability.pools.items()}


def unaffordable(state: State, unit: Unit, name: str, ability: Ability, aim: Place | None) -> Refused | None:
    if price_of(state, unit, ability, aim) is None:
        return too_dear(unit, name, cost_of(state, unit, ability, aim))
    if ability.pools:
        for pool, price in pool_prices(state, unit, ability, aim).items():
            if price > (left := unit.pools.get(pool, 0)):
                return Refused("not_enough_in_pool", f"{name} costs {price} {pool}; {unit.id} has {left}")
    return None


def too_dear(unit: Unit, what: str, cost: int) -> Refused:
    return Refused("not_enough_points", f"{what} costs {counted(cost, 'point')}; {unit.id} has {unit.points.left}")


def after_paying(state: State, unit: Unit, name: str, ability: Ability, aim: Place | None) -> Unit:
    """The unit once it has paid for the ability, which it can afford."""
    budget = unit.points.paid(price_of(state, unit, ability, aim) or 0)
    if ability.reaction:
        paid = replace(unit, points=budget, reacted=unit.reacted + ability.reaction.uses)
    else:
        rank = unit.rank if ability.rank is None else max(ability.rank, unit.rank or 0)
        paid = replace(unit, points=budget, used=(*unit.used, name), rank=rank)
    if ability.pools:
        paid = replace(paid, pools=_drained(unit.pools, pool_prices(state, unit, ability, aim)))
    if ability.cooldown:
        paid = replace(paid, cooldowns={**unit.cooldowns, name: ability.cooldown})
    return paid


def _drained(pools: dict[str, int], prices: dict[str, int]) -> dict[str, int]:
    return {pool: left - prices.get(pool, 0) for pool, left in pools.items()}


# For commands whose cost is a plain number


def flat_quote(unit: Unit, cost: int) -> dict[str, Any]:
    price = unit.points.price(cost) or 0
    return {"price": price, "heavy": price < cost}


def pay(state: State, unit: Unit, cost: int) -> Unit:
    return state.update(unit, points=unit.points.paid(unit.points.price(cost) or 0))


def pay_and_tell(state: State, unit: Unit, cost: int) -> Unit:
    paid = pay(state, unit, cost)
    if price := paid.points.spent - unit.points.spent:
        state.emit(PointsChanged(unit.id, -price, paid.points.left), unit.id)
    return paid

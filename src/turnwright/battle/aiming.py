"""Whether an ability can be used, on what, and at what price: the one check behind `legal`, `play` and reactions."""

from msgspec.structs import replace

from turnwright.battle.decisions import out_of_phase
from turnwright.battle.numbers import Aim, number
from turnwright.battle.state import State
from turnwright.battle.steps import Target
from turnwright.battle.unit import Unit
from turnwright.commands import Cell
from turnwright.errors import Refused
from turnwright.points import NO_LIMIT
from turnwright.scenario.abilities import Ability

_AT_CELLS = ("cell", "free_cell")


def points(count: int) -> str:
    return f"{count} point{'' if count == 1 else 's'}"


def unready(state: State, unit: Unit, name: str, ability: Ability) -> Refused | None:
    """Why the ability cannot be used on its turn now, whatever it is aimed at."""
    if ability.reaction:
        return Refused("reaction_only", f"{name} is a reaction; it cannot be used on {unit.id}'s own turn")
    if ability.phases and (refusal := out_of_phase(state, unit, name, ability.phases)):
        return refusal
    if turns := unit.cooldowns.get(name):
        return Refused("cooling_down", f"{name} is ready again in {turns} turn{'' if turns == 1 else 's'}")
    limit = state.rules.scenario.turns.abilities_per_turn
    if limit is not None and len(unit.used) >= limit:
        return Refused("no_uses_left", f"{unit.id} has used {len(unit.used)} of its {limit} abilities this turn")
    return None


def cost_of(state: State, unit: Unit, ability: Ability, aim: Aim) -> int:
    cost = number(state, ability.listed_cost, unit, aim)
    return cost if cost > 0 else 0


def price_of(state: State, unit: Unit, ability: Ability, aim: Aim) -> int | None:
    """The points that it would really take, or None if it is too dear. A reaction is never a heavy action."""
    cost, left = ability.cost, unit.points.left
    if type(cost) is not int or cost < 0:
        cost = cost_of(state, unit, ability, aim)
    price = None if ability.reaction and cost > left != NO_LIMIT else unit.points.price(cost)
    return max(price, left) if ability.takes_all and price is not None else price


def pool_prices(state: State, unit: Unit, ability: Ability, aim: Aim) -> dict[str, int]:
    return {pool: max(0, number(state, cost, unit, aim)) for pool, cost in ability.pools.items()}


def unaffordable(state: State, unit: Unit, name: str, ability: Ability, aim: Aim) -> Refused | None:
    if price_of(state, unit, ability, aim) is None:
        cost = points(cost_of(state, unit, ability, aim))
        return Refused("not_enough_points", f"{name} costs {cost}; {unit.id} has {unit.points.left}")
    if ability.pools:
        for pool, price in pool_prices(state, unit, ability, aim).items():
            if price > (left := unit.pools.get(pool, 0)):
                return Refused("not_enough_in_pool", f"{name} costs {price} {pool}; {unit.id} has {left}")
    return None


def misaimed(state: State, unit: Unit, name: str, ability: Ability, aim: Unit | Cell) -> Refused | None:
    if isinstance(aim, Unit):
        wanted, friendly = ability.targets, state.rules.side[aim.team] == state.rules.side[unit.team]
        if aim.fate is not None:
            return Refused("bad_target", f"{aim.id} is no longer in the battle")
        if (
            friendly
            if wanted == "enemy"
            else not friendly
            if wanted == "ally"
            else wanted == "self" and aim.id != unit.id
        ):
            whom = {"enemy": "an enemy", "ally": "an ally", "self": "its user"}[wanted]
            return Refused("bad_target", f"{name} targets {whom}, and {aim.id} is not")
    if refusal := out_of_reach(state, unit, name, ability, aim):
        return refusal
    if ability.only_if is not None and not number(state, ability.only_if, unit, aim):
        return Refused("condition_not_met", f"{name} needs {ability.only_if}")
    return None


def out_of_reach(state: State, unit: Unit, name: str, ability: Ability, aim: Unit | Cell) -> Refused | None:
    cell, called = (aim, aim) if isinstance(aim, tuple) else (aim.at, aim.id)
    if not (state.ground and unit.at and cell):
        return None
    grid = state.ground.grids[unit.moves_by]
    if ability.targets != "self":
        gap = grid.distance(unit.at, cell)
        if gap > (most := ability.range if type(ability.range) is int else number(state, ability.range, unit)):
            return Refused("out_of_range", f"{name} reaches {most}; {called} is {gap} away")
        if ability.min_range and gap < (least := number(state, ability.min_range, unit)):
            return Refused("too_close", f"{name} needs a distance of {least}; {called} is {gap} away")
        if ability.needs_sight and gap > 1 and not grid.sees(unit.at, cell):
            return Refused("no_line_of_sight", f"{unit.id} has no line of sight to {called}")
    if ability.targets == "free_cell" and (cell in state.occupied or grid.is_solid(cell)):
        return Refused("bad_target", f"{name} needs a free cell, and {cell} is not")
    if ability.on_terrain and state.ground.symbol(cell) not in ability.on_terrain:
        return Refused("bad_target", f"{name} cannot be used on {state.ground.terrain(cell).name or 'that ground'}")
    return None


def aim_at(state: State, unit: Unit, ability: Ability, target: Target | None) -> Unit | Cell | None:
    """What `target` means to this ability, if anything: a unit stands for its cell, and a cell for the unit on it."""
    if target is None:
        return unit if ability.targets == "self" else None
    if ability.targets in _AT_CELLS:
        if isinstance(target, str):
            return other.at if (other := state.standing(target)) else None
        return target if state.ground else None
    return state.units.get(target if isinstance(target, str) else state.occupied.get(target, ""))


def targets(state: State, unit: Unit, name: str, ability: Ability) -> list[Unit | Cell]:
    """Everything that the ability could be used on now."""
    cost, budget = ability.cost, unit.points
    if type(cost) is int and cost > budget.left and budget.price(cost) is None:
        return []
    if not (candidates := _candidates(state, unit, ability)) or unready(state, unit, name, ability):
        return []
    aims: list[Unit | Cell] = []
    affordable = type(cost) is int and not ability.pools
    for aim in candidates:
        if not (
            misaimed(state, unit, name, ability, aim)
            or (not affordable and unaffordable(state, unit, name, ability, aim))
        ):
            aims.append(aim)
    return aims


def _candidates(state: State, unit: Unit, ability: Ability) -> list[Unit] | list[Cell]:
    """Few enough to check one by one, and with every real target among them."""
    ground, wanted, reach = state.ground, ability.targets, ability.range
    if wanted == "self":
        return [unit]
    if ground is None or unit.at is None:
        return [] if wanted in _AT_CELLS else list(state.units.values())
    if isinstance(reach, str):
        reach = number(state, reach, unit)
    if wanted in _AT_CELLS:
        return ground.grids[None].within(unit.at, max(0, reach))
    if state.plans:
        return list(state.units.values())  # a plan may have taken an ally away from the cell that it occupies
    near, occupied, spared = [], state.occupied, unit.team if wanted == "enemy" else None
    for cell in ground.grids[None].within(unit.at, reach, occupied):
        if (other := state.units[occupied[cell]]).team != spared:
            near.append(other)
    return near


def after_paying(state: State, unit: Unit, name: str, ability: Ability, aim: Aim) -> Unit:
    """The unit once it has paid for the ability, which it can afford."""
    budget = unit.points.paid(price_of(state, unit, ability, aim) or 0)
    if ability.reaction:
        paid = replace(unit, points=budget, reacted=unit.reacted + ability.reaction.uses)
    else:
        rank = unit.rank if ability.rank is None else max(ability.rank, unit.rank or 0)
        paid = replace(unit, points=budget, used=(*unit.used, name), rank=rank)
    if ability.pools:
        prices = pool_prices(state, unit, ability, aim)
        paid = replace(paid, pools={pool: left - prices.get(pool, 0) for pool, left in unit.pools.items()})
    return replace(paid, cooldowns={**unit.cooldowns, name: ability.cooldown}) if ability.cooldown else paid


def area_of(state: State, user: Cell | None, ability: Ability, centre: Cell | None) -> list[Cell]:
    """The cells that an ability covers. Walls shelter what is behind them, unless it needs no sight."""
    if not (state.ground and centre):
        return []
    grid = state.ground.grids[None]
    cells = grid.within(centre, ability.area) if ability.area else [centre]
    if ability.needs_sight and ability.area:
        cells = [cell for cell in cells if grid.sees(centre, cell)]
    return list(dict.fromkeys([*grid.line(user, centre)[1:], *cells])) if ability.line and user else cells


def victims(state: State, unit: Unit, ability: Ability, target: Target) -> list[Unit]:
    """Those whom a strike at `target` is rolled against."""
    aimed = None
    if isinstance(target, str):
        if (aimed := state.units.get(target)) is None or aimed.fate:
            return []
        if not (ability.area or ability.line):
            return [aimed]
    if aimed and not state.ground:
        caught = [other for other in state.units.values() if other.team == aimed.team and other.fate is None]
    else:
        cells = area_of(state, unit.at, ability, aimed.at if aimed else target)  # type: ignore[arg-type]
        caught = [state.units[state.occupied[cell]] for cell in cells if cell in state.occupied]
    affects = ability.affects or {"enemy": "enemies", "ally": "allies", "self": "allies"}.get(ability.targets, "all")
    side = state.rules.side
    return [
        other for other in caught if affects in ("all", "allies" if side[other.team] == side[unit.team] else "enemies")
    ]

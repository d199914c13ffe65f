"""A unit's numbers once its modifiers are counted, and the unit as it shows."""

from copy import deepcopy

from turnwright.battle.effects.scope import Scope, own_stat
from turnwright.battle.effects.traits import abilities_of, auras_of, lenders, tags_of
from turnwright.battle.state.state import State
from turnwright.battle.state.unit import Unit
from turnwright.events import UnitView
from turnwright.scenario.keys import MODIFIABLE


def stat(state: State, unit: Unit, name: str) -> int:
    own = own_stat(unit, name)
    return own + modifier(state, unit, name) if name in state.index.modified_stats else own


class ModifiedScope(Scope, frozen=True):
    """How all formulas but a modifier's own see a unit."""

    def stat(self, unit: Unit, name: str) -> int:
        return stat(self.state, unit, name)


def modifier(state: State, unit: Unit, name: str) -> int:
    if not (unit.statuses or unit.items or state.bags):
        return 0
    total = 0
    for lender, stacks in lenders(state, unit):
        change = lender.modifiers.get(name, 0)
        if isinstance(change, str):
            change = state.index.formula(change).value(Scope(state, unit, unit).read)
        total += change * stacks
    return total


def modifiers(state: State, unit: Unit) -> dict[str, int]:
    """What is added to each stat that anything modifies."""
    names = dict.fromkeys([name for lender, _ in lenders(state, unit) for name in lender.modifiers])
    return {name: modifier(state, unit, name) for name in names}


def reactions_left(state: State, unit: Unit) -> int:
    return max(0, stat(state, unit, "reactions") - unit.reacted)


def unit_view(state: State, unit: Unit) -> UnitView:
    """Its tables are copies, since they go to code that may change them."""
    state.has_views = True
    modified = modifiers(state, unit) if state.index.has_modifiers else ()
    return UnitView(
        id=unit.id,
        name=unit.name or unit.id,
        kind=unit.kind,
        team=unit.team,
        at=unit.at,
        hp=unit.hp,
        max_hp=unit.max_hp,
        points=unit.points,
        speed=stat(state, unit, "speed"),
        stats={**unit.stats, **{name: stat(state, unit, name) for name in modified if name not in MODIFIABLE}},
        pools=unit.pools.copy(),
        max_pools=unit.max_pools.copy(),
        statuses=unit.statuses,
        abilities=abilities_of(state, unit, with_bag=False),
        cooldowns=unit.cooldowns.copy(),
        reactions=reactions_left(state, unit),
        fate=unit.fate,
        data=deepcopy(unit.data) if unit.data else {},
        keeps=unit.points.would_carry(modifier(state, unit, "points")),
        tags=tags_of(state, unit) if unit.statuses or state.index.items else unit.tags,
        items=unit.items,
        auras=_auras(state, unit) if state.index.auras else (),
        size=unit.size,
        object=unit.object,
        facing=unit.facing,
    )


def _auras(state: State, unit: Unit) -> tuple[tuple[str, int], ...]:
    read = ModifiedScope(state, unit, None).read
    return tuple((aura.status, state.index.formula(str(aura.range)).value(read)) for aura in auras_of(state, unit))

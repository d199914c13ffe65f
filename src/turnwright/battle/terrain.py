"""Building on the map, and claiming it."""

from collections.abc import Sequence

from turnwright.battle.sight import look
from turnwright.battle.state import State
from turnwright.battle.triggers import notice
from turnwright.commands import Cell
from turnwright.events import Claimed, TerrainChanged
from turnwright.scenario.board import FOOT


def change(state: State, cells: Sequence[Cell], symbol: str, replacing: Sequence[str], by: str | None) -> None:
    if (ground := state.ground) is None:
        return
    terrain = ground.legend[symbol]

    def changes(cell: Cell) -> bool:
        old, unit = ground.symbol(cell), state.units.get(state.occupied.get(cell, ""))
        walled_in = unit is not None and terrain.cost_for(unit.moves_by or FOOT) is None
        return old != symbol and (not replacing or old in replacing) and not walled_in

    if changed := dict.fromkeys(filter(changes, cells), symbol):
        state.ground = ground.changed(changed)
        state.terrain = state.terrain | dict.fromkeys(map(ground.number, changed), symbol)
        for cell in changed:
            state.tell(TerrainChanged(cell, symbol, terrain.name or symbol, seen_by=state.overlookers(cell)))
        look(state)
        notice(state, "ground", by)


def claim(state: State, cells: Sequence[Cell], team: str | None, by: str | None) -> None:
    """With no team, the cells are given up."""
    if (ground := state.ground) is None:
        return
    if changed := [cell for cell in cells if state.claims.get(ground.number(cell)) != team]:
        claims = state.claims | dict.fromkeys(map(ground.number, changed), team)
        state.claims = {number: owner for number, owner in claims.items() if owner}
        for cell in changed:
            state.tell(Claimed(cell, team, seen_by=state.overlookers(cell)))
        notice(state, "ground", by)

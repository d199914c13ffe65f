"""A battle apart from its seed. Two battles in the same position play alike for as long as their dice fall alike."""

from turnwright.battle.battle import Battle
from turnwright.battle.flow.undo import UndoStack

_BYTES, _BYTES_A_UNIT, _BYTES_A_CELL = 2_000, 300, 10


class Position:
    def __init__(self, battle: Battle) -> None:
        self._state = battle._state.copy()  # without what has been worked out about it

    @property
    def follows_a_roll(self) -> bool:
        return self._state.rolls > 0

    @property
    def size(self) -> int:
        """Roughly the bytes that it takes to keep. Fog and changing terrain give it a map of its own."""
        state = self._state
        cells = len(state.ground.rows) * len(state.ground.rows[0]) if state.ground else 0
        return _BYTES + _BYTES_A_UNIT * len(state.units) + _BYTES_A_CELL * cells * (1 + len(state.memory))

    def resume(self, seed: int) -> Battle:
        """A battle with no history, whose rolls from here on are those of `seed`."""
        state = self._state.copy()
        state.seed = seed
        return object.__new__(Battle)._become(state, UndoStack(state), 0, None, history=False)

"""From clicks to commands. What may be done, and at what odds, is always the battle's to say."""

import turnwright as tw
from turnwright import Cell

from .picture import Picture
from .story import PLAYER

UNDO, END_TURN = "undo", "end turn"


class Orders:
    def __init__(self, battle: tw.Battle, picture: Picture) -> None:
        self.battle, self.picture = battle, picture
        self.unit = self.ability = ""

    def refresh(self) -> None:
        """Move on from a unit that is done."""
        ready = [name for decision in self.battle.waiting if decision.team == PLAYER for name in decision.units]
        if ready and self.unit not in ready:
            self._select(ready[0])

    def buttons(self) -> list[str]:
        abilities = self.battle.scenario.abilities
        own = [option.ability for option in self.battle.options(self.unit) if not abilities[option.ability].reaction]
        return [END_TURN, UNDO, *own]

    def press(self, label: str) -> tw.Command | None:
        if label in (END_TURN, UNDO):
            return tw.Undo() if label == UNDO else tw.EndTurn()
        if self.battle.scenario.abilities[label].targets == "self":
            return tw.Use(self.unit, label)
        self.ability = label
        return None

    def click(self, cell: Cell) -> tw.Command | None:
        if (command := self._meant(cell)) is None:
            self._select(self.picture.who(cell) or self.unit)
        return command

    def marks(self) -> dict[Cell, str]:
        figures = self.picture.figures
        marks = {
            cell: "#bfe0ff68" if price == 1 else "#bfe0ff2c" for cell, price in self.battle.moves(self.unit).items()
        }
        marks |= {figures[name].at: "#ff5040d0" for name in self._targets()}
        return marks | {figures[self.unit].at: "#ffd166d0"}

    def hint(self, cell: Cell | None) -> str:
        """What a click on `cell` would do, or why it would not."""
        if cell is None or (command := self._meant(cell)) is None:
            return self.battle.scenario.abilities[self.ability].description
        try:
            preview = self.battle.preview(command, PLAYER)
        except tw.Refused as refusal:
            return str(refusal)
        if not isinstance(command, tw.Use) or not isinstance(name := command.target, str):
            return f"{self.battle.label(command)}: {self.battle.scenario.terrain[self.picture.symbol(cell)].name}"
        hit, fell = preview.chance_to_hit(name), preview.chance_to_fell(name)
        return f"{self.battle.label(command)}: {float(hit):.0%} to hit, {float(fell):.0%} to fell"

    def _meant(self, cell: Cell) -> tw.Command | None:
        """A click on a unit that is ready selects it, unless the chosen ability can be used on it."""
        if (name := self.picture.who(cell)) is None:
            return tw.Move(self.unit, cell)
        selects = name in self.battle.waiting[0].units and name not in self._targets()
        return None if selects else tw.Use(self.unit, self.ability, name)

    def _targets(self) -> list[str]:
        uses = [each for each in self.battle.legal(PLAYER) if isinstance(each, tw.Use) and each.unit == self.unit]
        return [use.target for use in uses if use.ability == self.ability and isinstance(use.target, str)]

    def _select(self, unit: str) -> None:
        self.unit, self.ability = unit, self.battle.options(unit)[0].ability

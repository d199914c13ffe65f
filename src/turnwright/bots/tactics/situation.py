"""All that one choice is made from."""

from collections.abc import Hashable, Sequence
from typing import Any, Self

from msgspec import Struct

from turnwright import Battle, Cell, Grid, Outlook, Unit, Use
from turnwright.battle import Incoming
from turnwright.bots.tactics.chart import Chart
from turnwright.bots.tactics.goals import Goals
from turnwright.bots.tactics.rulebook import Rulebook, rulebook_of
from turnwright.bots.tactics.skills import Skill


class Choice(Struct, frozen=True, gc=False):
    worth: float = 0.0  # in hit points
    use: Use | None = None


class Effort:
    """The work that has gone into a choice, counted and never timed, so that games repeat."""

    outcomes = 0  # of trials


class Situation:
    """A team's outlook, and what has been worked out from it so far. Nothing is worked out until it is needed."""

    _chart: Chart | None = None
    _acting: tuple[str, ...] | None = None
    _goals: Goals | None = None
    _enemies: dict[str, Cell | None] | None = None
    _incoming: list[Incoming] | None = None
    _recruits: dict[str, str] | None = None
    _threatened: set[Cell] | None = None
    looming: float | None = None  # what the charges would do if they landed now

    def __init__(
        self, book: Rulebook, outlook: Outlook, team: str, planning: bool = False, threat: bool = False
    ) -> None:
        self.book, self.outlook, self.team, self.planning = book, outlook, team, planning
        self.units = outlook.units
        self.effort = Effort()
        self.allies = book.allies[team]
        self.is_threatened = threat or (book.has_dodgeable_attacks and bool(self._dodgeable()))
        self.tried: dict[Hashable, Any] = {}  # uses, from any cell
        self.standpoints: dict[str, Any] = {}
        self.choices: dict[str, Choice] = {}  # each unit's best use from where it stands

    @classmethod
    def of(cls, battle: Battle, team: str, planning: bool = False) -> Self:
        return cls(rulebook_of(battle.scenario), battle.outlook(team), team, planning)

    def later(self, outlook: Outlook) -> "Situation":
        """The situation after a trial. The goals stay as they were."""
        later = Situation(self.book, outlook, self.team, threat=self.is_threatened)
        later._goals, later._recruits, later.effort = self.goals, self.recruits, self.effort
        return later

    @property
    def chart(self) -> Chart:
        if self._chart is None:
            self._chart = self.book.chart(self.outlook)
        return self._chart

    @property
    def acting(self) -> tuple[str, ...]:
        if self._acting is None:
            self._acting = self.outlook.acting
        return self._acting

    @property
    def goals(self) -> Goals:
        if self._goals is None:
            self._goals = Goals(self.book, self.outlook, self.team)
        return self._goals

    @property
    def enemies(self) -> dict[str, Cell | None]:
        """Where each is that the team knows of."""
        if self._enemies is None:
            self._enemies = self.outlook.standing(self.book.opponents[self.team])
        return self._enemies

    def quarry(self) -> list[Cell]:
        """The cells of all that the team would strike."""
        if not (self.book.has_objects or self.book.recruiting or self.book.has_large_units):
            return [cell for cell in self.enemies.values() if cell]
        enemies, marks = self.enemies.keys() - self.recruits, self.goals.marks
        return sorted(cell for cell, name in self.outlook.occupied.items() if name in enemies or name in marks)

    @property
    def recruits(self) -> dict[str, str]:
        """The few enemies who can be won over, each with one of the team who can do that."""
        if self._recruits is None:
            outlook, self._recruits = self.outlook, {}
            for skill in self.book.recruiting:
                for name in outlook.standing([self.team]):
                    if skill.name in outlook.abilities(name):
                        willing = [each for each in self.enemies if outlook.number(skill.table["only_if"], name, each)]
                        self._recruits |= dict.fromkeys(willing if len(willing) < len(self.enemies) else (), name)
        return self._recruits

    def threatened(self) -> set[Cell]:
        if self._threatened is None:
            self._threatened = (
                {cell for each in self._dodgeable() for cell in each.cells} if self.is_threatened else set()
            )
        return self._threatened

    def is_in_the_way(self, unit: Unit) -> bool:
        """Whether a unit is to make an announced attack, or is where one strikes or might push someone."""
        if not self.is_threatened:
            return False
        if not unit.at or any(attack.unit == unit.id for attack in self._dodgeable()):
            return True
        margin = 2 * (unit.size - 1) + self.book.announced_attacks_push
        return bool(self.chart.grid.within(unit.at, margin, self.threatened()))

    def _dodgeable(self) -> list[Incoming]:
        """The attacks that are announced, or are charging at a cell. Other charges follow their target."""
        if self._incoming is None:
            attacks = self.outlook.incoming
            self._incoming = [each for each in attacks if each.tick is None or isinstance(each.target, tuple)]
        return self._incoming

    def items_for(self, unit: Unit, ability: str) -> Sequence[str | None]:
        return self.outlook.items_for(unit.id, ability) if self.book.items else (None,)

    def is_armed(self, name: str) -> bool:
        return any(self.book.skills[ability].is_attack for ability in self.outlook.abilities(name))

    def armed_allies(self) -> list[Cell]:
        return [cell for name, cell in self.outlook.standing(self.allies).items() if cell and self.is_armed(name)]

    def places_of_those_meant_by(self, skill: Skill, user: Unit) -> list[Cell]:
        if skill.targets == "fallen":
            return [unit.at for unit in self.units.values() if unit.fate and unit.at and unit.team in self.allies]
        allies = self.outlook.standing(self.allies)
        is_for_anyone = skill.moves_units or skill.targets == "any"
        return sorted(  # since `occupied` is in no order that a saved battle keeps
            cell
            for cell, name in self.outlook.occupied.items()
            if name != user.id and (is_for_anyone or (name in allies) == skill.is_for_allies)
        )

    def grid_for(self, unit: Unit) -> Grid:
        return self.chart.grid_for(self.outlook, unit)

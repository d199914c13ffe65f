"""The state of a battle: a few flat tables of frozen records.

A command works on a copy, and the battle takes that copy only if all goes well. Copying is cheap because just
three tables are ever changed in place (`units`, `occupied` and `agenda`). Every other one is replaced whole.
"""

from collections.abc import Callable
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import astuple, replace

from turnwright.battle.ground import Ground
from turnwright.battle.rules import Rules
from turnwright.battle.steps import Do, Fall, Offer, Perform, Step, Walk
from turnwright.battle.unit import Unit
from turnwright.commands import Cell
from turnwright.dice import Chance
from turnwright.dice.chance import Outcome
from turnwright.events import AnyEvent
from turnwright.turns.orders import AnyOrder
from turnwright.zones.record import Record

# Why nothing up to here can be undone.
Lock = Literal["new_turn", "rolled", "revealed", "time_passed", "settled"]


class Turn(Struct, frozen=True, omit_defaults=True, gc=False):
    """A turn under way: a unit's, or with none a whole team's. `phase` is a place in the list of phases."""

    team: str
    unit: str | None
    id: int
    phase: int = 0


class Tables(Struct, omit_defaults=True):
    """What is saved. The digest leaves defaults out, so a new field changes no old digest."""

    seed: int
    order: AnyOrder
    units: dict[str, Unit] = {}  # in listing order, with those that have left
    rolls: int = 0
    turns: int = 0
    open: tuple[Turn, ...] = ()
    decisions: dict[str, int] = {}  # the last id that each team was given
    phase: int | None = None  # of the round
    agenda: list[Step] = []  # the next step is the last
    question: Offer | None = None

    plans: dict[str, tuple[Walk | Perform, ...]] = {}
    planners: dict[str, tuple[str, ...]] = {}  # for each team, the unit of each step in the order of planning
    committed: tuple[str, ...] = ()
    held_back: tuple[Fall | Do, ...] | None = None  # while a beat's attacks land: the falls and pushes to follow them

    terrain: dict[int, str] = {}  # the cells that have changed, by `Ground.number`
    claims: dict[int, str] = {}
    explored: dict[str, tuple[str, ...]] = {}  # under fog, the rows as each side remembers them
    seen: dict[str, tuple[str, ...]] = {}  # under fog, the units that each side knows of

    records: dict[str, Record] = {}
    flags: dict[str, int] = {}
    timers: dict[str, int] = {}  # the round that each was started in
    fired: dict[int, int] = {}
    holding: tuple[int, ...] = ()  # repeating triggers whose condition held when last looked at

    losses: tuple[str, ...] = ()  # teams that have lost a unit since the last look for a winner
    defeated: tuple[str, ...] = ()
    conceded: tuple[str, ...] = ()
    winners: tuple[str, ...] | None = None


class State(Tables, kw_only=True):
    """The tables, with what follows from them and with the traces of the command that is being resolved."""

    rules: Rules
    ground: Ground | None = None
    occupied: dict[Cell, str] = {}
    memory: dict[str, Ground] = {}  # `explored`, as ground to find paths on
    in_sight: dict[str, frozenset[Cell]] = {}

    actor: str | None = None
    events: list[AnyEvent] = []
    pending: list[Step] = []
    lock: Lock | None = None
    oracle: Callable[[Chance], Outcome] | None = None  # stands in for the dice in previews and forecasts
    horizon: int | None = None  # in a preview, the count of turns at which the order stops advancing
    memo: dict[Any, Any] = {}  # what has been worked out from a state that is done changing

    def copy(self) -> "State":
        units, occupied, agenda = self.units.copy(), self.occupied.copy(), self.agenda.copy()
        return replace(self, units=units, occupied=occupied, agenda=agenda, events=[], pending=[], memo={}, lock=None)

    def tables(self) -> Tables:
        return Tables(*astuple(self)[: len(Tables.__struct_fields__)])

    def standing(self, name: str | None) -> Unit | None:
        """The unit, if it is still in the battle."""
        unit = self.units.get(name)  # type: ignore[arg-type]
        return unit if unit is not None and unit.fate is None else None

    def change(self, unit: Unit, **changes: Any) -> Unit:
        changed = self.units[unit.id] = replace(unit, **changes)
        return changed

    def then(self, step: Step) -> None:
        """Have `step` run once the present one is over, after those that it has asked for already."""
        self.pending.append(step)

    def roll(self, chance: Chance) -> Outcome:
        if self.oracle is not None:
            return self.oracle(chance)
        self.rolls += 1
        if self.rules.scenario.undo != "always":
            self.lock = self.lock or "rolled"
        return chance.roll(self.seed, self.rolls)

    def new_decision(self, team: str) -> int:
        decisions = self.decisions = self.decisions.copy()
        number = decisions[team] = decisions.get(team, 0) + 1
        return number

    def tell(self, event: AnyEvent, unit: str | None = None, other: str | None = None) -> None:
        """Record an event about `unit`, for those who see it. Some of them may not see the `other` party."""
        if self.rules.fog and unit is not None:
            watchers = self.watchers(unit)
            knowing = watchers if other is None else self.watchers(other)
            blind = tuple(team for team in watchers if team not in knowing)
            event = replace(event, seen_by=watchers, half_seen_by=blind)
        self.events.append(event)

    def watchers(self, unit: str) -> tuple[str, ...]:
        """Under fog, the teams that know of a unit."""
        return tuple(team for team, side in self.rules.side.items() if unit in self.seen.get(side, ()))

    def overlookers(self, cell: Cell) -> tuple[str, ...] | None:
        """The teams that see a cell; None is all."""
        if not self.rules.fog:
            return None
        return tuple(team for team, side in self.rules.side.items() if cell in self.in_sight.get(side, ()))

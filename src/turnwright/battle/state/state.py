"""The state of a battle, as the rules work on it.

A command works on a copy, and the battle takes that copy only if all goes well. Copying is cheap because just
three tables are ever changed in place (`units`, `occupied` and `agenda`). Every other one is replaced whole.
"""

from collections.abc import Callable, Iterator
from typing import Any, Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from turnwright.battle.state.ground import Ground
from turnwright.battle.state.index import ScenarioIndex
from turnwright.battle.state.steps import HeldBack, RunHooks, Step, Waiting
from turnwright.battle.state.tables import Announcement, Tables
from turnwright.battle.state.unit import Charging, Unit
from turnwright.commands import Cell
from turnwright.dice.chance import Outcome
from turnwright.events import AnyEvent

Eye = tuple[tuple[Cell, ...], int]  # the cells that a unit looks from, and how far it sees


class Chance(Protocol):
    """Something that can be rolled, or asked for all its outcomes with their weights."""

    def roll(self, seed: int, counter: int) -> Outcome: ...
    def outcomes(self) -> Iterator[tuple[Outcome, int]]: ...
    def size(self) -> int: ...
    def typical(self) -> Outcome: ...


class Sight(Struct, frozen=True):
    """What one side sees under fog. `ground` is what that was worked out on."""

    ground: Ground | None = None
    eyes: dict[str, Eye] = {}
    cells: frozenset[Cell] = frozenset()
    adjacent: frozenset[Cell] = frozenset()  # to its units; nobody can hide there
    units: frozenset[str] = frozenset()  # `Tables.seen`, as a set


class State(Tables, kw_only=True):
    """The tables, with what follows from them and with the traces of the command that is being resolved."""

    # The traces of one command. What `copy` sets comes first, since `replace` looks for each name from the top.
    events: list[AnyEvent] = []
    pending: list[Step] = []  # asked for by the step that is running
    rolled_after: int | None = None  # how many events came before the first roll that players know of
    trigger_events: tuple[AnyEvent, ...] = ()  # those that triggers caused
    has_views: bool = False  # whether an event may hold a `UnitView`, whose tables can be written to

    answers: dict[object, Any] = {}  # to questions about a state that is done changing, kept for the next to ask

    occupied: dict[Cell, str] = {}
    index: ScenarioIndex
    ground: Ground | None = None
    memory: dict[str, Ground] = {}  # `explored`, as ground to find paths on
    sight: dict[str, Sight] = {}
    modifiers: dict[str, dict[str, int]] = {}  # what they added to each unit's stats when that was last told

    # In previews and forecasts.
    oracle: Callable[[Chance], Outcome] | None = None  # stands in for the dice
    horizon: int | None = None  # the count of turns at which the order stops advancing

    def copy(self) -> "State":
        return replace(
            self,
            units=self.units.copy(),
            occupied=self.occupied.copy(),
            agenda=[*self.agenda],
            events=[],
            pending=[],
            rolled_after=None,
            trigger_events=(),
            has_views=False,
            answers={},
        )

    def tables(self) -> Tables:
        return Tables(*astuple(self)[: len(Tables.__struct_fields__)])

    def standing(self, name: str | None) -> Unit | None:
        """The unit, if it is still in the battle."""
        unit = self.units.get(name)  # type: ignore[arg-type]
        return unit if unit is not None and unit.fate is None else None

    def yet_to_land(self, unit: Unit) -> list[Charging | Announcement]:
        if not self.announced:
            return [*unit.charging]
        return [*unit.charging, *(each for each in self.announced if each.unit == unit.id)]

    def are_allies(self, one: Unit, other: Unit) -> bool:
        side_of = self.index.side_of
        return side_of[one.team] == side_of[other.team]

    def update(self, unit: Unit, **changes: Any) -> Unit:
        changed = self.units[unit.id] = replace(unit, **changes)
        return changed

    def queue(self, step: Step) -> None:
        """Have `step` run once the present one is over, after those that it has queued already."""
        self.pending.append(step)

    def queue_after_blows(self, step: Waiting) -> None:
        """`queue`, for a step that takes something away. Where blows are landing together, it waits for them all."""
        if self.held_back is None:
            self.pending.append(step)
            return
        within = tuple(
            RunHooks(each.when, each.unit, waiting=(), running=each.running) for each in self.running_hooks()
        )
        self.held_back += (HeldBack(step, within) if within else step,)

    def running_hooks(self) -> list[RunHooks]:
        """Those whose effects are under way, the innermost last."""
        if not self.index.hooks.moments:
            return []
        return [step for step in self.agenda if isinstance(step, RunHooks) and step.running]

    def roll(self, chance: Chance) -> Outcome:
        if self.oracle is not None:
            return self.oracle(chance)
        self.rolls += 1
        if self.rolled_after is None:
            self.rolled_after = len(self.events)
        return chance.roll(self.seed, self.rolls)

    def new_decision(self, team: str) -> int:
        number = self.decisions.get(team, 0) + 1
        self.decisions = self.decisions.copy()
        self.decisions[team] = number
        return number

    def emit(self, event: AnyEvent, unit: str | None = None, other: str | None = None) -> None:
        """Record an event about `unit`, for those who see it. Some of them may not see the `other` party."""
        if self.index.fog and unit is not None:
            event = self._under_fog(event, unit, other)
        self.events.append(event)

    def _under_fog(self, event: AnyEvent, unit: str, other: str | None) -> AnyEvent:
        watchers = self.watchers(unit)
        if other is None or other == unit:
            return replace(event, seen_by=watchers, half_seen_by=())
        knowing = self.watchers(other)
        return replace(event, seen_by=watchers, half_seen_by=tuple([team for team in watchers if team not in knowing]))

    def knows_of(self, team: str, unit: str) -> bool:
        """Fog hides nothing from an object that has no team, since there is nobody to keep it from."""
        return not (self.index.fog and team) or unit in self.sight[self.index.side_of[team]].units

    def watchers(self, unit: str) -> tuple[str, ...]:
        """Under fog, the teams that know of a unit."""
        sight, side_of = self.sight, self.index.side_of
        return tuple([team for team in self.index.teams if unit in sight[side_of[team]].units])

    def watchers_of_cell(self, cell: Cell) -> tuple[str, ...] | None:
        """The teams that see a cell; None is all."""
        if not self.index.fog:
            return None
        return tuple(team for team in self.index.teams if cell in self.sight[self.index.side_of[team]].cells)

    def in_private(self, team: str) -> tuple[str, ...] | None:
        """Who is told of something that is one team's business: under fog its side, and else everyone."""
        return self.index.allies_of(team) if self.index.fog else None


AnyStep = TypeVar("AnyStep", bound=Step)
StepRule = Callable[[State, AnyStep], None]
STEP_RULES: dict[type, StepRule[Any]] = {}


def runs(kind: type[AnyStep]) -> Callable[[StepRule[AnyStep]], StepRule[AnyStep]]:
    """Mark the function that the agenda calls for a kind of step."""

    def enter(rule: StepRule[AnyStep]) -> StepRule[AnyStep]:
        STEP_RULES[kind] = rule
        return rule

    return enter

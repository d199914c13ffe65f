"""Counting what units, abilities, items, hooks, zones and triggers did, from a battle's events."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import field

from turnwright import events
from turnwright.balance.tally import Totals


class UnitTotals(Totals):
    fielded: int = 0
    turns: int = 0
    actions: int = 0
    dealt: int = 0
    taken: int = 0
    healed: int = 0
    fell: int = 0
    points: int = 0
    carried: int = 0
    wasted: int = 0


class AbilityTotals(Totals):
    uses: int = 0
    paid: int = 0
    hits: int = 0
    misses: int = 0
    damage: int = 0
    healing: int = 0


class BattleTotals(Totals):
    """`units` are by row and team. What fired is by its kind and name, as in ("zone", "ford").

    `objects` are the rows of `units` that are objects, each with how many took the field.
    """

    rounds: int = 0
    units: dict[tuple[str, str], UnitTotals] = field(default_factory=lambda: defaultdict(UnitTotals))
    abilities: dict[str, AbilityTotals] = field(default_factory=lambda: defaultdict(AbilityTotals))
    times_fired: Counter[tuple[str, str]] = field(default_factory=Counter)
    battles_fired_in: Counter[tuple[str, str]] = field(default_factory=Counter)
    objects: Counter[str] = field(default_factory=Counter)


def hook_row(cause: str, when: str) -> str:
    return f"{cause} ({when})"


class EventCounter:
    """Adds the events of one battle to `totals`. To count a new event, add a method and its line in `_METHODS`."""

    def __init__(self, totals: BattleTotals, sides: Mapping[str, str]) -> None:
        self._totals = totals
        self._abilities = totals.abilities
        self._side_of_team = sides
        self._units: dict[str, UnitTotals] = {}
        self._side_of_unit: dict[str, str] = {}
        self._objects: set[str] = set()
        self._fired: Counter[tuple[str, str]] = Counter()

    def count(self, battle_events: Iterable[events.AnyEvent]) -> None:
        for event in battle_events:
            if method := _METHODS.get(type(event)):
                method(self, event)
        self._totals.times_fired.update(self._fired)
        self._totals.battles_fired_in.update(self._fired.keys())

    def arrived(self, event: events.Arrived) -> None:
        unit = event.view
        # Latecomers have other ids in each battle, so they share a row.
        row = unit.id if event.how == "placed" else f"{unit.kind} ({unit.team or 'no team'}, later)"
        self._units[unit.id] = self._totals.units[row, unit.team]
        self._units[unit.id].fielded += 1
        self._side_of_unit[unit.id] = self._side_of_team.get(unit.team, unit.team)
        if unit.object:
            self._objects.add(unit.id)
            self._totals.objects[row] += 1

    def changed_team(self, event: events.ChangedTeam) -> None:
        """A unit keeps its row, but has other enemies from now on."""
        self._side_of_unit[event.unit] = self._side_of_team.get(event.team, event.team)

    def points_opened(self, event: events.PointsOpened) -> None:
        unit = self._units[event.unit]
        unit.turns += 1
        unit.points += max(0, event.left)  # -1 is no limit
        unit.carried += event.carried
        unit.wasted += event.wasted

    def moved(self, event: events.Moved) -> None:
        if event.how == "walk":
            self._units[event.unit].actions += 1

    def used(self, event: events.Used) -> None:
        self._units[event.unit].actions += 1
        ability = self._abilities[event.ability]
        ability.uses += 1
        ability.paid += event.paid
        if event.item:
            self._fired["item", event.item] += 1

    def hit(self, event: events.Hit) -> None:
        self._abilities[event.ability].hits += 1

    def missed(self, event: events.Missed) -> None:
        self._abilities[event.ability].misses += 1

    def damaged(self, event: events.Damaged) -> None:
        self._units[event.unit].taken += event.amount
        if not event.by or event.unit in self._objects:
            return
        if self._side_of_unit[event.by] != self._side_of_unit[event.unit]:
            self._units[event.by].dealt += event.amount
            if not event.hook:  # whose bearer may share a name with an ability
                self._abilities[event.cause].damage += event.amount

    def healed(self, event: events.Healed) -> None:
        if event.by:
            self._units[event.by].healed += event.amount
            if not event.hook:
                self._abilities[event.cause].healing += event.amount

    def fell(self, event: events.Fell) -> None:
        self._units[event.unit].fell += 1

    def revived(self, event: events.Revived) -> None:
        self._units[event.unit].fell -= 1

    def hook_fired(self, event: events.HookFired) -> None:
        self._fired["hook", hook_row(event.cause, event.when)] += 1

    def zone_triggered(self, event: events.ZoneTriggered) -> None:
        self._fired["zone", event.zone] += 1

    def trigger_fired(self, event: events.TriggerFired) -> None:
        self._fired["trigger", event.trigger] += 1


# A table, because `match` would try each class in turn on every event of a study.
_METHODS: dict[type, Callable[[EventCounter, Any], None]] = {
    events.Arrived: EventCounter.arrived,
    events.ChangedTeam: EventCounter.changed_team,
    events.PointsOpened: EventCounter.points_opened,
    events.Moved: EventCounter.moved,
    events.Used: EventCounter.used,
    events.Hit: EventCounter.hit,
    events.Missed: EventCounter.missed,
    events.Damaged: EventCounter.damaged,
    events.Healed: EventCounter.healed,
    events.Fell: EventCounter.fell,
    events.Revived: EventCounter.revived,
    events.HookFired: EventCounter.hook_fired,
    events.ZoneTriggered: EventCounter.zone_triggered,
    events.TriggerFired: EventCounter.trigger_fired,
}

"""Whoever's gauge has filled. A gauge gains its member's speed each tick, and stands still during its turn.

No gauge is touched as time passes. Each is scheduled for the tick at which it fills, and its charge is worked out
when asked for. That is enough because time never passes while a full gauge is waiting.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Self

from msgspec import field
from msgspec.structs import replace

from turnwright.turns.orders.order import ROUND_OVER, ClockOrder, Gauge, Member, Newcomer, Next, turn_model
from turnwright.turns.orders.schedule import NEVER, Schedule, Slot, TieBreak


class Charges(Mapping[str, int]):
    """Each member's charge at one tick.

    A slot's priority is the charge that it will have when it is due, negated. Its value is the charge that it would
    have had at tick 0, and its gain a tick.
    """

    __slots__ = ("schedule", "tick")

    def __init__(self, schedule: Schedule, tick: int) -> None:
        self.schedule = schedule
        self.tick = tick

    def __getitem__(self, name: str) -> int:
        slot = self.schedule.slot(name)
        if slot.when <= self.tick:
            return -slot.priority
        at_zero, gain = slot.value
        return int(at_zero + gain * self.tick)

    def __iter__(self) -> Iterator[str]:
        return iter(self.schedule)

    def __len__(self) -> int:
        return len(self.schedule)


@turn_model
class GaugeOrder(ClockOrder, frozen=True, omit_defaults=True, kw_only=True, tag="gauge"):
    after_key: ClassVar[str | None] = "charge_after"

    full: int
    cap: int | None = None
    real_time: bool = False  # time is supplied, not jumped over
    overlap: bool = False  # active mode: time goes on while someone chooses
    charges: Mapping[str, int] = field(default_factory=dict)  # a dict as it is loaded, and `Charges` once it changes
    supplied: int = 0  # ticks that have been supplied and not yet lived through

    @classmethod
    def from_settings(cls, settings: Any, teams: tuple[str, ...]) -> Self:
        active = settings.mode == "active"
        return cls(full=settings.full, cap=settings.cap, real_time=settings.real_time or active, overlap=active)

    def advance(self) -> tuple[Self, Next]:
        if self.active and not self.overlap:
            return self, None
        if self._round_is_over():
            return self, ROUND_OVER
        schedule = self._schedule()
        first = schedule.first()
        ticks = self._ticks_to_next(first)
        if self.real_time and (ticks is None or ticks > self.supplied):
            return self._after(self.supplied, schedule), None
        if ticks is None:
            return self, None
        order = self._after(ticks, schedule)
        if first is None or first.when > order.tick:
            return order._ring()
        in_turn = _standing_still(first.name, -first.priority, first.tie_break)
        charges = Charges(schedule.put(in_turn), order.tick)
        supplied = order.supplied if self.overlap else 0
        return replace(order, active=(*self.active, first.name), charges=charges, supplied=supplied), (first.name,)

    def finish(self, name: str, after: int | None = None) -> Self:
        charge = self.charges[name] - self.full if after is None else after
        # Short of full, so that time passes between any two turns of one member.
        return super().finish(name)._charged(name, min(charge, self.full - 1))

    def add_all(self, newcomers: Sequence[Newcomer]) -> Self:
        order = replace(super().add_all(newcomers), charges=Charges(self._schedule(), self.tick))
        for name, _, start in newcomers:
            order = order._rescheduled(name, start or 0)
        return order if newcomers else self

    def remove(self, *names: str) -> Self:
        order = super().remove(*names)
        charges = Charges(self._schedule().remove(*names), self.tick)
        return replace(order, charges=charges if order.members else {})  # only a plain {} is left out of a save

    def change(self, name: str, member: Member) -> Self:
        return super().change(name, member)._rescheduled(name, self.charges[name])

    def is_sound(self, outsiders: Container[str] = ()) -> bool:
        all_charged = set(self.charges) == set(self.members)
        return super().is_sound(outsiders) and all_charged and 0 < self.full <= self._top()

    def delay(self, name: str, amount: int) -> Self:
        if not self._is_waiting(name):
            return self
        charge = self.charges[name] - amount * self.members[name].speed
        return self._charged(name, min(charge, self._top()))

    def put_next(self, name: str) -> Self:
        if not self._is_waiting(name):
            return self
        return self._charged(name, max(self.full, max(self.charges.values()) + 1))

    def supply(self, ticks: int) -> Self:
        return replace(self, supplied=self.supplied + ticks) if self.clock_runs else self

    @property
    def clock_runs(self) -> bool:
        return self.real_time and (self.overlap or not self.active)

    @property
    def due_in(self) -> int | None:
        return self._ticks_to_next(self._schedule().first()) if self.clock_runs else None

    def charge(self, name: str) -> int:
        return self.charges.get(name, 0)

    def gauge(self, name: str) -> Gauge | None:
        return Gauge(self.charges[name], self.full, self.members[name].speed) if name in self.members else None

    def wait(self, name: str) -> int | None:
        return self._ticks_to_fill(self.charges[name], self.members[name].speed) if name in self.members else None

    def _is_waiting(self, name: str) -> bool:
        return name in self.members and name not in self.active

    def _top(self) -> int:
        return self.cap or max(self.full, 2**62)

    def _ticks_to_fill(self, charge: int, speed: int) -> int | None:
        if charge >= self.full:
            return 0
        if speed <= 0:
            return None
        return (self.full - charge + speed - 1) // speed

    def _ticks_to_next(self, first: Slot | None) -> int | None:
        """Until the `first` gauge fills or an alarm rings."""
        due = first.when if first else NEVER
        if self.alarms and self.alarms[0].tick < due:
            due = self.alarms[0].tick
        if due == NEVER:
            return None
        return int(due) - self.tick if due > self.tick else 0

    def _after(self, ticks: int, schedule: Schedule) -> Self:
        if not ticks:
            return self
        tick = self.tick + ticks
        charges = Charges(schedule, tick) if self.members else self.charges
        return replace(self, charges=charges, tick=tick, supplied=max(0, self.supplied - ticks))

    def _charged(self, name: str, charge: int) -> Self:
        schedule = self._schedule()
        slot = self._slot(name, max(0, charge), schedule.slot(name).tie_break)
        return replace(self, charges=Charges(schedule.put(slot), self.tick))

    def _rescheduled(self, name: str, charge: int) -> Self:
        """For a member that is new, or has another speed or other ties."""
        schedule = self._schedule()
        slot = self._slot(name, max(0, charge), schedule.tie_break(name, self.members[name]))
        return replace(self, charges=Charges(schedule.put(slot), self.tick))

    def _slot(self, name: str, charge: int, tie_break: TieBreak) -> Slot:
        speed = self.members[name].speed
        ticks = self._ticks_to_fill(charge, speed)
        if ticks is None or name in self.active:
            return _standing_still(name, charge, tie_break)
        when_due = min(charge + ticks * speed, self._top()) if ticks else charge
        return Slot(self.tick + ticks, -when_due, tie_break, name, (charge - speed * self.tick, speed))

    def _schedule(self) -> Schedule:
        if isinstance(self.charges, Charges):
            return self.charges.schedule
        slots = []
        for place, (name, member) in enumerate(self.members.items()):
            slots.append(self._slot(name, self.charges[name], TieBreak.of(member, place)))
        return Schedule.of(slots, len(self.members))


def _standing_still(name: str, charge: int, tie_break: TieBreak) -> Slot:
    return Slot(NEVER, 0, tie_break, name, (charge, 0))

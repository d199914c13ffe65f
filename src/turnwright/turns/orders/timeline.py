"""Whoever is due next. Each turn sets some work to do before the next one, and speed is work done a tick.

Times are exact fractions, so speeds of 10 and 30 meet on every third turn for ever. `tick` is the time rounded up.
"""

import math
from collections.abc import Container, Mapping, Sequence
from fractions import Fraction
from typing import Any, ClassVar, Self

from msgspec import field
from msgspec.structs import replace

from turnwright.turns.orders.order import (
    ROUND_OVER,
    ClockOrder,
    Member,
    Newcomer,
    Next,
    turn_model,
    without,
    without_keys,
)
from turnwright.turns.orders.schedule import NEVER, Schedule, Slot, TieBreak

WORK_PER_RANK = 100
DENOMINATOR_BITS = 1024  # a time with a longer denominator is rounded


@turn_model
class TimelineOrder(ClockOrder, frozen=True, omit_defaults=True, kw_only=True, tag="timeline"):
    start_key: ClassVar[str | None] = "wait_after"
    after_key: ClassVar[str | None] = "wait_after"

    standard: int  # the work that a standard turn sets
    now: Fraction
    # When each waiting member acts: a dict as it is loaded, and a `Schedule` once it changes.
    due: Mapping[str, Fraction] = field(default_factory=dict)
    stopped: dict[str, Fraction] = field(default_factory=dict)  # the work left to members of no speed
    first: str | None = None  # put next, ahead of any tie
    following: tuple[str, ...] = ()  # put next before `first` was, and so coming after it

    @classmethod
    def from_settings(cls, settings: Any, teams: tuple[str, ...]) -> Self:
        return cls(standard=settings.rank * WORK_PER_RANK, now=Fraction(0))

    def advance(self) -> tuple[Self, Next]:
        if self.active:
            return self, None
        if self._round_is_over():
            return self, ROUND_OVER
        schedule = self._schedule()
        slot = schedule.first()
        if self.alarms and (slot is None or self.alarms[0].tick < slot.value):
            time = max(self.now, Fraction(self.alarms[0].tick))
            return replace(self, now=time, tick=math.ceil(time))._ring()
        if slot is None:
            return self, None
        time = slot.value
        order = self
        if self.first is not None:
            ahead = [name for name in self._those_put_next() if self.due.get(name) == time]
            slot = schedule.slot(ahead[0]) if ahead else slot
            order = self._with_put_next(*ahead[1:])
        order = replace(order, now=time, tick=math.ceil(time), active=(slot.name,))
        return order._with_due(schedule.put(_slot(slot.name, None, slot.tie_break))), order.active

    def finish(self, name: str, after: int | None = None) -> Self:
        # Never no work at all, so that time passes between any two turns of one member.
        work = max(1, self.standard if after is None else after)
        schedule = self._schedule()
        return super().finish(name)._with_work(schedule, name, work, schedule.slot(name).tie_break)

    def add_all(self, newcomers: Sequence[Newcomer]) -> Self:
        order, schedule = super().add_all(newcomers), self._schedule()
        stopped = self.stopped.copy()
        for name, member, start in newcomers:
            work = self.standard if start is None else start
            time = self._time_after(work, member.speed)
            schedule = schedule.put(_slot(name, time, schedule.tie_break(name, member)))
            if time is None:
                stopped[name] = Fraction(work)
        return replace(order, stopped=stopped)._with_due(schedule)

    def remove(self, *names: str) -> Self:
        order = replace(super().remove(*names), stopped=without_keys(self.stopped, *names))
        return order._with_due(self._schedule().remove(*names))

    def change(self, name: str, member: Member) -> Self:
        order, schedule = super().change(name, member), self._schedule()
        tie_break = schedule.tie_break(name, member)
        if name in self.active:
            return order._with_due(schedule.put(_slot(name, None, tie_break)))
        return order._with_work(schedule, name, self._work_left(name), tie_break)

    def is_sound(self, outsiders: Container[str] = ()) -> bool:
        each_in_one_place = sorted((*self.due, *self.stopped, *self.active)) == sorted(self.members)
        return super().is_sound(outsiders) and each_in_one_place

    def delay(self, name: str, amount: int) -> Self:
        return self._due_at(name, max(self.now, self.due[name] + amount)) if name in self.due else self

    def put_next(self, name: str) -> Self:
        if name not in self.members or name in self.active:
            return self
        order = replace(self._due_at(name, self.now), stopped=without_keys(self.stopped, name))
        return order._with_put_next(name, *without(self._those_put_next(), name))

    def wait(self, name: str) -> int | None:
        if name in self.due:
            return math.ceil(self.due[name] - self.now)
        return 0 if name in self.active else None

    def _those_put_next(self) -> tuple[str, ...]:
        return () if self.first is None else (self.first, *self.following)

    def _with_put_next(self, first: str | None = None, *following: str) -> Self:
        return replace(self, first=first, following=following)

    def _work_left(self, name: str) -> Fraction:
        if name in self.stopped:
            return self.stopped[name]
        return (self.due[name] - self.now) * self.members[name].speed

    def _with_work(self, schedule: Schedule, name: str, work: int | Fraction, tie_break: TieBreak) -> Self:
        time = self._time_after(work, self.members[name].speed)
        schedule = schedule.put(_slot(name, time, tie_break))
        if time is None:
            return replace(self, stopped={**self.stopped, name: Fraction(work)})._with_due(schedule)
        stopped = without_keys(self.stopped, name) if name in self.stopped else self.stopped
        return replace(self, due=schedule, stopped=stopped)

    def _time_after(self, work: int | Fraction, speed: int) -> Fraction | None:
        if speed <= 0:
            return None
        # `now + work / speed`, with one fraction made instead of two.
        above, below = self.now.as_integer_ratio()
        return _rounded_if_long(Fraction(above * speed + max(work, 0) * below, below * speed))

    def _due_at(self, name: str, time: Fraction) -> Self:
        schedule = self._schedule()
        return replace(self, due=schedule.put(_slot(name, time, schedule.slot(name).tie_break)))

    def _with_due(self, schedule: Schedule) -> Self:
        in_turn = sum(name in self.members for name in self.active)
        anyone_due = len(self.members) > len(self.stopped) + in_turn
        return replace(self, due=schedule if anyone_due else {})  # only a plain {} is left out of a save

    def _schedule(self) -> Schedule:
        if isinstance(self.due, Schedule):
            return self.due
        listing = enumerate(self.members.items())
        slots = (_slot(name, self.due.get(name), TieBreak.of(member, place)) for place, (name, member) in listing)
        return Schedule.of(slots, len(self.members))


def _slot(name: str, time: Fraction | None, tie_break: TieBreak) -> Slot:
    if time is None:
        return Slot(NEVER, 0, tie_break, name, None)
    # Whole numbers compare far sooner than fractions. At this scale two different times never give the same one.
    return Slot((time.numerator << 2 * DENOMINATOR_BITS) // time.denominator, 0, tie_break, name, time)


def _rounded_if_long(time: Fraction) -> Fraction:
    """Each change of speed can lengthen every later time, until after thousands they are too long to save."""
    if time.denominator.bit_length() <= DENOMINATOR_BITS:
        return time
    return Fraction(math.ceil(time * 2**64), 2**64)

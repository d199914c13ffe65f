"""Whoever is due next. Each turn sets some work to do before the next one, and speed is work done a tick.

Times are exact fractions, so speeds of 10 and 30 meet on every third turn for ever. `tick` is the time rounded up.
"""

import math
from fractions import Fraction
from typing import Self

from msgspec import field
from msgspec.structs import replace

from turnwright.turns.orders.order import ROUND_OVER, ClockOrder, Member, Next


class TimelineOrder(ClockOrder, frozen=True, omit_defaults=True, kw_only=True, tag="timeline"):
    standard: int  # the work that a standard turn sets
    now: Fraction
    due: dict[str, Fraction] = field(default_factory=dict)  # when each waiting member acts
    stopped: dict[str, Fraction] = field(default_factory=dict)  # the work left to members of no speed
    first: str | None = None  # put next, ahead of any tie

    def advance(self) -> tuple[Self, Next]:
        if self.active:
            return self, None
        if self._round_is_over():
            return self, ROUND_OVER
        soonest = min(self.due.values(), default=None)
        if self.alarms and (soonest is None or self.alarms[0].tick < soonest):
            return self._at(max(self.now, Fraction(self.alarms[0].tick)))._ring()
        if soonest is None:
            return self, None
        level = [name for name in self.members if self.due.get(name) == soonest]
        name = max(level, key=lambda name: (name == self.first, self.members[name].ties))
        return replace(self._at(soonest)._off_the_line(name), active=(name,), first=None), (name,)

    def add(self, name: str, member: Member, start: int | None = None) -> Self:
        return super().add(name, member)._with_work(name, Fraction(self.standard if start is None else start))

    def remove(self, name: str) -> Self:
        return super().remove(name)._off_the_line(name)

    def change(self, name: str, member: Member) -> Self:
        order = super().change(name, member)
        if name in self.active:
            return order
        work = self.stopped[name] if name in self.stopped else (self.due[name] - self.now) * self.members[name].speed
        return order._with_work(name, work)

    def finish(self, name: str, after: int | None = None) -> Self:
        # Never no work at all, so that time passes between any two turns of one member.
        return super().finish(name)._with_work(name, Fraction(max(1, self.standard if after is None else after)))

    def delay(self, name: str, amount: int) -> Self:
        if name not in self.due:
            return self
        return replace(self, due={**self.due, name: max(self.now, self.due[name] + amount)})

    def put_next(self, name: str) -> Self:
        return replace(self, due={**self.due, name: self.now}, first=name) if name in self.due else self

    def wait(self, name: str) -> int | None:
        return None if name in self.stopped else math.ceil(self.due.get(name, self.now) - self.now)

    def is_sound(self) -> bool:
        return super().is_sound() and sorted((*self.due, *self.stopped, *self.active)) == sorted(self.members)

    def _at(self, time: Fraction) -> Self:
        return replace(self, now=time, tick=math.ceil(time))

    def _off_the_line(self, name: str) -> Self:
        due, stopped = self.due.copy(), self.stopped.copy()
        due.pop(name, None)
        stopped.pop(name, None)
        return replace(self, due=due, stopped=stopped)

    def _with_work(self, name: str, work: Fraction) -> Self:
        order, speed = self._off_the_line(name), self.members[name].speed
        if speed <= 0:
            return replace(order, stopped={**order.stopped, name: work})
        return replace(order, due={**order.due, name: _manageable(self.now + max(work, Fraction(0)) / speed)})


def _manageable(time: Fraction) -> Fraction:
    """Each change of speed can lengthen every later time, until after thousands they are too long to save."""
    return time if time.denominator < 2**1024 else Fraction(math.ceil(time * 2**64), 2**64)

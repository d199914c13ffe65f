"""Whoever's gauge has filled. A gauge gains its member's speed each tick, and stands still during its turn."""

from typing import Self

from msgspec import field
from msgspec.structs import replace

from turnwright.turns.orders.order import ROUND_OVER, ClockOrder, Member, Next


class GaugeOrder(ClockOrder, frozen=True, omit_defaults=True, kw_only=True, tag="gauge"):
    full: int
    cap: int | None = None
    real_time: bool = False  # time is supplied, not jumped over
    overlap: bool = False  # active mode: time goes on while someone chooses
    charges: dict[str, int] = field(default_factory=dict)
    supplied: int = 0  # ticks that have been supplied and not yet lived through

    def advance(self) -> tuple[Self, Next]:
        if self.active and not self.overlap:
            return self, None
        if self._round_is_over():
            return self, ROUND_OVER
        order = self
        if (ticks := self._next_in()) != 0:
            if self.real_time and (ticks is None or ticks > self.supplied):
                return self._after(self.supplied), None
            if ticks is None:
                return self, None
            order = self._after(ticks)
        ready = [name for name, charge in order.charges.items() if charge >= self.full and name not in self.active]
        if not ready:
            return order._ring()
        first = max(ready, key=lambda name: (order.charges[name], self.members[name].ties))
        supplied = order.supplied if self.overlap else 0
        return replace(order, active=(*self.active, first), supplied=supplied), (first,)

    def add(self, name: str, member: Member, start: int | None = None) -> Self:
        return super().add(name, member)._charged(name, start or 0)

    def remove(self, name: str) -> Self:
        charges = self.charges.copy()
        del charges[name]
        return replace(super().remove(name), charges=charges)

    def finish(self, name: str, after: int | None = None) -> Self:
        charge = self.charges[name] - self.full if after is None else after
        # Short of full, so that time passes between any two turns of one member.
        return super().finish(name)._charged(name, min(charge, self.full - 1))

    def delay(self, name: str, amount: int) -> Self:
        if name in self.active:
            return self
        return self._charged(name, min(self.charges[name] - amount * self.members[name].speed, self._top()))

    def put_next(self, name: str) -> Self:
        return self if name in self.active else self._charged(name, max(self.full, max(self.charges.values()) + 1))

    def supply(self, ticks: int) -> Self:
        return replace(self, supplied=self.supplied + ticks) if self.clock_runs else self

    @property
    def clock_runs(self) -> bool:
        return self.real_time and (self.overlap or not self.active)

    @property
    def due_in(self) -> int | None:
        return self._next_in() if self.clock_runs else None

    def charge(self, name: str) -> int:
        return self.charges[name]

    def wait(self, name: str) -> int | None:
        missing, speed = self.full - self.charges[name], self.members[name].speed
        return 0 if missing <= 0 else -(-missing // speed) if speed > 0 else None

    def is_sound(self) -> bool:
        return super().is_sound() and self.charges.keys() == self.members.keys() and 0 < self.full <= self._top()

    def _next_in(self) -> int | None:
        waits = [wait for name in self.members if name not in self.active and (wait := self.wait(name)) is not None]
        if self.alarms:
            waits.append(max(0, self.alarms[0].tick - self.tick))
        return min(waits, default=None)

    def _after(self, ticks: int) -> Self:
        if not ticks:
            return self
        top = self._top()
        charges = {
            name: charge if name in self.active else min(top, charge + ticks * max(0, self.members[name].speed))
            for name, charge in self.charges.items()
        }
        return replace(self, charges=charges, tick=self.tick + ticks, supplied=max(0, self.supplied - ticks))

    def _top(self) -> int:
        return self.cap or max(self.full, 2**62)

    def _charged(self, name: str, charge: int) -> Self:
        return replace(self, charges={**self.charges, name: max(0, charge)})

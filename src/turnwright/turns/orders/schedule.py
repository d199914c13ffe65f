"""A frozen priority queue of members, so that a turn costs about the same among a thousand as among ten.

A changed schedule shares a long sorted list with the one that it came from, and keeps the few slots that have changed
since on the side. When they grow too many, they are sorted in.
"""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Self

from msgspec import Struct

from turnwright.turns.orders.order import Member, without_keys

NEVER = math.inf


class TieBreak(Struct, frozen=True, order=True, gc=False):
    """The lower goes first."""

    ties: tuple[float, ...]
    listed: int

    @classmethod
    def of(cls, member: Member, listed: int) -> Self:
        # Negated, since the higher goes first. The last item keeps (1, 0) ahead of (1,), as before negating.
        return cls((*[-tie for tie in member.ties], math.inf), listed)


class Slot(Struct, frozen=True, order=True, gc=False):
    """A member's place in a schedule. Slots are compared field by field, and the lowest is next."""

    when: float  # a whole number, or NEVER
    priority: int
    tie_break: TieBreak
    name: str
    value: Any  # the model's own


class Schedule(Mapping[str, Any]):
    """A slot for every member. As a mapping, which is how it is saved, it holds the values that are not None."""

    __slots__ = ("_changed", "_first", "_line", "_settled", "_start", "listed")

    def __init__(
        self, line: list[Slot], start: int, settled: dict[str, Slot], changed: dict[str, Slot], listed: int
    ) -> None:
        while start < len(line) and (line[start].name in changed or line[start].name not in settled):
            start += 1
        self._line = line  # sorted, with slots that have been changed or removed since
        self._start = start  # the first of them that still holds
        self._settled = settled  # the same by name, without those removed
        self._changed = changed
        self._first: Slot | None = None  # found when it is asked for
        self.listed = listed  # how many members have been listed, ever

    @classmethod
    def of(cls, slots: Iterable[Slot], listed: int) -> Self:
        line = sorted(slots)
        return cls(line, 0, {slot.name: slot for slot in line}, {}, listed)

    def first(self) -> Slot | None:
        """The slot that is next, if any has a time."""
        if self._first is None:
            rivals = [*self._changed.values(), *self._line[self._start : self._start + 1]]
            if not rivals:
                return None
            self._first = min(rivals)
        return None if self._first.when == NEVER else self._first

    def slot(self, name: str) -> Slot:
        return self._changed.get(name) or self._settled[name]

    def slots(self) -> list[Slot]:
        """In listing order."""
        return sorted((self._settled | self._changed).values(), key=lambda slot: slot.tie_break.listed)

    def tie_break(self, name: str, member: Member) -> TieBreak:
        """A member keeps its place in the listing, and a new one comes last."""
        slot = self._changed.get(name) or self._settled.get(name)
        return TieBreak.of(member, slot.tie_break.listed if slot else self.listed)

    def put(self, slot: Slot) -> "Schedule":
        changed = {**self._changed, slot.name: slot}
        listed = self.listed if slot.tie_break.listed < self.listed else slot.tie_break.listed + 1
        # Each turn reads all the changed slots, and sorting them in reads all the others. A square root balances that.
        if len(changed) ** 2 <= 256 + 4 * len(self._line):
            return Schedule(self._line, self._start, self._settled, changed, listed)
        # In the order of the line, the slots are nearly sorted already.
        return Schedule.of([*without_keys(self._settled, *changed).values(), *changed.values()], listed)

    def remove(self, *names: str) -> "Schedule":
        settled, changed = without_keys(self._settled, *names), without_keys(self._changed, *names)
        return Schedule(self._line, self._start, settled, changed, self.listed)

    def __getitem__(self, name: str) -> Any:
        if (value := self.slot(name).value) is None:
            raise KeyError(name)
        return value

    def __iter__(self) -> Iterator[str]:
        return iter([slot.name for slot in self.slots() if slot.value is not None])

    def __len__(self) -> int:
        return len(self._values())

    def __eq__(self, other: object) -> bool:
        return self._values() == other._values() if isinstance(other, Schedule) else super().__eq__(other)

    def _values(self) -> dict[str, Any]:
        """In no particular order, which saves sorting them."""
        return {name: slot.value for name, slot in (self._settled | self._changed).items() if slot.value is not None}

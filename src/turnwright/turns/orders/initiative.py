"""One member at a time, in rounds, fastest first."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Container, Sequence
from operator import attrgetter
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from turnwright.turns.orders.order import Member, Newcomer, Next, Order, turn_model, without

_pace: Callable[[Member], tuple[int, tuple[int, ...]]] = attrgetter("speed", "ties")


def fastest_first(members: dict[str, Member]) -> list[str]:
    # The sort is stable, so ties break on listing order and never on a roll: a replay must reach the same order.
    paces = {name: _pace(member) for name, member in members.items()}
    return sorted(paces, key=paces.__getitem__, reverse=True)


@turn_model
class InitiativeOrder(Order, frozen=True, omit_defaults=True, kw_only=True, tag="initiative"):
    can_delay: ClassVar[bool] = True
    roll_key: ClassVar[str | None] = "roll"

    alternate: bool = False  # teams take it in turns, each in its own order of speed
    speed_waits: bool = False  # a change of speed counts from the next round
    queue: tuple[str, ...] = ()  # still to act in this round
    placed: tuple[str, ...] = ()  # put where they are by a delay, which sorting must not undo

    @classmethod
    def from_settings(cls, settings: Any, teams: tuple[str, ...]) -> Self:
        return cls(alternate=settings.alternate, speed_waits=settings.speed_counts != "now")

    def advance(self) -> tuple[Self, Next]:
        if self.active:
            return self, None
        if not self.queue:
            return self._close_round()
        first = self.queue[:1]
        return replace(self, active=first, queue=self.queue[1:]), first

    def open_round(self, *, again: bool = False) -> Self:
        queue = fastest_first(self.members)
        if self.alternate:
            queue = self._teams_alternating(queue)
        return replace(super().open_round(again=again), queue=tuple(queue), placed=())

    def add_all(self, newcomers: Sequence[Newcomer]) -> Self:
        order = super().add_all(newcomers)
        if self.round:
            for name, _, _ in newcomers:
                order = order._sorted_in(name, order.queue, len(order.queue), listed_later=())
        return order

    def remove(self, *names: str) -> Self:
        return replace(super().remove(*names), queue=without(self.queue, *names), placed=without(self.placed, *names))

    def change(self, name: str, member: Member) -> Self:
        order = super().change(name, member)
        if self.speed_waits or name not in self.queue or name in self.placed:
            return order
        listing = list(self.members)
        listed_later = set(listing[listing.index(name) + 1 :])
        return order._sorted_in(name, without(self.queue, name), self.queue.index(name), listed_later)

    def is_sound(self, outsiders: Container[str] = ()) -> bool:
        return super().is_sound(outsiders) and self._are_members(*self.queue)

    def delay(self, name: str, amount: int) -> Self:
        return self._placed_at(name, max(0, self.queue.index(name) + amount)) if name in self.queue else self

    def put_next(self, name: str) -> Self:
        return self._placed_at(name, 0) if name in self.members and name not in self.active else self

    def has_acted(self, name: str) -> bool:
        return bool(self.round) and name in self.members and name not in self.queue

    def sit_out(self, name: str) -> Self:
        return replace(self, queue=without(self.queue, name))

    def can_postpone(self, name: str) -> bool:
        return name in self.active and name not in self.placed and bool(self.queue)

    def postpone(self, name: str) -> Self:
        return self.finish(name)._placed_at(name, len(self.queue))

    def _placed_at(self, name: str, place: int) -> Self:
        queue = _inserted(without(self.queue, name), place, name)
        return replace(self, queue=queue, placed=(*without(self.placed, name), name))

    def _teams_alternating(self, queue: list[str]) -> list[str]:
        """Each team's fastest, then each team's second fastest, and so on."""
        teams = list(dict.fromkeys(self.members[name].team for name in queue))
        counted: Counter[str] = Counter()
        places = {}
        for name in queue:
            team = self.members[name].team
            places[name] = (counted[team], teams.index(team))
            counted[team] += 1
        return sorted(queue, key=places.__getitem__)

    def _sorted_in(self, name: str, others: tuple[str, ...], place: int, listed_later: Container[str]) -> Self:
        """Move a member from `place` among the `others` who wait to where its speed puts it among its rivals.

        Those who are not its rivals keep their places: other teams, where teams alternate, and whoever was placed.
        """
        members, pace = self.members, _pace(self.members[name])

        def is_slower(other: str) -> bool:
            return _pace(members[other]) <= pace if other in listed_later else _pace(members[other]) < pace

        if not (self.alternate or self.placed):
            return replace(self, queue=_inserted(others, self._first_of(others, is_slower), name))
        team = members[name].team
        fixed = {other for other in others if self.alternate and members[other].team != team}.union(self.placed)
        rivals = tuple(other for other in others if other not in fixed)
        moved = iter(_inserted(rivals, self._first_of(rivals, is_slower), name))
        queue = _inserted(others, place, name)
        return replace(self, queue=tuple(each if each in fixed else next(moved) for each in queue))

    def _first_of(self, rivals: Sequence[str], is_slower: Callable[[str], bool]) -> int:
        """The place of the first who is slower. Rivals stand in order of speed, unless a change of speed waits."""
        if self.speed_waits:
            return next((place for place, rival in enumerate(rivals) if is_slower(rival)), len(rivals))
        return bisect_left(rivals, True, key=is_slower)


def _inserted(names: tuple[str, ...], place: int, name: str) -> tuple[str, ...]:
    return (*names[:place], name, *names[place:])

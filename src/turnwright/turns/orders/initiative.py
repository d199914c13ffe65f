"""One member at a time, in rounds, fastest first."""

from collections import Counter
from typing import Self

from msgspec.structs import replace

from turnwright.turns.orders.order import Member, Next, Order, without


class InitiativeOrder(Order, frozen=True, omit_defaults=True, kw_only=True, tag="initiative"):
    alternate: bool = False  # teams take it in turns, each in its own order of speed
    speed_waits: bool = False  # a change of speed counts from the next round
    queue: tuple[str, ...] = ()  # still to act in this round
    placed: tuple[str, ...] = ()  # put where they are by a delay, which sorting must not undo

    def advance(self) -> tuple[Self, Next]:
        if self.active:
            return self, None
        if not self.queue:
            return self._close_round()
        first = self.queue[:1]
        return replace(self, active=first, queue=self.queue[1:]), first

    def open_round(self, *, again: bool = False) -> Self:
        queue = self._fastest_first()
        if self.alternate:
            queue = self._dealt_by_team(queue)
        return replace(super().open_round(again=again), queue=tuple(queue), placed=())

    def add(self, name: str, member: Member, start: int | None = None) -> Self:
        order = super().add(name, member)
        return replace(order, queue=(*self.queue, name))._sorted_in(name) if self.round else order

    def remove(self, name: str) -> Self:
        return replace(super().remove(name), queue=without(self.queue, name), placed=without(self.placed, name))

    def change(self, name: str, member: Member) -> Self:
        order = super().change(name, member)
        return order if self.speed_waits or name not in self.queue or name in self.placed else order._sorted_in(name)

    def delay(self, name: str, amount: int) -> Self:
        return self._placed(name, max(0, self.queue.index(name) + amount)) if name in self.queue else self

    def put_next(self, name: str) -> Self:
        return self if name in self.active else self._placed(name, 0)

    def can_postpone(self, name: str) -> bool:
        return name in self.active and name not in self.placed and bool(self.queue)

    def postpone(self, name: str) -> Self:
        return self.finish(name)._placed(name, len(self.queue))

    def is_sound(self) -> bool:
        return super().is_sound() and self._all_members(*self.queue)

    def _placed(self, name: str, place: int) -> Self:
        others = without(self.queue, name)
        return replace(self, queue=(*others[:place], name, *others[place:]), placed=(*without(self.placed, name), name))

    def _fastest_first(self) -> list[str]:
        # The sort is stable, so ties break on listing order and never on a roll: a replay must reach the same order.
        members = self.members
        return sorted(members, key=lambda name: (members[name].speed, members[name].ties), reverse=True)

    def _dealt_by_team(self, queue: list[str]) -> list[str]:
        teams = list(dict.fromkeys(self.members[name].team for name in queue))
        dealt: Counter[str] = Counter()
        places = {}
        for name in queue:
            team = self.members[name].team
            places[name] = (dealt[team], teams.index(team))
            dealt[team] += 1
        return sorted(queue, key=places.__getitem__)

    def _sorted_in(self, name: str) -> Self:
        """Move one waiting member to where its speed puts it, among the places that it competes for."""
        team = self.members[name].team
        rivals = {each for each in self.queue if not self.alternate or self.members[each].team == team}
        rivals.difference_update(self.placed)
        rank = {each: place for place, each in enumerate(self._fastest_first())}
        line = [each for each in self.queue if each in rivals and each != name]
        line.insert(next((place for place, each in enumerate(line) if rank[each] > rank[name]), len(line)), name)
        upcoming = iter(line)
        return replace(self, queue=tuple(next(upcoming) if each in rivals else each for each in self.queue))

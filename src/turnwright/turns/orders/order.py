"""The one interface of every turn model.

An order is frozen: each method returns a new one. Its owner calls `advance` until that answers None, acting on
each answer, and calls `finish` as members end their turns. Adding, removing and changing members never starts
or ends anyone else's turn.
"""

from enum import Enum
from typing import ClassVar, Final, Self

from msgspec import Struct
from msgspec.structs import replace


class Member(Struct, frozen=True, omit_defaults=True):
    """Of two members that are otherwise level, the one with higher `ties` goes first, and then the earlier listed."""

    team: str = ""
    speed: int = 1
    ties: tuple[int, ...] = ()


class Alarm(Struct, frozen=True, omit_defaults=True):
    """Something of `owner`'s that falls due after the turns of `tick`: a spell, or the end of a status."""

    tick: int
    owner: str
    label: str = ""


class RoundOver(Enum):
    ROUND_OVER = "round over"


ROUND_OVER: Final = RoundOver.ROUND_OVER

# The members whose turn has just begun, an alarm that rings, the end of a round (answer it with `open_round`),
# or None: nothing happens until someone finishes or time is supplied.
Next = tuple[str, ...] | Alarm | RoundOver | None


def without(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    if name not in names:
        return names
    place = names.index(name)
    return names[:place] + names[place + 1 :]


class Order(Struct, frozen=True, omit_defaults=True, kw_only=True, tag_field="model"):
    """In the models that go round by round, a tick is a round."""

    by_team: ClassVar[bool] = False  # a turn belongs to a team, not to one member
    planned: ClassVar[bool] = False  # commands wait until every team has committed

    members: dict[str, Member] = {}  # in listing order
    active: tuple[str, ...] = ()
    round: int = 0
    tick: int = 0
    alarms: tuple[Alarm, ...] = ()

    def advance(self) -> tuple[Self, Next]:
        raise NotImplementedError

    def open_round(self, *, again: bool = False) -> Self:
        """Give everyone a turn to come: in a new round, or `again` in this one."""
        return self if again else replace(self, round=self.round + 1, tick=self.tick + 1)

    def add(self, name: str, member: Member, start: int | None = None) -> Self:
        """`start` is the model's own number, as for `finish`."""
        return replace(self, members={**self.members, name: member})

    def remove(self, name: str) -> Self:
        members = self.members.copy()
        del members[name]
        alarms = tuple(alarm for alarm in self.alarms if alarm.owner != name)
        return replace(self, members=members, active=without(self.active, name), alarms=alarms)

    def change(self, name: str, member: Member) -> Self:
        """Give a member another speed, team or ties."""
        return replace(self, members={**self.members, name: member})

    def finish(self, name: str, after: int | None = None) -> Self:
        """End a turn. `after` is a gauge's new charge or the work before a timeline's next turn; None is standard."""
        return replace(self, active=without(self.active, name))

    def with_active(self, names: tuple[str, ...]) -> Self:
        """Say outright who is in the turn: to let a newcomer into a team's turn, or to end it for all at once."""
        return replace(self, active=names)

    def is_sound(self) -> bool:
        """Whether an order that was loaded can be played on."""
        return self._all_members(*self.active, *(alarm.owner for alarm in self.alarms))

    def set_alarm(self, alarm: Alarm) -> Self:
        return replace(self, alarms=tuple(sorted((*self.alarms, alarm), key=lambda each: each.tick)))

    # A model in which one of the following has no meaning leaves things as they are.

    def delay(self, name: str, amount: int) -> Self:
        """Make a waiting member come `amount` ticks (or places in the round) later; negative is sooner."""
        return self

    def put_next(self, name: str) -> Self:
        return self

    def can_postpone(self, name: str) -> bool:
        return False

    def postpone(self, name: str) -> Self:
        """Put off an active member's turn to the end of the round."""
        return self

    def supply(self, ticks: int) -> Self:
        """Let time pass, in an order that runs in real time."""
        return self

    @property
    def clock_runs(self) -> bool:
        """Whether time supplied now would count."""
        return False

    @property
    def due_in(self) -> int | None:
        """The ticks to supply before something happens, or None if supplying them would bring nothing."""
        return None

    def charge(self, name: str) -> int:
        return 0

    def wait(self, name: str) -> int | None:
        """Ticks until a member's turn, in the models that count them."""
        return None

    def _all_members(self, *names: str) -> bool:
        return all(name in self.members for name in names)

    def _close_round(self) -> tuple[Self, Next]:
        """With no turn left in the round: its alarms, and then its end."""
        if self.alarms and self.alarms[0].tick <= self.tick:
            return self._ring()
        return self, ROUND_OVER if self.members else None

    def _ring(self) -> tuple[Self, Next]:
        return replace(self, alarms=self.alarms[1:]), self.alarms[0]


class ClockOrder(Order, frozen=True, omit_defaults=True, kw_only=True):
    """An order that runs on ticks. Its round is over when everyone who is moving at all has had a turn."""

    owed: tuple[str, ...] = ()

    def open_round(self, *, again: bool = False) -> Self:
        return replace(self, round=self.round + (not again), owed=tuple(self.members))

    def remove(self, name: str) -> Self:
        return replace(super().remove(name), owed=without(self.owed, name))

    def finish(self, name: str, after: int | None = None) -> Self:
        return replace(self, active=without(self.active, name), owed=without(self.owed, name))

    def is_sound(self) -> bool:
        return super().is_sound() and self._all_members(*self.owed)

    def _round_is_over(self) -> bool:
        members = self.members
        if any(members[name].speed > 0 for name in self.owed):
            return False
        return any(member.speed > 0 for member in members.values()) if self.round else bool(members)

"""The one interface of every turn model.

Ground rules:
- An order is frozen: each method returns a new one.
- Its owner calls `advance` until that answers None, acting on each answer, and calls `finish` as members end their
  turns.
- Adding, removing and changing members never starts or ends anyone else's turn.
- Something that takes no turns, such as a door, is never added. Moving its turn does nothing, and it may own alarms.
"""

from collections.abc import Container, Sequence
from enum import Enum
from itertools import filterfalse
from typing import Any, ClassVar, Final, NamedTuple, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace


class Member(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Of two members that are otherwise level, the one with higher `ties` goes first, and then the earlier listed."""

    team: str = ""
    speed: int = 1
    ties: tuple[int, ...] = ()


# A name, its member, and the model's own number to start from, as for `Order.finish`.
Newcomer = tuple[str, Member, int | None]


class Alarm(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Something of `owner`'s that falls due after the turns of `tick`: a spell, or the end of a status."""

    tick: int
    owner: str
    label: str = ""


class Gauge(NamedTuple):
    """What it takes to draw a member's bar."""

    charge: int
    full: int
    speed: int


class RoundOver(Enum):
    ROUND_OVER = "round over"


ROUND_OVER: Final = RoundOver.ROUND_OVER

# The members whose turn has just begun, an alarm that rings, the end of a round (answer it with `open_round`),
# or None: nothing happens until someone finishes or time is supplied.
Next = tuple[str, ...] | Alarm | RoundOver | None


Value = TypeVar("Value")


def without(names: tuple[Value, ...], *gone: Value) -> tuple[Value, ...]:
    if not names:
        return names
    if len(gone) != 1:
        return tuple(filterfalse(set(gone).__contains__, names))
    try:  # every turn comes here, so the names are searched only once
        place = names.index(gone[0])
    except ValueError:
        return names
    return names[:place] + names[place + 1 :]


def without_keys(table: dict[str, Value], *gone: str) -> dict[str, Value]:
    kept = table.copy()
    for name in gone:
        kept.pop(name, None)
    return kept


class Order(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, kw_only=True, tag_field="model"):
    """Who is in a turn, and who comes next. In the models that go round by round, a tick is a round."""

    by_team: ClassVar[bool] = False  # a turn belongs to a team, not to one member
    planned: ClassVar[bool] = False  # commands wait until every team has committed
    can_delay: ClassVar[bool] = False  # `delay` does something

    # The keys of a scenario's `[turns]` table whose formulas this model wants worked out for a unit.
    roll_key: ClassVar[str | None] = None  # as it joins, to add to its speed
    start_key: ClassVar[str | None] = None  # as it joins, for `add`
    after_key: ClassVar[str | None] = None  # as its turn ends, for `finish`

    members: dict[str, Member] = {}  # in listing order
    active: tuple[str, ...] = ()
    round: int = 0
    tick: int = 0
    alarms: tuple[Alarm, ...] = ()  # the soonest first

    @classmethod
    def from_settings(cls, settings: Any, teams: tuple[str, ...]) -> Self:
        """The order that a battle opens with. `settings` is its scenario's `[turns]` table."""
        return cls()

    # Turns

    def advance(self) -> tuple[Self, Next]:
        raise NotImplementedError

    def open_round(self, *, again: bool = False) -> Self:
        """Give everyone a turn to come: in a new round, or `again` in this one."""
        return self if again else replace(self, round=self.round + 1, tick=self.tick + 1)

    def finish(self, name: str, after: int | None = None) -> Self:
        """End a turn. `after` is a gauge's new charge or the work before a timeline's next turn; None is standard."""
        return replace(self, active=() if self.active == (name,) else without(self.active, name))

    def with_active(self, names: tuple[str, ...]) -> Self:
        """Say outright who is in the turn: to let a newcomer into a team's turn, or to end it for all at once."""
        return replace(self, active=names)

    def set_alarm(self, alarm: Alarm) -> Self:
        return replace(self, alarms=tuple(sorted((*self.alarms, alarm), key=lambda each: each.tick)))

    def without_alarms(self, *owners: str) -> Self:
        if not self.alarms:
            return self
        silenced = set(owners)
        return replace(self, alarms=tuple(alarm for alarm in self.alarms if alarm.owner not in silenced))

    # Members

    def add(self, name: str, member: Member, start: int | None = None) -> Self:
        """List a member last, whether it is new or comes back. `start` is the model's own number, as for `finish`."""
        return self.add_all([(name, member, start)])

    def add_all(self, newcomers: Sequence[Newcomer]) -> Self:
        return replace(self, members=self.members | {name: member for name, member, _ in newcomers})

    def remove(self, *names: str) -> Self:
        order = replace(self, members=without_keys(self.members, *names), active=without(self.active, *names))
        return order.without_alarms(*names)

    def change(self, name: str, member: Member) -> Self:
        """Give a member another speed, team or ties."""
        return replace(self, members={**self.members, name: member})

    def is_sound(self, outsiders: Container[str] = ()) -> bool:
        """Whether an order that was loaded can be played on. `outsiders` take no turns, and may own alarms."""
        owners = (alarm.owner for alarm in self.alarms if alarm.owner not in outsiders)
        return self._are_members(*self.active, *owners)

    # Moving a turn. A model in which one of these has no meaning leaves things as they are.

    def delay(self, name: str, amount: int) -> Self:
        """Make a waiting member come `amount` ticks (or places in the round) later; negative is sooner."""
        return self

    def put_next(self, name: str) -> Self:
        """Give the next turn to a member that is not in one. Nobody loses a turn for it.

        A turn that it has to come in this round is moved up, and otherwise it gets one more. If its team is in a
        turn, it is `active` at once, with no answer from `advance`.
        """
        return self

    def rejoin(self, name: str) -> Self:
        """Let a member act in its team's turn, which must be under way: again, or for the first time."""
        return self

    def has_acted(self, name: str) -> bool:
        """Whether a member has begun the one turn of its own that a round gives it."""
        return False

    def sit_out(self, name: str) -> Self:
        """Give a member no turn in this round: for one that is added back, and `has_acted` before it left."""
        return self

    def hand_over(self, name: str) -> Self:
        """Give the next turn to this member's team. Where turns are not a team's, the member stands for it."""
        return self.put_next(name)

    def can_postpone(self, name: str) -> bool:
        return False

    def postpone(self, name: str) -> Self:
        """Put off an active member's turn to the end of the round."""
        return self

    # Time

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

    def gauge(self, name: str) -> Gauge | None:
        """A member's bar, in the models that have them."""
        return None

    def wait(self, name: str) -> int | None:
        """Ticks until a member's turn, in the models that count them."""
        return None

    def _are_members(self, *names: str) -> bool:
        return all(name in self.members for name in names)

    def _close_round(self) -> tuple[Self, Next]:
        """With no turn left in the round: its alarms, and then its end."""
        if self.alarms and self.alarms[0].tick <= self.tick:
            return self._ring()
        return self, (ROUND_OVER if self.members else None)

    def _ring(self) -> tuple[Self, Next]:
        return replace(self, alarms=self.alarms[1:]), self.alarms[0]


class ClockOrder(Order, frozen=True, omit_defaults=True, kw_only=True):
    """An order that runs on ticks. Its round is over when everyone who is moving at all has had a turn."""

    can_delay: ClassVar[bool] = True

    owed: tuple[str, ...] = ()  # who has yet to have a turn in this round

    def open_round(self, *, again: bool = False) -> Self:
        return replace(self, round=self.round if again else self.round + 1, owed=tuple(self.members))

    def finish(self, name: str, after: int | None = None) -> Self:
        return replace(self, active=without(self.active, name), owed=without(self.owed, name))

    def remove(self, *names: str) -> Self:
        return replace(super().remove(*names), owed=without(self.owed, *names))

    def is_sound(self, outsiders: Container[str] = ()) -> bool:
        return super().is_sound(outsiders) and self._are_members(*self.owed)

    def _round_is_over(self) -> bool:
        members = self.members
        if not self.round:
            return bool(members)
        for name in self.owed:
            if members[name].speed > 0:
                return False
        # If nobody is moving, rounds would go by for ever with no turn in them.
        return any(member.speed > 0 for member in members.values())


MODELS: dict[str, type[Order]] = {}

Model = TypeVar("Model", bound=type[Order])


def turn_model(model: Model) -> Model:
    """Let scenarios name an order, and saves hold it, by its tag."""
    MODELS[str(model.__struct_config__.tag)] = model
    return model

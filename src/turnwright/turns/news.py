"""What the listeners of an order, or of `Phases`, hear. `who` is what `current` gives: a member, a team or a spell."""

from typing import Any

from msgspec import Struct


class Spell(Struct, frozen=True):
    """Something that was cast, and takes a turn of its own as it lands."""

    caster: Any
    name: str


class TurnStarted(Struct, frozen=True):
    """A turn is `resumed` if it had started before and was postponed."""

    who: Any
    resumed: bool = False


class TurnEnded(Struct, frozen=True):
    who: Any


class RoundStarted(Struct, frozen=True):
    round: int


class RoundEnded(Struct, frozen=True):
    round: int


class Joined(Struct, frozen=True):
    member: Any


class Left(Struct, frozen=True):
    member: Any


class Changed(Struct, frozen=True):
    """A member's speed, team, place, modifier, spells or plan changed, or it gave up its turn."""

    member: Any


class Defeated(Struct, frozen=True):
    team: str


class Revealed(Struct, frozen=True):
    """Every team has committed. `plans` pairs each member that made one with its plan, fastest first."""

    plans: tuple[tuple[Any, Any], ...]


class PhaseStarted(Struct, frozen=True):
    phase: str


class PhaseEnded(Struct, frozen=True):
    phase: str


News = TurnStarted | TurnEnded | RoundStarted | RoundEnded | Joined | Left | Changed | Defeated | Revealed

"""What can happen in a battle: frozen facts that carry resulting values, enough to draw it without running a rule.

`str(event)` is a line of plain English. The tags are part of the save format and of the server's protocol.
"""

from typing import Any, ClassVar, Literal, Self

from msgspec import Struct
from msgspec.structs import asdict, replace

from turnwright.commands import Cell, Command, Face, Move, Plannable, Use
from turnwright.common.words import counted
from turnwright.points import Budget

Ending = Literal["last_standing", "objective", "resignation", "max_turns", "stalled"]
Arrival = Literal["placed", "appeared", "dropped", "gate"]


class Borne(Struct, frozen=True, omit_defaults=True, gc=False):
    """A status on a unit, with how many more of its `turns` will begin under it, or the tick that it lasts `until`."""

    name: str
    stacks: int = 1
    turns: int | None = None
    until: int | None = None
    auras: int = 0  # how many give it to the unit
    own: int = 0  # under an aura, the stacks that it was also given outright


class Carried(Struct, frozen=True):
    """An item, with the `uses` that it has left; None never wears out. Only one with a slot is ever `equipped`."""

    name: str
    uses: int | None = None
    equipped: bool = False


class UnitView(Struct, frozen=True):
    """A unit as it shows, with its statuses counted in. `fate` is None while it is in the battle."""

    id: str
    name: str
    kind: str
    team: str
    at: Cell | None
    hp: int
    max_hp: int
    points: Budget
    speed: int
    stats: dict[str, int]
    pools: dict[str, int]
    max_pools: dict[str, int]
    statuses: tuple[Borne, ...]
    abilities: tuple[str, ...]
    cooldowns: dict[str, int]
    reactions: int
    fate: str | None
    data: dict[str, Any]
    keeps: int = 0  # of the points that it has left, how many would count in its next turn
    tags: tuple[str, ...] = ()
    items: tuple[Carried, ...] = ()
    auras: tuple[tuple[str, int], ...] = ()  # each status that it gives to those around it, with the range
    size: int = 1
    object: bool = False
    facing: str | None = None


class Event(Struct, frozen=True, omit_defaults=True, kw_only=True, tag_field="type", repr_omit_defaults=True, gc=False):
    """`seen_by` names the teams that saw it; None is all. Those in `half_seen_by` did not see the other party."""

    line: ClassVar[str]
    other: ClassVar[str] = "by"
    private: ClassVar[bool] = False  # not for onlookers

    seen_by: tuple[str, ...] | None = None
    half_seen_by: tuple[str, ...] = ()

    def as_seen_by(self, team: str | None) -> Self | None:
        """What `team` may be told of this, if anything. With no team: an onlooker who sees through fog."""
        if team is None and self.private:
            return None
        if self.seen_by is None and not self.half_seen_by:
            return self
        if team is None:
            return replace(self, seen_by=None, half_seen_by=())
        if self.seen_by is not None and team not in self.seen_by:
            return None
        hidden = {self.other: None} if team in self.half_seen_by else {}
        return replace(self, seen_by=None, half_seen_by=(), **hidden)

    def __str__(self) -> str:
        return self.line.format_map(asdict(self))


def _gain(change: int) -> str:
    return "gains" if change >= 0 else "loses"


# Time


class RoundStarted(Event, frozen=True, tag="round_started"):
    """A round begins."""

    line = "Round {round} begins."
    round: int


class RoundEnded(Event, frozen=True, tag="round_ended"):
    """A round ends."""

    line = "Round {round} ends."
    round: int


class TurnStarted(Event, frozen=True, tag="turn_started"):
    """`unit` is None where the turn is a whole team's."""

    team: str
    unit: str | None
    round: int
    tick: int

    def __str__(self) -> str:
        return f"{self.unit or self.team}'s turn."


class TurnEnded(Event, frozen=True, tag="turn_ended"):
    """A turn ends. `unit` is None where it was a whole team's."""

    team: str
    unit: str | None

    def __str__(self) -> str:
        return f"{self.unit or self.team}'s turn ends."


class Finished(Event, frozen=True, tag="finished"):
    """One unit is done for its team's turn."""

    line = "{unit} is done."
    unit: str


class TurnTimedOut(Event, frozen=True, tag="turn_timed_out"):
    """A team's time ran out, by `Pass`."""

    line = "{team} runs out of time."
    team: str


class TurnSkipped(Event, frozen=True, tag="turn_skipped"):
    """A unit loses its turn to a `status`."""

    line = "{unit} loses the turn ({status})."
    unit: str
    status: str


class TurnDelayed(Event, frozen=True, tag="turn_delayed"):
    """A unit puts off its turn to the end of the round."""

    line = "{unit} waits until later in the round."
    unit: str


class OrderChanged(Event, frozen=True, tag="order_changed"):
    """A unit's turn has moved. `how` is "sooner", "later" or "next"."""

    line = "{unit} will act {how}."
    unit: str
    how: Literal["sooner", "later", "next"]


class PhaseStarted(Event, frozen=True, tag="phase_started"):
    """A phase begins. `team` is None for a phase of the round."""

    line = "The {phase} phase begins."
    phase: str
    team: str | None


class PhaseEnded(Event, frozen=True, tag="phase_ended"):
    """A phase ends. `team` is None for a phase of the round."""

    line = "The {phase} phase ends."
    phase: str
    team: str | None


class TimePassed(Event, frozen=True, tag="time_passed"):
    """Real time has run on to `tick`."""

    line = "Time passes, to tick {tick}."
    tick: int


# What units do


class Moved(Event, frozen=True, tag="moved"):
    """`path` has both ends. A walk during which something else happens is told in several legs."""

    unit: str
    path: tuple[Cell, ...]
    how: Literal["walk", "push", "teleport"]
    paid: int
    left: int
    facing: str | None = None  # where units have a facing, the one that it ends with

    @property
    def to(self) -> Cell:
        """The cell where this leg ends."""
        return self.path[-1]

    def __str__(self) -> str:
        verb = {"walk": "moves", "push": "is pushed", "teleport": "teleports"}[self.how]
        return f"{self.unit} {verb} to {self.to}{' for ' + counted(self.paid, 'point') if self.paid else ''}."


class MoveStopped(Event, frozen=True, tag="move_stopped"):
    """A move was cut short `at` a cell, as the unit was about to step `toward` another."""

    line = "{unit} is stopped at {at}."
    unit: str
    at: Cell | None
    toward: Cell | None = None  # the cell that it was about to enter


class Used(Event, frozen=True, tag="used"):
    """An ability is used and `paid` for, with so many points `left`. What it does follows."""

    other = "target"
    unit: str
    ability: str
    target: str | Cell | None
    paid: int
    left: int
    reaction: bool = False
    area: tuple[Cell, ...] = ()  # what it covers, if more than its aim; under fog this is not told
    item: str | None = None
    facing: str | None = None

    def __str__(self) -> str:
        aim = "" if self.target in (None, self.unit) else f" on {self.target}"
        return f"{self.unit} {'reacts with' if self.reaction else 'uses'} {self.ability}{aim}."


class Turned(Event, frozen=True, tag="turned"):
    """A unit turns on the spot, by `Face`."""

    unit: str
    facing: str

    def __str__(self) -> str:
        return f"{self.unit} faces {self.facing.replace('_', '-')}."


class Announced(Event, frozen=True, tag="announced"):
    """It lands, as `ChargeLanded`, when its user's next turn starts. `View.charging` follows it."""

    other = "target"
    line = "{unit} readies {ability}."
    unit: str
    ability: str
    target: str | Cell | None
    area: tuple[Cell, ...] = ()


class ChargeStarted(Event, frozen=True, tag="charge_started"):
    """An ability will land after the turns of `tick`."""

    other = "target"
    line = "{unit} charges {ability}, to land on tick {tick}."
    unit: str
    ability: str
    tick: int
    target: str | Cell | None = None
    area: tuple[Cell, ...] = ()


class ChargeLanded(Event, frozen=True, tag="charge_landed"):
    """An announced or charging ability lands. Its strikes follow."""

    line = "{unit}'s {ability} lands."
    unit: str
    ability: str
    tick: int
    area: tuple[Cell, ...] = ()


class Foiled(Event, frozen=True, tag="foiled"):
    """An ability comes to nothing: it was parried or interrupted, or can no longer be used."""

    line = "{unit}'s {ability} comes to nothing."
    unit: str
    ability: str


class Asked(Event, frozen=True, tag="asked"):
    """The battle waits to hear whether `unit` takes a reaction against `target`."""

    line = "{unit} may react with {ability}."
    unit: str
    ability: str
    target: str


class Declined(Event, frozen=True, tag="declined"):
    """A unit does not take the reaction that it was asked about."""

    line = "{unit} holds back {ability}."
    unit: str
    ability: str


class Planned(Event, frozen=True, tag="planned"):
    """In simultaneous turns, a `command` is added to a plan. Only its team is told."""

    private = True
    command: Plannable

    def __str__(self) -> str:
        match plan := self.command:
            case Move():
                return f"{plan.unit} plans to move to {plan.to}."
            case Use():
                return f"{plan.unit} plans to use {plan.ability}."
            case Face():
                return f"{plan.unit} plans to face {plan.direction.replace('_', '-')}."
        return f"{plan.unit} plans to {plan.__struct_config__.tag} {plan.item}."


class Committed(Event, frozen=True, tag="committed"):
    """A team's plan is final."""

    line = "{team} is ready."
    team: str


# What befalls them


class Rolled(Event, frozen=True, tag="rolled"):
    """An ability's `roll` against `unit`, or a `let`, by its `name`. There is no `value` if it differs by target."""

    unit: str
    by: str | None
    name: str
    value: int | None
    faces: tuple[tuple[int, ...], ...]

    def __str__(self) -> str:
        if self.name == "roll":
            return f"{self.by or 'Someone'} rolls {self.value} against {self.unit}."
        faces = ", ".join(str(face) for group in self.faces for face in group)
        return f"{self.unit} rolls {faces} ({self.name}{'' if self.value is None else f' = {self.value}'})."


class HookFired(Event, frozen=True, tag="hook_fired"):
    """The events that follow are its doing. Of one that did nothing which shows, only the designer is told."""

    line = "{unit}'s {cause} takes effect."
    unit: str
    when: str
    cause: str

    def as_seen_by(self, team: str | None) -> Self | None:
        return None if self.seen_by == () else super().as_seen_by(team)


class Adjusted(Event, frozen=True, tag="adjusted"):
    """A `before_` hook of `unit`'s changed an amount from what it `was`. With no `amount`, it cancelled the event."""

    unit: str
    when: str
    cause: str
    was: int
    amount: int | None

    def __str__(self) -> str:
        what = {"before_heal": "healing", "before_status": "status", "before_fall": "fall"}.get(self.when, "damage")
        if self.amount is None:
            return f"{self.unit}'s {self.cause} stops the {what}."
        return f"{self.unit}'s {self.cause} changes the {what} from {self.was} to {self.amount}."


class Hit(Event, frozen=True, tag="hit"):
    """A strike hits `unit`. `by` is None for a team that does not see the attacker."""

    unit: str
    by: str | None
    ability: str
    critical: bool = False

    def __str__(self) -> str:
        return f"{self.ability} hits {self.unit}{' critically' if self.critical else ''}."


class Missed(Event, frozen=True, tag="missed"):
    """A strike misses `unit`. `by` is None for a team that does not see the attacker."""

    line = "{ability} misses {unit}."
    unit: str
    by: str | None
    ability: str


class _HitPointsChanged(Event, frozen=True):
    unit: str
    amount: int
    hp: int
    by: str | None
    cause: str
    hook: bool = False  # the `cause` bears a hook

    def as_seen_by(self, team: str | None) -> Self | None:
        told = super().as_seen_by(team)
        # What bears a hook would give away who an unseen bearer is.
        return replace(told, cause="", hook=False) if told and self.hook and team in self.half_seen_by else told


class Damaged(_HitPointsChanged, frozen=True, tag="damaged"):
    """`amount` is the hit points really lost; `cause` names the ability, status, item, terrain or trigger."""

    line = "{unit} takes {amount} damage ({hp} hp left)."


class Healed(_HitPointsChanged, frozen=True, tag="healed"):
    """A unit gains hit points: `amount` is what it really gained, and `hp` what it has now."""

    line = "{unit} heals {amount} ({hp} hp)."


class PointsOpened(Event, frozen=True, tag="points_opened"):
    """A unit's points for a new turn. Of what it had left, `carried` came along and `wasted` did not."""

    unit: str
    left: int
    carried: int
    wasted: int

    def __str__(self) -> str:
        points = "no limit" if self.left < 0 else counted(self.left, "point")
        return f"{self.unit} has {points}{f', {self.carried} carried over' if self.carried else ''}."


class PointsChanged(Event, frozen=True, tag="points_changed"):
    """Action points are given, drained, or paid for an item, and so many are `left`."""

    unit: str
    change: int
    left: int

    def __str__(self) -> str:
        return f"{self.unit} {_gain(self.change)} {counted(abs(self.change), 'point')} ({self.left} left)."


class PoolChanged(Event, frozen=True, tag="pool_changed"):
    """A pool is spent, drained or filled, and so much is `left`."""

    unit: str
    pool: str
    change: int
    left: int

    def __str__(self) -> str:
        return f"{self.unit} {_gain(self.change)} {abs(self.change)} {self.pool} ({self.left} left)."


class StatChanged(Event, frozen=True, tag="stat_changed"):
    """A stat has a new `value`, by a boost or because its modifiers changed."""

    line = "{unit}'s {stat} is now {value}."
    unit: str
    stat: str
    value: int


class CooldownChanged(Event, frozen=True, tag="cooldown_changed"):
    """An ability is ready again in so many `turns`; at 0 it is ready now."""

    unit: str
    ability: str
    turns: int

    def __str__(self) -> str:
        when = f" in {counted(self.turns, 'turn')}" if self.turns else ""
        return f"{self.unit}'s {self.ability} is ready again{when}."


class StatusGained(Event, frozen=True, tag="status_gained"):
    """A status is given, or changes. It lasts for `turns`, or `until` a tick, or with neither until cured."""

    line = "{unit} gains {status}."
    unit: str
    status: str
    stacks: int
    turns: int | None
    until: int | None


class StatusEnded(Event, frozen=True, tag="status_ended"):
    """A status runs out or is cured."""

    line = "{unit}'s {status} ends."
    unit: str
    status: str


class ItemsChanged(Event, frozen=True, tag="items_changed"):
    """Something happened to an `item` of a unit's or, with no unit, of a team's bag. `items` are all that it has."""

    unit: str | None
    team: str
    item: str
    how: Literal["gained", "lost", "equipped", "used", "spent"]
    items: tuple[Carried, ...]

    def __str__(self) -> str:
        owner = self.unit or self.team
        if self.how == "used":
            left = min((each.uses or 0 for each in self.items if each.name == self.item), default=0)
            return f"{owner}'s {self.item} has {counted(left, 'use')} left."
        verb = {"gained": "gains", "lost": "loses", "equipped": "equips", "spent": "has used up"}[self.how]
        return f"{owner} {verb} {self.item}."


class Refreshed(Event, frozen=True, tag="refreshed"):
    """A unit has its turn's points, moves and uses again."""

    line = "{unit} is refreshed."
    unit: str
    left: int


class Revived(Event, frozen=True, tag="revived"):
    """A fallen unit is back in the battle, as `view` shows it."""

    unit: str
    by: str | None
    view: UnitView

    def __str__(self) -> str:
        return f"{self.unit} rises ({self.view.hp} hp)."


class Arrived(Event, frozen=True, tag="arrived"):
    """A unit enters the battle. `how` is "placed", "appeared", "dropped" or "gate"."""

    unit: str
    how: Arrival
    view: UnitView

    def __str__(self) -> str:
        verbs = {"placed": "stands ready", "appeared": "appears", "dropped": "drops in", "gate": "comes through a gate"}
        return f"{self.unit} {verbs[self.how]}{f' at {self.view.at}' if self.view.at else ''}."


class Fell(Event, frozen=True, tag="fell"):
    """A unit falls. `by` is who felled it, if anyone did and is seen."""

    line = "{unit} falls."
    unit: str
    by: str | None


class Withdrew(Event, frozen=True, tag="withdrew"):
    """A unit leaves the battle alive, with a `fate` such as "escaped"."""

    line = "{unit} leaves the battle ({fate})."
    unit: str
    fate: str


class ChangedTeam(Event, frozen=True, tag="changed_team"):
    """A unit now belongs to `team`."""

    line = "{unit} joins {team}."
    unit: str
    team: str


# Sight


class Sighted(Event, frozen=True, tag="sighted"):
    """Under fog, a unit comes into a team's sight, as `view` shows it."""

    private = True
    line = "{unit} is sighted."
    unit: str
    view: UnitView


class LostSight(Event, frozen=True, tag="lost_sight"):
    """Under fog, a team no longer sees a unit."""

    private = True
    line = "{unit} is out of sight."
    unit: str


class SightChanged(Event, frozen=True, tag="sight_changed"):
    """The cells that came into sight, each with its terrain's symbol, and those that left it."""

    private = True
    line = "The view changes."
    gained: tuple[tuple[int, int, str], ...]
    lost: tuple[Cell, ...]


# The map and the story


class TerrainChanged(Event, frozen=True, tag="terrain_changed"):
    """The ground `at` a cell becomes another terrain."""

    line = "The ground at {at} becomes {name}."
    at: Cell
    symbol: str
    name: str


class Claimed(Event, frozen=True, tag="claimed"):
    """A cell now belongs to `team` or, with None, to nobody."""

    at: Cell
    team: str | None

    def __str__(self) -> str:
        return f"{self.team or 'Nobody'} holds {self.at}."


class Said(Event, frozen=True, tag="said"):
    """A message of the scenario's, from the `say` verb."""

    line = "{text}"
    text: str


class ZoneTriggered(Event, frozen=True, tag="zone_triggered"):
    """A unit has set off a zone. Players are not told."""

    private = True
    line = "{unit} triggers {zone}."
    zone: str
    unit: str
    team: str


class ZoneReset(Event, frozen=True, tag="zone_reset"):
    """A zone's record is cleared, for `team` or for all. Players are not told."""

    private = True
    line = "Zone {zone} is reset."
    zone: str
    team: str | None


class TriggerFired(Event, frozen=True, tag="trigger_fired"):
    """A trigger's condition holds, and its verbs follow. Players are not told."""

    private = True
    line = "{trigger} fires."
    trigger: str


class ObjectiveReached(Event, frozen=True, tag="objective_reached"):
    """The trigger behind an objective fired. It has `failed` if that trigger makes a team lose."""

    objective: str
    failed: bool = False
    whose: str | None = None  # where every team is shown it, the one that wins or loses by it

    def __str__(self) -> str:
        return f"Objective {'failed' if self.failed else 'met'}: {self.objective}"


class FlagChanged(Event, frozen=True, tag="flag_changed"):
    """A flag has a new value. Players are not told."""

    private = True
    line = "Flag {flag} is now {value}."
    flag: str
    value: int


class TimerStarted(Event, frozen=True, tag="timer_started"):
    """A timer starts from 0. Players are not told."""

    private = True
    line = "Timer {timer} starts."
    timer: str


# Taking back, and the end


class Undone(Event, frozen=True, tag="undone"):
    """The events that follow it put things back as they were."""

    line = "{team} takes back a command."
    team: str
    command: Command | None = None
    planned: bool = False  # it was a step of a plan, which only its team knows of

    def as_seen_by(self, team: str | None) -> Self | None:
        return None if team is None and self.planned else super().as_seen_by(team)


class Restored(Event, frozen=True, tag="restored"):
    """A unit as it was before an undone command; with no `view`, it was not there."""

    line = "{unit} is as it was."
    unit: str
    view: UnitView | None


class Resigned(Event, frozen=True, tag="resigned"):
    """A team gives up."""

    line = "{team} resigns."
    team: str


class TeamDefeated(Event, frozen=True, tag="team_defeated"):
    """A team is out of the battle, which may go on without it."""

    line = "{team} is out of the battle."
    team: str


class BattleEnded(Event, frozen=True, tag="battle_ended"):
    """With no `winners` it is a draw.

    `reason` is "last_standing", "objective", "resignation", "max_turns" or "stalled".
    """

    winners: tuple[str, ...]
    reason: Ending

    def __str__(self) -> str:
        if self.winners:
            return f"Victory for {' and '.join(self.winners)}."
        why = {"max_turns": ": the last turn is played", "stalled": ": nobody can act"}.get(self.reason, "")
        return f"The battle is a draw{why}."


AnyEvent = (
    RoundStarted | RoundEnded | TurnStarted | TurnEnded | Finished | TurnTimedOut | TurnSkipped | TurnDelayed
    | OrderChanged | PhaseStarted | PhaseEnded | TimePassed | Moved | MoveStopped | Used | ChargeStarted
    | ChargeLanded | Foiled | Asked | Declined | Planned | Committed | Hit | Missed | Damaged | Healed | PointsOpened
    | PointsChanged | PoolChanged | StatChanged | CooldownChanged
    | StatusGained | StatusEnded | Arrived | Fell | Withdrew | ChangedTeam
    | Sighted | LostSight | SightChanged | TerrainChanged | Claimed | Said | ZoneTriggered | ZoneReset | TriggerFired
    | ObjectiveReached | FlagChanged | TimerStarted | Undone | Restored | Resigned | TeamDefeated | BattleEnded
    | Turned | Announced | Rolled | HookFired | Adjusted | ItemsChanged | Refreshed | Revived
)  # fmt: skip

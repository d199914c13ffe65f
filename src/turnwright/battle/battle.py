"""`Battle`: the door to the rules."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self

import msgspec

from turnwright.battle.actions import ACTIONS
from turnwright.battle.actions.action import acting
from turnwright.battle.actions.move_range import move_prices
from turnwright.battle.flow import commands, undo
from turnwright.battle.flow.opening import from_tables, opening
from turnwright.battle.flow.plans import outlook
from turnwright.battle.flow.undo import UndoStack, Unjudged
from turnwright.battle.queries import forecasts, imagining, narration, options, previews, rosters, views
from turnwright.battle.queries.copies import UnitCopies, copy_of_entry, copy_of_events
from turnwright.battle.queries.outlook import Outlook
from turnwright.battle.queries.results import Option, Preview, Upcoming, View
from turnwright.battle.state import decisions, snapshots
from turnwright.battle.state.index import ScenarioIndex
from turnwright.battle.state.state import State
from turnwright.battle.state.unit import Unit
from turnwright.commands import Apply, Cell, Command, Redo, Undo
from turnwright.common.pickles import public_in
from turnwright.common.plain import to_json
from turnwright.dice.chance import checked_seed
from turnwright.errors import InputError, Refused, hint
from turnwright.events import AnyEvent
from turnwright.game import Decision, Entry, Playable
from turnwright.game.playable import Log, as_log
from turnwright.scenario import Scenario

_encode = msgspec.msgpack.Encoder().encode
_decode: Callable[[bytes], Command] = msgspec.msgpack.Decoder(Command).decode
_TURNING_BACK = {Undo: undo.undo, Redo: undo.redo}
_MOST_UNJUDGED = 64  # commands, so that a long turn does not keep all its states


@public_in("turnwright")
class Battle(Playable[Command, AnyEvent]):
    """One battle of a scenario. The same seed and commands give the same battle on any machine.

    Where a method takes a `team`, it answers from what that team knows and refuses what is not that team's to do.
    Listeners hear every event, once its command is complete; `event.as_seen_by(team)` says what a player may be told.
    """

    def __init__(self, scenario: Scenario, seed: int = 0) -> None:
        if not isinstance(scenario, Scenario):
            raise InputError(f"a battle needs a Scenario, such as load_scenario(...) returns, not {scenario!r}")
        state = opening(ScenarioIndex.of(scenario), checked_seed(seed))
        self._become(state, None, 0, (Entry(None, None, tuple(state.events)), None))

    def _become(
        self, state: State, stack: UndoStack | Unjudged | None, played: int, log: Log, history: bool = True
    ) -> Self:
        """With no `stack`, nothing before this state can be undone."""
        self._state, self._undo, self._played, self._log, self._history = state, stack, played, log, history
        return self

    # What is so

    @property
    def scenario(self) -> Scenario:
        """The scenario that this battle was made from."""
        return self._state.index.given

    @property
    def rules(self) -> Scenario:
        return self.scenario

    @property
    def teams(self) -> tuple[str, ...]:
        return self._state.index.teams

    @property
    def seed(self) -> int:
        return self._state.seed

    @property
    def units(self) -> Mapping[str, Unit]:
        """Every unit, seen or not, with those that have left the battle. Each is a copy."""
        return UnitCopies(self._state.units)

    @property
    def waiting(self) -> tuple[Decision, ...]:
        """Who may act. Nobody may once the battle is over, or while real-time gauges are filling."""
        answers = self._state.answers
        waiting: tuple[Decision, ...] | None = answers.get(Decision)
        if waiting is None:
            waiting = answers[Decision] = decisions.waiting(self._state)
        return waiting

    @property
    def over(self) -> bool:
        return self._state.winners is not None

    @property
    def winners(self) -> tuple[str, ...]:
        return self._state.winners or ()

    @property
    def round(self) -> int:
        """The number of the round that is under way."""
        return self._state.order.round

    @property
    def tick(self) -> int:
        """The time, in the ticks that gauges, timelines and charges count."""
        return self._state.order.tick

    @property
    def turns(self) -> int:
        """How many turns have started."""
        return self._state.turns

    @property
    def clock_runs(self) -> bool:
        """Whether `Advance` would let time pass."""
        return decisions.clock_runs(self._state)

    @property
    def due_in(self) -> int | None:
        """The ticks to `Advance` by for the next thing to happen, if time is running."""
        return self._state.order.due_in if self.clock_runs else None

    @property
    def log(self) -> list[Entry]:
        """The opening, then every command with its events."""
        return [copy_of_entry(entry) for entry in super().log]

    @property
    def last(self) -> Entry:
        """The last entry of the log."""
        return copy_of_entry(super().last)

    def waiting_seen_by(self, team: str) -> tuple[Decision, ...]:
        """`waiting`, as `view(team)` shows it: under fog, without the turns of units that the team does not see."""
        return views.waiting_seen_by(self._state, self._team(team))

    def narrate(self, event: AnyEvent) -> str:
        """An event as a line for players, with names in place of ids. It is empty where they need no line."""
        return narration.narrate(self._state, event)

    def view(self, team: str | None = None, *, backstage: bool = False) -> View:
        """What `team` knows, or with no team all that is on the board. `backstage` adds what a designer sees."""
        return views.view(self._state, self._team(team), backstage=backstage)

    def outlook(self, team: str) -> Outlook:
        """What `team` knows, as questions that a bot can ask. It costs next to nothing to get."""
        return Outlook(outlook(self._state, commands.known_team(self._state, team)), team)

    def onlooker_view(self) -> View:
        return self.view()

    def roster(self, team: str) -> list[dict[str, Any]]:
        """A team's survivors with their wounds, stats and abilities, as `Scenario.with_roster` takes them."""
        self._team(team)
        return rosters.roster(self._state, team)

    # What might be

    def legal(self, team: str | None = None) -> list[Command]:
        """The commands that may be played now, leaving out `Pass`, `Advance`, `Resign`, `Undo` and `Redo`."""
        return commands.legal(self._state, team and self._team(team))

    def moves(self, unit: str) -> dict[Cell, int]:
        """Where a unit can move now, with the points that it would take."""
        team = self._unit(unit).team
        seen = outlook(self._state, team)
        try:
            return move_prices(seen, acting(seen, unit, team))
        except Refused:
            return {}

    def options(self, unit: str) -> list[Option]:
        """A unit's abilities as a menu."""
        return options.options(self._state, self._unit(unit).id)

    def label(self, command: Command) -> str:
        """A legal command in words."""
        command, team = self._given(command, None)
        if isinstance(command, Undo | Redo):
            return type(command).__name__
        return ACTIONS[type(command)].label(outlook(self._state, team), command, team)

    def check(self, command: Command, team: str | None = None) -> None:
        """Raise `Refused` if `play` would refuse the command outright."""
        command = _tidy(command)
        if isinstance(command, Undo):
            undo.check_undo(self._state, self._judged(), self._turning_back(command, team))
        elif isinstance(command, Redo):
            undo.redo(self._state, self._judged(), self._turning_back(command, team))
        else:
            commands.check(self._state, command, commands.giver(self._state, command, team))

    def preview(self, command: Command, team: str | None = None) -> Preview:
        """The exact odds of a command, as far as its team knows."""
        return previews.preview(self._state, *self._foreseen(command, team))

    def forecast(self, length: int, command: Command | None = None, team: str | None = None) -> list[Upcoming]:
        """The next turns, the current one first, if `command` is played and everyone then takes a standard turn.

        With no command and no team, it sees through the fog, as `view()` does. It never foresees a hidden trigger.
        """
        if command is not None:
            command, team = self._foreseen(command, team)
        return forecasts.forecast(self._state, length, command, self._team(team))

    def imagine(self, team: str, seed: int = 0) -> Self:
        """A battle to try things in, of only what `team` knows and with other dice."""
        state = imagining.imagine(self._state, commands.known_team(self._state, team), checked_seed(seed))
        return object.__new__(type(self))._become(state, None, self._played, None)

    # Making it so

    def play(self, command: Command, team: str | None = None) -> list[AnyEvent]:
        """Play a command and return all its events, seen or not, or raise `Refused` and change nothing."""
        command = _tidy(command)
        before = self._state
        if type(command) in _TURNING_BACK:
            turn_back = _TURNING_BACK[type(command)]
            state, self._undo, team = turn_back(before, self._judged(), self._turning_back(command, team))
        else:
            team = commands.giver(before, command, team)
            state = commands.play(before, command, team)
            if not self._history or (state.turns != before.turns and state.winners is None):
                self._undo = None  # nothing earlier can matter, so its states need not be kept
            else:
                below = self._undo or UndoStack(before)
                if below.unjudged >= _MOST_UNJUDGED:
                    below = self._judged()
                self._undo = Unjudged(below, before, state, command, team, below.unjudged + 1)
        self._state = state
        events = state.events.copy()
        if self._history:
            logged = copy_of_events(events) if state.has_views else tuple(events)
            self._log = (Entry(command, team, logged), self._log)
        self._played += 1
        if self._listeners:
            self._publish(events)
        return events

    def apply(self, effects: Iterable[Mapping[str, Any]] | Mapping[str, Any]) -> list[AnyEvent]:
        """Make something happen from outside the rules: `[{"heal": 5, "on": {"team": "Marsh"}}]`."""
        tables: Any = (effects,) if isinstance(effects, Mapping) else tuple(effects)
        return self.play(Apply(tables))

    # Keeping it

    def copy(self, *, history: bool = True) -> Self:
        """An independent battle, without this one's listeners. With no `history` it keeps no log and cannot undo."""
        stack, log = (self._undo, self._log) if history else (None, None)
        return object.__new__(type(self))._become(self._state, stack, self._played, log, history)

    def digest(self) -> str:
        """A fingerprint of the state. It depends on the seed, so keep it from players."""
        return snapshots.digest(self._state)

    def snapshot(self) -> bytes:
        """The battle as JSON, without its scenario and log: what a server stores after each command."""
        stack = self._judged()
        state, checkpoint = snapshots.as_json(self._state), snapshots.as_json(stack.checkpoint) if stack.since else None
        saved = snapshots.Snapshot(state, self._played, checkpoint, stack.why, stack.since, stack.undone, stack.whose)
        return to_json(saved)

    @classmethod
    def restore(cls, scenario: Scenario, snapshot: bytes, log: Iterable[Entry] = ()) -> Self:
        """Open a snapshot. No rule runs."""
        index = ScenarioIndex.of(scenario)
        saved = snapshots.read_snapshot(index, snapshot)
        state = from_tables(index, saved.state)
        checkpoint = from_tables(index, saved.checkpoint) if saved.checkpoint else state
        stack = UndoStack(checkpoint, saved.why, saved.since, saved.undone, saved.whose)
        return object.__new__(cls)._become(state, stack, saved.played, as_log(map(copy_of_entry, log)))

    def __repr__(self) -> str:
        return f"<Battle {self.scenario.name!r}: round {self.round}, {'over' if self.over else f'turn {self.turns}'}>"

    def _judged(self) -> UndoStack:
        stack = self._undo = undo.judged(self._undo or UndoStack(self._state))
        return stack

    def _team(self, team: str | None) -> str | None:
        if team is not None and team not in self._state.index.teams:
            raise InputError(f"there is no team {team!r}; {hint(team, self._state.index.teams)}")
        return team

    def _unit(self, name: str) -> Unit:
        if name not in self._state.units:
            raise InputError(f"there is no unit {name!r}; {hint(name, self._state.units)}")
        return self._state.units[name]

    def _given(self, command: Command, team: str | None) -> tuple[Command, str | None]:
        command = _tidy(command)
        return command, commands.giver(self._state, command, team)

    def _foreseen(self, command: Command, team: str | None) -> tuple[Command, str | None]:
        if isinstance(command, Undo | Redo):
            raise Refused("bad_command", "undo and redo have no preview")
        return self._given(command, team)

    def _turning_back(self, command: Command, team: str | None) -> str | None:
        """The team that asks to undo or redo; with none named, whichever gave the command will do."""
        if team or getattr(command, "team", None):
            team = commands.giver(self._state, command, team)
        if self.over:
            raise Refused("battle_over", "the battle is over")
        return team


def _tidy(command: Command) -> Command:
    """The command as a saved match would give it back: with tuples for lists, and nothing that cannot be saved."""
    try:
        return _decode(_encode(command))
    except (TypeError, ValueError, OverflowError, msgspec.MsgspecError) as error:
        why = f"that is not a well-formed command: {error}"
    if isinstance(command, type):
        why = f"{command.__name__} is a class of commands; write {command.__name__}(...)"
    raise Refused("bad_command", why)

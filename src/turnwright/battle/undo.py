"""Undo goes back to a checkpoint and replays all but the last command, so it gives back exactly what was paid."""

from msgspec import Struct
from msgspec.structs import replace

from turnwright.battle.checks import played
from turnwright.battle.numbers import portrait
from turnwright.battle.sight import tell_changes
from turnwright.battle.state import Lock, State
from turnwright.commands import Command
from turnwright.errors import Refused
from turnwright.events import Claimed, Restored, TerrainChanged, Undone

_WHY: dict[Lock, tuple[str, str]] = {
    "new_turn": ("nothing_to_undo", "there is nothing to undo in this turn"),
    "rolled": ("dice_rolled", "the last command rolled dice, so it cannot be undone"),
    "revealed": ("revealed", "the last command revealed something, so it cannot be undone"),
    "time_passed": ("time_passed", "time has passed since the last command, so it cannot be undone"),
    "settled": ("settled", "what has happened since the last command cannot be undone"),
}


class Given(Struct, frozen=True, gc=False):
    command: Command
    team: str | None


class Trail(Struct, frozen=True):
    """The way from the last state that cannot be taken back to the present one, and what may be redone."""

    checkpoint: State
    why: Lock = "new_turn"
    since: tuple[Given, ...] = ()
    undone: tuple[Given, ...] = ()

    def after(self, state: State, command: Command, team: str | None) -> "Trail":
        if state.lock:
            return Trail(state, state.lock)
        if team is None:
            return self  # time that changed nothing
        # Plans are private: one team's planning neither blocks nor clears another's undo and redo.
        undone = tuple(each for each in self.undone if each.team != team) if state.rules.planned else ()
        return Trail(self.checkpoint, self.why, (*self.since, Given(command, team)), undone)


def undo(state: State, trail: Trail, team: str | None) -> tuple[State, Trail, str | None]:
    if state.rules.scenario.undo == "never":
        raise Refused("undo_off", "this battle allows no undo")
    place = _last_of(state, trail.since, team)
    if place is None:
        # Under fog, why another team's command was final is that team's business.
        hidden = state.rules.fog and team is not None and all(turn.team != team for turn in state.open)
        raise Refused(*_WHY["new_turn" if hidden else trail.why])
    taken = trail.since[place]
    if taken.team in state.committed:
        raise Refused("committed", f"{taken.team} has committed its plan")
    kept = trail.since[:place] + trail.since[place + 1 :]
    restored = trail.checkpoint
    for given in kept:
        restored = played(restored, given.command, given.team)
    restored = restored.copy()
    _tell_differences(state, restored, taken.team or "")
    return restored, Trail(trail.checkpoint, trail.why, kept, (*trail.undone, taken)), taken.team


def redo(state: State, trail: Trail, team: str | None) -> tuple[State, Trail, str | None]:
    if (place := _last_of(state, trail.undone, team)) is None:
        raise Refused("nothing_to_redo", "there is nothing to redo")
    given = trail.undone[place]
    after = played(state, given.command, given.team)
    undone = () if after.lock else trail.undone[:place] + trail.undone[place + 1 :]
    return after, replace(trail.after(after, given.command, given.team), undone=undone), given.team


def _last_of(state: State, commands: tuple[Given, ...], team: str | None) -> int | None:
    own = [place for place, given in enumerate(commands) if team in (None, given.team)]
    if commands and not state.rules.planned and team not in (None, commands[-1].team):
        if own or (not state.rules.fog and team is not None):
            raise Refused("not_yours", f"the last command was {commands[-1].team}'s")
        return None
    return own[-1] if own else None


def _tell_differences(before: State, state: State, team: str) -> None:
    """The events that take a drawing of `before` back to `state`."""
    rules = state.rules
    private = (team,) if state.rules.planned else rules.sides[rules.side[team]] if rules.fog else None
    state.tell(Undone(team, seen_by=private))
    for name, old in before.units.items():
        if (unit := state.units.get(name)) != old:
            watchers = before.watchers(name) if rules.fog else None
            if watchers and unit:
                watchers = tuple(each for each in watchers if each in state.watchers(name))
            state.tell(Restored(name, portrait(state, unit) if unit else None, seen_by=watchers))
    if (ground := state.ground) and before.ground:
        for cell in map(ground.cell, before.terrain if before.terrain != state.terrain else ()):
            if (symbol := ground.symbol(cell)) != before.ground.symbol(cell):
                name = ground.terrain(cell).name or symbol
                state.tell(TerrainChanged(cell, symbol, name, seen_by=before.overlookers(cell)))
        for number in sorted({*before.claims, *state.claims}):
            if (owner := state.claims.get(number)) != before.claims.get(number):
                state.tell(Claimed(ground.cell(number), owner, seen_by=before.overlookers(ground.cell(number))))
    for side in rules.sides if rules.fog else ():
        seen = tuple(name for name in before.seen.get(side, ()) if name in state.units)
        tell_changes(state, side, before.in_sight[side], seen)

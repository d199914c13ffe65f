"""Undo goes back to a checkpoint and replays all but the last command, so it gives back exactly what was paid."""

from msgspec import Struct
from msgspec.structs import replace

from turnwright.battle import plans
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


class Trail(Struct, frozen=True, gc=False):
    """The way from the last state that cannot be taken back to the present one, and what may be redone."""

    checkpoint: State
    why: Lock = "new_turn"
    since: tuple[Given, ...] = ()
    undone: tuple[Given, ...] = ()

    def after(self, state: State, command: Command, team: str | None) -> "Trail":
        if state.rules.planned and state.lock != "new_turn":
            return Trail(state, undone=tuple(each for each in self.undone if each.team != team))
        if state.lock:
            return Trail(state, state.lock)
        if team is None:
            return self  # time that changed nothing
        return Trail(self.checkpoint, self.why, (*self.since, Given(command, team)))


def undo(state: State, trail: Trail, team: str | None) -> tuple[State, Trail, str | None]:
    if state.rules.planned:
        return _unplan(state, trail, team)
    if state.rules.scenario.undo == "never":
        raise Refused("undo_off", "this battle allows no undo")
    # Under fog, what another team has done, and why it is final, is that team's business.
    onlooking = state.rules.fog and team is not None and all(turn.team != team for turn in state.open)
    if onlooking or not trail.since:
        raise Refused(*_WHY["new_turn" if onlooking else trail.why])
    *kept, taken = trail.since
    if team not in (None, taken.team):
        raise Refused("not_yours", f"the last command was {taken.team}'s")
    restored = trail.checkpoint
    for given in kept:
        restored = played(restored, given.command, given.team)
    restored = restored.copy()
    _tell_differences(state, restored, taken.team or "")
    return restored, Trail(trail.checkpoint, trail.why, tuple(kept), (*trail.undone, taken)), taken.team


def _unplan(state: State, trail: Trail, team: str | None) -> tuple[State, Trail, str | None]:
    """A plan can be changed until it is committed, whatever the scenario says of undo."""
    planning = [other for other in state.planners if other not in state.committed]
    if team is None and len(planning) > 1:
        raise Refused("which_team", f"say which team: {' and '.join(planning)} both have plans")
    if (team := team or next(iter(planning), None)) in state.committed:
        raise Refused("committed", f"{team} has committed its plan")
    after = state.copy()
    if team is None or (command := plans.take_back(after, team)) is None:
        raise Refused(*_WHY["new_turn"])
    after.tell(Undone(team, seen_by=(team,)))
    return after, Trail(after, undone=(*trail.undone, Given(command, team))), team


def redo(state: State, trail: Trail, team: str | None) -> tuple[State, Trail, str | None]:
    places = [place for place, given in enumerate(trail.undone) if team in (None, given.team)]
    if not places or not (state.rules.planned or places[-1] == len(trail.undone) - 1):
        raise Refused("nothing_to_redo", "there is nothing to redo")
    given = trail.undone[places[-1]]
    after = played(state, given.command, given.team)
    undone = () if after.lock else trail.undone[: places[-1]] + trail.undone[places[-1] + 1 :]
    return after, replace(trail.after(after, given.command, given.team), undone=undone), given.team


def _tell_differences(before: State, state: State, team: str) -> None:
    """The events that take a drawing of `before` back to `state`."""
    rules = state.rules
    private = rules.sides[rules.side[team]] if rules.fog else None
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

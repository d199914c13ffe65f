"""One command, from who gives it to the state that it leaves."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from turnwright.battle.actions import ACTIONS
from turnwright.battle.actions.action import Action, PlannableAction
from turnwright.battle.flow import plans
from turnwright.battle.flow.agenda import resolve
from turnwright.battle.flow.plans import outlook
from turnwright.battle.state.decisions import waiting
from turnwright.battle.state.index import ScenarioIndex
from turnwright.battle.state.state import State
from turnwright.battle.state.unit import Unit
from turnwright.commands import Advance, Apply, Command
from turnwright.errors import Refused, hint
from turnwright.game import Decision


class _Listers(Struct):
    for_unit: list[Callable[[State, Unit], Iterable[Command]]]
    for_team: list[Callable[[State, Decision, str | None], Iterable[Command]]]


def _listers(index: ScenarioIndex) -> _Listers:
    actions = [action for action in ACTIONS.values() if action.is_listed(index)]
    return _Listers(
        [action.for_unit for action in actions if type(action).for_unit is not Action.for_unit],
        [action.for_team for action in actions if action.is_listed_for_teams(index)],
    )


def legal(state: State, team: str | None) -> list[Command]:
    commands: list[Command] = []
    listers, decisions = state.index.derived(_listers), waiting(state)
    for decision in decisions:
        if team is not None and decision.team != team:
            continue
        seen = outlook(state, decision.team) if state.index.has_secrets else state
        for name in () if decision.question else decision.units:
            unit = seen.units[name]
            for list_for_unit in listers.for_unit:
                commands += list_for_unit(seen, unit)
        if listers.for_team:
            named = decision.team if len(decisions) > 1 or decision.kind == "plan" else None
            for list_for_team in listers.for_team:
                commands += list_for_team(seen, decision, named)
    return commands


def giver(state: State, command: Command, team: str | None) -> str | None:
    """The team that gives a command. `team` is the seat that it came from, if it came from one."""
    name: Any = getattr(command, "unit", None)
    named: str | None = getattr(command, "team", None)
    if named is None and name in state.units:
        owner = state.units[name].team  # an object may have none
        if owner and (team is None or team == owner):
            return owner
    if type(command) in (Advance, Apply):
        if team is not None:
            raise Refused("not_yours", "only the game itself may give that command")
        return None
    if team is not None and named not in (None, team):
        raise Refused("not_yours", f"{team} cannot give a command for {named}")
    if (team := team or named) is not None:
        return known_team(state, team)
    teams = [decision.team for decision in waiting(state)]
    if len(teams) > 1 and name is None:
        raise Refused("which_team", f"say which team: {' and '.join(teams)} are all waited for")
    return teams[0] if teams else None


def known_team(state: State, team: str) -> str:
    if team not in state.index.teams:
        raise Refused("unknown_team", f"there is no team {team!r}; {hint(team, state.index.teams)}")
    return team


def check(state: State, command: Command, team: str | None) -> tuple[Action[Any, Any], Any]:
    """Raise `Refused`, or return what `begin` needs. It changes nothing."""
    if state.winners is not None:
        raise Refused("battle_over", "the battle is over")
    action = ACTIONS[type(command)]
    return action, action.check(outlook(state, team) if state.index.has_secrets else state, command, team)


def begin(state: State, action: Action[Any, Any], checked: Any) -> None:
    """Set a checked command going or, where turns are planned, add it to the plan."""
    if state.index.planned and isinstance(action, PlannableAction):
        plans.add_step(state, action.as_step(checked))
    else:
        action.run(state, checked)


def play(state: State, command: Command, team: str | None) -> State:
    """The state after a command of `team`'s, with its events. `state` itself is left as it was."""
    action, checked = check(state, command, team)
    after = state.copy()
    if state.index.planned and isinstance(action, PlannableAction):
        plans.extend_outlook(state, after, plans.add_step(after, action.as_step(checked)))
        return after
    is_settled = action.run(after, checked)
    if not is_settled:
        resolve(after)
    return after

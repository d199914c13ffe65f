"""Teams going out, and the end of the battle."""

from collections.abc import Iterable

from turnwright.battle.effects.departures import fall, withdraw
from turnwright.battle.effects.queueing import rest_of_list
from turnwright.battle.state.state import State, runs
from turnwright.battle.state.steps import CheckTrigger, EndBattle, Fall, Source
from turnwright.events import BattleEnded, Ending, TeamDefeated


def count_losses(state: State) -> None:
    """Runs once the agenda is empty, so that a trigger can send help, or declare a winner, first."""
    present, losses = _teams_present(state), state.losses
    state.losses = ()
    if present.issuperset(losses) or not state.index.sees_every_unit:
        return
    _defeat(state, [team for team in losses if team not in present])
    sides = {state.index.side_of[team] for team in present}
    if state.index.scenario.last_standing and len(sides) <= 1:
        end_battle(state, sides, "last_standing")


def win(state: State, team: str, source: Source) -> None:
    if not _is_decided(state):
        _end_after_list(state, (state.index.side_of[team],), "objective", source)


def concede(state: State, teams: Iterable[str], reason: Ending, source: Source | None = None) -> None:
    """Put teams out of the battle, which goes on if two sides are still in it, and one of its humans if it has any."""
    if _is_decided(state):
        return
    losers = [team for team in teams if team not in state.conceded]
    state.conceded += tuple(losers)
    _defeat(state, losers)
    sides = _sides_left(state)
    due_triggers = [step for step in state.agenda if isinstance(step, CheckTrigger)]
    if len(sides) > 1 and not _every_human_is_out(state):
        for unit in list(state.units.values()):
            if unit.team in losers and unit.fate is None and not unit.object:
                withdraw(state, unit, "resigned" if reason == "resignation" else "routed")
    elif reason == "objective" and due_triggers:
        # The other side may be about to lose as well, as when two kings fell each other.
        state.agenda[:] = [EndBattle(), *due_triggers, *rest_of_list(state, source)]
    else:
        _end_after_list(state, tuple(sorted(sides)), reason, source)


@runs(EndBattle)
def end_as_decided(state: State, step: EndBattle) -> None:
    end_battle(state, _sides_left(state) if step.sides is None else step.sides, "objective")


def _end_after_list(state: State, sides: tuple[str, ...], reason: Ending, source: Source | None) -> None:
    """The verbs that follow `win` or `lose` still run, but cannot change the result."""
    if rest := rest_of_list(state, source):
        state.agenda[:] = [EndBattle(sides), *rest]
    else:
        end_battle(state, sides, reason)


def _is_decided(state: State) -> bool:
    return any(isinstance(step, EndBattle) and step.sides is not None for step in state.agenda)


def end_battle(state: State, winning_sides: Iterable[str], reason: Ending) -> None:
    index, sides = state.index, set(winning_sides)
    about_to_fall = [
        name for name, unit in state.units.items() if unit.fate is None and unit.hp <= 0 and not unit.spared
    ]
    for name in about_to_fall:
        fall(state, Fall(name, final=True))
    state.winners = tuple(team for team in index.teams if index.side_of[team] in sides and team not in state.conceded)
    state.agenda.clear()
    state.pending.clear()
    state.open, state.question, state.held_back = (), None, None
    state.plans, state.planners, state.committed, state.announced = {}, {}, (), ()
    state.emit(BattleEnded(state.winners, reason))


def _teams_present(state: State) -> set[str]:
    return {unit.team for unit in state.units.values() if unit.fate is None and not unit.object}


def _sides_left(state: State) -> set[str]:
    index = state.index
    needs_units = index.scenario.last_standing and index.sees_every_unit
    teams = _teams_present(state) if needs_units else index.teams
    return {index.side_of[team] for team in teams if team not in state.conceded}


def _every_human_is_out(state: State) -> bool:
    humans = [team.name for team in state.index.scenario.teams if team.human]
    return bool(humans) and all(team in state.conceded for team in humans)


def _defeat(state: State, teams: list[str]) -> None:
    for team in teams:
        if team not in state.defeated:
            state.defeated += (team,)
            state.emit(TeamDefeated(team))

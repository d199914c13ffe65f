"""Units falling, withdrawing and changing sides, and the end of the battle."""

from collections.abc import Iterable

from turnwright.battle import reactions
from turnwright.battle.sight import look
from turnwright.battle.state import State
from turnwright.battle.statuses import take_stock
from turnwright.battle.steps import Consider, Fall, Verdict
from turnwright.battle.triggers import notice
from turnwright.battle.unit import Unit
from turnwright.battle.zones import cross
from turnwright.events import BattleEnded, ChangedTeam, Ending, Fell, TeamDefeated, Withdrew


def fall(state: State, step: Fall) -> None:
    unit = state.standing(step.unit)
    if unit is None or unit.hp > 0:
        return
    state.tell(Fell(unit.id, step.by), unit.id, step.by)
    _leave(state, unit, "fallen")
    if "ally_falls" in state.rules.provocations:
        reactions.offer_vengeance(state, unit, step.by, step.depth)


def withdraw(state: State, unit: Unit, fate: str) -> None:
    state.tell(Withdrew(unit.id, fate), unit.id)
    _leave(state, unit, fate)


def change_team(state: State, unit: Unit, team: str) -> None:
    """A unit that changes team during its turn ends that turn, and forgets its orders."""
    if team == unit.team or team in state.conceded:
        return
    state.tell(ChangedTeam(unit.id, team), unit.id)
    _lose(state, unit)
    state.defeated = tuple(other for other in state.defeated if other != team)
    if unit.id in state.order.active:
        state.order = state.order.finish(unit.id)
    unit = state.change(unit, team=team, behaviour=None, route=None, stop=0, waited=0, post=None)
    take_stock(state, unit.id)
    cross(state, unit, None, unit.at)
    notice(state, "units", unit.id)


def _leave(state: State, unit: Unit, fate: str) -> None:
    state.change(unit, fate=fate, charging=())
    if unit.at:
        del state.occupied[unit.at]
    state.order = state.order.remove(unit.id)
    _lose(state, unit)
    look(state)
    cross(state, unit, unit.at, None)
    notice(state, "units", unit.id, "gone")


def _lose(state: State, unit: Unit) -> None:
    if unit.id in state.plans:
        state.plans = {name: plan for name, plan in state.plans.items() if name != unit.id}
    if unit.team not in state.losses:
        state.losses += (unit.team,)


def count_losses(state: State) -> None:
    """Runs once the agenda is empty, so that a trigger can send help, or declare a winner, first."""
    present = {unit.team for unit in state.units.values() if unit.fate is None}
    beaten, state.losses = [team for team in state.losses if team not in present], ()
    if not state.rules.counts_losses:
        return  # on what one team knows, nobody can be counted out
    _defeat(state, beaten)
    sides = {state.rules.side[team] for team in present}
    if beaten and state.rules.last_standing and len(sides) <= 1:
        end(state, sides, "last_standing")


def concede(state: State, teams: Iterable[str], reason: Ending) -> None:
    """Put teams out of the battle, which goes on if two sides are still in it, and one of its humans if it has any."""
    losers = [team for team in teams if team not in state.conceded]
    state.conceded += tuple(losers)
    _defeat(state, losers)
    sides, humans = _sides_left(state), {team.name for team in state.rules.scenario.teams if team.human}
    if len(sides) > 1 and not (humans and humans <= set(state.conceded)):
        for unit in list(state.units.values()):
            if unit.team in losers and unit.fate is None:
                withdraw(state, unit, "resigned" if reason == "resignation" else "routed")
    elif reason == "objective" and any(isinstance(step, Consider) for step in state.agenda):
        # The other side may be about to lose as well, as when two kings fell each other.
        state.agenda[:] = [Verdict(), *(step for step in state.agenda if isinstance(step, Consider))]
    else:
        end(state, sides, reason)


def verdict(state: State, _: Verdict) -> None:
    end(state, _sides_left(state), "objective")


def _sides_left(state: State) -> set[str]:
    rules = state.rules
    present = {unit.team for unit in state.units.values() if unit.fate is None}
    contenders = present if rules.last_standing and rules.counts_losses else rules.side
    return {rules.side[team] for team in contenders if team not in state.conceded}


def _defeat(state: State, teams: list[str]) -> None:
    for team in teams:
        if team not in state.defeated:
            state.defeated += (team,)
            state.lock = "settled"
            state.tell(TeamDefeated(team))


def end(state: State, winning_sides: Iterable[str], reason: Ending) -> None:
    sides = set(winning_sides)
    for name in [name for name, unit in state.units.items() if unit.hp <= 0]:
        fall(state, Fall(name))  # whoever was about to
    state.winners = tuple(
        team for team, side in state.rules.side.items() if side in sides and team not in state.conceded
    )
    state.agenda.clear()
    state.pending.clear()
    state.open, state.question, state.held_back = (), None, None
    state.plans, state.planners, state.committed = {}, {}, ()
    state.lock = "settled"
    state.tell(BattleEnded(state.winners, reason))

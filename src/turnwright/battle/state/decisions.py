"""Who may act. Legality, bots, clocks and clients look only at this."""

from msgspec.structs import replace

from turnwright.battle.state.state import State
from turnwright.battle.state.tables import Turn
from turnwright.battle.state.unit import Unit
from turnwright.events import Asked
from turnwright.game import Decision


def waiting(state: State) -> tuple[Decision, ...]:
    if question := state.question:
        if question.unit not in state.units:
            return ()  # in what a team knows, where an unseen unit is asked
        asked = Asked(question.unit, question.ability, question.target)
        return (Decision(question.asked, state.units[question.unit].team, (question.unit,), "answer", None, asked),)
    if len(state.open) == 1 and not state.committed:
        turn = state.open[0]
        if turn.unit in state.order.active and not state.index.has_phases:
            return (Decision(turn.id, turn.team, (turn.unit,), "turn"),)  # the usual case, said quickly
        return (_decision(state, turn),)
    decisions: dict[str, Decision] = {}
    for turn in state.open:
        if turn.team in state.committed:
            continue
        decision = _decision(state, turn)
        if earlier := decisions.get(turn.team):
            decision = replace(decision, units=earlier.units + decision.units, phase=earlier.phase)
        decisions[turn.team] = decision
    return tuple(decisions.values())


def _decision(state: State, turn: Turn) -> Decision:
    phase = phase_of(state, turn) if state.index.has_phases else None
    return Decision(turn.id, turn.team, units_of(state, turn), "plan" if state.index.planned else "turn", phase)


def units_of(state: State, turn: Turn) -> tuple[str, ...]:
    """Those that have yet to finish a turn."""
    active, units = state.order.active, state.units
    if turn.unit is not None:
        return (turn.unit,) if turn.unit in active else ()
    names = []
    for name in active:
        if name in units and units[name].team == turn.team:
            names.append(name)
    return tuple(names)


def turn_of(state: State, unit: Unit) -> Turn | None:
    for turn in state.open:
        if turn.team == unit.team and turn.unit in (None, unit.id):
            return turn
    return None


def in_own_teams_turn(state: State, unit: Unit) -> bool:
    """Whether a turn of the unit's whole team, or of allies that play with it, is open to commands."""
    if state.committed:
        return False
    member, team_in_order = state.order.members.get(unit.id), state.index.team_in_order
    return any(member and turn.unit is None and team_in_order(turn.team) == member.team for turn in state.open)


def phase_of(state: State, turn: Turn | None) -> str | None:
    if state.phase is not None:
        return state.index.round_phases[state.phase].name
    phases = state.index.turn_phases
    return phases[turn.phase].name if turn and 0 <= turn.phase < len(phases) else None


def clock_runs(state: State) -> bool:
    return state.order.clock_runs and state.question is None and state.winners is None

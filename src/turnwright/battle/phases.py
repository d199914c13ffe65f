"""Rounds, and the phases of a round or a turn."""

from msgspec.structs import replace

from turnwright.battle.decisions import units_of
from turnwright.battle.state import State
from turnwright.battle.steps import Finish, RoundPhase, TurnPhase
from turnwright.battle.triggers import notice, poll
from turnwright.events import PhaseEnded, PhaseStarted, RoundEnded, RoundStarted


def round_over(state: State) -> None:
    """Everyone has had a turn."""
    if state.phase is None:
        _next_round(state)
    else:
        state.then(RoundPhase())


def _next_round(state: State) -> None:
    if state.order.round:
        state.tell(RoundEnded(state.order.round))
    state.order = state.order.open_round()
    state.tell(RoundStarted(state.order.round))
    if state.rules.scenario.triggers:
        notice(state, "round")
        poll(state)
    if state.rules.round_phases:
        state.then(RoundPhase())


def round_phase(state: State, _: RoundPhase) -> None:
    phases = state.rules.round_phases
    place = 0 if state.phase is None else state.phase + 1
    if place:
        state.tell(PhaseEnded(phases[place - 1].name, None))
    if place == len(phases):
        state.phase = None
        _next_round(state)
        return
    state.phase = place
    state.tell(PhaseStarted(phases[place].name, None))
    notice(state, "phase", None, phases[place].name)
    if not phases[place].wait:
        state.then(RoundPhase())
    elif any(phase.wait for phase in phases[:place]):
        state.order = state.order.open_round(again=True)


def turn_phase(state: State, step: TurnPhase) -> None:
    """Go on to a turn's next phase. A turn that ends early still passes through those that are left."""
    phases = state.rules.turn_phases
    old = next((turn for turn in state.open if (turn.team, turn.unit) == (step.team, step.unit)), None)
    if old is None:
        return
    turn = replace(old, phase=old.phase + 1)
    state.open = tuple(turn if other is old else other for other in state.open)
    state.lock = "new_turn"
    if old.phase >= 0:
        state.tell(PhaseEnded(phases[old.phase].name, turn.team), turn.unit)
    if turn.phase == len(phases):
        for name in units_of(state, turn):
            state.then(Finish(name))
        return
    phase = phases[turn.phase]
    state.tell(PhaseStarted(phase.name, turn.team), turn.unit)
    notice(state, "phase", turn.unit, phase.name)
    if not phase.wait:
        state.then(step)

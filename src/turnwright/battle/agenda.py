"""Resolution: work off the agenda until someone must decide."""

from collections.abc import Callable
from typing import Any

from turnwright import limits
from turnwright.battle import (
    abilities,
    arrivals,
    departures,
    effects,
    movement,
    phases,
    plans,
    reactions,
    steps,
    triggers,
    turns,
)
from turnwright.battle.state import State
from turnwright.dice import Chance
from turnwright.errors import Refused

_STEPS = range(limits.STEPS)
_RUN: dict[type, Callable[[State, Any], None]] = {
    steps.Walk: movement.walk,
    steps.Shove: movement.shove,
    steps.Perform: abilities.perform,
    steps.Strike: abilities.strike,
    steps.Offer: reactions.offer,
    steps.Do: effects.do,
    steps.Fall: departures.fall,
    steps.RollInitiative: arrivals.roll_initiative,
    steps.Consider: triggers.consider,
    steps.Fired: triggers.fired,
    steps.Announce: turns.announce,
    steps.Finish: turns.finish,
    steps.TurnPhase: phases.turn_phase,
    steps.RoundPhase: phases.round_phase,
    steps.Beat: plans.beat,
    steps.Reap: plans.reap,
    steps.Stride: plans.stride,
    steps.Verdict: departures.verdict,
}


class Fork(Exception):
    """Raised by an oracle that will not say how a roll falls. The step that asked is left on the agenda."""

    def __init__(self, chance: Chance) -> None:
        self.chance = chance


def resolve(state: State) -> None:
    agenda, pending, last_turn = state.agenda, state.pending, state.turns + limits.IDLE_TURNS
    for _ in _STEPS:
        if pending:
            agenda += reversed(pending)
            pending.clear()
        if state.question or state.winners is not None:
            return
        if agenda:
            step = agenda.pop()
            try:
                _RUN[type(step)](state, step)
            except Fork:
                agenda.append(step)
                raise
        elif state.turns > last_turn:
            departures.end(state, (), "stalled")
        elif not turns.proceed(state):
            return
    raise Refused("endless", f"this would take more than {limits.STEPS} steps; do some effects set each other off?")

"""Resolution: work off the agenda until someone must decide.

Each kind of step is run by the function marked with `@runs`. The imports here reach every file that has one.
"""

from turnwright import limits
from turnwright.battle.effects import auras, pushes, running, victory  # noqa: F401
from turnwright.battle.effects.triggers import check_unit_formulas
from turnwright.battle.flow import beats, turns  # noqa: F401
from turnwright.battle.flow.stalls import repeats_for_ever
from turnwright.battle.state.state import STEP_RULES, Chance, State
from turnwright.battle.state.steps import RunEffect
from turnwright.errors import Refused

_WATCHED_STEPS = 200


class Fork(Exception):
    """Raised by an oracle that will not say how a roll falls. The step that asked is left on the agenda."""

    def __init__(self, chance: Chance) -> None:
        self.chance = chance


def resolve(state: State) -> int:
    """Returns how many steps it took. The budget is in steps, and not in time, so that replays agree."""
    first_round = state.order.round
    budget = state.index.budget + limits.STEPS_EACH * len(state.units)
    steps = _run(state, budget)
    if steps < budget:
        return steps
    # It goes on a little, a step at a time, to learn what keeps it going. Units that have just arrived need that too.
    causes: dict[str, None] = {}
    for _ in range(_WATCHED_STEPS + len(state.units)):
        step = state.agenda[-1] if state.agenda else None
        if isinstance(step, RunEffect):
            causes[step.source.described] = None
        if not _run(state, 1):
            return steps
    if state.order.round > first_round + 1:
        victory.end_battle(state, (), "stalled")
        return steps
    culprits = ", ".join(list(causes)[:10]) or "the battle's own rules"
    raise Refused("endless", f"this would take more than {budget:,} steps, on the effects of {culprits}")


def _run(state: State, most: int) -> int:
    """Returns how many steps it took, which is less than the `most` only if nothing is left to do."""
    agenda, pending = state.agenda, state.pending
    reading_units = state.index.triggers.reading_units
    this_round, round_start = state.order.round + 1, None
    steps = 0
    while steps < most:
        while pending:
            agenda.append(pending.pop())
        if state.question or state.winners is not None:
            return steps
        if reading_units and check_unit_formulas(state):
            pass  # firing a trigger was this step
        elif agenda:
            step = agenda.pop()
            try:
                STEP_RULES[type(step)](state, step)
            except Fork:
                agenda.append(step)
                raise
        elif state.order.round > this_round:
            # A whole round has gone by with nothing to decide.
            if round_start and repeats_for_ever(round_start, state):
                victory.end_battle(state, (), "stalled")
            this_round, round_start = state.order.round, state.copy()
        elif not turns.proceed(state):
            return steps
        steps += 1
    agenda += reversed(pending)
    pending.clear()
    return most

"""Forecasts: the real turn order, run on a copy in which everyone takes a standard turn."""

from turnwright.battle import reactions
from turnwright.battle.agenda import resolve
from turnwright.battle.knowledge import known
from turnwright.battle.previews import imagined
from turnwright.battle.shown import Upcoming
from turnwright.battle.state import State
from turnwright.battle.steps import Finish
from turnwright.commands import Command
from turnwright.events import ChargeLanded, RoundStarted, TurnStarted


def forecast(state: State, length: int, command: Command | None, team: str | None) -> list[Upcoming]:
    """Dice, where something rolls on the way, fall as they most often do."""
    base = known(state, team) if team else state
    future = imagined(state, command, team) if command else base.copy()
    future.oracle = lambda chance: chance.typical()
    future.events.clear()
    order = base.order
    coming = [Upcoming(turn.unit, turn.team, order.tick, order.round) for turn in base.open]
    now = order.round
    while True:
        resolve(future)
        for event in future.events:
            if isinstance(event, RoundStarted):
                now = event.round
            elif isinstance(event, TurnStarted):
                coming.append(Upcoming(event.unit, event.team, event.tick, event.round))
            elif isinstance(event, ChargeLanded):
                coming.append(Upcoming(event.unit, future.units[event.unit].team, event.tick, now, event.ability))
        future.events.clear()
        if len(coming) >= length or future.winners is not None:
            return coming[: max(0, length)]
        _take_standard_turns(future)


def _take_standard_turns(state: State) -> None:
    if state.question:
        reactions.answer(state, False)
        return
    state.plans = {}
    if not state.order.active:
        state.order = state.order.supply(state.order.due_in or 0)
    for name in state.order.active:
        unit = state.units[name]
        state.change(unit, moves=unit.moves or 1, used=unit.used or ("",))
        state.then(Finish(name))

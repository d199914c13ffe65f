"""Forecasts: the real turn order, run on a copy in which everyone takes a standard turn."""

from turnwright.battle import reactions
from turnwright.battle.agenda import resolve
from turnwright.battle.knowledge import known
from turnwright.battle.previews import imagined
from turnwright.battle.shown import Upcoming
from turnwright.battle.state import State
from turnwright.battle.statuses import as_member
from turnwright.battle.steps import Finish
from turnwright.battle.unit import Unit
from turnwright.commands import Command
from turnwright.events import ChargeLanded, RoundStarted, TurnStarted
from turnwright.points import Allowance, Budget


def forecast(state: State, length: int, command: Command | None, team: str | None) -> list[Upcoming]:
    """Dice, where something rolls on the way, fall as they most often do."""
    base = known(state, team)
    future = imagined(state, command, team) if command else base.copy()
    future.oracle = lambda chance: chance.typical()
    future.events.clear()
    order = base.order
    if state.rules.fog and state.rules.team_turns and team:
        _stand_in_for_the_unseen(future, state)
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


def _stand_in_for_the_unseen(future: State, state: State) -> None:
    """That a team is still in the battle, and so takes its turns, is no secret."""
    present = {unit.team for unit in future.units.values() if unit.fate is None}
    for team in (team for team in state.rules.side if team not in present and team not in state.defeated):
        nobody = Unit(f"\0{team}", team, "", 1, 1, Budget(Allowance()))
        future.units[nobody.id] = nobody
        future.order = future.order.add(nobody.id, as_member(future, nobody))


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

"""Turn boundaries. They always run in one order:

end-of-turn effects and expiry, `TurnEnded`, the order advances (`RoundEnded`, `RoundStarted`), points and counters
reset, start-of-turn effects, `TurnStarted`.
"""

from turnwright.battle.actions.charges import land_charges, queue_announced
from turnwright.battle.effects.auras import refresh_auras
from turnwright.battle.effects.refresh import refresh_drifting_stats
from turnwright.battle.effects.statuses import break_idle_links, end_statuses
from turnwright.battle.effects.traits import stunned_by
from turnwright.battle.effects.victory import count_losses, end_battle
from turnwright.battle.flow import phases, plans, unit_turns
from turnwright.battle.state.decisions import in_own_teams_turn, turn_of
from turnwright.battle.state.state import State, runs
from turnwright.battle.state.steps import Finish, OpenTurn, RefreshAuras, Rejoin, ResolveAttacks, TurnPhase
from turnwright.battle.state.tables import Turn
from turnwright.events import TimePassed, TurnEnded, TurnSkipped, TurnStarted
from turnwright.turns.orders import Alarm
from turnwright.turns.orders.order import without


def proceed(state: State) -> bool:
    """With the agenda empty, do the next thing that needs nobody's decision. Returns whether there was one."""
    index = state.index
    if state.losses:
        count_losses(state)
        return True
    if index.drifts or state.links:
        _catch_up(state)
        if state.pending:
            return True
    if index.turns_end_by_themselves:
        for name in state.order.active:
            unit = state.units[name]
            if (not unit.points.left and unit.ends_when_out) or (unit.statuses and stunned_by(state, unit)):
                unit_turns.finish(state, Finish(name))
        if state.pending:
            return True
    active = state.order.active
    for turn in state.open:
        if turn.unit not in active and (turn.unit or not _team_goes_on(state, turn.team)):
            _close(state, turn)
    if state.pending:
        return True
    if state.committed and plans.all_committed(state):
        state.queue(ResolveAttacks())
        return True
    if active and not index.real_time:
        return False
    return _advance(state)


def _catch_up(state: State) -> None:
    """With what can change without any rule's saying so."""
    if state.index.order_drifts or state.index.modifiers_drift:
        refresh_drifting_stats(state)
    if state.index.auras_drift:
        refresh_auras(state, RefreshAuras())
    if state.links:
        break_idle_links(state)


def _team_goes_on(state: State, team: str) -> bool:
    for name in state.order.active:  # noqa: SIM110 (`any` is slower, and every command comes here)
        if state.units[name].team == team:
            return True
    return False


def _close(state: State, turn: Turn) -> None:
    if turn.phase < len(state.index.turn_phases):
        state.queue(TurnPhase(turn.team, turn.unit))
        return
    state.open = without(state.open, turn) if len(state.open) > 1 else ()
    if state.committed:
        state.committed = without(state.committed, turn.team)
    state.emit(TurnEnded(turn.team, turn.unit), turn.unit)


def _advance(state: State) -> bool:
    """Ask the order what comes next, and act on it."""
    if state.horizon is not None and state.turns >= state.horizon:
        return False
    tick = state.order.tick
    order, upcoming = state.order.advance()
    state.order = order
    if isinstance(upcoming, tuple):
        if order.tick != tick or state.index.fog:
            _emit_time(state, tick, upcoming[0])
        _begin(state, upcoming)
        return True
    if isinstance(upcoming, Alarm):
        _emit_time(state, tick, upcoming.owner)
        _ring_alarm(state, upcoming.owner)
    elif upcoming:
        _emit_time(state, tick, None)
        phases.round_over(state)
    else:
        _emit_time(state, tick, None)
        if not order.active and order.due_in is None:
            end_battle(state, (), "stalled")
    return bool(upcoming)


def _emit_time(state: State, since: int, whose: str | None) -> None:
    """Time that is jumped over stops at someone's turn, so under fog it is told only to those who know of them.

    They are told at every such turn. Otherwise a missing event would show that someone unseen had the same tick.
    """
    index = state.index
    is_private = index.fog and whose and index.jumps_time
    if is_private or state.order.tick != since:
        state.emit(TimePassed(state.order.tick), whose if is_private else None)


def _ring_alarm(state: State, name: str) -> None:
    """Something of a unit's has fallen due: the end of a status, or a charged ability."""
    tick = state.order.tick
    end_statuses(state, state.units[name], lambda borne: borne.until is not None and borne.until <= tick)
    land_charges(state, state.units[name], tick)


def _begin(state: State, names: tuple[str, ...]) -> None:
    if state.turns >= state.index.max_turns:
        end_battle(state, (), "max_turns")
        return
    for name in names:
        unit = state.units[name]
        if unit.delayed:
            state.update(unit, delayed=False)  # it goes on with the turn that it put off
        else:
            unit_turns.start(state, unit)
    if state.pending:
        state.queue(OpenTurn(names))
    else:
        open_turn(state, OpenTurn(names))


@runs(OpenTurn)
def open_turn(state: State, step: OpenTurn) -> None:
    active, units = state.order.active, state.units
    if state.announced:
        queue_announced(state, step.units)
    if state.index.team_turns:
        for team in _active_teams(state):
            _open(state, team, None)
    elif (name := step.units[0]) in active:
        _open(state, units[name].team, name)
    for name in step.units:
        unit = units[name]
        if unit.statuses and unit.fate is None and (status := stunned_by(state, unit)):
            state.emit(TurnSkipped(name, status), name)


def _active_teams(state: State) -> list[str]:
    teams = {state.units[name].team for name in state.order.active}
    return [team for team in state.index.teams if team in teams]


@runs(Rejoin)
def rejoin(state: State, step: Rejoin) -> None:
    unit = state.standing(step.unit)
    if unit is None or unit.id in state.order.active or not in_own_teams_turn(state, unit):
        return
    state.order = state.order.rejoin(unit.id)
    if step.new_turn:
        unit_turns.start(state, unit)
        queue_announced(state, (unit.id,))
    else:
        state.update(unit, back_in_turn=True)
    if turn_of(state, unit) is None:
        _open(state, unit.team, None)  # its own team had finished, while an ally played on


def _open(state: State, team: str, unit: str | None) -> None:
    for turn in state.open:
        if turn.team == team:
            decision = turn.id  # turns of one team that overlap, as active gauges allow, are one decision
            break
    else:
        decision = state.new_decision(team)
    state.open += (Turn(team, unit, decision, -1 if state.index.turn_phases else 0),)
    state.turns += 1
    state.emit(TurnStarted(team, unit, state.order.round, state.order.tick), unit)
    if state.index.turn_phases:
        state.queue(TurnPhase(team, unit))

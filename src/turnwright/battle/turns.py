"""Turn boundaries. They always run in one order:

end-of-turn effects and expiry, `TurnEnded`, the order advances (`RoundEnded`, `RoundStarted`), points and counters
reset, start-of-turn effects, `TurnStarted`.
"""

from msgspec.structs import replace

from turnwright.battle import departures, phases, statuses
from turnwright.battle.abilities import land_charges
from turnwright.battle.numbers import held_by, modifier, number
from turnwright.battle.state import State, Turn
from turnwright.battle.steps import Announce, Beat, Finish, Source, TurnPhase
from turnwright.battle.triggers import befall
from turnwright.battle.unit import Unit
from turnwright.battle.verbs import fill
from turnwright.battle.zones import cross, follow_route
from turnwright.events import Finished, PointsOpened, TimePassed, TurnDelayed, TurnEnded, TurnSkipped, TurnStarted
from turnwright.turns.orders import Alarm


def proceed(state: State) -> bool:
    """With the agenda empty, do the next thing that needs nobody's decision. Returns whether there was one."""
    if state.losses:
        departures.count_losses(state)
        return True
    rules = state.rules
    if rules.numbers_drift:
        for name in state.order.members:
            statuses.take_stock(state, name)
    for name in state.order.active if rules.turns_can_lapse else ():
        unit = state.units[name]
        if (unit.ends_when_out and not unit.points.left) or (unit.statuses and held_by(state, unit)):
            finish(state, Finish(name))
    if state.pending:
        return True
    active = state.order.active
    for turn in state.open:
        if turn.unit not in active if turn.unit else _team_is_done(state, turn.team):
            _close(state, turn)
    if state.committed and not state.pending and all(turn.team in state.committed for turn in state.open):
        state.then(Beat())
    return bool(state.pending) or ((not active or rules.real_time) and _advance(state))


def _team_is_done(state: State, team: str) -> bool:
    return all(state.units[name].team != team for name in state.order.active)


def _advance(state: State) -> bool:
    if state.horizon is not None and state.turns >= state.horizon:
        return False
    before = state.order
    order, upcoming = before.advance()
    state.order = order
    if order.tick != before.tick:
        state.lock = "time_passed"
        # Time that is jumped over stops at someone's turn, so it is told only to those who know of them.
        whose = upcoming[0] if isinstance(upcoming, tuple) else upcoming.owner if isinstance(upcoming, Alarm) else None
        state.tell(TimePassed(order.tick), None if state.rules.real_time else whose)
    if isinstance(upcoming, tuple):
        _begin(state, upcoming)
    elif isinstance(upcoming, Alarm):
        _ring(state, upcoming.owner)
    elif upcoming:
        phases.round_over(state)
    elif not (order.active or state.pending or order.due_in is not None):
        departures.end(state, (), "stalled")
    return bool(upcoming or state.pending)


def _ring(state: State, name: str) -> None:
    """Something of a unit's has fallen due: the end of a status, or a charged ability."""
    tick = state.order.tick
    statuses.end(state, state.units[name], lambda borne: borne.until is not None and borne.until <= tick)
    land_charges(state, state.units[name])


def _begin(state: State, names: tuple[str, ...]) -> None:
    if state.turns >= state.rules.max_turns:
        departures.end(state, (), "max_turns")
        return
    state.lock = "new_turn"
    for name in names:
        unit = state.units[name]
        if unit.delayed:
            state.change(unit, delayed=False)
        else:
            _refresh(state, unit)
    if state.pending:
        state.then(Announce(names))
    else:
        announce(state, Announce(names))


def _refresh(state: State, unit: Unit) -> None:
    """Points and counters reset, and start-of-turn effects are set going."""
    rules, name, old = state.rules, unit.id, unit.points
    budget = old.next_turn(modifier(state, unit, "points") if unit.statuses else 0)
    unit = state.units[name] = replace(unit, points=budget, moves=0, used=(), reacted=0, rank=None)
    state.tell(PointsOpened(name, budget.left, budget.carried, old.left - budget.carried if old.left > 0 else 0), name)
    if unit.cooldowns:
        unit = state.change(unit, cooldowns={key: turns - 1 for key, turns in unit.cooldowns.items() if turns > 1})
    if unit.statuses:
        older = tuple(replace(borne, turns=borne.turns - 1) if borne.turns else borne for borne in unit.statuses)
        unit = state.change(unit, statuses=older)
        for borne in older:
            befall(state, rules.scenario.statuses[borne.name].turn_start, Source(borne.name, name))
    for pool in unit.regain:
        fill(state, state.units[name], pool, unit.regain[pool])
    if rules.ground_acts and state.ground and unit.at:
        terrain = state.ground.terrain(unit.at)
        befall(state, terrain.turn_start, Source(terrain.name, name))
    if rules.zones_over:
        cross(state, unit, unit.at, unit.at)
    if unit.route:
        follow_route(state, state.units[name])


def announce(state: State, step: Announce) -> None:
    order, units = state.order, state.units
    if state.rules.team_turns:
        teams = {units[name].team for name in order.active}
        for team in filter(teams.__contains__, state.rules.side):
            _open(state, team, None)
    elif (name := step.units[0]) in order.active:
        _open(state, units[name].team, name)
    for name in step.units:
        unit = units[name]
        if unit.statuses and unit.fate is None and (status := held_by(state, unit)):
            state.tell(TurnSkipped(unit.id, status), unit.id)


def _open(state: State, team: str, unit: str | None) -> None:
    # Turns of one team that overlap, as active gauges allow, are one decision.
    shared = [turn.id for turn in state.open if turn.team == team] if state.open else None
    turn = Turn(team, unit, shared[0] if shared else state.new_decision(team), -1 if state.rules.turn_phases else 0)
    state.open += (turn,)
    state.turns += 1
    state.tell(TurnStarted(team, unit, state.order.round, state.order.tick), unit)
    if state.rules.turn_phases:
        state.then(TurnPhase(team, unit))


def finish(state: State, step: Finish) -> None:
    rules, name = state.rules, step.unit
    if name not in state.order.active:
        return
    unit = state.units[name]
    if unit.statuses:
        if not step.effects_done:
            for borne in unit.statuses:
                befall(state, rules.scenario.statuses[borne.name].turn_end, Source(borne.name, name))
            state.then(Finish(name, effects_done=True))
            return
        statuses.end(state, unit, lambda borne: borne.turns == 0)
    if unit.route:
        follow_route(state, state.units[name], turn_over=True)
    after = rules.after_turn
    state.order = state.order.finish(name, None if after is None else number(state, after, state.units[name]))
    if unit.encore:
        state.change(state.units[name], encore=False)
        state.order = state.order.put_next(name)
    if state.rules.team_turns:
        state.tell(Finished(name), name)


def finish_all(state: State, names: tuple[str, ...]) -> None:
    if len(names) == 1:
        finish(state, Finish(names[0]))
    else:
        state.pending += map(Finish, names)


def postpone(state: State, name: str) -> None:
    state.order = state.order.postpone(name)
    state.change(state.units[name], delayed=True)
    state.tell(TurnDelayed(name), name)


def _close(state: State, turn: Turn) -> None:
    if turn.phase < len(state.rules.turn_phases):
        state.then(TurnPhase(turn.team, turn.unit))
        return
    state.open = tuple(other for other in state.open if other is not turn) if len(state.open) > 1 else ()
    if state.committed:
        state.committed = tuple(team for team in state.committed if team != turn.team)
    state.lock = "new_turn"
    state.tell(TurnEnded(turn.team, turn.unit), turn.unit)

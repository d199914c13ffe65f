"""What a team knows, as a state.

Checks, legal commands, views, previews, forecasts and bots run on this alone, so none of them can leak. The states
given here are shared: copy one before changing it.
"""

from itertools import compress

from msgspec.structs import replace

from turnwright.battle.board.sight import sight_from, units_in_sight
from turnwright.battle.state.state import State
from turnwright.battle.state.steps import CheckTrigger, HeldBack, OpenTurn, RunEffect, Step, TriggerDone, Walk
from turnwright.battle.state.story_index import story_in_the_open
from turnwright.events import Carried
from turnwright.turns.orders import AnyOrder


def visible(state: State, team: str) -> State:
    """The board as a team knows it: without unseen units, unexplored ground and other teams' plans.

    It is quick to make, and is only for looking at: its turn order and agenda are still the real ones.
    """
    if not (state.index.fog or state.plans):
        return state
    if ("visible", team) not in state.answers:
        state.answers["visible", team] = _visible(state, team)
    board: State = state.answers["visible", team]
    return board


def known(state: State, team: str | None) -> State:
    """All that a team knows, as a state that can be played: also without hidden zones, triggers and the seed.

    With no team, it is what an onlooker knows who sees through the fog.
    """
    if ("known", team) not in state.answers:
        state.answers["known", team] = _known(state, team)
    knowledge: State = state.answers["known", team]
    return knowledge


def _visible(state: State, team: str | None) -> State:
    board = state.copy()
    board.index = state.index.known_to(team)
    if state.plans:
        board.plans = {name: plan for name, plan in state.plans.items() if state.units[name].team == team}
    if state.planners:
        board.planners = {other: names for other, names in state.planners.items() if other == team}
    if state.index.fog and team:
        _hide_the_unseen(board, state.index.side_of[team])
    return board


def _hide_the_unseen(board: State, side: str) -> None:
    sight = board.sight[side]
    if len(sight.units) < len(board.units):
        is_seen, units, occupied = sight.units.__contains__, board.units, board.occupied
        board.units = dict(compress(units.items(), map(is_seen, units)))
        board.occupied = dict(compress(occupied.items(), map(is_seen, occupied.values())))
    ground = board.ground = board.memory[side]
    board.terrain = {}
    board.links = tuple(link for link in board.links if link.unit in sight.units and link.giver in sight.units)
    board.announced = tuple(each for each in board.announced if each.unit in sight.units)
    board.bags = {team: _bag_as_known(board, side, team) for team in board.bags}
    board.claims = {
        number: team
        for number, team in board.claims.items()
        if board.index.side_of[team] == side or ground.cell(number) in sight.cells
    }


def _bag_as_known(board: State, side: str, team: str) -> tuple[Carried, ...]:
    """Of another side's bag, only what shows in its units' stats and in what they do."""
    if board.index.side_of[team] == side:
        return board.bags[team]
    items = [(carried.name, board.index.items[carried.name]) for carried in board.bags[team]]
    return tuple(Carried(name) for name, item in items if item.is_passive and item.slot is None)


def _known(state: State, team: str | None) -> State:
    known = _visible(state, team)
    known.seed = known.rolls = 0
    if state.holding or state.records or state.fired:
        _forget_hidden_triggers(known)
    if (state.flags or state.timers) and not state.index.scenario.effects:  # a game's own effect may read any
        _forget_the_story(known)
    if state.index.fog and team:
        _forget_unseen_turns(known)
        _forget_what_others_know(known, state.index.side_of[team])
        _forget_what_others_intend(known, state.index.side_of[team])
    if known.held_back:
        known.held_back = tuple(step for step in known.held_back if _is_known(step, known, team))
    if known.agenda:
        known.agenda = [step for step in known.agenda if _is_known(step, known, team)]
    if known.question and known.question.unit not in known.units:
        known.question = None
    return known


def _forget_hidden_triggers(known: State) -> None:
    objectives, shown = known.index.triggers.objectives, known.index.zones.shown
    known.holding = tuple(place for place in known.holding if place in objectives)
    known.records = {name: record for name, record in known.records.items() if name in shown}
    known.fired = {place: count for place, count in known.fired.items() if place in objectives}


def _forget_the_story(known: State) -> None:
    names = known.index.derived(story_in_the_open)
    known.flags = {flag: value for flag, value in known.flags.items() if f"flag.{flag}" in names}
    known.timers = {timer: since for timer, since in known.timers.items() if f"timer.{timer}" in names}


def order_as_known(board: State) -> AnyOrder:
    """The turn order without the units that a `visible` board leaves out."""
    if not board.index.fog:
        return board.order
    names = dict.fromkeys((*board.order.members, *(alarm.owner for alarm in board.order.alarms)))
    unseen = [name for name in names if name not in board.units]
    return board.order.remove(*unseen) if unseen else board.order


def _forget_unseen_turns(known: State) -> None:
    known.order = order_as_known(known)
    known.open = tuple(turn for turn in known.open if turn.unit is None or turn.unit in known.units)
    known.turns = 0


def _forget_what_others_know(known: State, side: str) -> None:
    """Take the other sides to remember the same ground, and to see only with the eyes that are known of."""
    assert known.ground
    sides, real = known.index.sides, known.sight
    known.memory = dict.fromkeys(sides, known.ground)
    known.explored = dict.fromkeys(sides, known.ground.rows)
    known.sight = {side: real[side]}
    known.seen = dict.fromkeys(sides, tuple(known.units))
    for other in sides.keys() - {side}:
        eyes = {name: eye for name, eye in real[other].eyes.items() if name in known.units}
        sight = sight_from(known, eyes, real[side].units)
        known.seen[other] = tuple(units_in_sight(known, sight, known.units.values()))
        known.sight[other] = replace(sight, units=frozenset(known.seen[other]))


def _forget_what_others_intend(known: State, side: str) -> None:
    for unit in known.units.values():
        if known.index.side_of[unit.team] != side and (unit.route or unit.charging):
            charging = [each for each in unit.charging if isinstance(each.target, tuple) or each.target in known.units]
            known.update(unit, route=None, behaviour=None, stop=0, waited=0, charging=tuple(charging))


def _is_known(step: Step, known: State, team: str | None) -> bool:
    match step:
        case CheckTrigger() | TriggerDone():
            return step.trigger in known.index.triggers.objectives
        case RunEffect():
            return not step.source.secret and (step.source.user is None or step.source.user in known.units)
        case Walk():
            return step.unit in known.units and known.units[step.unit].team == team
        case HeldBack():
            return _is_known(step.waiting, known, team)
        case OpenTurn():
            return all(name in known.units for name in step.units)
    unit = getattr(step, "unit", None)
    return unit is None or unit in known.units

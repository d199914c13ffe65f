"""What a team knows, as a state that can be played.

Views, legal commands, checks, previews, forecasts and bots run on this alone, so none of them can leak.
"""

from msgspec.structs import replace

from turnwright.battle.sight import cells_in_sight, units_in_sight
from turnwright.battle.state import State
from turnwright.battle.steps import Announce, Consider, Do, Fired, Step, Stride, Walk


def known(state: State, team: str | None) -> State:
    """Without unseen units and ground, hidden zones and triggers, other teams' plans or the seed.

    With no team, it is what an onlooker knows who sees through the fog. It is shared: copy it before changing it.
    """
    knowledge: State | None = state.memo.get(("known", team))
    if knowledge is None:
        knowledge = state.memo["known", team] = _known(state, team)
    return knowledge


def visible(state: State, team: str) -> State:
    """`known`, for callers that only look at the board. With no fog and no plans that is the state itself."""
    return known(state, team) if state.rules.fog or state.plans else state


def _known(state: State, team: str | None) -> State:
    rules, known = state.rules, state.copy()
    known.rules, known.seed, known.rolls = rules.known_to(team), 0, 0
    known.plans = {name: plan for name, plan in state.plans.items() if state.units[name].team == team}
    known.planners = {other: names for other, names in state.planners.items() if other == team}
    known.records = {name: record for name, record in state.records.items() if rules.scenario.zones[name].shown}
    known.fired = {place: count for place, count in state.fired.items() if place in known.rules.objectives}
    if rules.fog and team:
        _forget_the_unseen(known, rules.side[team])
    known.agenda = [step for step in known.agenda if _is_known(step, known, team)]
    if known.question and known.question.unit not in known.units:
        known.question = None
    return known


def _forget_the_unseen(known: State, side: str) -> None:
    seen, cells = set(known.seen.get(side, ())), known.in_sight[side]
    for name, unit in list(known.units.items()):
        if name not in seen:
            del known.units[name]
            if unit.fate is None:
                known.order = known.order.remove(name)
    known.occupied = {cell: name for cell, name in known.occupied.items() if name in seen}
    known.open = tuple(turn for turn in known.open if turn.unit is None or turn.unit in seen)
    known.turns = 0
    ground = known.ground = known.memory[side]
    known.terrain = {}
    known.claims = {
        number: team
        for number, team in known.claims.items()
        if known.rules.side[team] == side or ground.cell(number) in cells
    }
    # What the others know is not known either: take them to remember the same ground, and to see with the eyes
    # that are known of.
    sides = known.rules.sides
    known.memory, known.explored = dict.fromkeys(sides, ground), dict.fromkeys(sides, ground.rows)
    known.in_sight, known.seen = dict.fromkeys(sides, cells), dict.fromkeys(sides, tuple(known.units))
    for other in (other for other in sides if other != side):
        known.in_sight[other] = cells_in_sight(known, other)
        known.seen[other] = units_in_sight(known, other, known.in_sight[other])
    for name, unit in known.units.items():
        if known.rules.side[unit.team] != side and (unit.route or unit.charging):
            charging = tuple(each for each in unit.charging if not isinstance(each.target, str) or each.target in seen)
            known.units[name] = replace(unit, route=None, behaviour=None, stop=0, waited=0, charging=charging)


def _is_known(step: Step, known: State, team: str | None) -> bool:
    match step:
        case Consider() | Fired():
            return step.trigger in known.rules.objectives
        case Do():
            return not step.source.secret and (step.source.user is None or step.source.user in known.units)
        case Walk():
            return step.unit in known.units and known.units[step.unit].team == team
        case Announce():
            return all(name in known.units for name in step.units)
        case Stride():
            return True
    unit = getattr(step, "unit", None)
    return unit is None or unit in known.units

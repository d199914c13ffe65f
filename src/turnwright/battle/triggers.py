"""The one trigger engine. Rules give it news; it looks only at the triggers whose conditions that news can change."""

from collections.abc import Iterable

from turnwright import limits
from turnwright.battle.decisions import phase_of
from turnwright.battle.numbers import number, rounds_since
from turnwright.battle.state import State
from turnwright.battle.steps import Consider, Do, Fired, News, Source
from turnwright.battle.unit import Unit
from turnwright.errors import Refused
from turnwright.events import ObjectiveReached, TriggerFired
from turnwright.scenario import triggers as tests
from turnwright.scenario.keys import Who
from turnwright.scenario.verbs import Effects


def notice(state: State, topic: str, unit: str | None = None, moment: str = "") -> None:
    for place in state.rules.watchers.get(topic, ()):
        trigger, news = state.rules.scenario.triggers[place], News(topic, unit, moment)
        if place in state.holding and not holds(state, trigger.when, news):
            # At once, since an earlier trigger may make it true again before its turn comes to be looked at.
            state.holding = tuple(other for other in state.holding if other != place)
        elif trigger.repeat or place not in state.fired:
            state.then(Consider(place, news))


def poll(state: State) -> None:
    """Look at the triggers that are checked once a round: all their conditions before any of their actions."""
    for place in state.rules.polled:
        trigger = state.rules.scenario.triggers[place]
        if (trigger.repeat or place not in state.fired) and holds(state, trigger.when, News("round")):
            state.then(Consider(place))


def consider(state: State, step: Consider) -> None:
    place, news = step.trigger, step.news
    trigger = state.rules.scenario.triggers[place]
    if place in state.fired and not trigger.repeat:
        return
    leaves = tests.leaves(trigger.when)
    fresh = news is not None and any(_is_about(state, leaf, news) for leaf in leaves)
    if news is not None:
        held = place in state.holding
        if (held and not fresh) or not holds(state, trigger.when, news):
            return
        if trigger.repeat and not held:
            state.holding = tuple(sorted((*state.holding, place)))
    _fire(state, place, news.unit if news and fresh else _culprit(state, leaves) or (news.unit if news else None))


def fired(state: State, step: Fired) -> None:
    """Whoever has seen what a trigger did cannot take back the command that set it off."""
    if any(event.as_seen_by(state.actor) for event in state.events[step.events_before :]):
        state.lock = state.lock or "revealed"


def befall(state: State, effects: Effects, source: Source) -> None:
    """Set going the effects of a status, terrain or trigger, whose bearer is both their user and their target."""
    if effects and source.cause != "trigger":
        key = ("befallen", source.cause, source.user, state.turns)
        if (times := state.memo.get(key, 0)) >= limits.REPEATS:
            raise Refused("endless", f"the effects of {source.cause} set themselves off {times} times over")
        state.memo[key] = times + 1
    for effect in effects:
        state.then(Do(effect, source, (source.user,)))


def name_of(state: State, place: int) -> str:
    return state.rules.scenario.triggers[place].name or f"trigger {place + 1}"


def _fire(state: State, place: int, unit: str | None) -> None:
    trigger, name = state.rules.scenario.triggers[place], name_of(state, place)
    chain = [step.trigger for step in state.agenda if isinstance(step, Fired)]
    if chain.count(place) >= limits.TRIGGER_CHAIN:
        loop = ", ".join(name_of(state, each) for each in dict.fromkeys(chain[chain.index(place) :]))
        raise Refused("trigger_loop", f"these triggers set each other off {limits.TRIGGER_CHAIN} times over: {loop}")
    state.fired = {**state.fired, place: state.fired.get(place, 0) + 1}
    before = len(state.events)
    state.tell(TriggerFired(name, seen_by=()))
    if trigger.objective:
        teams = state.rules.sides[state.rules.side[trigger.team]] if trigger.team else None
        state.tell(ObjectiveReached(trigger.objective, trigger.fails, seen_by=teams))
    befall(state, trigger.do, Source("trigger", unit, secret=not trigger.objective or bool(trigger.team)))
    state.then(Fired(place, before))


def holds(state: State, condition: tests.Condition | None, news: News) -> bool:
    match condition:
        case None:
            return True
        case tests.All(parts):
            return all(holds(state, part, news) for part in parts)
        case tests.AnyOf(parts):
            return any(holds(state, part, news) for part in parts)
        case tests.Not(part):
            return not holds(state, part, news)
        case tests.Entered():
            return bool(_visitors(state, condition))
        case tests.Left():
            return _is_about(state, condition, news)
        case tests.Round(first):
            return state.order.round >= first
        case tests.InPhase(phase, team):
            turns = [turn for turn in state.open if team in (None, turn.team)]
            return any(phase_of(state, turn) == phase for turn in (None, *turns))
        case tests.Holds(formula):
            return bool(number(state, formula, None))
    return condition.admits(_count(state, condition))


def _count(state: State, condition: tests.Counted) -> int:
    rules, ground = state.rules, state.ground
    match condition:
        case tests.Flag(flag):
            return state.flags.get(flag, 0)
        case tests.Timer(timer):
            return rounds_since(state, timer)
        case tests.Holding(zone, team, kind):
            inside = matching(state, Who(team=team, kind=kind, zone=zone))
            return sum(rules.areas[zone].counts(unit.team, unit.kind) for unit in inside if unit.fate is None)
        case tests.Built(zone, symbol) if ground:
            return sum(ground.symbol(cell) == symbol for cell in rules.areas[zone].cells)
        case tests.ClaimedIn(zone, team) if ground:
            owners = (state.claims.get(ground.number(cell)) for cell in rules.areas[zone].cells)
            return sum(owner is not None and team in (None, owner) for owner in owners)
        case tests.Fallen(who) | tests.Withdrawn(who) | tests.Standing(who):
            return sum(_has_fate(unit, condition) for unit in matching(state, who))
        case tests.Wounded(who, below):
            return sum(not unit.fate and 0 < unit.hp * 100 < unit.max_hp * below for unit in matching(state, who))
    return 0


def matching(state: State, who: Who | str) -> list[Unit]:
    """The units that `who` describes, in listing order, whether or not they are still in the battle."""
    who = Who(unit=who) if isinstance(who, str) else who
    units: Iterable[Unit] = state.units.values()
    if who.unit is not None:
        units = [state.units[who.unit]] if who.unit in state.units else []
    cells = frozenset(state.rules.areas[who.zone].cells) if who.zone else None
    return [
        unit
        for unit in units
        if who.team in (None, unit.team)
        and (unit.kind in who.kind if isinstance(who.kind, tuple) else who.kind in (None, unit.kind))
        and who.party in (None, unit.party)
        and (cells is None or unit.at in cells)
    ]


def _has_fate(unit: Unit, condition: tests.Counted) -> bool:
    if unit.fate is None:
        return isinstance(condition, tests.Standing)
    return isinstance(condition, tests.Fallen if unit.fate == "fallen" else tests.Withdrawn)


def _visitors(state: State, test: tests.Entered) -> list[str]:
    return [
        visit.who
        for visit in state.records.get(test.entered, ())
        if test.team in (None, visit.team)
        and test.unit in (None, visit.who)
        and (test.kind is None or (visit.who in state.units and state.units[visit.who].kind == test.kind))
    ]


def _is_about(state: State, leaf: tests.Condition, news: News) -> bool:
    """Whether the news is the very thing that a simple condition names, happening now."""
    unit = state.units.get(news.unit or "")
    match leaf:
        case tests.Entered(zone) | tests.Left(zone):
            moment = "entered" if isinstance(leaf, tests.Entered) else "left"
            if not unit or (news.topic, news.moment) != (f"zone {zone}", moment):
                return False
            return leaf.unit in (None, unit.id) and leaf.team in (None, unit.team) and leaf.kind in (None, unit.kind)
        case tests.Fallen(who) | tests.Withdrawn(who):
            return bool(unit and news.moment == "gone" and _has_fate(unit, leaf) and unit in matching(state, who))
        case tests.Round():
            return news.topic == "round"
        case tests.InPhase(phase):
            return (news.topic, news.moment) == ("phase", phase)
    return False


def _culprit(state: State, leaves: list[tests.Condition]) -> str | None:
    """Who last entered a zone that the condition names: the unit to act on when something else completed it."""
    visitors = [name for leaf in leaves if isinstance(leaf, tests.Entered) for name in _visitors(state, leaf)]
    return visitors[-1] if visitors else None

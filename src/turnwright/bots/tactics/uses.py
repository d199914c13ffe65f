"""What each use of a unit's abilities is worth. A plain blow is worked out, and anything else is tried."""

from collections.abc import Hashable
from operator import itemgetter

from turnwright import Command, Outlook, Refused, Unit, Use
from turnwright.bots.tactics.aiming import aims_of
from turnwright.bots.tactics.blows import without_trying
from turnwright.bots.tactics.gains import FALL, NUISANCE, STANCE, WIN, Gain, average, weigh, worth_of_a_turn
from turnwright.bots.tactics.memory import Tried, is_a_duel, remembered
from turnwright.bots.tactics.situation import Choice, Situation
from turnwright.bots.tactics.skills import Skill
from turnwright.bots.tactics.standpoints import Aim, standpoint_of
from turnwright.events import ItemsChanged

OUTCOMES = 6  # that a trial follows
_LATER = 0.9  # what is yet to happen may not
_THRIFT = 0.7  # of a turn: healing that uses something up waits for a wound that is worth it
_LANDING = 3  # outcomes, which is about the work of landing the announced attacks
_RECKLESS = -0.8 * FALL

NOTHING = Choice()

Option = tuple[Use, Gain]


def best_use(now: Situation, unit: Unit) -> Choice:
    if unit.id not in now.choices:
        may_try_other_cells = unit.at and (now.book.tries_cells or now.is_threatened)
        now.choices[unit.id] = choose(now, unit, options(now, unit, now.tried if may_try_other_cells else None))
    return now.choices[unit.id]


def options(
    now: Situation, unit: Unit, tried: dict[Hashable, Gain] | None = None, *, look_ahead: bool = True
) -> list[Option]:
    """One for each use that differs from the others. `tried` has those found from other cells, and gains these."""
    standpoint = standpoint_of(now, unit)
    if standpoint.aims is None:
        standpoint.aims = aims_of(now, unit)
    found = []
    for aim in standpoint.aims:
        gain = without_trying(now, unit, aim.skill, aim.victims) or _gain(now, unit, aim, tried, look_ahead)
        found.append((aim.use, gain))
    return found


def choose(now: Situation, unit: Unit, among: list[Option]) -> Choice:
    if not among:
        return NOTHING
    harmless = [option for option in among if not option[1].dealt]
    in_a_fight = len(harmless) < len(among)
    best, most = None, 0.0
    for use, gain in among:
        if (worth := _worth(now, unit, use, gain, in_a_fight)) > most:
            best, most = use, worth
    if best is None:
        return NOTHING
    # A blessing comes before the blow if that takes nothing from it.
    for use, gain in harmless if most < WIN / 2 and len(among) > 1 else ():
        worth = _worth(now, unit, use, gain, in_a_fight) if _may_be_spare(now, use, best) else 0
        if worth >= STANCE and any(_allows(after, best) for _, after in attempt(now, use, 1)):
            return Choice(most + (use != best) * worth, use)
    return Choice(most, best)


def _may_be_spare(now: Situation, use: Use, blow: Use) -> bool:
    skill = now.book.skills[use.ability]
    return "takes_all" not in skill.table and (skill.cost == 0 or "takes_all" in now.book.skills[blow.ability].table)


def _allows(after: Outlook, use: Use) -> bool:
    return use.item in after.items_for(use.unit, use.ability) and use.target in after.targets(
        use.unit, use.ability, use.item
    )


def attempt(now: Situation, command: Command, most: int = OUTCOMES) -> list[tuple[float, Outlook]]:
    """No outcomes, if the rules refuse it midway, as they do effects that loop."""
    try:
        outcomes = now.outlook.outcomes(command, most)
    except Refused:
        return []
    now.effort.outcomes += len(outcomes)
    return outcomes


def foresight(now: Situation, later: Situation) -> float:
    """How much better for the team the announced attacks would land after a trial than before it."""
    if not now.is_threatened or later.outlook.winners is not None:
        return 0
    changed = [each.units[name] for name in later.outlook.changed for each in (now, later) if name in each.units]
    if not (any(map(now.is_in_the_way, changed)) or now.outlook.rows is not later.outlook.rows):
        later.looming = _looming(now)
    return _looming(later) - _looming(now)


def _looming(now: Situation) -> float:
    if now.looming is None:
        # They are no sure win or loss, and the size of the harm still counts where nothing can stave off a defeat.
        total = weigh(now, now.outlook.after_charges()).total
        now.effort.outcomes += _LANDING
        result = round(total / WIN)
        now.looming = _LATER * (total - result * WIN + result * 10 * FALL)
    return now.looming


def _worth(now: Situation, unit: Unit, use: Use, gain: Gain, in_a_fight: bool) -> float:
    skill = now.book.skills[use.ability]
    worth = gain.total + (gain.boon if in_a_fight else min(gain.boon, STANCE / 2))
    if skill.worth is not None and abs(worth) < WIN / 2:
        is_idle_repeat = worth <= 0 and skill.name in unit.used
        return 0 if is_idle_repeat else now.outlook.number(skill.worth, unit.id, use.target or unit.id, use.item)
    # Fear of a counter picks the blow, but never stays it: two sides that each waited would wait for ever.
    return max(worth, STANCE) if gain.dealt > gain.suffered and worth > _RECKLESS else worth


def _likeness_of_place(now: Situation, unit: Unit, skill: Skill, victims: tuple[str, ...]) -> Hashable:
    """What a use may owe to the cell that it is made from."""
    assert unit.at
    if unit.id in victims or now.is_in_the_way(unit):
        return unit.at
    if skill.targets == "cell" and not skill.is_directed:
        return None
    if skill.moves_units or skill.is_directed:
        return unit.at if victims else None
    book, number = now.book, now.outlook.number
    measures = [number(formula, unit.id, name) for formula in book.measures for name in victims]
    return book.ground_matters and now.chart.symbol(unit.at), *unit.statuses, *measures


def _gain(now: Situation, unit: Unit, aim: Aim, tried: dict[Hashable, Gain] | None, look_ahead: bool) -> Gain:
    if tried is not None:
        place = unit.id, aim.likeness, _likeness_of_place(now, unit, aim.skill, aim.victims)
        if place not in tried:
            tried[place] = _gain(now, unit, aim, None, look_ahead)
        return tried[place]
    if is_a_duel(now, aim):
        return remembered(now, unit, aim, lambda: _tried(now, unit, aim, look_ahead))
    return _tried(now, unit, aim, look_ahead).gain


def _tried(now: Situation, unit: Unit, aim: Aim, look_ahead: bool) -> Tried:
    skill = aim.skill
    outcomes = attempt(now, aim.use, OUTCOMES)
    if not outcomes:
        return Tried(Gain(), [])
    likeliest = outcomes[0][1] if len(outcomes) == 1 else max(outcomes, key=itemgetter(0))[1]
    paid = likeliest.units[unit.id]
    goes_again = _those_who_go_again(now, unit, paid, likeliest)
    # What cannot be measured counts once a turn, or nothing would stop a free ability from being used for ever.
    meant = () if skill.name in unit.used or goes_again else aim.victims
    gain = average([(chance, weigh(now, after, unit, skill, meant)) for chance, after in outcomes])
    if now.is_threatened:
        gain.total += sum(chance * foresight(now, now.later(after)) for chance, after in outcomes)
    if look_ahead and goes_again:
        gain.total += sum(_worth_of_going_again(now, now.later(likeliest), unit, name) for name in goes_again)
    if gain.healed and not gain.dealt and uses_something_up(unit, likeliest):
        gain.total -= _THRIFT * worth_of_a_turn(unit)
    return Tried(gain, outcomes)


def uses_something_up(unit: Unit, after: Outlook) -> bool:
    """An item, or some of a pool that does not fill again."""
    if any(
        isinstance(event, ItemsChanged) and (event.how, event.team) == ("used", unit.team) for event in after.events
    ):
        return True
    pools = after.units[unit.id].pools
    return any(pools[pool] < left for pool, left in unit.pools.items() if pool not in unit.regain)


def _those_who_go_again(now: Situation, user: Unit, paid: Unit, after: Outlook) -> list[str]:
    """The team's units that can do more in this turn than they could."""
    could, names = now.acting, []
    for name in after.acting:
        if name not in could:
            names += [name] if name in now.units and now.units[name].fate is None else []
        elif name == user.id:
            names += [name] if paid.points.left > user.points.left or len(paid.used) <= len(user.used) else []
        elif name in after.changed:
            old, new = now.units[name], after.units[name]
            names += [name] if new.points.left > old.points.left or len(new.used) < len(old.used) else []
    return names


def _worth_of_going_again(now: Situation, later: Situation, user: Unit, name: str) -> float:
    """The blow or healing that the unit could then give. If more counted, two might refresh each other for ever."""

    def best(situation: Situation) -> float:
        if name not in situation.outlook.acting:
            return 0
        unit = situation.units[name]
        gains = [gain for _, gain in options(situation, unit, look_ahead=False)]
        return min(max((gain.total for gain in gains if gain.dealt or gain.healed), default=0), WIN / 10)

    deed = _LATER * (best(later) - best(now))
    on_its_way = now.units[name].moves > 0
    return max(deed, on_its_way * (STANCE / 2 if name == user.id else NUISANCE))

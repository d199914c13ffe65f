"""What a duel was worth is kept, since a study or a search meets the same one thousands of times.

Which uses are duels is in `duels.py`.
"""

from collections.abc import Callable, Hashable

from msgspec import Struct

from turnwright import Outlook, Unit
from turnwright.bots.tactics.gains import Gain, stake_in
from turnwright.bots.tactics.situation import Situation
from turnwright.bots.tactics.standpoints import Aim

_REMEMBERED = 30_000  # for one scenario, at most

Key = tuple[Hashable, ...]


class Tried(Struct, frozen=True):
    gain: Gain
    outcomes: list[tuple[float, Outlook]]


class Known(Struct, frozen=True, gc=False):
    gain: Gain
    effort: int


def is_a_duel(now: Situation, aim: Aim) -> bool:
    if aim.skill.name not in now.book.duels:
        return False
    return not (now.planning or now.is_threatened or isinstance(aim.use.target, tuple))


def remembered(now: Situation, unit: Unit, aim: Aim, trial: Callable[[], Tried]) -> Gain:
    """The gain of the `trial` of a duel, which is made only if no use just like it has been tried before."""
    book, memory = now.book, now.book.memory
    key, deadly_key = _key(now, unit, aim), None
    known: Known | None = memory.get(key)
    if known is None and book.falls_are_plain and book.named_to_fall.isdisjoint(aim.victims):
        deadly_key = *key, *_others_stand(now, aim.victims)
        known = memory.get(deadly_key)
    if known:
        now.effort.outcomes += known.effort  # so that what a search can afford owes nothing to earlier battles
        return known.gain

    tried = trial()
    afters = [after for _, after in tried.outcomes]
    is_deadly = any(after.units[name].fate for after in afters for name in aim.victims)
    ends_its_turn = any(unit.id not in after.acting for after in afters)  # which sets off much else
    if not ends_its_turn and (place := deadly_key if is_deadly else key):
        if len(memory) >= _REMEMBERED:
            memory.clear()
        memory[place] = Known(tried.gain, len(afters))
    return tried.gain


def _key(now: Situation, user: Unit, aim: Aim) -> Key:
    book, skill, target = now.book, aim.skill, aim.use.target
    key: list[Hashable] = [aim.use, skill.name in user.used, *aim.victims, *_condition(now, user)]
    if skill.changes_own_hp:
        key.append(user.hp)
    for name in (target, *aim.victims) if isinstance(target, str) and target not in aim.victims else aim.victims:
        other = now.units[name]
        key += other.hp, *_condition(now, other)
        for formula in book.duels[skill.name]:
            key += now.outlook.number(formula, user.id, name), now.outlook.number(formula, name, user.id)
        if book.counters and not book.counters.isdisjoint(now.outlook.abilities(name)):
            key += *_readiness(user), *_readiness(other), *_line_between(now, user, other)
    return tuple(key)


def _condition(now: Situation, unit: Unit) -> Key:
    statuses = [(status.name, status.stacks, status.turns, status.until is None) for status in unit.statuses]
    numbers = unit.max_hp, unit.speed, unit.move_per_point, unit.rank, unit.delayed, len(unit.charging)
    return stake_in(now, unit), unit.team, *numbers, *unit.stats.items(), *statuses


def _readiness(unit: Unit) -> Key:
    """To strike back, or to be struck back at."""
    means = *unit.cooldowns.items(), *unit.pools.items()
    return unit.hp, unit.abilities, unit.reactions, unit.reacted, unit.points.left, *means


def _line_between(now: Situation, one: Unit, other: Unit) -> Key:
    if not (one.at and other.at):
        return ()
    grid = now.chart.grid
    return grid.distance(one.at, other.at), grid.touches(one.at, other.at), grid.sees(other.at, one.at)


def _others_stand(now: Situation, victims: tuple[str, ...]) -> list[bool]:
    """For each team, whether it would fight on if all the victims fell."""
    return [not now.outlook.standing([team]).keys() <= {*victims} for team in now.book.allies]

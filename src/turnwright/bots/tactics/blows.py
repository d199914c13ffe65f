"""A short cut for the commonest abilities: one that only deals damage, and one that only puts its user in a stance.

It finds what a trial would, several times sooner. Any key or rule that it does not know of switches it off.
"""

from functools import lru_cache

from turnwright import InputError, Unit
from turnwright.bots.tactics.gains import Gain, harm, stake_in, worth_of_status
from turnwright.bots.tactics.situation import Situation
from turnwright.bots.tactics.skills import Skill
from turnwright.events import Borne

Odds = tuple[tuple[int, float], ...]


def without_trying(now: Situation, unit: Unit, skill: Skill, victims: tuple[str, ...]) -> Gain | None:
    """None if there may be more to the ability than this."""
    if not now.book.blows_are_plain or now.is_threatened:
        return None
    if skill.damage is not None:
        return _blow(now, unit, skill, skill.damage, victims)
    return _stance(now, unit, skill, skill.stance) if skill.stance else None


def _blow(now: Situation, unit: Unit, skill: Skill, damage: int | str, victims: tuple[str, ...]) -> Gain | None:
    gain, odds = Gain(), now.outlook.odds
    for name in victims:
        victim = now.units[name]
        try:
            hits, wounds = odds(skill.hit, unit.id, name), odds(damage, unit.id, name)
        except InputError:
            return None  # too many dice to count
        hp = victim.hp
        worth, lost = _expected(hp, tuple(hits.items()), tuple(wounds.items()))
        if lost > 0.99 * hp and now.enemies.keys() <= set(victims):
            return None  # it may be a sure win
        stake = stake_in(now, victim)
        gain.total -= stake * worth
        if stake <= -1:
            gain.dealt += lost
        elif stake > 0 and name != unit.id:
            gain.suffered += lost
    return gain


@lru_cache(maxsize=4096)
def _expected(hp: int, hits: Odds, wounds: Odds) -> tuple[float, float]:
    """The harm that a blow does on average, and the hit points that it takes."""
    hit = sum(max(0, min(100, per_cent)) * chance for per_cent, chance in hits) / 100
    lost = sum(max(0, min(hp, amount)) * chance for amount, chance in wounds)
    return hit * sum(harm(hp, amount) * chance for amount, chance in wounds), hit * lost


def _stance(now: Situation, unit: Unit, skill: Skill, name: str) -> Gain | None:
    status = now.book.statuses[name]
    if unit.statuses or "on_gain" in status:
        return None
    return Gain(boon=worth_of_status(now, unit, Borne(name, 1, status.get("turns")), skill.name not in unit.used))

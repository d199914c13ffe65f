"""Finding out that nobody will ever act again."""

from msgspec.structs import replace

from turnwright.battle.state.index import ScenarioIndex
from turnwright.battle.state.state import State
from turnwright.scenario import triggers as conditions
from turnwright.scenario.verbs import CustomEffect
from turnwright.scenario.walking import effect_lists, formulas_of


def repeats_for_ever(earlier: State, now: State) -> bool:
    """Whether a round in which nobody could decide anything changed nothing, and no later one will either."""
    if now.order.alarms or now.rolls != earlier.rolls or now.index.derived(_depends_on_time):
        return False
    return _fingerprint(earlier) == _fingerprint(now)


def _fingerprint(state: State) -> tuple[object, ...]:
    # `hp` is read by name, since a study keeps it outside the record.
    units = [replace(unit, hp=unit.hp, points=replace(unit.points, turn=0)) for unit in state.units.values()]
    return units, state.flags, state.fired, state.records, state.terrain, state.claims, state.bags, state.announced


def _depends_on_time(index: ScenarioIndex) -> bool:
    """Whether a trigger, or an effect that needs nobody's decision, may do in one round what it did not in the last."""
    leaves = [leaf for trigger in index.triggers.all for leaf in conditions.leaves(trigger.when)]
    if any(isinstance(leaf, conditions.Round | conditions.Timer | conditions.Holds) for leaf in leaves):
        return True
    effects = [effect for found in effect_lists(index.scenario) if found.ability is None for effect in found.effects]
    guards = [found.hook.only_if for found in effect_lists(index.scenario) if found.hook]
    texts = [
        *(text for effect in effects for text in formulas_of(effect)),
        *(each for each in guards if isinstance(each, str)),
    ]
    names = {name for text in texts for name in index.formula(text).names}
    reads_time = any(name in ("round", "tick") or name.startswith("timer.") for name in names)
    return reads_time or any(isinstance(effect, CustomEffect) for effect in effects)

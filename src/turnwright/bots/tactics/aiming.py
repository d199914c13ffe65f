"""The uses that are worth weighing, out of what may be hundreds."""

from collections.abc import Hashable, Iterator

from turnwright import Cell, Unit, Use
from turnwright.bots.tactics.situation import Situation
from turnwright.bots.tactics.skills import Skill
from turnwright.bots.tactics.standpoints import Aim

_ENOUGH = 20  # uses of one ability in a turn, where its price would never stop them


def aims_of(now: Situation, unit: Unit) -> tuple[Aim, ...]:
    """One for each use that differs from the others."""
    aims: dict[Hashable, Aim] = {}
    for skill, use in _uses(now, unit):
        victims = tuple(now.outlook.victims(unit.id, skill.name, use.target or unit.id, use.item))
        likeness = _likeness(now, skill, use, victims)
        aims.setdefault(likeness, Aim(skill, use, victims, likeness))
    return tuple(aims.values())


def _uses(now: Situation, unit: Unit) -> Iterator[tuple[Skill, Use]]:
    for name in now.outlook.abilities(unit.id):
        skill = now.book.skills[name]
        if skill.is_reaction or unit.used.count(name) >= _ENOUGH:
            continue
        for item in now.items_for(unit, name):
            if (
                skill.targets == "cell"
                and unit.at
                and not (skill.is_directed or (skill.acts_on_cells and _aim_matters(now, skill)))
            ):
                targets = _unlike_cells(now, unit, skill, item)
            else:
                targets = now.outlook.targets(unit.id, name, item)
            for target in targets:
                yield skill, Use(unit.id, name, target, item)


def _unlike_cells(now: Situation, unit: Unit, skill: Skill, item: str | None) -> list[str | Cell]:
    """Of the many cells that a blast can be aimed at, a few for each group of units that it might catch."""
    assert unit.at
    within = now.chart.grid.within
    reach = now.outlook.number(skill.range, unit.id, item=item) + skill.spread + unit.size - 1
    if skill.damage is not None and not within(unit.at, reach, now.quarry()):
        return []
    near = within(unit.at, reach, now.outlook.occupied)
    groups: dict[Hashable, list[str | Cell]] = {}
    for cell in now.outlook.targets(unit.id, skill.name, item):
        assert isinstance(cell, tuple)
        groups.setdefault(tuple(within(cell, skill.spread, near)), []).append(cell)
    if _aim_matters(now, skill):
        return [cell for caught, cells in groups.items() for cell in (cells if caught else cells[:1])]
    # The first and the last of each, since a wall may shelter the units from one of them.
    return [cell for cells in groups.values() for cell in cells[:: max(1, len(cells) - 1)]]


def _likeness(now: Situation, skill: Skill, use: Use, victims: tuple[str, ...]) -> Hashable:
    """Uses that strike the same units are taken to be alike, unless it may matter just where they are aimed."""
    if isinstance(use.target, str):
        return use
    if victims or skill.acts_on_cells:
        return use if _aim_matters(now, skill) else (skill.name, use.item, *victims)
    return skill.name


def _aim_matters(now: Situation, skill: Skill) -> bool:
    if skill.damage is not None:
        return False
    return bool(now.is_threatened or now.book.has_sudden_ends or skill.pushes)

"""What a side's objectives ask of its units: somewhere to go, someone to protect, someone to fell."""

from collections.abc import Iterator, Sequence

from turnwright import Cell, Outlook, Unit
from turnwright.bots.tactics.rulebook import Rulebook
from turnwright.bots.tactics.skills import Table, tables_in

_THREAT = 2  # steps


class Wishes:
    """What a side's open `objectives` say, whatever is on the board."""

    def __init__(self, objectives: list[Table], side: set[str]) -> None:
        self.objectives = objectives
        self.to_keep: list[str | Table] = []  # standing
        self.to_fell: list[str | Table] = []
        self.hoped: list[Table] = []  # simple conditions
        self.is_good: dict[str, bool] = {}  # of each objective, by its text
        self.zones: tuple[str, ...] = ()  # all that they name
        for objective in objectives:
            if "team" not in objective or objective["team"] in side:
                self._read(objective, side)
        self.is_timed = any(condition["condition"] in ("round", "timer") for condition in self.hoped)

    def _read(self, objective: Table, side: set[str]) -> None:
        is_good = not any(_is_defeat(effect, side) for effect in objective.get("do", ()))
        self.is_good[objective["objective"]] = is_good
        for table in tables_in(objective.get("when")):
            self.zones += tuple(table[key] for key in ("entered", "holding", "left", "zone") if key in table)
        for condition, affirmed in _simple(objective.get("when")):
            if is_good and affirmed:
                self.hoped.append(condition)
            kind = condition["condition"]
            if kind in ("fallen", "wounded", "standing"):
                wants_more = (is_good == affirmed) != ("at_most" in condition or condition.get("equals") == 0)
                named = self.to_keep if wants_more == (kind == "standing") else self.to_fell
                named.append(condition[kind])


class Goals:
    """What those wishes come to for `team`, as far as the outlook knows."""

    def __init__(self, book: Rulebook, outlook: Outlook, team: str) -> None:
        objectives: list[Table] = [*outlook.objectives] if book.has_objectives else []
        wishes: Wishes | None = book.wishes.get(team)
        if wishes is None or wishes.objectives != objectives:
            wishes = book.wishes[team] = Wishes(objectives, book.allies[team])
        self._book, self.hoped, self.is_good, self.zones = book, wishes.hoped, wishes.is_good, wishes.zones
        self.wards = _singled_out(outlook, wishes.to_keep)
        self.marks = _singled_out(outlook, wishes.to_fell)
        # A side that need only last hangs back, unless there are objects that it must defend.
        self.holds_out = wishes.is_timed and not any(outlook.units[name].object for name in self.wards)
        self.threats = _near(outlook, self.wards, book.opponents[team]) if self.wards else set()

    def errand(self, outlook: Outlook, unit: Unit) -> Sequence[Cell]:
        """The cells of a shown zone that an objective wants this unit in."""
        for condition in self.hoped:
            ways = [condition]
            if "withdrawn" in condition and unit.id in outlook.matching(condition["withdrawn"]):
                ways = [way for when in self._book.exits for way, affirmed in _simple(when) if affirmed]
            for way in ways:
                if cells := _zone_for(outlook, unit, way):
                    return cells
        return ()

    def outpaces_a_ward(self, outlook: Outlook, unit: Unit, goal: Cell) -> bool:
        """Whether going on would leave behind someone whom an objective wants alive."""
        if unit.id in self.wards or not self.wards:
            return False
        chart, friends = self._book.chart(outlook), outlook.standing([unit.team])
        flood = chart.flood(chart.grid, [goal])
        wards = [outlook.units[name] for name in self.wards if name in friends]
        left = [flood.get(ward.at) or 0 for ward in wards if ward.at and self.errand(outlook, ward)]
        return bool(left and unit.at and max(left) > (flood.get(unit.at) or 0) + _THREAT)


def _near(outlook: Outlook, wards: set[str], teams: set[str]) -> set[str]:
    present = [unit.id for unit in map(outlook.units.__getitem__, wards) if unit.at and not unit.fate]
    return {name for name in outlook.standing(teams) for ward in present if outlook.distance(name, ward) <= _THREAT}


def _singled_out(outlook: Outlook, described: list[str | Table]) -> set[str]:
    """Of each description, one unit or any number of objects. A whole army is fought, or spared, in any case."""
    found: set[str] = set()
    for who in described:
        names = outlook.matching(who)
        found.update(names if len(names) == 1 else [name for name in names if outlook.units[name].object])
    return found


def _zone_for(outlook: Outlook, unit: Unit, condition: Table) -> Sequence[Cell]:
    own = {"unit": unit.id, "team": unit.team, "kind": unit.kind}
    if any(condition.get(key, value) != value for key, value in own.items()):
        return ()
    match condition:
        case {"entered": zone} if unit.id not in outlook.visitors(zone):
            return outlook.zone(zone, unit.id)
        case {"holding": zone}:
            return outlook.zone(zone, unit.id)
    return ()


def _is_defeat(effect: Table, side: set[str]) -> bool:
    match effect:
        case {"lose": loser}:
            return loser is True or loser in side
        case {"win": winner}:
            return winner is not True and winner not in side
    return False


def _simple(condition: Table | None, affirmed: bool = True) -> Iterator[tuple[Table, bool]]:
    """The simple conditions inside one, each with whether it must hold or must not."""
    match condition:
        case {"all": parts} | {"any": parts}:
            for part in parts:
                yield from _simple(part, affirmed)
        case {"not": part}:
            yield from _simple(part, not affirmed)
        case dict():
            yield condition, affirmed

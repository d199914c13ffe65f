"""What a bot chooses from. Each answer is a thin call of the rule that `play` goes by."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import Any

from msgspec.structs import replace

from turnwright.battle.actions import ACTIONS, aiming
from turnwright.battle.actions.move_range import MoveRange, move_prices, move_range
from turnwright.battle.board import geometry
from turnwright.battle.board.geometry import Place
from turnwright.battle.board.routes import at_stop
from turnwright.battle.effects.conditions import matching
from turnwright.battle.effects.formulas import reading
from turnwright.battle.effects.items import as_if_equipped
from turnwright.battle.effects.stats import ModifiedScope
from turnwright.battle.effects.traits import abilities_of, items_for
from turnwright.battle.effects.victims import victims
from turnwright.battle.flow.commands import giver
from turnwright.battle.queries import trials
from turnwright.battle.queries.copies import copy_of
from turnwright.battle.queries.results import Incoming
from turnwright.battle.queries.views import incoming
from turnwright.battle.state.decisions import phase_of, turn_of
from turnwright.battle.state.ground import Ground
from turnwright.battle.state.state import State
from turnwright.battle.state.steps import Target
from turnwright.battle.state.story_index import story_in_the_open
from turnwright.battle.state.unit import Unit
from turnwright.commands import Cell, Command, Move, Use
from turnwright.common.pickles import public_in
from turnwright.common.plain import from_plain, to_plain
from turnwright.dice import Formula
from turnwright.dice.formula import Read
from turnwright.errors import InputError, hint
from turnwright.events import AnyEvent
from turnwright.grid import Grid
from turnwright.scenario.abilities import Ability
from turnwright.scenario.keys import Who

_FLAT = frozenset((str, int, float, bool))
_EMPTY: Mapping[str, Any] = MappingProxyType({})


@public_in("turnwright")
class Outlook:
    """What one team knows of a battle at one moment, with its units where their plans leave them. It never changes.

    Get one from `battle.outlook(team)`. Units are named by id, and a `target` is a unit's id or a cell.
    """

    # `_seen` is quick to make, but still has the real turn order, the seed and what other teams intend. Whatever could
    # show those is answered from `known`. Where a trial led here `_from` another state, there are no secrets left.
    __slots__ = ("_from", "_read_only", "_seen", "_team")

    def __init__(self, seen: State, team: str, came_from: State | None = None) -> None:
        self._seen, self._team, self._from = seen, team, came_from
        self._read_only: dict[str, Unit] = {}  # the units that have been handed out

    # Who is there

    @property
    def team(self) -> str:
        """The team whose knowledge this is."""
        return self._team

    @property
    def units(self) -> Mapping[str, Unit]:
        """The units that the team knows of, with those that have left the battle."""
        return _Units(self)

    def standing(self, teams: Collection[str] | None = None) -> dict[str, Cell | None]:
        """Where each unit of these teams, or of any, is that still fights. It is quicker than `units`."""
        units, teams = self._seen.units.values(), self._seen.index.teams if teams is None else teams
        return {unit.id: unit.at for unit in units if unit.team in teams and unit.fate is None and not unit.object}

    @property
    def acting(self) -> tuple[str, ...]:
        """The team's units that have yet to finish their turn."""
        units = self._seen.units
        return tuple([name for name in self._seen.order.active if name in units and units[name].team == self._team])

    @property
    def planned(self) -> tuple[str, ...]:
        """In simultaneous turns, the team's units that have a plan so far, in the order that those were begun."""
        return tuple(self._seen.plans)

    def phase(self, unit: str) -> str | None:
        """The phase of the round, or of a unit's turn, if one is under way."""
        return phase_of(self._seen, turn_of(self._seen, self._unit(unit)))

    @property
    def winners(self) -> tuple[str, ...] | None:
        """None until the battle is over; nobody, for a draw."""
        return self._seen.winners

    @property
    def occupied(self) -> Mapping[Cell, str]:
        """Who stands on each cell. A unit that only plans to move has not left its cell."""
        return MappingProxyType(self._seen.occupied)

    def allies(self, team: str | None = None) -> tuple[str, ...]:
        """The teams of a side, by default this team's own."""
        index = self._seen.index
        if team is not None and team not in index.teams:
            raise InputError(f"there is no team {team!r}; {hint(team, index.teams)}")
        return index.allies_of(team or self._team)

    def matching(self, who: str | Mapping[str, Any]) -> list[str]:
        """The units that a trigger means by an id, or by a table such as `{"team": "Red", "kind": "king"}`."""
        described = Who(unit=who) if isinstance(who, str) else from_plain(who, Who, "table of units")
        if described.zone and not self.zone(described.zone):
            return []
        return [unit.id for unit in matching(self._seen, described)]

    # The map

    @property
    def rows(self) -> tuple[str, ...]:
        """The terrain's symbols, with a space for what is unexplored. It is the same tuple until the map changes."""
        ground = self._seen.ground
        return ground.rows if ground else ()

    def grid(self, unit: str | None = None) -> Grid:
        """A copy of the map, for paths, floods and sight: on foot, or as a unit's way of moving finds it."""
        return self._ground().grids[self._unit(unit).moves_by if unit else None].copy()

    def distance(self, one: Target, other: Target) -> int:
        """In steps, as ranges are measured; 0 with no map."""
        return geometry.distance(self._seen, self._place(one), self._place(other))

    def cover(self, attacker: Target, target: Target) -> int:
        """What formulas would read as `cover`."""
        return geometry.cover(self._seen, self._place(attacker), self._place(target))

    # What a unit can do

    def moves(self, unit: str) -> dict[Cell, int]:
        """Where a unit could move with the points that it has, and the points that each move would take."""
        return move_prices(self._seen, self._unit(unit))

    def reach(self, unit: str) -> int:
        """The terrain cost that one move of a unit's can cover now; 0 if it cannot move."""
        room = move_range(self._seen, self._unit(unit))
        return room.limit if isinstance(room, MoveRange) else 0

    def other_commands(self, unit: str) -> list[Command]:
        """A unit's commands but for moves and uses: those that are legal, or that would be if it were acting."""
        seen, actor = self._seen, self._unit(unit)
        actions = [each for kind, each in ACTIONS.items() if kind not in (Move, Use) and each.is_listed(seen.index)]
        return [command for action in actions for command in action.for_unit(seen, actor)]

    def abilities(self, unit: str) -> tuple[str, ...]:
        """A unit's own abilities, and those that it is lent."""
        return abilities_of(self._seen, self._unit(unit))

    def items_for(self, unit: str, ability: str) -> Sequence[str | None]:
        """The items that a unit can use an ability with, where None is no item. The first is the default."""
        return items_for(self._seen, self._unit(unit), ability) if ability in self.abilities(unit) else ()

    def targets(self, unit: str, ability: str, item: str | None = None) -> list[Target]:
        """All that a unit could use one of its abilities on now."""
        aims = aiming.targets(self._seen, self._wielder(unit, ability, item), ability, self._ability(ability))
        return [aiming.as_target(aim) for aim in aims]

    def victims(self, unit: str, ability: str, target: Target, item: str | None = None) -> list[str]:
        """Those whom an ability would strike, if it were aimed at `target`."""
        self._place(target)
        struck = victims(self._seen, self._wielder(unit, ability, item), self._ability(ability), target)
        return [each.id for each in struck]

    def number(
        self, formula: int | str, unit: str | None = None, target: Target | None = None, item: str | None = None
    ) -> int:
        """The value of a formula, such as "attack - target.armour", with typical dice and with `item` in hand."""
        if isinstance(formula, int):
            return formula
        parsed, read = self._formula(formula, unit, target, item)
        throw = parsed.throw_for(read)
        return parsed.value(read, throw.typical() if throw else ())

    def odds(self, formula: int | str, unit: str | None = None, target: Target | None = None) -> dict[int, float]:
        """The chance of each value of a formula, the lowest first."""
        if isinstance(formula, int):
            return {formula: 1.0}
        if not (parsed := self._seen.index.formula(formula)).names:
            return _odds(parsed, ()).copy()
        parsed, read = self._formula(formula, unit, target)
        return _odds(parsed, tuple(map(read, parsed.names))).copy()

    # What might be

    def outcomes(self, command: Command, most: int = 1) -> "list[tuple[float, Outlook]]":
        """Try a command of the team's: about so many ways that it can go, each with its chance and the outlook after.

        With 1, the dice fall as they typically do. The command takes effect at once, be it planned or charged. Asked
        reactions are accepted, and only a command that ends the turn goes on to the start of the next.
        """
        start, team = self._starting_point(), self._team
        ways = trials.outcomes(start, command, giver(start, command, team), most)
        return [(chance, Outlook(state, team, start)) for chance, state in ways]

    def after_charges(self) -> "Outlook":
        """The outlook if all that is announced or charging landed now, with typical dice."""
        start = self._starting_point()
        return Outlook(trials.after_charges(start), self._team, start)

    @property
    def incoming(self) -> tuple[Incoming, ...]:
        """What is announced or charging, in order, with the cells that each would now strike."""
        return incoming(self._starting_point() if self._seen.index.fog else self._seen)

    @property
    def changed(self) -> list[str]:
        """The units that the trial which led here has changed, or brought in."""
        before, now = (self._from or self._seen).units, self._seen.units
        return [name for name, unit in now.items() if unit is not before.get(name)]

    @property
    def events(self) -> list[AnyEvent]:
        """What the team would be told of the trial that led here."""
        team = self._team
        return [told for event in self._seen.events if (told := event.as_seen_by(team))] if self._from else []

    # What is asked of the team

    @property
    def objectives(self) -> list[dict[str, Any]]:
        """The triggers behind the team's open objectives, as `Scenario.to_dict` writes them."""
        triggers = self._seen.index.known_to(self._team).triggers
        places = [place for place in triggers.objectives if triggers.all[place].repeat or place not in self._seen.fired]
        return [to_plain(triggers.all[place]) for place in places]

    def zone(self, name: str, unit: str | None = None) -> Sequence[Cell]:
        """The cells of a shown zone, the middle first. There are none if it would take no notice of `unit`."""
        zones = self._seen.index.zones
        if name not in zones.shown:
            return ()
        area, visitor = zones.areas[name], self._unit(unit) if unit else None
        return area.cells if visitor is None or area.counts(visitor.team, visitor.kind) else ()

    def visitors(self, zone: str) -> list[str]:
        """The units that a shown zone remembers as having entered it."""
        seen = self._seen
        visits = seen.records.get(zone, ()) if zone in seen.index.zones.shown else ()
        return [visit.who for visit in visits if visit.who in seen.units]

    def waypoint(self, unit: str) -> Sequence[Cell]:
        """The cells of the stop that one of the side's units on a route is bound for; none once it is there."""
        walker = self.units[self._unit(unit).id]
        if walker.team not in self.allies() or walker.route is None or at_stop(self._seen, walker):
            return ()
        return self._seen.index.zones.route(walker.route).stops[walker.stop].cells

    def __repr__(self) -> str:
        return f"<Outlook of {self._team}: round {self._seen.order.round}>"

    def _unit(self, name: str) -> Unit:
        units = self._seen.units
        if name not in units:
            raise InputError(f"there is no unit {name!r}; {hint(name, units)}")
        return units[name]

    def _ability(self, name: str) -> Ability:
        abilities = self._seen.index.abilities
        if name not in abilities:
            raise InputError(f"there is no ability {name!r}; {hint(name, abilities)}")
        return abilities[name]

    def _ground(self) -> Ground:
        if self._seen.ground is None:
            raise InputError("this battle has no map")
        return self._seen.ground

    def _cell(self, cell: Cell) -> Cell:
        if cell not in self._ground().grid:
            raise InputError(f"{cell} is off the map")
        return cell

    def _place(self, target: Target) -> Place:
        return self._unit(target) if isinstance(target, str) else self._cell(target)

    def _starting_point(self) -> State:
        return self._seen if self._from else trials.starting_point(self._seen, self._team)

    def _record(self, name: str) -> Unit:
        """The unit without what only its own side knows."""
        unit = self._unit(name)
        return self._starting_point().units[name] if self._seen.index.fog else unit

    def _holding(self, name: str, item: str | None) -> Unit:
        unit, items = self._unit(name), self._seen.index.items
        if item is not None and item not in items:
            raise InputError(f"there is no item {item!r}; {hint(item, items)}")
        return as_if_equipped(self._seen, unit, item)

    def _wielder(self, name: str, ability: str, item: str | None) -> Unit:
        if not self._seen.index.items:
            return self._unit(name)
        return self._holding(name, item or next(iter(self.items_for(name, ability)), None))

    def _formula(
        self, text: str, unit: str | None, target: Target | None, item: str | None = None
    ) -> tuple[Formula, Read]:
        formula = self._seen.index.formula(text)
        for name in _story_names(formula):
            if name not in self._seen.index.known_to(self._team).derived(story_in_the_open):
                raise InputError(f"{name} is no team's to know: only hidden triggers read it")
        # How long a unit must wait depends on the turn order, which has the unseen units in it.
        state = self._starting_point() if "wait" in text else self._seen
        user = self._holding(unit, item) if unit else None
        return formula, ModifiedScope(state, user, self._place(target) if target else None).read


class _Units(Mapping[str, Unit]):
    """Each unit with tables that cannot be written to, which is quicker than copying them."""

    __slots__ = ("_outlook", "_read", "_units")

    def __init__(self, outlook: Outlook) -> None:
        self._outlook, self._units, self._read = outlook, outlook._seen.units, outlook._read_only

    def __getitem__(self, name: str) -> Unit:
        if name in self._read:
            return self._read[name]
        unit = self._units[name]
        if unit.route or unit.charging:
            unit = self._outlook._record(name)
        if unit.hooks or (unit.data and not _FLAT.issuperset(map(type, unit.data.values()))):
            return copy_of(unit)  # its tables have tables in them
        read_only = self._read[name] = replace(
            unit,
            stats=MappingProxyType(unit.stats) if unit.stats else _EMPTY,
            pools=MappingProxyType(unit.pools) if unit.pools else _EMPTY,
            max_pools=MappingProxyType(unit.max_pools) if unit.max_pools else _EMPTY,
            regain=MappingProxyType(unit.regain) if unit.regain else _EMPTY,
            cooldowns=MappingProxyType(unit.cooldowns) if unit.cooldowns else _EMPTY,
            data=MappingProxyType(unit.data) if unit.data else _EMPTY,
        )
        return read_only

    def get(self, name: str, default: Any = None) -> Any:
        return self._read.get(name) or (self[name] if name in self._units else default)

    def __contains__(self, name: object) -> bool:
        return name in self._units

    def __iter__(self) -> Iterator[str]:
        return iter(self._units)

    def __len__(self) -> int:
        return len(self._units)


@lru_cache(maxsize=1024)
def _story_names(formula: Formula) -> list[str]:
    return [name for name in formula.names if name.startswith(("flag.", "timer."))]


@lru_cache(maxsize=4096)
def _odds(formula: Formula, values: tuple[int, ...]) -> dict[int, float]:
    return {value: float(chance) for value, chance in formula.odds(reading(formula, values)).items()}

"""What the player has been told so far. It hears events, and never sees the battle or runs a rule."""

from dataclasses import dataclass, field

import turnwright as tw
from turnwright import Cell, events

STEP = 0.09  # seconds to walk one cell
FADE = 1.0  # seconds for which words and streaks stay


@dataclass
class Figure:
    name: str
    team: str
    sprite: str
    at: Cell
    hp: int
    max_hp: int
    points: int
    statuses: set[str]

    @classmethod
    def of(cls, unit: events.UnitView) -> "Figure":
        assert unit.at
        statuses = {status.name for status in unit.statuses}
        return cls(unit.name, unit.team, unit.data["sprite"], unit.at, unit.hp, unit.max_hp, unit.points.left, statuses)


@dataclass
class Flash:
    """Words that rise from a cell, at the end of a streak from `source`."""

    words: str
    colour: str
    at: Cell
    source: Cell | None = None
    age: float = 0


@dataclass
class Walk:
    unit: str
    path: tuple[Cell, ...]
    age: float = 0


@dataclass
class Picture:
    """`stage` is the view as the battle opens, for what no event brings: the bare map, its zones and the objectives."""

    stage: tw.View
    figures: dict[str, Figure] = field(default_factory=dict)
    changed: dict[Cell, str] = field(default_factory=dict)
    in_sight: set[Cell] | None = None  # None where there is no fog
    failed: dict[str, bool] = field(default_factory=dict)  # for each objective that is settled
    lines: list[str] = field(default_factory=list)
    flashes: list[Flash] = field(default_factory=list)
    walk: Walk | None = None
    round: int = 0
    turn: str = ""

    def symbol(self, cell: Cell) -> str:
        assert self.stage.map
        return self.changed.get(cell, self.stage.map.rows[cell[1]][cell[0]])

    def who(self, cell: Cell | None) -> str | None:
        return next((name for name, figure in self.figures.items() if figure.at == cell), None)

    def hear(self, event: events.Event) -> float:
        """Take in one event. Returns the seconds that it should be looked at before the next."""
        if isinstance(event, events.Said | events.Fell | events.Withdrew | events.ChangedTeam | events.Used):
            self.lines.append(str(event))
        figures = self.figures
        match event:
            case events.Arrived(unit=name, view=unit) | events.Sighted(name, unit) | events.Restored(name, unit) if (
                unit
            ):
                figures[name] = Figure.of(unit)
            case events.Fell(name) | events.Withdrew(name) | events.LostSight(name) | events.Restored(name):
                figures.pop(name, None)
            case events.Moved(name, path, left=left):
                figures[name].at, figures[name].points, self.walk = path[-1], left, Walk(name, path)
                return STEP * (len(path) - 1)
            case events.Used(name, left=left) | events.PointsOpened(name, left) | events.PointsChanged(name, left=left):
                figures[name].points = left
            case events.Finished(name):
                figures[name].points = 0
            case events.Damaged(name, amount, hp, by):
                figures[name].hp = hp
                return self._flash(f"-{amount}", "#ffd166", name, by)
            case events.Healed(name, amount, hp, by):
                figures[name].hp = hp
                return self._flash(f"+{amount}", "#9df5b0", name, by)
            case events.Missed(name, by):
                return self._flash("miss", "#e8e8e8", name, by)
            case events.StatusGained(name, status):
                figures[name].statuses.add(status)
            case events.StatusEnded(name, status):
                figures[name].statuses.discard(status)
            case events.ChangedTeam(name, team):
                figures[name].team = team
                return self._flash("joins!", "#a8d4ff", name, None)
            case events.TerrainChanged(at, symbol):
                self.changed[at] = symbol
            case events.SightChanged(gained, lost):
                self.changed |= {(x, y): symbol for x, y, symbol in gained}
                self.in_sight = (self.in_sight or set()).difference(lost) | {(x, y) for x, y, _ in gained}
            case events.ObjectiveReached(objective, failed=failed):
                self.failed[objective] = failed
            case events.TurnStarted(team, round=number):
                self.turn, self.round = team, number
                return 0.25
        return 0

    def age(self, seconds: float) -> None:
        if self.walk:
            self.walk.age += seconds
        for flash in self.flashes:
            flash.age += seconds
        self.flashes = [flash for flash in self.flashes if flash.age < FADE]

    def place(self, name: str) -> tuple[float, float]:
        """Where to draw a figure, which is between two cells while it walks."""
        if self.walk and self.walk.unit == name:
            step, part = divmod(self.walk.age / STEP, 1)
            if len(leg := self.walk.path[int(step) : int(step) + 2]) == 2:
                (x, y), (next_x, next_y) = leg
                return x + (next_x - x) * part, y + (next_y - y) * part
        return self.figures[name].at

    def _flash(self, words: str, colour: str, name: str, by: str | None) -> float:
        source = self.figures.get(by or "")
        self.flashes.append(Flash(words, colour, self.figures[name].at, source.at if source else None))
        return 0.45

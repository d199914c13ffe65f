"""The turn system for Python games: parts that drop into a game of your own, and a whole battle engine."""

from turnwright import bots, events
from turnwright.battle import Battle
from turnwright.battle.scene import Scene
from turnwright.battle.shown import Decision, Entry, Option, Preview, Upcoming, View
from turnwright.commands import (
    Advance,
    Answer,
    Cell,
    Command,
    Delay,
    EndTurn,
    Move,
    NextPhase,
    Pass,
    Redo,
    Resign,
    Undo,
    Use,
)
from turnwright.dice import Dice
from turnwright.errors import InputError, Refused
from turnwright.files.maps import load_map
from turnwright.files.matches import load_match, save_match
from turnwright.files.scenarios import load_scenario
from turnwright.grid import Grid
from turnwright.points import ActionPoints
from turnwright.scenario import Scenario
from turnwright.turns import Gauges, Initiative, Phases, Simultaneous, TeamTurns, Timeline, TurnTaker
from turnwright.zones import Zones

__all__ = [
    "ActionPoints",
    "Advance",
    "Answer",
    "Battle",
    "Cell",
    "Command",
    "Decision",
    "Delay",
    "Dice",
    "EndTurn",
    "Entry",
    "Gauges",
    "Grid",
    "Initiative",
    "InputError",
    "Move",
    "NextPhase",
    "Option",
    "Pass",
    "Phases",
    "Preview",
    "Redo",
    "Refused",
    "Resign",
    "Scenario",
    "Scene",
    "Simultaneous",
    "TeamTurns",
    "Timeline",
    "TurnTaker",
    "Undo",
    "Upcoming",
    "Use",
    "View",
    "Zones",
    "bots",
    "events",
    "load_map",
    "load_match",
    "load_scenario",
    "save_match",
]

"""The campaign without a screen: which mission is next, and who is left to fight it."""

from pathlib import Path
from typing import Any

import turnwright as tw

from .effects import EFFECTS

PLAYER = "Company"
MISSIONS = sorted((Path(__file__).parent / "missions").glob("*.toml"))
REST = 4  # hit points regained between missions


class Story:
    def __init__(self, seed: int = 0) -> None:
        self.seed = seed
        self.won: list[tw.Battle] = []
        self.roster: list[dict[str, Any]] = []

    @property
    def over(self) -> bool:
        return len(self.won) == len(MISSIONS)

    def next_battle(self) -> tw.Battle:
        scenario = tw.load_scenario(MISSIONS[len(self.won)], effects=EFFECTS)
        self.seed += 1  # a second try has other dice
        return tw.Battle(scenario.with_roster(PLAYER, self.roster), self.seed)

    def record(self, battle: tw.Battle) -> None:
        """A win moves the story on with its survivors. A loss leaves the mission to be tried again."""
        if PLAYER in battle.winners:
            self.won.append(battle)
            self.roster = [{**unit, "hp": min(unit["hp"] + REST, unit["max_hp"])} for unit in battle.roster(PLAYER)]

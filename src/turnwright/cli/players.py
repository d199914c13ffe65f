"""`--bot [TEAM=]NAME`."""

from typing import Annotated

from cyclopts import Parameter

from turnwright import bots
from turnwright.errors import InputError, hint
from turnwright.scenario import Scenario
from turnwright.scenario.reader import team_key

BotChoices = Annotated[
    list[str] | None,
    Parameter(negative="", help=f"Who plays: NAME for every team, or TEAM=NAME. Bots: {', '.join(bots.NAMES)}."),
]


def bot_names(scenario: Scenario, choices: list[str] | None) -> dict[str, str]:
    """The bot of each team: greedy, unless told."""
    teams = {team_key(team.name): team.name for team in scenario.teams}
    names = dict.fromkeys(teams.values(), "greedy")
    for team, _, name in sorted((choice.rpartition("=") for choice in choices or ()), key=lambda each: bool(each[0])):
        bots.named(name)
        if team and team_key(team) not in teams:
            raise InputError(f"--bot: there is no team {team!r}; {hint(team, names)}")
        names |= dict.fromkeys([teams[team_key(team)]] if team else names, name)
    return names

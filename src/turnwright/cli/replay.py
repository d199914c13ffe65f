from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from turnwright.cli.extend import Extend, own_effects
from turnwright.cli.players import team_named
from turnwright.cli.telling import print_board, print_log, summary
from turnwright.cli.terminal import console, print_json
from turnwright.errors import InputError
from turnwright.files.matches import first_difference, load_match


def replay(
    file: Path,
    /,
    *,
    verify: Annotated[bool, Parameter(negative="")] = False,
    team: str | None = None,
    extend: Extend = None,
    json: Annotated[bool, Parameter(negative="")] = False,
) -> None:
    """Read a saved match, and verify it.

    Parameters
    ----------
    file: A saved match.
    verify: Play its commands again, and name the first event that differs.
    team: Tell it as this team saw it.
    json: Print only the result, as JSON.
    """
    battle = load_match(file, effects=own_effects(extend))
    team = team_named(battle.scenario, team) if team else None
    view = battle.view(team)
    if verify and (difference := first_difference(battle)):
        raise InputError(f"{file}: does not replay: {difference}")
    if json:
        print_json({**summary(battle), "verified": verify})
    elif verify:
        console().print(f"All {battle.played} commands replay exactly. Digest {battle.digest()}.")
    else:
        print_log(battle, team)
        print_board(view)

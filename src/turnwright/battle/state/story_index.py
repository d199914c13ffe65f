"""Which flags and timers a team may know. The story keeps the rest to itself."""

import re

from msgspec.structs import replace

from turnwright.battle.state.index import ScenarioIndex
from turnwright.common.plain import to_json
from turnwright.scenario.triggers import Flag, Timer, leaves

_READ = re.compile(r"""(flag|timer)\.(?:'([^']*)'|\\"(.*?)\\"|(\w+))""")  # in JSON, where " is escaped


def story_in_the_open(known: ScenarioIndex) -> set[str]:
    """Those that previews give away in any case, since a rule or one of the team's objectives reads them."""
    objectives = tuple(known.triggers.all[place] for place in known.triggers.objectives)
    rules = to_json(replace(known.scenario, triggers=objectives, map=None, zones={})).decode()
    names = {f"{group}.{''.join(spellings)}" for group, *spellings in _READ.findall(rules)}
    for leaf in (leaf for objective in objectives for leaf in leaves(objective.when)):
        if isinstance(leaf, Flag):
            names.add(f"flag.{leaf.flag}")
        elif isinstance(leaf, Timer):
            names.add(f"timer.{leaf.timer}")
    return names

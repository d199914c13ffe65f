"""What programs and saved files of every release rely on. Add to these; never take away."""

import inspect
import subprocess
import sys

import pytest
from arena import DATA

import turnwright as tw
from turnwright.cli import COMMANDS

FORMAT_1 = DATA / "format-1"


def surface():
    """A line for each public name, with the names of its parameters or fields."""
    from turnwright import balance, client

    modules = {"tw": tw, "tw.bots": tw.bots, "tw.balance": balance, "tw.client": client}
    things = {f"{home}.{name}": getattr(each, name) for home, each in modules.items() for name in each.__all__}
    things |= {f"tw.events.{event.__name__}": event for event in tw.events.AnyEvent.__args__}
    things |= {"tw.events.UnitView": tw.events.UnitView, "tw.events.Borne": tw.events.Borne}
    for name, thing in things.items():
        yield from described(name, thing)
        members = inspect.getmembers(thing) if inspect.isclass(thing) else ()
        for key, member in members:
            own = isinstance(member, property) or (inspect.isfunction(member) or inspect.ismethod(member))
            if own and not key.startswith("_"):
                yield from described(f"{name}.{key}", member)
    yield from (f"turnwright {command}" for command in COMMANDS)


def described(name, thing):
    yield name
    if inspect.isroutine(thing) or (inspect.isclass(thing) and not issubclass(thing, BaseException)):
        parameters = [each for each in inspect.signature(thing).parameters.values() if each.name != "self"]
        for place, each in enumerate(parameters):
            yield f"{name}({each.name}{'=' if each.kind is each.KEYWORD_ONLY else f' {place}'})"


def test_every_public_name_is_still_there_and_none_is_added_by_accident():
    assert set(surface()) == set((DATA / "public-names.txt").read_text().splitlines())


def test_importing_loads_no_command_line_server_or_plotting_library():
    program = "import sys; from turnwright import *; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "turnwright.battle" in loaded
    assert not {"cyclopts", "rich", "starlette", "uvicorn", "matplotlib", "numpy", "asyncio"} & set(loaded)


@pytest.mark.parametrize("path", sorted(FORMAT_1.glob("*.json")), ids=lambda path: path.stem)
def test_a_match_of_format_1_opens_whole_and_plays_on(path):
    battle = tw.load_match(path)
    assert battle.digest() == path.stem.split("-")[-1]
    assert len(battle.log) == battle.played + 1
    tw.bots.play_out(battle, tw.bots.greedy)
    assert battle.over


def test_a_scenario_of_format_1_loads():
    assert len(tw.Battle(tw.load_scenario(FORMAT_1 / "scenario.toml")).units) == 6

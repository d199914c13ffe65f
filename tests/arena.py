"""Battles that look like the board: capitals are Red's units and small letters Blue's."""

import tomllib
from pathlib import Path

import pytest

import turnwright as tw

DATA = Path(__file__).parent / "data"
MODELS = ["initiative", "teams", "simultaneous", "gauge", "timeline"]
SOLO_MODELS = ["initiative", "gauge", "timeline"]

BASE = """
teams = [{ name = "Red" }, { name = "Blue" }]
terrain."~" = { name = "mud", cost = 2 }
abilities.hit = { effects = [{ damage = 3 }] }
kinds.pawn = { hp = 10, abilities = ["hit"] }
"""


def merged(base, own):
    both = {key: merged(base[key], own[key]) for key in own if isinstance(base.get(key), dict)}
    return {**base, **own, **both}


def document(board, toml="", **traits):
    """Units are listed in the order A, B... a, b... A keyword that is a unit's letter gives that unit's own keys."""
    rows = board.split()
    cells = {letter: [x, y] for y, row in enumerate(rows) for x, letter in enumerate(row) if letter.isalpha()}
    own = {letter: traits.pop(letter, {}) for letter in cells}
    units = [
        {"id": name, "kind": "pawn", "team": "Red" if name.isupper() else "Blue", "at": cells[name], **own[name]}
        for name in sorted(cells)
    ]
    ground = ["".join("." if letter.isalpha() else letter for letter in row) for row in rows]
    tables = {"map": {"rows": ground, "diagonals": "never"}, "units": units, "kinds": {"pawn": traits}}
    return merged(merged(tomllib.loads(BASE), tables), tomllib.loads(toml))


def arena(board, toml="", *, seed=0, effects=None, **traits):
    return tw.Battle(tw.load_scenario(document(board, toml, **traits), effects=effects), seed)


def refusal(battle, command, team=None):
    """The refusal of a command, which must have changed nothing."""
    before = battle.snapshot()
    with pytest.raises(tw.Refused) as caught:
        battle.play(command, team)
    assert battle.snapshot() == before
    return caught.value


def only(events, kind):
    return [event for event in events if isinstance(event, kind)]


def history(battle, kind=tw.events.Event):
    return only([event for entry in battle.log for event in entry.events], kind)


def acting(battle):
    return [name for decision in battle.waiting for name in decision.units]


def end_turns(battle, count=1):
    for _ in range(count):
        battle.play(tw.EndTurn(team=battle.waiting[0].team))


def reloaded(battle):
    return tw.Battle.restore(battle.scenario, battle.snapshot(), battle.log)

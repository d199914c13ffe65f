"""What greedy keeps from one battle to the next makes it quicker, and never changes what it does."""

import pytest
from arena import document
from generated import SEEDS, generated

import turnwright as tw
from turnwright.bots import greedy, play_out
from turnwright.bots.tactics.rulebook import rulebook_of

NETS = """
    abilities.hit = { hit = 70, effects = [{ damage = "1d4" }] }
    abilities.net = { range = 3, cooldown = 3, effects = [{ damage = 2 }, { status = "slow", turns = 1 }] }
    statuses.slow.modifiers = { points = -1 }
"""


def check_against_forgetting(tables, battles, max_turns):
    """Returns the rulebook that has remembered."""
    remembering, forgetting = tw.load_scenario(tables), tw.load_scenario(tables)
    kept, blank = rulebook_of(remembering), rulebook_of(forgetting)
    if rulebook_of(remembering) is not kept:  # there was no room for both
        return check_against_forgetting(tables, battles, max_turns)
    blank.position_decides, blank.duels = False, {}
    for seed in range(battles):
        one, other = tw.Battle(remembering, seed), tw.Battle(forgetting, seed)
        play_out(one, greedy, max_turns=max_turns)
        play_out(other, greedy, max_turns=max_turns)
        assert one.log == other.log
    return kept


def with_few_rules(tables):
    """Without what would switch the memory off altogether."""
    tables["units"] = [unit for unit in tables["units"] if unit["kind"] != "crate" and "size" not in unit]
    del tables["kinds"]["crate"]
    for name, ability in tables["abilities"].items():
        ability.pop("only_if", None)
        effects = [effect for effect in ability["effects"] if not {"spawn", "while", "revive"} & {*effect}]
        ability["effects"] = [{"damage": "1d2"}] if name.startswith("reply") or not effects else effects
        ability["targets"] = "ally" if ability.get("targets") == "fallen" else ability.get("targets", "enemy")
    return tables


def test_remembering_changes_no_game():
    book = check_against_forgetting(document("A..#..a .~..~.. B..#..b", NETS, abilities=["hit", "net"]), 4, 100)
    assert book.position_decides
    assert book.memory


@pytest.mark.parametrize("name", ["ambush", "phases", "active-time", "banked-points"])
def test_nor_one_of_a_bundled_scenario(name):
    assert check_against_forgetting(tw.load_scenario(name).to_dict(), 2, 20).position_decides


@pytest.mark.parametrize("seed", range(SEEDS))
def test_nor_one_of_a_generated_scenario(seed):
    assert check_against_forgetting(with_few_rules(generated(seed, fog=False, plain=True)), 2, 6).position_decides


def test_text_that_is_no_formula_is_not_read_as_one():
    rules = """
        abilities.hit.effects = [{ damage = "1 + target.terrain.'deep snow'" }, { status = "chill" }]
        statuses.chill.turn_start = [{ shiver = { to = "the bone!", damage = "not much," } }]
        terrain."." = { stats = { "deep snow" = 1 } }
    """
    scenario = tw.load_scenario(document("Aa", rules), effects={"shiver": lambda scene: []})
    assert greedy(tw.Battle(scenario), "Red") == tw.Use("A", "hit", "a")

"""What greedy keeps from one battle to the next makes it quicker, and never changes what it does."""

import pytest
from arena import document
from generated import SEEDS, generated

import turnwright as tw
from turnwright.bots import greedy, play_out
from turnwright.bots.tactics.rulebook import rulebook_of
from turnwright.bots.tactics.situation import Situation
from turnwright.bots.tactics.uses import options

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
    blank.standpoint_decides, blank.duels = False, {}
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
    assert book.standpoint_decides
    assert book.memory


@pytest.mark.parametrize("name", ["ambush", "phases", "active-time", "banked-points"])
def test_nor_one_of_a_bundled_scenario(name):
    assert check_against_forgetting(tw.load_scenario(name).to_dict(), 2, 20).standpoint_decides


@pytest.mark.parametrize("seed", range(SEEDS))
def test_nor_one_of_a_generated_scenario(seed):
    assert check_against_forgetting(with_few_rules(generated(seed, fog=False, plain=True)), 2, 6).standpoint_decides


def gain_of_zap(scenario, *commands):
    battle = tw.Battle(scenario)
    for command in commands:
        battle.play(command)
    now = Situation.of(battle, "Red")
    return next(gain for use, gain in options(now, now.units["A"]) if use.ability == "zap")


ZAP = "abilities.zap.effects = [{ damage = '%s' }, { damage = 0 }]\n"
POISON = "statuses.poison = { turn_start = [{ damage = 2 }] }\n"
BRACE = 'abilities.hit = { cost = 0, rank = 3, targets = "self", effects = [{ heal = 0 }] }\n'
STUN = """
    turns.model = "teams"
    abilities.zap = { area = 1, affects = "all", effects = [{ status = "stun" }] }
    statuses.stun = { skip_turn = true, turns = 1, turn_end = [{ damage = 9 }] }
"""
TROLL = """
    kinds.data.hp = 9
    kinds.data.hooks = [{ when = "damaged", only_if = "round > 1", do = [{ heal = 9, on = "self" }] }]
"""


@pytest.mark.parametrize(
    ("tables", "first", "then"),
    [
        pytest.param(
            document(
                "Aa",
                POISON + 'turns.delay = true\nabilities.zap.effects = [{ status = "poison", turns = 2 }]',
                a={"speed": 5},
            ),
            [tw.EndTurn("a")],
            [tw.Delay("a")],
            id="a turn that was put off",
        ),
        pytest.param(
            document("Aa", ZAP % "rank" + BRACE + 'abilities.zap.rank = 1\nturns.model = "timeline"'),
            [],
            [tw.Use("A", "hit")],
            id="the rank so far",
        ),
        pytest.param(document("AaB", STUN), [tw.EndTurn("B")], [], id="an ally whose turn a stun ends"),
        pytest.param(
            document("Aa", ZAP % "target.d6", pools={"d6": {"max": 9, "start": 1}}),
            [],
            [tw.Apply(({"pool": "d6", "amount": 5, "on": {"unit": "a"}},))],
            id="a pool that is spelt like a die",
        ),
        pytest.param(
            document("Aa", ZAP % "3" + TROLL, a={"kind": "data", "hp": 5, "max_hp": 9}),
            [],
            [tw.EndTurn("A"), tw.EndTurn("a")],
            id="the hooks of a kind called data",
        ),
    ],
)
def test_a_use_is_weighed_anew_for(tables, first, then):
    tables["kinds"]["pawn"]["abilities"] = ["hit", "zap"]
    scenario = tw.load_scenario(tables)
    assert gain_of_zap(scenario, *first) != gain_of_zap(scenario, *then) == gain_of_zap(tw.load_scenario(tables), *then)


@pytest.mark.parametrize("formula", ['1 + flag."x"', "1 + flag.'x'", "target.if", "target.'raw luck'"])
def test_a_name_is_read_however_it_is_written(formula):
    tables = document("Aa", "flags.x = 1", pools={"if": 2, "raw luck": 2})
    tables["abilities"]["hit"]["effects"] = [{"damage": formula}, {"damage": 0}]
    assert greedy(tw.Battle(tw.load_scenario(tables)), "Red") == tw.Use("A", "hit", "a")


def test_text_that_is_no_formula_is_not_read_as_one():
    rules = """
        abilities.hit.effects = [{ damage = "1 + target.terrain.'deep snow'" }, { status = "chill" }]
        statuses.chill.turn_start = [{ shiver = { to = "the bone!", damage = "not much," } }]
        terrain."." = { stats = { "deep snow" = 1 } }
    """
    scenario = tw.load_scenario(document("Aa", rules), effects={"shiver": lambda scene: []})
    assert greedy(tw.Battle(scenario), "Red") == tw.Use("A", "hit", "a")

"""Greedy weighs what a command changes, so it plays rules that it was never told of."""

import pytest
from arena import arena
from bots.greedy_turns import TEAMS, turn_of

import turnwright as tw
from turnwright import Answer, EndTurn, Move, Use
from turnwright.bots import greedy, play_out
from turnwright.bots.tactics import uses
from turnwright.bots.tactics.aiming import aims_of
from turnwright.bots.tactics.blows import without_trying

THRONE = """
    terrain."^" = { name = "throne", stats = { royal = 1 } }
    abilities.seize = { targets = "self", on_terrain = ["^"], effects = [{ win = true }] }
"""


@pytest.mark.parametrize("rule", ['on_terrain = ["^"]', 'only_if = "terrain.royal"'])
def test_it_walks_to_a_throne_and_seizes_it(rule):
    battle = arena("^....A....a", THRONE.replace('on_terrain = ["^"]', rule), A={"abilities": ["hit", "seize"]})
    play_out(battle, greedy, max_turns=4)
    assert battle.winners == ("Red",)
    assert battle.units["a"].hp == 10


def test_the_throne_is_left_free_for_the_one_who_can_seize_it():
    assert greedy(arena("A.^a ....", THRONE, move_per_point=2), "Red") == Move("A", (3, 1))


def test_a_win_comes_before_a_kill_whichever_unit_has_it():
    battle = arena("aA^B.b", TEAMS + THRONE, a={"hp": 1}, B={"abilities": ["seize"]})
    battle.play(Move("B", (2, 0)))
    assert greedy(battle, "Red") == Use("B", "seize", "B")


def test_the_last_blow_comes_before_another_units_walk():
    assert greedy(arena("A....aB", TEAMS, a={"hp": 3}), "Red") == Use("B", "hit", "a")


@pytest.mark.parametrize(
    "rule",
    [
        'terrain."^".on_enter = [{ win = true }]',
        'terrain."^" = {}\nzones.goal = { cells = [[0, 0]], shown = true }\n'
        'triggers = [{ objective = "Go", when = { entered = "goal" }, do = [{ win = true }] }]',
    ],
)
def test_a_winning_move_comes_before_a_kill(rule):
    assert greedy(arena("^Aa.b", rule, a={"hp": 1}), "Red") == Move("A", (0, 0))


def test_it_fells_an_ally_with_the_last_enemy_to_win():
    blast = 'abilities.hit = { range = 3, area = 1, affects = "all", effects = [{ damage = 10 }] }'
    assert greedy(arena("A.BaC", blast), "Red") == Use("A", "hit", "a")


def test_it_does_not_strike_the_blow_that_would_lose():
    hostage = 'triggers = [{ objective = "Spare a", when = { fallen = "a" }, do = [{ lose = "Red" }] }]'
    assert greedy(arena("aAb", hostage, a={"hp": 1}), "Red") == Use("A", "hit", "b")


def test_it_walks_over_to_heal_the_one_who_needs_it_most():
    mend = 'abilities.mend = { targets = "ally", effects = [{ heal = 4 }] }'
    hurt = {"B": {"hp": 8, "max_hp": 10}, "C": {"hp": 2, "max_hp": 10}}
    battle = arena("B..A..C#a", mend, A={"abilities": ["mend"]}, **hurt)
    assert turn_of(battle)[:2] == [Move("A", (5, 0)), Use("A", "mend", "C")]


@pytest.mark.parametrize(("hp", "drinks"), [(9, False), (4, True)])
def test_healing_that_runs_out_waits_for_a_real_wound(hp, drinks):
    drink = 'abilities.drink = { targets = "self", pools = { flasks = 1 }, effects = [{ heal = 6 }] }'
    battle = arena("A#a", drink, A={"hp": hp, "max_hp": 10, "abilities": ["drink"], "pools": {"flasks": 1}})
    assert (greedy(battle, "Red") == Use("A", "drink", "A")) == drinks


def test_it_walks_over_to_recruit():
    talk = 'abilities.talk = { only_if = "target.doubt", effects = [{ join = true }] }'
    battle = arena("a..Ab", talk, stats={"doubt": 0}, a={"stats": {"doubt": 1}}, A={"abilities": ["hit", "talk"]})
    assert turn_of(battle)[:2] == [Move("A", (1, 0)), Use("A", "talk", "a")]


def test_its_allies_spare_one_whom_it_could_recruit():
    talk = TEAMS + 'abilities.talk = { only_if = "target.doubt", effects = [{ join = true }] }'
    battle = arena("Aa.....B#b", talk, stats={"doubt": 0}, a={"stats": {"doubt": 1}}, B={"abilities": ["talk"]})
    play_out(battle, greedy, max_turns=4)
    assert (battle.units["a"].team, battle.units["a"].hp) == ("Red", 10)


def test_one_who_must_survive_keeps_away_until_it_is_the_last():
    king = 'triggers = [{ objective = "Guard A", when = { fallen = "A" }, do = [{ lose = "Red" }] }]'
    assert greedy(arena(".A...aB", king), "Red") == Move("A", (0, 0))
    assert greedy(arena(".A...a.", king), "Red") == Move("A", (4, 0))


def test_it_gives_points_to_the_ally_who_can_use_them():
    cheer = 'abilities.cheer = { targets = "ally", cost = 3, effects = [{ points = 1 }] }'
    battle = arena(
        "BACa", TEAMS + cheer + "\nabilities.hit.cost = 4\npoints.heavy = 'never'", A={"abilities": ["cheer"]}
    )
    battle.play(EndTurn("B"))
    assert greedy(battle, "Red") == Use("A", "cheer", "C")


def test_it_stuns_and_poisons_by_what_those_do():
    rules = """
        statuses = { stun = { turns = 2, skip_turn = true }, venom = { turns = 3, turn_start = [{ damage = 2 }] } }
        abilities.bash.effects = [{ status = "stun" }]
        abilities.sting.effects = [{ status = "venom" }]
    """
    commands = turn_of(arena("Aa", rules, abilities=["hit", "bash", "sting"]))
    assert [command.ability for command in commands[:3]] == ["sting", "bash", "hit"]


def test_a_free_blessing_comes_before_the_blow_that_ends_the_turn():
    rules = """
        statuses.keen = { turns = 2, modifiers = { speed = 1 } }
        abilities.focus = { targets = "self", cost = 0, effects = [{ status = "keen" }] }
        abilities.hit.takes_all = true
    """
    assert turn_of(arena("Aa", rules, abilities=["hit", "focus"]))[:2] == [Use("A", "focus", "A"), Use("A", "hit", "a")]


def test_it_picks_the_target_that_cannot_strike_back_but_never_stands_idle():
    counter = 'abilities.counter = { reaction = { on = "after_attack" }, effects = [{ damage = 6 }] }'
    assert greedy(arena("aAb", counter, a={"abilities": ["counter"], "hp": 9}), "Red") == Use("A", "hit", "b")
    assert greedy(arena("aA", counter, a={"abilities": ["counter"]}), "Red") == Use("A", "hit", "a")


def test_it_declines_a_reaction_that_would_be_its_end():
    burst = """
        abilities.burst.reaction = { on = "after_attack", ask = true }
        abilities.burst.effects = [{ damage = 1 }, { damage = "hp - 4", on = "self" }]
        abilities.burst.only_if = 1
    """
    for cost, accepts in ("99", False), ("0", True):
        battle = arena("Aa", burst.replace("hp - 4", cost), a={"abilities": ["burst"]})
        battle.play(Use("A", "hit", "a"))
        assert greedy(battle, "Blue") == Answer("a", accepts)


def test_it_finds_out_what_a_games_own_effect_does():
    effects = {"smite": lambda scene: {"damage": 9 if scene.target.id == "b" else 1}}
    battle = arena("aAb", "abilities.hit.effects = [{ smite = true }]", effects=effects, a={"hp": 5})
    assert greedy(battle, "Red") == Use("A", "hit", "b")


def test_it_takes_a_win_that_a_games_own_effect_gives():
    effects = {"crown": lambda scene: {"win": "Red"}}
    rule = TEAMS + 'abilities.crown = { targets = "self", effects = [{ crown = true }] }'
    assert greedy(arena("Aa..B.b", rule, effects=effects, B={"abilities": ["crown"]}), "Red") == Use("B", "crown", "B")


@pytest.mark.parametrize("name", ["size", "object", "hooks", "verb", "route", "facing", "move_per_point"])
def test_a_users_name_is_not_taken_for_a_key(name):
    battle = arena("A.a", f"abilities.{name}.effects = [{{ damage = 5 }}]", abilities=["hit", name])
    assert turn_of(battle)[:2] == [Move("A", (1, 0)), Use("A", name, "a")]


def test_it_pushes_an_enemy_into_harm():
    rules = 'terrain."^".on_enter = [{ damage = 8 }]\nabilities.shove.effects = [{ push = 1 }]'
    battle = arena("..^. .Aa. ....", rules, abilities=["hit", "shove"], move_per_point=2)
    assert turn_of(battle)[:2] == [Move("A", (2, 2)), Use("A", "shove", "a")]


@pytest.mark.parametrize(
    "effects",
    [
        '[{ boost = "speed" }]',
        "[{ points = 1 }]",
        "[{ act_next = true }]",
        "[{ refresh = true }]",
        '[{ refresh = true }, { boost = "speed" }]',
        '[{ give = "pebble" }]',
        '[{ status = "glad" }]',
        '[{ say = "Ho!" }]',
        "[{ damage = 1, on = 'self' }, { heal = 3 }]",
    ],
)
@pytest.mark.parametrize("targets", ["self", "ally", "enemy"])
def test_it_never_loops_on_a_free_command(targets, effects):
    trick = (
        f'abilities.trick = {{ cost = 0, targets = "{targets}", range = 5, needs_sight = false, effects = {effects} }}'
    )
    battle = arena(
        "AB#a", f'{TEAMS}items.pebble = {{}}\nstatuses.glad.stacking = "stack"\n{trick}', abilities=["hit", "trick"]
    )
    assert len(turn_of(battle)) < 12


@pytest.mark.parametrize("name", ["ford", "two-actions", "simultaneous", "banked-points"])
def test_the_short_cut_for_blows_and_stances_finds_what_a_trial_does(name, monkeypatch):
    monkeypatch.setattr(uses, "OUTCOMES", 40)
    compared = []

    def compare(now, unit, skill, victims):
        aim = next(aim for aim in aims_of(now, unit) if (aim.skill, aim.victims) == (skill, victims))
        if quick := without_trying(now, unit, skill, victims):
            tried = uses._tried(now, unit, aim, True).gain
            if abs(tried.total) < 1000:  # a chance of winning is not worked out
                compared.append(aim)
                assert quick.total + quick.boon == pytest.approx(tried.total + tried.boon, abs=0.02)
        return quick

    monkeypatch.setattr(uses, "without_trying", compare)
    play_out(tw.Battle(tw.load_scenario(name)), greedy, max_turns=10)
    assert compared

"""Terrain that matters."""

from fractions import Fraction

import pytest
from arena import arena, end_turns, history, only, refusal

import turnwright as tw
from turnwright.events import Damaged, Fell, Healed, Moved

FIRE = 'terrain."^" = { name = "fire", turn_start = [{ damage = 4 }] }'
CRATES = """
terrain."%" = { solid = true, opaque = false, cover = 25 }
terrain."&" = { solid = true, opaque = false, cover = 40 }
abilities.hit = { range = 9, hit = "90 - cover" }
"""


def test_formulas_read_the_stats_of_the_ground_under_user_and_target():
    rules = """
    terrain."^".stats = { height = 4, defence = 9 }
    terrain."*".stats = { defence = 1 }
    abilities.hit.effects = [{ damage = "3 + terrain.height - target.terrain.defence - target.terrain.height" }]
    map.rows = ["^*"]
    """
    assert only(arena("Aa", rules).play(tw.Use("A", "hit", "a")), Damaged) == [Damaged("a", 6, 4, "A", "hit")]


@pytest.mark.parametrize(("way", "moves"), [("foot", {(1, 0): 2, (2, 0): 3}), ("fly", {(1, 0): 1, (2, 0): 2})])
def test_ground_has_a_cost_for_each_way_of_moving(way, moves):
    assert arena("A*.a", 'terrain."*".cost = { foot = 2, fly = 1 }', moves_by=way).moves("A") == moves


def test_ground_is_closed_to_a_way_of_moving_that_its_cost_leaves_out():
    chasm = 'terrain."_".cost = { fly = 1 }'
    assert arena("A_.a", chasm).moves("A") == {}
    assert arena("A_.a", chasm, moves_by="fly").moves("A") == {(1, 0): 1, (2, 0): 2}


def test_a_flyer_crosses_a_wall_that_names_flying():
    wall = 'terrain."#".cost = { fly = 2 }'
    assert arena("A#.a", wall).moves("A") == {}
    assert arena("A#.a", wall, moves_by="fly").moves("A") == {(1, 0): 2, (2, 0): 3}


def test_formulas_read_the_distance():
    battle = arena("A..a", 'abilities.hit = { range = 9, effects = [{ damage = "10 - 2 * distance" }] }')
    assert only(battle.play(tw.Use("A", "hit", "a")), Damaged) == [Damaged("a", 4, 6, "A", "hit")]


@pytest.mark.parametrize(
    ("board", "chance"),
    [("A..%a.", 65), ("A...a%", 90), ("A.%.a.", 90), ("...%. A..a.", 90), ("A..... ....&. ...%a.", 50)],
    ids=["in front", "behind", "not beside", "on the flank", "the better of two"],
)
def test_cover_is_what_stands_beside_the_target_on_the_attackers_side(board, chance):
    assert arena(board, CRATES).preview(tw.Use("A", "hit", "a")).chance_to_hit("a") == Fraction(chance, 100)


def test_ground_hurts_whoever_starts_a_turn_on_it():
    battle = arena("A^.a", FIRE)
    battle.play(tw.Move("A", (1, 0)))
    end_turns(battle)
    assert history(battle, Damaged) == []
    end_turns(battle)
    assert history(battle, Damaged) == [Damaged("A", 4, 6, None, "fire")]


def test_ground_heals_no_further_than_max_hp():
    battle = arena("A+.a", 'terrain."+" = { name = "spring", turn_start = [{ heal = 3 }] }', A={"hp": 6, "max_hp": 10})
    battle.play(tw.Move("A", (1, 0)))
    end_turns(battle, 6)
    assert history(battle, Healed) == [Healed("A", 3, 9, None, "spring"), Healed("A", 1, 10, None, "spring")]


def test_ground_that_hurts_on_entering_fells_a_walker_where_it_stands():
    battle = arena("A^^.a", 'terrain."^" = { name = "thorns", on_enter = [{ damage = 5 }] }')
    events = battle.play(tw.Move("A", (3, 0)))
    assert [event.hp for event in only(events, Damaged)] == [5, 0]
    assert (only(events, Fell), battle.units["A"].at) == ([Fell("A", None)], (2, 0))


def test_passing_through_allies_is_a_setting():
    assert arena("AB.a.").moves("A") == {}
    battle = arena("AB.a.", "movement.through_allies = true", points={"per_turn": 8})
    assert battle.moves("A") == {(2, 0): 2}
    refusal(battle, tw.Move("A", (1, 0)))
    assert battle.play(tw.Move("A", (2, 0))) == [Moved("A", ((0, 0), (1, 0), (2, 0)), "walk", 2, 6)]


def test_a_bot_does_not_stop_in_fire_when_it_can_strike_from_beside_it():
    battle = arena("A^a ...", FIRE, points={"per_turn": 4})
    tw.bots.play_out(battle, {"Red": tw.bots.greedy})
    assert (battle.units["A"].at, battle.units["a"].hp) == ((2, 1), 7)

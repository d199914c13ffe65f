"""`A` marks the top left of a unit of 2 by 2 cells."""

import re

import pytest
from arena import (
    FOG,
    arena,
    befall,
    casting,
    do,
    every_model,
    fell,
    hit_points,
    places,
    planned,
    refusal,
    reloaded,
    said,
    trigger,
)

import turnwright as tw
from turnwright import EndTurn, Move, Use

BIG = {"size": 2}


def test_paths_need_the_room():
    board = "A.#.. ..... ..#.. ..#.a"
    assert set(arena(board, A=BIG, actions=0).moves("A")) == {(0, 1), (0, 2)}
    assert (3, 0) in arena(board.replace("A.#", "A.."), A=BIG, actions=0).moves("A")
    assert refusal(arena(board, A=BIG), Move("A", (1, 0))).code == "no_path"


@every_model
def test_it_moves_with_all_its_cells_and_blocks_them(model):
    battle = arena("A.... ....a", f'turns.model = "{model}"', A=BIG)
    do(battle, Move("A", (2, 0)))
    assert reloaded(battle).outlook("Red").occupied == {(2, 0): "A", (3, 0): "A", (2, 1): "A", (3, 1): "A", (4, 1): "a"}


def test_range_counts_its_nearest_cell_both_ways_and_any_of_its_cells_names_it():
    battle = arena("A.. ..a", 'abilities.hit.effects = [{ damage = "distance" }]', A=BIG)
    do(battle, Use("A", "hit", "a"), EndTurn(), Use("a", "hit", (1, 1)))
    assert hit_points(battle) == {"A": 9, "a": 9}


def test_an_area_strikes_it_once_and_spreads_from_all_its_cells():
    battle = casting("a.. ... ..A", 'targets = "cell", range = 4, area = 1, effects = [{ damage = 1 }]', a=BIG)
    battle.play(Use("A", "x", (1, 1)))
    assert hit_points(battle) == {"A": 10, "a": 9}
    stomp = casting("A.. ..a .b.", 'targets = "self", affects = "enemies", area = 1, effects = [{ damage = 1 }]', A=BIG)
    stomp.play(Use("A", "x"))
    assert hit_points(stomp) == {"A": 10, "a": 9, "b": 9}


def test_it_sees_from_every_cell_and_is_seen_by_any():
    battle = arena("A.... ...a. ....b", FOG, A=BIG)
    assert (list(battle.view("Red").units), "A" in battle.view("Blue").units) == (["A", "a"], True)


def test_it_enters_a_zone_and_ground_with_its_first_cell_and_once():
    rules = 'terrain."^".on_enter = [{ damage = 1 }]\nzones.z.cells = [[2, 0], [2, 1]]\n'
    rules += trigger('entered = "z"', more="repeat = true") + trigger('left = "z"', '{ say = "?" }')
    battle = arena("A.^...a ..^....", rules, A=BIG, actions=0)
    battle.play(Move("A", (2, 0)))
    assert (said(battle), battle.units["A"].hp) == ("!", 9)
    battle.play(Move("A", (3, 0)))
    assert said(battle) == "!?"


@pytest.mark.parametrize(
    ("board", "to"), [("Aa.... ......", (4, 0)), ("Aa.... ....#.", (2, 0)), (".a.... A...b.", (2, 0))]
)
def test_a_push_moves_it_straight_until_any_of_its_cells_is_stopped(board, to):
    battle = casting(board, "effects = [{ push = 5 }]", a=BIG)
    battle.play(Use("A", "x", "a"))
    assert battle.units["a"].at == to


def test_it_is_spawned_teleported_and_revived_only_where_there_is_room():
    battle = arena("A.#... ..#... .a#...", "kinds.ogre.size = 2")
    battle.apply({"spawn": "ogre", "team": "Blue", "at": [1, 0], "count": 3})
    assert [unit.at[0] for unit in battle.units.values() if unit.size == 2] == [3]
    befall(battle, "ogre-1", {"teleport": [5, 2]})
    x, y = battle.units["ogre-1"].at
    assert (x, y) == (4, 1)
    fell(battle, "ogre-1")
    befall(battle, "a", {"teleport": [5, 2]})
    befall(battle, "ogre-1", {"revive": 1})
    assert sorted(battle.outlook("Red").occupied.values()).count("ogre-1") == 4


def test_a_short_blink_may_overlap_where_it_stood():
    battle = casting("A..# ...a", 'targets = "free_cell", effects = [{ teleport = true }]', A=BIG)
    battle.play(Use("A", "x", (2, 0)))
    assert battle.units["A"].at == (1, 0)


def test_a_planned_blink_to_the_edge_goes_on_from_where_it_fits():
    blink = 'abilities.blink = { targets = "free_cell", range = 6, effects = [{ teleport = true }] }'
    battle = arena("A...... ....... a......", blink + '\nturns.model = "simultaneous"', A=BIG, abilities=["blink"])
    battle.play(Use("A", "blink", (6, 0)))
    assert battle.outlook("Red").units["A"].at == (5, 0)
    assert Use("A", "blink", (2, 0)) in battle.legal("Red")


def test_several_that_arrive_together_do_not_overlap():
    battle = arena("A..... ...... ...... .....a", "kinds.ogre.size = 2")
    battle.apply({"spawn": "ogre", "team": "Blue", "at": [2, 1], "count": 3})
    assert len(reloaded(battle).outlook("Red").occupied) == 2 + 3 * 4


def test_in_one_beat_it_stays_if_any_of_its_cells_is_contested():
    battle = planned("A... ...a", [Move("A", (1, 0)), Move("a", (2, 1))], A=BIG)
    assert places(battle) == {"A": (0, 0), "a": (3, 1)}


def test_no_wall_is_built_under_any_of_its_cells():
    battle = arena("A.. ..a", A=BIG)
    assert battle.apply({"terrain": "#", "at": [1, 1]}) == []


@pytest.mark.parametrize(
    ("board", "more", "message"),
    [
        ("A.. ..a", 'map.layout = "hex_odd_rows"', "only on squares"),
        ("A.. .#a", "", "[1, 1] is wall"),
        ("A.. .a.", "", "[1, 1] is taken by A"),
        ("A.a", "", "would be off the map"),
    ],
)
def test_mistakes(board, more, message):
    with pytest.raises(tw.InputError, match=re.escape(message)):
        arena(board, more, A=BIG)

import pytest
from arena import DATA, arena, end_turns, only, refusal

import turnwright as tw
from turnwright import EndTurn, Move, Use
from turnwright.events import Moved


def test_mud_costs_double():
    battle = arena("A~.a")
    assert battle.play(Move("A", to=(2, 0))) == [Moved("A", ((0, 0), (1, 0), (2, 0)), "walk", 3, 0)]
    assert battle.units["A"].points.spent == 3


def test_a_move_pays_for_each_part_begun():
    battle = arena("A......a", move_per_point=2)
    assert battle.moves("A") == {(1, 0): 1, (2, 0): 1, (3, 0): 2, (4, 0): 2, (5, 0): 3, (6, 0): 3}


def test_an_explicit_path_is_priced_as_it_is_walked():
    battle = arena("A.. ... ..a")
    battle.play(Move("A", path=[[0, 1], [1, 1], [1, 0]]))
    assert (battle.units["A"].at, battle.units["A"].points.left) == ((1, 0), 0)


@pytest.mark.parametrize(
    ("move", "code", "message"),
    [
        (Move("A", (4, 0)), "not_enough_points", "moving to (4, 0) costs 4 points; A has 3"),
        (Move("A", (1, 1)), "no_path", "(1, 1) is wall"),
        (Move("A", (0, 2)), "no_path", "there is no way to (0, 2)"),
        (Move("A", (0, 1)), "cell_taken", "B is at (0, 1)"),
        (Move("A", (0, 0)), "already_there", "A is already at (0, 0)"),
        (Move("A", (9, 9)), "off_the_map", "(9, 9) is off the map"),
        (Move("A", path=((2, 0),)), "bad_path", "there is no step from (0, 0) to (2, 0)"),
        (Move("A"), "bad_command", "a move needs either `to` or a `path` that ends there"),
        (Move("B", (0, 2)), "not_your_turn", "it is not B's turn"),
    ],
)
def test_a_refused_move_says_why(move, code, message):
    refused = refusal(arena("A.... B#### .#..a"), move)
    assert (refused.code, str(refused)) == (code, message)


@pytest.mark.parametrize("command", [Move("A", "here"), Move("A", (1.5, 0)), Move(None), "north", None])
def test_a_malformed_command_is_refused(command):
    assert refusal(arena("A.a"), command).code == "bad_command"


def test_the_heavy_rule_covers_one_dear_step_and_never_a_path():
    battle = arena("A^.a", 'terrain."^" = { cost = 5 }')
    assert battle.moves("A") == {(1, 0): 3}
    assert refusal(battle, Move("A", (2, 0))).code == "not_enough_points"
    assert battle.preview(Move("A", (1, 0))).heavy
    battle.play(Move("A", (1, 0)))
    assert battle.units["A"].points.spent == 3


def test_a_touched_turn_has_no_heavy_step():
    battle = arena("A.^a", 'terrain."^" = { cost = 5 }')
    battle.play(Move("A", (1, 0)))
    assert refusal(battle, Move("A", (2, 0))).code == "not_enough_points"


def test_one_move_may_be_capped_and_moves_counted():
    battle = arena("A....a", "movement = { max_price = 1, per_turn = 2 }")
    assert refusal(battle, Move("A", (2, 0))).code == "move_too_long"
    battle.play(Move("A", (1, 0)))
    battle.play(Move("A", (2, 0)))
    assert refusal(battle, Move("A", (3, 0))).code == "no_moves_left"


def test_fractional_costs_add_up_exactly():
    battle = arena("A===.a", 'terrain."=" = { cost = "1/3" }')
    battle.play(Move("A", (3, 0)))
    assert battle.units["A"].points.spent == 1


def test_hexes_have_six_neighbours():
    battle = arena("... .A. ..a", 'map.layout = "hex_odd_rows"\npoints.per_turn = 1')
    assert set(battle.moves("A")) == {(1, 0), (2, 0), (0, 1), (2, 1), (1, 2)}
    assert Use("A", "hit", "a") in battle.legal()


def test_actions_are_steps_and_end_the_turn_by_themselves():
    battle = arena("A....a", 'turns.model = "teams"', actions=2)
    assert max(battle.moves("A")) == (2, 0)
    battle.play(Move("A", (2, 0)))
    assert battle.waiting[0].team == "Blue"


def test_no_limit_on_actions_still_counts_them():
    battle = arena("A.........a", actions=0)
    battle.play(Move("A", (9, 0)))
    battle.play(Use("A", "hit", "a"))
    assert (battle.units["A"].points.left, battle.units["A"].points.spent) == (-1, 10)
    end_turns(battle, 2)
    assert battle.units["A"].points.spent == 0


def test_a_battle_needs_no_map():
    battle = tw.Battle(tw.load_scenario(DATA / "duel.toml"))
    assert battle.legal() == [Use("A", "strike", "C"), EndTurn("A")]
    assert refusal(battle, Move("A", (0, 0))).code == "no_map"


def test_the_ford_plays_as_written():
    battle = tw.Battle(tw.load_scenario(DATA / "ford.toml"), seed=7)
    assert only(battle.play(Move("heron", to=(4, 1))), Moved)[0].paid == 2
    assert str(refusal(battle, Use("heron", "spear", target="guard"))) == "spear costs 2 points; heron has 1"
    battle.undo()
    assert (battle.units["heron"].at, battle.units["heron"].points.left) == ((1, 1), 3)
    battle.redo()
    battle.play(EndTurn("heron"))
    assert [turn.unit for turn in battle.forecast(3)] == ["guard", "heron", "guard"]

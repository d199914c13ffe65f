import pytest
from arena import ZONE, acting, arena, casting, do, end_turns, every_model, refusal, said, trigger

import turnwright as tw
from turnwright import EndTurn, Move, Use, events


def test_the_last_team_standing_wins():
    battle = arena("Aa", hp=3)
    battle.play(Use("A", "hit", "a"))
    assert (battle.over, battle.winners, battle.waiting, battle.legal()) == (True, ("Red",), (), [])
    assert refusal(battle, EndTurn()).code == "battle_over"


def test_max_turns_is_a_draw():
    battle = arena("Aa", "turns.max_turns = 3")
    end_turns(battle, 3)
    assert (battle.over, battle.winners, battle.turns) == (True, (), 3)


def test_resigning_leaves_the_others_to_fight_on():
    battle = arena("Aab", 'teams = [{ name = "Red" }, { name = "Blue" }, { name = "Green" }]', b={"team": "Green"})
    battle.play(tw.Resign("Red"))
    assert (battle.units["A"].fate, acting(battle)) == ("resigned", ["a"])
    battle.play(tw.Resign("Green"))
    assert battle.winners == ("Blue",)


def test_a_team_that_never_came_does_not_win_when_another_resigns():
    battle = arena("A.a", 'teams = [{ name = "Red", human = true }, { name = "Blue" }, { name = "Wolves" }]')
    battle.play(tw.Resign("Red"))
    assert battle.winners == ("Blue",)


def test_help_can_come_before_the_last_one_s_fall_ends_the_battle():
    battle = arena("Aa", trigger('fallen = "a"', '{ spawn = "pawn" }'), hp=1)
    battle.play(Use("A", "hit", "a"))
    assert (battle.over, battle.units["pawn-1"].team, battle.units["pawn-1"].at) == (False, "Blue", (1, 0))


@pytest.mark.parametrize(("verb", "winner"), [("win = true", "Red"), ('lose = "Red"', "Blue")])
def test_winning_and_losing(verb, winner):
    battle = arena("A...a", ZONE + trigger('entered = "z"', f"{{ {verb} }}"))
    battle.play(Move("A", (3, 0)))
    assert (battle.winners, battle.units["A"].at) == ((winner,), (2, 0))


@pytest.mark.parametrize("verdict", ['{ win = "Red" }', '{ lose = "Blue" }'])
def test_the_verbs_after_a_verdict_still_run_and_cannot_change_it(verdict):
    rest = '{ say = "Hurrah" }, { boost = "max_hp", amount = 2, on.unit = "A" }, { win = "Blue" }, { lose = "Red" }'
    battle = arena("Aab", trigger('fallen = "a"', f"{verdict}, {rest}"), hp=1)
    assert battle.play(Use("A", "hit", "a"))[-1] == events.BattleEnded(("Red",), "objective")
    assert (said(battle), battle.roster("Red")[0]["max_hp"]) == ("Hurrah", 3)


@every_model
def test_an_ability_s_verbs_run_after_its_win(model):
    battle = casting("Aa", 'targets = "self", effects = [{ win = true }, { say = "Mine" }]', f'turns.model = "{model}"')
    do(battle, Use("A", "x"))
    assert (battle.winners, said(battle)) == (("Red",), "Mine")


def test_verbs_run_after_a_win_that_a_game_s_own_effect_returns():
    battle = casting(
        "Aa", 'effects = [{ crown = true }, { say = "!" }]', effects={"crown": lambda scene: {"win": "Red"}}
    )
    battle.play(Use("A", "x", "a"))
    assert (battle.winners, said(battle)) == (("Red",), "!")


def test_a_verb_after_a_win_may_fell_and_the_rest_still_run():
    battle = arena("Aab")
    battle.apply([{"win": "Red"}, {"damage": 99, "on": {"team": "Blue"}}, {"say": "!"}])
    assert (battle.winners, said(battle), battle.units["b"].fate) == (("Red",), "!", "fallen")


def test_a_unit_falls_though_a_trigger_on_its_hit_points_ends_the_battle_first():
    rules = """
        abilities.hit.effects = [{ damage = 99 }]
        triggers = [{ when = { formula = "unit.a.hp <= 0" }, do = [{ win = "Red" }, { say = "Done." }] }]
    """
    battle = arena("Aab", rules)
    battle.play(Use("A", "hit", "a"))
    assert (battle.winners, battle.units["a"].fate) == (("Red",), "fallen")

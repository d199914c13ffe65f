import pytest
from arena import acting, arena, end_turns, history, only, refusal, reloaded

import turnwright as tw
from turnwright import EndTurn, Move, Use, events


def casting(board, ability, more="", **traits):
    return arena(board, f"abilities.x = {{ {ability} }}\n{more}", abilities=["x", "hit"], **traits)


def test_a_blow_tells_its_story():
    assert arena("Aa").play(Use("A", "hit", "a")) == [
        events.Used("A", "hit", "a", 1, 2),
        events.Hit("a", "A", "hit"),
        events.Damaged("a", 3, 7, "A", "hit"),
    ]


def test_all_prices_are_checked_before_any_is_paid():
    battle = casting("Aa", "cost = 2, pools = { mana = 3 }", pools={"mana": {"max": 5, "regain": 1}})
    battle.play(Use("A", "x", "a"))
    end_turns(battle, 2)
    assert battle.units["A"].pools == {"mana": 3}
    battle.play(Use("A", "x", "a"))
    assert str(refusal(battle, Use("A", "x", "a"))) == "x costs 3 mana; A has 0"
    assert battle.units["A"].points.left == 2


def test_a_heavy_action_takes_a_whole_untouched_turn():
    battle = casting("Aa", "cost = 6")
    assert battle.options("A")[0].heavy
    assert battle.play(Use("A", "x", "a"))[0].paid == 3
    end_turns(battle, 2)
    battle.play(Use("A", "hit", "a"))
    assert refusal(battle, Use("A", "x", "a")).code == "not_enough_points"
    assert battle.options("A")[0].refusal == "x costs 6 points; A has 2"


def test_takes_all_needs_its_cost_and_leaves_nothing():
    battle = casting("Aa", "takes_all = true")
    assert battle.play(Use("A", "x", "a"))[0].paid == 3
    assert refusal(battle, Use("A", "x", "a")).code == "not_enough_points"


def test_a_discount_never_pays_points():
    battle = casting("Aa", 'cost = "1 - thrift"', stats={"thrift": 4})
    battle.play(Use("A", "x", "a"))
    assert battle.units["A"].points.left == 3


def test_a_cooldown_counts_turns():
    battle = casting("Aa", "cooldown = 2")
    battle.play(Use("A", "x", "a"))
    end_turns(battle, 2)
    assert str(refusal(battle, Use("A", "x", "a"))) == "x is ready again in 1 turn"
    end_turns(battle, 2)
    assert Use("A", "x", "a") in battle.legal()


@pytest.mark.parametrize(
    ("ability", "target", "code"),
    [
        ("range = 2", "b", "out_of_range"),
        ("range = 5, min_range = 2", "a", "too_close"),
        ("range = 5", "b", "no_line_of_sight"),
        ("range = 5", "B", "bad_target"),
        ('targets = "ally"', "a", "bad_target"),
        ('targets = "self"', "B", "bad_target"),
        ('targets = "free_cell"', (2, 0), "bad_target"),
        ('targets = "cell"', (9, 0), "off_the_map"),
        ('only_if = "target.hp < 5"', "a", "condition_not_met"),
        ("range = 5", None, "bad_target"),
        ("range = 5", "nobody", "unknown_unit"),
    ],
)
def test_what_cannot_be_aimed_at(ability, target, code):
    battle = casting("BAa#b", ability)
    assert refusal(battle, Use("A", "x", target)).code == code
    assert Use("A", "x", target) not in battle.legal()


def test_range_ignores_walls_where_sight_is_not_needed():
    assert Use("A", "x", "a") in casting("A#a", "range = 2, needs_sight = false").legal()


def test_an_area_rolls_its_damage_once_and_is_stopped_by_walls():
    blast = 'targets = "cell", range = 3, area = 2, effects = [{ damage = "1d100 - target.armour" }]'
    battle = casting("A..aB ...#. ...b. ", blast, hp=200, stats={"armour": 0}, B={"stats": {"armour": 1}})
    hurt = {event.unit: event.amount for event in only(battle.play(Use("A", "x", (3, 0))), events.Damaged)}
    assert hurt == {"a": hurt["a"], "B": hurt["a"] - 1}


def test_an_area_rolls_to_hit_for_each_target():
    battle = casting("Aabcdefgh", "area = 8, hit = 50, effects = [{ damage = 1 }]")
    told = battle.play(Use("A", "x", "a"))
    assert 0 < len(only(told, events.Hit)) == 8 - len(only(told, events.Missed)) < 8


def test_a_line_strikes_all_on_the_way():
    battle = casting("AaBbc", 'range = 3, line = true, affects = "all", effects = [{ damage = 1 }]')
    assert [event.unit for event in only(battle.play(Use("A", "x", "b")), events.Damaged)] == ["a", "B", "b"]


def test_strikes_stop_when_the_target_falls_and_criticals_multiply():
    battle = casting("Aab", "strikes = 5, critical = 100, critical_damage = 150, effects = [{ damage = 3 }]")
    assert [event.amount for event in only(battle.play(Use("A", "x", "a")), events.Damaged)] == [4, 4, 2]
    assert battle.units["a"].fate == "fallen"


def test_healing_stops_at_full():
    battle = casting("Aa", 'targets = "self", effects = [{ heal = 9 }]', A={"hp": 4, "max_hp": 10})
    assert battle.play(Use("A", "x"))[-1] == events.Healed("A", 6, 10, "A", "x")


@pytest.mark.parametrize(("board", "push", "to"), [("Aa...", 2, 3), ("Aa.#.", 3, 2), ("Aa.b.", 3, 2), ("A...a", -9, 1)])
def test_a_push_stops_at_whatever_is_in_the_way(board, push, to):
    battle = casting(board, f"range = 9, effects = [{{ push = {push} }}]")
    battle.play(Use("A", "x", "a"))
    assert battle.units["a"].at == (to, 0)


def test_a_teleport_goes_through_walls():
    battle = casting("A#.a", 'targets = "free_cell", range = 2, needs_sight = false, effects = [{ teleport = true }]')
    assert battle.play(Use("A", "x", (2, 0)))[-1] == events.Moved("A", ((0, 0), (2, 0)), "teleport", 0, 2)


def test_a_summoned_unit_joins_the_team_and_the_order():
    battle = casting("A..a", 'targets = "free_cell", effects = [{ spawn = "pawn" }]')
    battle.play(Use("A", "x", (1, 0)))
    assert (battle.units["pawn-1"].team, battle.units["pawn-1"].at) == ("Red", (1, 0))
    assert [turn.unit for turn in battle.forecast(4)] == ["A", "a", "pawn-1", "A"]


def test_points_and_pools_can_be_given_and_drained():
    effects = '[{ points = 2, on = "self" }, { pool = "mana", amount = -9 }]'
    battle = casting("Aa", f"effects = {effects}", pools={"mana": 4})
    battle.play(Use("A", "x", "a"))
    assert (battle.units["A"].points.left, battle.units["a"].pools) == (4, {"mana": 0})


def test_a_slow_cast_by_an_enemy_counts_as_the_turn_starts_and_ends_with_it():
    battle = casting("Aa", 'effects = [{ status = "slow", turns = 1 }]', "statuses.slow.modifiers.points = -2")
    battle.play(Use("A", "x", "a"))
    end_turns(battle)
    assert battle.units["a"].points.left == 1
    assert [type(event) for event in battle.play(EndTurn("a"))] == [
        *(events.StatusEnded, events.TurnEnded, events.RoundEnded, events.RoundStarted),
        *(events.PointsOpened, events.TurnStarted),
    ]


@pytest.mark.parametrize(
    ("stacking", "stacks", "turns"), [("refresh", 1, 2), ("extend", 1, 6), ("stack", 2, 2), ("ignore", 1, 2)]
)
def test_stacking_rules(stacking, stacks, turns):
    status = f'statuses.s = {{ turns = 2, stacking = "{stacking}", max_stacks = 2, modifiers.speed = 5 }}'
    battle = casting("Aa", 'effects = [{ status = "s" }]', status)
    for _ in range(3):
        battle.play(Use("A", "x", "a"))
    assert battle.units["a"].statuses == (events.Borne("s", stacks, turns),)
    assert battle.view().units["a"].speed == 1 + 5 * stacks


def test_poison_works_each_turn_and_may_fell_before_the_turn_starts():
    battle = casting("Aab", 'effects = [{ status = "poison" }]', "statuses.poison.turn_start = [{ damage = 5 }]")
    battle.play(Use("A", "x", "a"))
    end_turns(battle, 4)
    assert battle.units["a"].fate == "fallen"
    assert [event.unit for event in history(battle, events.TurnStarted)] == ["A", "a", "b", "A", "b"]


def test_a_stunned_unit_loses_just_so_many_turns():
    battle = casting("Aa", 'effects = [{ status = "stun", turns = 2 }]', "statuses.stun.skip_turn = true")
    battle.play(Use("A", "x", "a"))
    turns = []
    for _ in range(3):
        end_turns(battle)
        turns += acting(battle)
    assert turns == ["A", "A", "a"]


def test_a_battle_in_which_nobody_can_ever_act_is_a_draw():
    battle = arena("Aa", "statuses.stun.skip_turn = true", statuses=["stun"])
    assert battle.last.events[-1] == events.BattleEnded((), "stalled")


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


def test_a_seat_commands_only_its_own_team():
    battle = arena("A.a")
    for command in Move("A", (1, 0)), tw.Resign("Red"), tw.Advance(1), EndTurn(team="Red"):
        assert refusal(battle, command, "Blue").code == "not_yours"


def drain(scene):
    amount = min(scene.value, scene.target.hp)
    return [{"damage": amount}, {"heal": amount * scene.settings["share"] // 100, "on": "self"}]


def test_a_game_s_own_effect_plays_previews_undoes_and_saves():
    battle = casting("Aa", "effects = [{ drain = 4, share = 50 }]", effects={"drain": drain}, hp=5, max_hp=10)
    before, use = battle.digest(), Use("A", "x", "a")
    assert (battle.preview(use).hp("A"), battle.preview(use).hp("a")) == ({7: 1}, {1: 1})
    battle.play(use)
    assert (battle.units["A"].hp, battle.units["a"].hp) == (7, 1)
    battle = reloaded(battle)
    battle.undo()
    assert battle.digest() == before


def test_an_effect_that_fails_halfway_leaves_nothing_behind():
    battle = casting("Aa", "effects = [{ damage = 1 }, { boom = true }]", effects={"boom": lambda scene: 1 / 0})
    before = battle.snapshot()
    with pytest.raises(ZeroDivisionError):
        battle.play(Use("A", "x", "a"))
    assert battle.snapshot() == before


def test_what_an_effect_returns_is_checked():
    battle = casting("Aa", "effects = [{ odd = true }]", effects={"odd": lambda scene: [{"damge": 1}]})
    with pytest.raises(tw.InputError, match=r"the effect 'odd'.*did you mean 'damage'"):
        battle.play(Use("A", "x", "a"))


def test_listeners_hear_one_order_even_when_they_give_commands():
    battle, heard = arena("Aa"), []
    battle.subscribe(lambda event: isinstance(event, events.Used) and battle.play(EndTurn("A")))
    stop = battle.subscribe(heard.append)
    battle.play(Use("A", "hit", "a"))
    assert heard == [event for entry in battle.log[1:] for event in entry.events]
    assert acting(battle) == ["a"]
    battle.copy().pass_turn()
    stop()
    battle.pass_turn()
    assert not only(heard, events.TurnTimedOut)


def test_a_team_that_never_came_does_not_win_when_another_resigns():
    battle = arena("A.a", 'teams = [{ name = "Red", human = true }, { name = "Blue" }, { name = "Wolves" }]')
    battle.play(tw.Resign("Red"))
    assert battle.winners == ("Blue",)


def test_a_target_off_the_map_is_refused_before_its_price_is_worked_out():
    assert refusal(casting("A.a", 'targets = "cell", cost = "1 + cover"'), Use("A", "x", (9, 9))).code == "off_the_map"


def test_statuses_that_set_each_other_off_are_named():
    ring = "statuses.x = { replaces = ['y'], on_gain = [{ status = 'y' }] }\n"
    ring += "statuses.y = { replaces = ['x'], on_gain = [{ status = 'x' }] }"
    assert "effects of x" in str(refusal(casting("Aa", "effects = [{ status = 'x' }]", ring), Use("A", "x", "a")))


def test_changing_a_view_changes_no_battle():
    battle = arena("Aa", stats={"x": 1}, data={"notes": []})
    view = battle.view().units["A"]
    view.stats["x"] = 99
    view.data["notes"].append("scribble")
    assert (battle.units["A"].stats, battle.units["A"].data) == ({"x": 1}, {"notes": []})

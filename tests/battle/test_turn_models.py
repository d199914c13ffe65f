from collections import Counter

import pytest
from arena import MODELS, SOLO_MODELS, acting, arena, end_turns, history, only, refusal, reloaded

from turnwright import Advance, Delay, EndTurn, Move, NextPhase, Undo, Use, events

solo = pytest.mark.parametrize("model", SOLO_MODELS)
every = pytest.mark.parametrize("model", MODELS)


def line_up(model, more="", board="ABCab...", **traits):
    toml = f'turns.model = "{model}"\nstatuses.haste.modifiers.speed = 90\n{more}'
    return arena(board, toml, speed=10, **traits)


def turns(battle, count):
    played = []
    for _ in range(count):
        played += battle.waiting[0].units
        end_turns(battle)
    return "".join(played)


def fell(battle, name):
    battle.apply([{"damage": 99, "on": {"unit": name}}])


@solo
@pytest.mark.parametrize(("gone", "rest"), [("A", "BCabBCab"), ("B", "CabACabA"), ("C", "BabABabA"), ("b", "BCaABCaA")])
def test_a_removed_unit_never_acts_and_nobody_is_skipped_or_doubled(model, gone, rest):
    battle = line_up(model)
    end_turns(battle)
    fell(battle, gone)
    assert turns(battle, 8) == rest


@pytest.mark.parametrize("model", ["teams", "simultaneous"])
@pytest.mark.parametrize("gone", "ABCb")
def test_a_removed_unit_leaves_its_team_s_turn(model, gone):
    battle = line_up(model)
    fell(battle, gone)
    assert turns(battle, 4) == "ABCab".replace(gone, "") * 2


@every
def test_the_active_unit_stays_active_when_a_faster_one_is_summoned(model):
    battle = line_up(model, "kinds.hare.speed = 99")
    end_turns(battle)
    before = battle.waiting
    battle.apply([{"spawn": "hare", "team": "Red", "at": [7, 0]}])
    assert battle.waiting == before
    assert "hare-1" in turns(battle, 8)


@solo
def test_a_hasted_unit_comes_sooner_and_nobody_acts_twice(model):
    battle = line_up(model, A={"speed": 13}, B={"speed": 12}, C={"speed": 11}, b={"speed": 5})
    battle.apply([{"status": "haste", "turns": 1, "on": {"unit": "b"}}])
    played = turns(battle, 5)
    assert sorted(played) == list("ABCab")
    assert played.index("b") < played.index("a")


def test_a_change_of_speed_can_wait_for_the_next_round():
    battle = line_up("initiative", 'turns.speed_counts = "next_round"')
    battle.apply([{"status": "haste", "on": {"unit": "b"}}])
    assert turns(battle, 10) == "ABCabbABCa"


@every
@pytest.mark.parametrize(
    "effect", ["{ delay = 2 }", "{ hasten = 4 }", "{ act_next = true }", '{ status = "haste", ticks = 3 }']
)
def test_after_a_free_action_the_forecast_is_what_is_played(model, effect):
    trick = f'abilities.hit = {{ cost = 0, range = 9, targets = "any", effects = [{effect}] }}'
    battle = line_up(model, trick, B={"speed": 7}, a={"speed": 8})
    supposed = battle.forecast(20, Use("A", "hit", "a"))
    battle.play(Use("A", "hit", "a"))
    if model != "simultaneous":
        assert battle.forecast(20) == supposed
    end_turns(battle, 20)
    played = [(event.unit, event.team, event.tick) for event in history(battle, events.TurnStarted)]
    assert played[:20] == [(turn.unit, turn.team, turn.tick) for turn in supposed]


@every
def test_a_save_with_ties_pending_gives_the_same_next_hundred_turns(model):
    battle = line_up(model)
    end_turns(battle, 3)
    twin = reloaded(battle)
    assert turns(twin, 100) == turns(battle, 100)
    assert twin.digest() == battle.digest()


@solo
def test_units_of_equal_speed_get_equal_turns(model):
    battle = arena("ABCDabcd", f'turns.model = "{model}"', speed=7)
    assert set(Counter(turn.unit for turn in battle.forecast(10_000)).values()) == {1250}


def test_speeds_of_ten_and_thirty_meet_exactly():
    battle = arena("Aa", 'turns.model = "timeline"', A={"speed": 10}, a={"speed": 30})
    assert turns(battle, 12) == "aaAa" * 3


@pytest.mark.parametrize("model", ["gauge", "timeline"])
def test_only_speeds_of_zero_is_a_draw_not_a_hang(model):
    assert arena("Aa", f'turns.model = "{model}"', speed=0).last.events[-1].reason == "stalled"


def test_ties_break_on_chosen_attributes():
    battle = arena("ABa", 'turns.ties = ["luck"]', stats={"luck": 0}, a={"stats": {"luck": 2}})
    assert turns(battle, 3) == "aAB"


def test_initiative_can_be_rolled_once():
    orders = {turns(arena("ABab", 'turns.roll = "1d20"', seed=seed), 8) for seed in range(8)}
    assert len(orders) > 3
    assert all(order[:4] == order[4:] for order in orders)


def test_a_delayed_unit_goes_last_with_the_points_that_it_had():
    battle = line_up("initiative", "turns.delay = true")
    assert [turn.unit for turn in battle.forecast(7, Delay("A"))] == list("ABCabAA")
    battle.play(Delay("A"))
    assert turns(battle, 4) == "BCab"
    assert (acting(battle), battle.units["A"].points.left) == (["A"], 3)
    assert refusal(battle, Delay("A")).code == "cannot_delay"


def test_a_team_s_units_act_in_any_order_within_one_decision():
    battle = line_up("teams", board="A. B. .a")
    decision = battle.waiting[0].id
    battle.play(Move("B", (1, 1)))
    battle.play(EndTurn("A"))
    assert (battle.waiting[0].id, acting(battle)) == (decision, ["B"])
    battle.play(EndTurn())
    assert (acting(battle), battle.turns) == (["a"], 2)


def test_a_turn_can_be_handed_to_a_named_team():
    three = 'teams = [{ name = "Red" }, { name = "Blue" }, { name = "Green" }]\n'
    battle = line_up("teams", three + 'abilities.hit.effects = [{ hand_over = "Green" }]', "Aab", b={"team": "green "})
    battle.play(Use("A", "hit", "a"))
    assert turns(battle, 3) == "bAa"


def test_side_is_read_as_team():
    battle = arena("Aa", 'units = [{ id = "x", side = "RED", at = [0, 0] }, { id = "y", team = "Blue", at = [1, 0] }]')
    assert battle.units["x"].team == "Red"


def test_passing_says_that_time_ran_out():
    assert arena("Aa").pass_turn()[:2] == [events.TurnTimedOut("Red"), events.TurnEnded("Red", "A")]


@pytest.mark.parametrize("frame", [1, 7, 60])
def test_active_gauges_give_the_same_result_at_any_frame_rate(frame):
    battle = arena(
        "ABa", 'turns = { model = "gauge", mode = "active" }', A={"speed": 7}, B={"speed": 1}, a={"speed": 3}
    )
    assert (battle.waiting, battle.due_in) == ((), 15)
    for elapsed in range(0, 60, frame):
        battle.play(Advance(min(frame, 60 - elapsed)))
    assert [(event.unit, event.tick) for event in history(battle, events.TurnStarted)] == [("A", 15), ("a", 34)]
    assert (acting(battle), battle.view().gauges["B"].charge) == (["A", "a"], 60)
    battle.play(Use("a", "hit", "B"))


def test_in_wait_mode_time_stops_while_anyone_chooses():
    battle = arena("Aa", 'turns = { model = "gauge", real_time = true }', A={"speed": 10}, a={"speed": 5})
    battle.play(Advance(500))
    battle.play(Advance(500))
    assert (acting(battle), battle.tick, battle.clock_runs) == (["A"], 10, False)


PHASES = """
turns.phases = [{ name = "draw", wait = false }, "main", "fight", { name = "end", wait = false }]
abilities.hit.phases = ["fight"]
movement.phases = ["main"]
"""


def phase_story(told):
    marks = {events.PhaseStarted: "+", events.PhaseEnded: "-"}
    return " ".join(marks[type(event)] + event.phase for event in told if type(event) in marks)


@pytest.mark.parametrize("model", ["initiative", "teams", "gauge", "timeline"])
def test_phases_of_a_turn(model):
    battle = line_up(model, PHASES, ".Aa")
    assert phase_story(battle.last.events) == "+draw -draw +main"
    assert refusal(battle, Use("A", "hit", "a")).code == "wrong_phase"
    battle.play(NextPhase())
    assert refusal(battle, Move("A", (0, 0))).code == "wrong_phase"
    battle.play(Use("A", "hit", "a"))
    assert phase_story(battle.play(NextPhase())) == "-fight +end -end +draw -draw +main"
    assert phase_story(battle.play(EndTurn("a"))) == "-main +fight -fight +end -end +draw -draw +main"


@every
def test_phases_of_a_round_each_give_everyone_a_turn(model):
    battle = line_up(model, PHASES + 'turns.phases_per = "round"', "Aa")
    seen = []
    for _ in range(5):
        seen.append((battle.round, battle.waiting[0].phase, turns(battle, 1)))
    assert seen == [(1, "main", "A"), (1, "main", "a"), (1, "fight", "A"), (1, "fight", "a"), (2, "main", "A")]


def planned(board, moves, more="", order=("Red", "Blue"), **traits):
    battle = arena(board, 'turns.model = "simultaneous"\n' + more, **traits)
    for team in order:
        for command in moves:
            if battle.units[command.unit].team == team:
                battle.play(command, team)
        battle.play(EndTurn(), team)
    return battle


@pytest.mark.parametrize(
    ("board", "aims", "movers"),
    [
        ("A.a", {"A": (1, 0), "a": (1, 0)}, ""),
        ("Aa", {"A": (1, 0), "a": (0, 0)}, ""),
        ("ABa.", {"A": (1, 0), "B": (2, 0), "a": (3, 0)}, "ABa"),
        ("AB.a", {"A": (1, 0), "B": (2, 0), "a": (2, 0)}, ""),
        ("AB ba", {"A": (1, 0), "B": (1, 1), "a": (0, 1), "b": (0, 0)}, "ABab"),
        ("ABc ba.", {"A": (1, 0), "B": (1, 1), "a": (0, 1), "b": (0, 0), "c": (1, 0)}, ""),
    ],
    ids=["one cell", "swap", "chain", "broken chain", "ring", "contested ring"],
)
def test_simultaneous_steps(board, aims, movers):
    moves = [Move(name, cell) for name, cell in aims.items()]
    battle, other_way = planned(board, moves), planned(board, moves, order=("Blue", "Red"))
    assert "".join(name for name, cell in aims.items() if battle.units[name].at == cell) == movers
    assert battle.digest() == other_way.digest() == reloaded(battle).digest()
    assert battle.legal() == reloaded(battle).legal()


def test_attacks_of_one_step_all_land():
    battle = planned("Aa", [Use("A", "hit", "a"), Use("a", "hit", "A")], hp=3)
    assert (battle.over, battle.winners) == (True, ())


def test_an_attack_on_someone_who_has_left_comes_to_nothing():
    battle = planned("A.a.", [Move("A", (1, 0)), Use("A", "hit", "a"), Move("a", (3, 0))])
    assert history(battle, events.Foiled) == [events.Foiled("A", "hit")]


def test_a_plan_is_secret_and_can_be_changed_until_it_is_committed():
    battle = arena("A....a", 'turns.model = "simultaneous"')
    unplanned = battle.view("Blue")
    told = battle.play(Move("A", (2, 0)))
    assert battle.view("Blue") == unplanned
    assert not any(event.as_seen_by("Blue") or event.as_seen_by(None) for event in told)
    assert battle.moves("A") == {(1, 0): 1, (3, 0): 1}
    battle.play(Move("a", (4, 0)))
    battle.play(EndTurn(), "Blue")
    assert refusal(battle, Undo(), "Blue").code == refusal(battle, Move("a", (3, 0))).code == "committed"
    battle.undo("Red")
    battle.play(Move("A", (1, 0)))
    assert [event.to for event in only(battle.pass_turn("Red"), events.Moved)] == [(1, 0), (4, 0)]


@pytest.mark.parametrize("model", [*SOLO_MODELS, "teams"])
def test_a_unit_can_give_itself_the_next_turn(model):
    battle = line_up(model, 'abilities.hit = { targets = "self", effects = [{ act_next = true }] }', "Aa")
    battle.play(Use("A", "hit"))
    assert turns(battle, 3) == "AAa"


def test_a_plan_can_be_changed_whatever_else_happens():
    battle = arena("A....a B.....", 'turns.model = "simultaneous"\nundo = "never"')
    moves = [Move("A", (1, 0)), Move("B", (1, 1)), Move("A", (2, 0))]
    for move in moves:
        battle.play(move)
    battle.apply([{"say": "Rain."}])
    battle = reloaded(battle)
    battle.undo()
    battle.undo()
    assert [step.to for step in battle.view("Red").plan] == [(1, 0)]
    battle.redo()
    assert [step.to for step in battle.view("Red").plan] == [(1, 0), (1, 1)]


def test_a_speed_that_is_a_formula_is_kept_up_to_date():
    speeds = {"A": {"speed": 5}, "B": {"speed": 3}, "a": {"speed": 1, "statuses": ["rage"]}}
    battle = arena("aAB", 'statuses.rage.modifiers.speed = "max_hp - hp"', **speeds)
    battle.play(Use("A", "hit", "a"))
    assert turns(battle, 6) == "AaBAaB"


def test_two_kings_who_fell_each_other_both_lose():
    kings = (
        'triggers = [{ when.fallen = "A", do = [{ lose = "Red" }] }, { when.fallen = "a", do = [{ lose = "Blue" }] }]'
    )
    battle = planned("BAab", [Use("A", "hit", "a"), Use("a", "hit", "A")], kings, hp=3)
    assert (battle.over, battle.winners, [unit["id"] for unit in battle.roster("Red")]) == (True, (), ["B"])


@pytest.mark.parametrize(("board", "shover", "bomber"), [("Aa..B", "A", "B"), ("Ba..A", "B", "A")])
def test_a_push_takes_nobody_out_from_under_an_attack_of_the_same_step(board, shover, bomber):
    toml = 'abilities.shove.effects = [{ push = 1 }]\nabilities.hit = { targets = "cell", range = 5 }'
    battle = planned(board, [Use(shover, "shove", "a"), Use(bomber, "hit", (1, 0))], toml, abilities=["hit", "shove"])
    assert (battle.units["a"].hp, battle.units["a"].at) == (7, (2, 0))


def test_a_stun_costs_a_delayed_unit_one_turn():
    stun = (
        'turns.delay = true\nstatuses.s = { skip_turn = true, turns = 1 }\nabilities.hit.effects = [{ status = "s" }]'
    )
    battle = arena("Aa", stun)
    battle.play(Delay("A"))
    battle.play(Use("a", "hit", "A"))
    assert turns(battle, 3) == "aAa"


def test_a_plan_goes_on_from_where_it_teleports():
    blink = 'abilities.blink = { targets = "free_cell", range = 6, effects = [{ teleport = true }] }'
    battle = planned("A.....a", [Use("A", "blink", (5, 0)), Use("A", "hit", "a")], blink, abilities=["blink", "hit"])
    assert battle.units["a"].hp == 7

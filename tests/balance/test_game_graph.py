"""What the battles of a study have in common is played once, and each still comes out as if it were played alone."""

import pickle

import pytest
from arena import document
from generated import SEEDS, generated
from msgspec.structs import replace

import turnwright as tw
from turnwright import limits
from turnwright.balance import balance, workers
from turnwright.balance.battles import ScenarioSubject, game_graph
from turnwright.balance.subject import Lineup, Subject
from turnwright.balance.trials import ROOM, Trial
from turnwright.battle import flow
from turnwright.bots import named


def lineup(subject, seed, max_turns=12, room=10**9):
    teams = [team.name for team in subject.rules.teams]
    return Lineup(dict.fromkeys(teams, "greedy"), dict.fromkeys(teams, named("greedy", seed)), max_turns, room)


def told(played):
    """Battles whose dice have the same totals share a sequel, whatever each die showed."""
    return [replace(event, faces=()) if hasattr(event, "faces") else event for event in played.events]


def check_against_playing_alone(scenario, seeds, **options):
    subject = ScenarioSubject(scenario)
    for seed in seeds:
        shared = subject.play_out(subject.start(seed), lineup(subject, seed, **options))
        alone = Subject.play_out(subject, subject.start(seed), lineup(subject, seed, **options))
        assert told(shared) == told(alone)
        assert shared.match.digest() == alone.match.digest()


@pytest.mark.parametrize("name", ["ford", "simultaneous", "two-actions", "ambush", "active-time", "phases"])
def test_a_battle_that_shares_positions_is_the_battle_of_its_seed(name):
    check_against_playing_alone(tw.load_scenario(name), [*range(5), *range(3)])


@pytest.mark.parametrize("seed", range(max(5, SEEDS)))
def test_so_is_one_of_a_generated_scenario(seed):
    check_against_playing_alone(tw.load_scenario(generated(seed)), [0, 1, 0], max_turns=3)


@pytest.mark.parametrize(
    "rule",
    [
        'triggers = [{ when = { wounded = "a", below = 70 }, check = "round", do = [{ say = "Help!" }] }]',
        'triggers = [{ when = { round = 2 }, repeat = true, do = [{ heal = 2, on = { team = "Blue" } }] }]',
        'abilities.hit.cost = "2 + (unit.B.hp < 9)"',
        'turns = { model = "initiative", speed = "hp" }',
        'statuses.weak.modifiers = { move_per_point = "hp % 2" }',
    ],
)
def test_hit_points_count_wherever_they_are_read(rule):
    tables = document("Aa.. Bb..", f'abilities.hit.effects = [{{ damage = "1d3" }}]\n{rule}')
    if "statuses" in rule:
        tables["abilities"]["hit"]["effects"].append({"status": "weak"})
    check_against_playing_alone(tw.load_scenario(tables), range(10), max_turns=5)


def test_a_stall_is_found_in_the_same_round():
    rules = """
        abilities.hit = { worth = 5, cost = 3, area = 3, affects = "all" }
        statuses.ward = {}
        statuses.stone = { skip_turn = true, turn_start = [{ damage = 0, only_if = "not status.ward" }] }
    """
    tables = document("Aa", rules)
    tables["abilities"]["hit"]["effects"] = [{"status": "stone"}, {"status": "ward", "turns": 2}]
    check_against_playing_alone(tw.load_scenario(tables), [0], max_turns=50)


def test_a_turn_is_given_up_after_as_many_commands_as_ever(monkeypatch):
    monkeypatch.setattr(limits, "COMMANDS_IN_A_TURN", 5)
    jab = {"cost": 0, "hit": 50, "effects": [{"damage": 1}]}
    units = [{"id": team, "team": team, "hp": 99, "abilities": ["jab"]} for team in ("Red", "Blue")]
    duel = {"teams": [{"name": "Red"}, {"name": "Blue"}], "units": units, "abilities": {"jab": jab}}
    check_against_playing_alone(tw.load_scenario(duel), [1] * 8)


@pytest.fixture
def commands(monkeypatch):
    """Those that are really played."""
    played, play = [], flow.commands.play
    monkeypatch.setattr(flow.commands, "play", lambda *given: played.append(given[1]) or play(*given))
    return played


def played_in_each(scenario, seeds, commands, **options):
    subject, counts = ScenarioSubject(scenario), []
    for seed in seeds:
        commands.clear()
        subject.play_out(subject.start(seed), lineup(subject, seed, **options))
        counts.append(len(commands))
    return counts


def test_a_battle_is_not_played_a_second_time(commands):
    first, second = played_in_each(tw.load_scenario("ford"), [1, 1], commands)
    assert first > 20
    assert second == 0


def test_battles_share_what_does_not_turn_on_how_they_differ(commands):
    rules = 'abilities.hit = { cost = 3, effects = [{ damage = "1d20" }] }\nturns.model = "initiative"'
    duels = tw.load_scenario(document("Aa......Bb", rules, hp=99))
    counts = played_in_each(duels, range(60), commands, max_turns=4)
    # Hardly two battles are alike, but each blow can fall in only 20 ways for each wound that its giver may have.
    assert sum(counts[-10:]) < 0.75 * 10 * counts[0]


def test_nothing_more_is_kept_when_the_room_is_full(commands):
    first, second, third = played_in_each(tw.load_scenario("ford"), [1, 1, 1], commands, room=20_000)
    assert first > second == third > 0


def test_a_full_room_takes_no_more_memory():
    rules = 'abilities.hit.effects = [{ damage = "1d1000" }]'
    subject = ScenarioSubject(tw.load_scenario(document("Aa", rules, hp=99_999)))
    sizes = []
    for seed in range(6):
        subject.play_out(subject.start(seed), lineup(subject, seed, max_turns=4, room=10_000))
        sizes.append([len(kept) for kept in vars(subject._graph).values() if isinstance(kept, dict)])
    assert sizes[1] == sizes[-1]


def test_a_worker_lets_go_of_earlier_studies():
    ford = ScenarioSubject(tw.load_scenario("ford"))
    for max_turns in range(1, 5):
        trial = Trial(ford, dict.fromkeys(ford.sides, "greedy"), max_turns, range(0), ROOM)
        workers.play_pickled(pickle.dumps(trial), range(1))
        assert 1 <= len(workers._trials) <= 2


def test_a_scenario_with_large_positions_is_played_as_it_is(commands):
    first, second = played_in_each(tw.load_scenario(document("A.a", data={"lore": "x" * 20_000})), [1, 1], commands)
    assert first == second


def test_so_is_one_whose_battles_have_too_little_in_common(commands, monkeypatch):
    monkeypatch.setattr(game_graph, "_PATIENCE", 10)
    first, second = played_in_each(tw.load_scenario("ford"), [1, 1], commands)
    assert first == second


def test_a_users_own_effect_runs_in_every_battle():
    calls = []
    units = [{"id": team, "team": team, "hp": 1, "abilities": ["jab"]} for team in ("Red", "Blue")]
    duel = {"teams": [{"name": "Red"}, {"name": "Blue"}], "units": units}
    duel["abilities"] = {"jab": {"effects": [{"sting": 1}]}}
    scenario = tw.load_scenario(duel, effects={"sting": lambda scene: calls.append(1) or {"damage": 1}})
    balance(scenario, runs=1, going_first=0)
    in_one = len(calls)
    balance(scenario, runs=5, going_first=0)
    assert len(calls) == 6 * in_one > 0

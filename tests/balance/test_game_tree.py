"""What the battles of a study have in common is played once, and each still comes out as if it were played alone."""

import pytest
from generated import generated
from msgspec.structs import replace

import turnwright as tw
from turnwright import limits
from turnwright.balance import balance
from turnwright.balance.battles import ScenarioSubject
from turnwright.balance.subject import Lineup, Subject
from turnwright.bots import named


def lineup(subject, seed, max_turns=12, room=10**9):
    teams = [team.name for team in subject.rules.teams]
    return Lineup(dict.fromkeys(teams, "greedy"), dict.fromkeys(teams, named("greedy", seed)), max_turns, room)


def told(played):
    """Battles whose dice have the same totals share a line, whatever each die showed."""
    return [replace(event, faces=()) if hasattr(event, "faces") else event for event in played.events]


def check_against_playing_alone(scenario, seeds, **options):
    subject = ScenarioSubject(scenario)
    for seed in seeds:
        shared = subject.play_out(subject.start(seed), lineup(subject, seed, **options))
        alone = Subject.play_out(subject, subject.start(seed), lineup(subject, seed, **options))
        assert told(shared) == told(alone)
        assert shared.match.view(backstage=True) == alone.match.view(backstage=True)


@pytest.mark.parametrize("name", ["ford", "simultaneous", "two-actions", "ambush", "active-time"])
def test_a_battle_that_shares_its_start_is_the_battle_of_its_seed(name):
    check_against_playing_alone(tw.load_scenario(name), [*range(5), *range(3)])


@pytest.mark.parametrize("seed", range(5))
def test_so_is_one_of_a_generated_scenario(seed):
    check_against_playing_alone(tw.load_scenario(generated(seed)), [0, 1, 0], max_turns=3)


def test_a_turn_is_given_up_after_as_many_commands_as_ever(monkeypatch):
    monkeypatch.setattr(limits, "COMMANDS_IN_A_TURN", 5)
    jab = {"cost": 0, "hit": 50, "effects": [{"damage": 1}]}
    units = [{"id": team, "team": team, "hp": 99, "abilities": ["jab"]} for team in ("Red", "Blue")]
    duel = {"teams": [{"name": "Red"}, {"name": "Blue"}], "units": units, "abilities": {"jab": jab}}
    check_against_playing_alone(tw.load_scenario(duel), [1] * 8)


@pytest.fixture
def commands(monkeypatch):
    played, play = [], tw.Battle.play
    monkeypatch.setattr(tw.Battle, "play", lambda *given: played.append(given[1]) or play(*given))
    return played


def test_a_battle_that_has_been_played_often_enough_is_not_played_again(commands):
    subject = ScenarioSubject(tw.load_scenario("ford"))
    counts = []
    for _ in range(40):
        commands.clear()
        subject.play_out(subject.start(1), lineup(subject, 1))
        counts.append(len(commands))
    assert counts == sorted(counts, reverse=True)
    assert counts[0] > 20
    assert counts[-1] == 0


def test_the_tree_stops_growing_when_its_room_is_full(commands):
    subject = ScenarioSubject(tw.load_scenario("ford"))
    counts = []
    for _ in range(4):
        commands.clear()
        subject.play_out(subject.start(1), lineup(subject, 1, room=1))
        counts.append(len(commands))
    assert counts[0] > counts[1] == counts[2] == counts[3]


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

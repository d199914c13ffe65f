"""The clock's rules, and who is told of a change, with time moved by hand."""

import pytest
from server.nodes import SCENARIOS

import turnwright as tw
from turnwright.commands import Advance, Answer, Pass, Resign
from turnwright.server import showing
from turnwright.server.records import Role, Setup
from turnwright.server.stage import HISTORY, Now, opening


class Table:
    def __init__(self, name, wait_for_seats=False, **setup):
        battle = tw.Battle(tw.load_scenario(SCENARIOS / f"{name}.toml"))
        self.stage = opening(Setup(name, {}, **setup), battle, Now(0), wait_for_seats=wait_for_seats).stage

    def play(self, time, team, command):
        self.stage = self.stage.played(command, team, Now(time)).stage

    def duties(self, time):
        done = []
        while duty := self.stage.duty(Now(time)):
            self.play(time, getattr(duty, "team", None), duty)
            done.append(duty)
        return done

    def state(self, team):
        return showing.state(self.stage, Role(team, team), Now(0), full=True)

    @property
    def deadlines(self):
        return {waited.team: waited.until for waited in self.stage.waited(Now(0))}


def test_a_command_within_a_turn_leaves_the_deadline():
    table = Table("yard", turn_seconds=10)
    table.play(3000, "Red", tw.Move("ann", (1, 0)))
    table.play(4000, "Red", tw.commands.Undo())
    assert table.deadlines == {"Red": 10_000}
    assert table.duties(9_999) == []
    assert table.duties(10_000) == [Pass("Red")]
    assert table.deadlines == {"Blue": 20_000}


def test_the_bank_pays_for_time_beyond_a_turn():
    table = Table("yard", turn_seconds=10, bank_seconds=30)
    assert table.deadlines == {"Red": 40_000}
    table.play(14_000, "Red", tw.EndTurn())
    table.play(15_000, "Blue", tw.EndTurn())
    assert table.deadlines == {"Red": 15_000 + 10_000 + 26_000}
    assert table.duties(51_000) == [Pass("Red")]
    assert {team: clock.bank for team, clock in table.stage.clocks(Now(51_000)).teams.items()} == {
        "Red": 0,
        "Blue": 30_000,
    }


def test_a_turn_is_not_charged_while_a_reaction_is_asked():
    table = Table("counter", turn_seconds=10)
    table.play(4000, "Red", tw.Use("ann", "hit", "bob"))
    assert table.deadlines == {"Blue": 14_000}
    table.play(9000, "Blue", Answer("bob", True))
    assert table.deadlines == {"Red": 15_000}


def test_a_pause_is_not_charged():
    table = Table("yard", turn_seconds=10)
    table.stage = table.stage.paused(True, Now(4000)).stage
    assert (table.deadlines, table.stage.duty_due(), table.duties(99_000)) == ({"Red": None}, None, [])
    table.stage = table.stage.paused(False, Now(100_000)).stage
    assert table.deadlines == {"Red": 106_000}


def test_only_timeouts_in_a_row_forfeit():
    table = Table("yard", turn_seconds=1, forfeit_after=2, bots={"Blue": "random"})
    assert table.duties(1000) == [Pass("Red")]
    assert table.deadlines == {"Blue": None}
    table.play(1000, "Blue", tw.EndTurn())
    table.play(1000, "Red", tw.Move("ann", (1, 0)))
    assert table.duties(2000) == [Pass("Red")]
    table.play(2000, "Blue", tw.EndTurn())
    assert table.duties(3000) == [Pass("Red"), Resign("Red")]
    assert table.stage.battle.winners == ("Blue",)


def test_gauges_lose_no_part_of_a_tick():
    table = Table("gauges")
    assert table.stage.duty_due() == 200
    assert table.duties(15) + table.duties(29) + table.duties(30) == [Advance(1)] * 3
    assert table.stage.duty_due() == 200
    assert table.duties(600) == [Advance(17), Advance(30), Advance(10)]
    assert table.deadlines == {"Red": None, "Blue": None}


def test_undo_is_not_offered_while_gauges_fill():
    table = Table("fog-gauges")
    table.duties(200)
    table.play(200, "Red", tw.Move("ann", (1, 0)))
    assert table.stage.allows(tw.commands.Undo(), "Red")
    assert not table.state("Red").can_undo
    table.duties(210)
    with pytest.raises(tw.Refused, match="time has passed"):
        table.play(210, "Red", tw.commands.Undo())


@pytest.mark.parametrize(("turn_seconds", "news"), [(None, 0), (10, 1)])
def test_an_unseen_turn_is_news_only_if_it_moves_the_deadline(turn_seconds, news):
    table = Table("pack", turn_seconds=turn_seconds)
    table.play(0, "Red", tw.EndTurn("ann"))
    before = table.state("Red").position
    table.play(1000, "Blue", tw.EndTurn("wolf"))
    assert table.state("Red").position == before + news


def test_the_time_given_before_an_unseen_command_is_not_news():
    table = Table("fog-gauges")
    table.duties(340)
    before = table.state("Red").position
    assert table.duties(370) == [Advance(3)]
    table.play(370, "Blue", tw.Move("wolf", (10, 0)))
    assert table.state("Red").position == before


def test_a_long_match_keeps_little_history_and_can_still_undo():
    table = Table("yard")
    for _ in range(100):
        for command in tw.Move("ann", (1, 0)), tw.commands.Undo(), tw.commands.Redo(), tw.commands.Undo():
            table.play(0, "Red", command)
    battle = table.stage.battle
    assert (battle.played, battle.units["ann"].at) == (400, (0, 0))
    assert len(battle.log) <= HISTORY

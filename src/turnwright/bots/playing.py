"""Letting bots play."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from turnwright import limits
from turnwright.commands import Advance
from turnwright.dice import Throw
from turnwright.errors import InputError, Refused
from turnwright.game import Decision, Playable

AnyMatch = Playable[Any, Any]
Bot = Callable[[Any, str], Any]  # takes a match and a team, and returns a command
Play = tuple[str | None, Any]  # who gives a command, and the command

MAX_TURNS = 5_000


def play_out(battle: AnyMatch, bots: Bot | Mapping[str, Bot], *, max_turns: int = MAX_TURNS) -> None:
    """Play until the match is over, a team with no bot is waited for, or `max_turns` turns have started.

    Time that a real-time battle waits for is supplied at once.
    """
    for _ in plays(battle, bots, max_turns):
        pass


def plays(battle: AnyMatch, bots: Bot | Mapping[str, Bot], max_turns: int) -> Iterator[tuple[Play, list[Any]]]:
    """`play_out`, a command at a time, each with its events."""
    players = bots if isinstance(bots, Mapping) else dict.fromkeys(battle.teams, bots)
    if not all(map(callable, players.values())):
        raise InputError(f"a bot is a function, such as bots.greedy or bots.named('random', seed), not {bots!r}")
    turn, commands = battle.turns, 0
    while turn <= max_turns and commands < limits.COMMANDS_IN_A_TURN and (play := next_play(battle, players)):
        team, command = play
        events = battle.play(command, team)
        turn, earlier = battle.turns, turn
        commands = commands + 1 if turn == earlier else 0
        yield play, events


def next_play(battle: AnyMatch, bots: Mapping[str, Bot]) -> Play | None:
    """That of the first team with a bot that is waited for, or else the time that the battle waits for."""
    for decision in battle.waiting:
        if bot := bots.get(decision.team):
            return decision.team, bot(battle, decision.team)
    if battle.over or battle.waiting or not battle.clock_runs:
        return None
    return None, Advance(battle.due_in or 0)


def decision_of(battle: AnyMatch, team: str) -> Decision:
    for decision in battle.waiting:
        if decision.team == team:
            return decision
    raise Refused("not_your_turn", f"it is not {team}'s turn")


def no_choices(team: str) -> InputError:
    return InputError(f"the game lists no command for {team}; bots need legal to give a sample of what allows takes")


def bot_roll(choices: int, seed: int, occasion: int) -> int:
    """One of `range(choices)`. The counter is negative, so that a bot never draws what a battle of its seed rolls."""
    return Throw(((1, choices),)).roll(seed, -1 - occasion)[0] - 1

"""Playing matches, and counting their results."""

from typing import Any

from msgspec import Struct

from turnwright.balance.subject import Lineup, Player, Subject
from turnwright.balance.tally import Tally
from turnwright.bots import Bot
from turnwright.bots.names import seeded
from turnwright.errors import InputError, Refused
from turnwright.files.code import OwnBot
from turnwright.game import Playable

DRAW, UNFINISHED = "a draw", "unfinished"
ROOM = 64_000_000  # bytes for what a study has played, in each process


class Trial(Struct, frozen=True):
    """What is played again and again. A match whose seed is in `twice` also measures what going first is worth."""

    subject: Subject[Any, Any]
    players: dict[str, Player]
    max_turns: int
    twice: range
    room: int

    @property
    def own_bots(self) -> list[Bot]:
        return [player for player in self.players.values() if not isinstance(player, str)]


def a_win_for(team: str) -> str:
    return f"a win for {team}"


def play(trial: Trial, seeds: range) -> Tally:
    tally = Tally(trial.subject.new_details(), runs=len(seeds))
    for seed in seeds:
        try:
            _play_seed(trial, seed, tally)
        except (InputError, Refused) as error:
            raise InputError(f"in the {trial.subject.kind} with seed {seed}: {error}") from None
    return tally


def _play_seed(trial: Trial, seed: int, tally: Tally) -> None:
    subject, lineup = trial.subject, Lineup(trial.players, _bots(trial, seed), trial.max_turns, trial.room)
    start = subject.start(seed)
    played = subject.play_out(start, lineup)
    played.events[:0] = start.last.events
    _count_result(played.match, seed, trial.max_turns, tally)
    subject.count(played, tally.details)

    if seed in trial.twice:
        opening = subject.play_second(start.copy(history=lineup.needs_history), played, lineup)
        if opening:
            won_first = opening.opener in played.match.winners
            tally.openers[opening.opener] += 1
            tally.openings[won_first, opening.won_second] += 1


def _bots(trial: Trial, seed: int) -> dict[str, Bot]:
    """Each team's bot. Teams with the same player get the very same object."""
    players = list(trial.players.values())
    # A function that is given from Python may have a seed of its own, so it is left as it is.
    bots = [seeded(player, seed) if isinstance(player, str | OwnBot) else player for player in players]
    return {team: bots[players.index(player)] for team, player in trial.players.items()}


def _count_result(match: Playable[Any, Any], seed: int, max_turns: int, tally: Tally) -> None:
    if match.winners:
        tally.wins.update(match.winners)
        results = [a_win_for(team) for team in match.winners]
    elif match.over:
        tally.draws += 1
        results = [DRAW]
    else:
        tally.unfinished += 1
        results = [UNFINISHED]

    # A match is given up as the turn after the limit starts. That turn is never played.
    length = match.turns if match.over else min(match.turns, max_turns)
    tally.lengths[length] += 1
    keys: list[str | int] = [*results, length]
    for key in keys:
        tally.first_seeds.setdefault(key, seed)

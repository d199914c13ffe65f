"""From a tally to a study."""

from bisect import bisect_left
from collections import Counter
from itertools import accumulate

from msgspec.structs import replace

from turnwright.balance.findings import findings
from turnwright.balance.statistics import mean, paired, wilson
from turnwright.balance.study import GoingFirst, Length, Study, TeamFigures
from turnwright.balance.subject import Player
from turnwright.balance.tally import Tally
from turnwright.balance.trials import DRAW, UNFINISHED, Trial, a_win_for
from turnwright.files.code import OwnBot


def summary(trial: Trial, tally: Tally, *, seed: int, seeds: range) -> Study:
    subject, teams = trial.subject, list(trial.players)
    length = _length(tally.lengths)
    study = Study(
        kind=subject.kind,
        scenario=subject.name,
        digest=subject.digest,
        seed=seed,
        first_seed=seeds.start,
        asked=len(seeds),
        runs=tally.runs,
        draws=tally.draws + tally.unfinished,
        unfinished=tally.unfinished,
        max_turns=trial.max_turns,
        teams={team: _team(trial.players[team], tally.wins[team], tally.runs) for team in teams},
        length=length,
        going_first=_going_first(tally, teams),
        units={},
        abilities={},
        zones={},
        triggers={},
        examples=_examples(tally, teams, length),
    )
    study = subject.with_details(study, tally.details)
    if not study.runs:
        return study
    return replace(study, findings=(*findings(study, subject.sides), *subject.findings(study)))


def _team(player: Player, wins: int, runs: int) -> TeamFigures:
    return TeamFigures(_bot_name(player), wins, mean(wins, runs), *wilson(wins, runs))


def _bot_name(player: Player) -> str:
    if isinstance(player, str):
        return player
    if isinstance(player, OwnBot):
        return player.name
    function = getattr(player, "func", player)  # inside a `partial`
    return getattr(function, "__name__", "own bot")


def _length(lengths: Counter[int]) -> Length:
    matches = dict(sorted(lengths.items()))
    turns = list(matches) or [0]
    no_longer_than = list(accumulate(matches.values()))
    return Length(
        mean=mean(sum(length * count for length, count in matches.items()), lengths.total()),
        median=turns[bisect_left(no_longer_than, lengths.total() / 2)],
        shortest=turns[0],
        longest=turns[-1],
        rounds=0.0,
        battles=matches,
    )


def _going_first(tally: Tally, teams: list[str]) -> GoingFirst | None:
    runs = tally.openers.total()
    if not runs:
        return None
    won_both = tally.openings[True, True]
    won_only_first = tally.openings[True, False]
    won_only_second = tally.openings[False, True]
    low, high = paired(won_only_first, won_only_second, runs)
    return GoingFirst(
        openers={team: tally.openers[team] for team in teams if tally.openers[team]},
        runs=runs,
        first=(won_both + won_only_first) / runs,
        second=(won_both + won_only_second) / runs,
        worth=(won_only_first - won_only_second) / runs,
        low=low,
        high=high,
    )


def _examples(tally: Tally, teams: list[str], length: Length) -> dict[str, int]:
    keys: dict[str, str | int] = {result: result for result in (*map(a_win_for, teams), DRAW, UNFINISHED)}
    keys |= {"the shortest": length.shortest, "the longest": length.longest}
    return {words: tally.first_seeds[key] for words, key in keys.items() if key in tally.first_seeds}

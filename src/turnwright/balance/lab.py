"""Running a study."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from math import ceil
from time import monotonic
from typing import Any

from msgspec.structs import replace

from turnwright.balance.battles import ScenarioSubject
from turnwright.balance.cluster import cluster
from turnwright.balance.games import GameSubject
from turnwright.balance.study import Study, Variant
from turnwright.balance.subject import Player, Subject
from turnwright.balance.summary import summary
from turnwright.balance.tally import Tally
from turnwright.balance.trials import ROOM, Trial
from turnwright.balance.variants import combinations
from turnwright.balance.workers import Batch, Workers, cores, processes, this_process
from turnwright.bots.names import check_can_play
from turnwright.bots.playing import MAX_TURNS
from turnwright.dice.chance import checked_seed
from turnwright.errors import InputError, hint
from turnwright.files.code import is_code
from turnwright.files.scenarios import load_scenario
from turnwright.game.outline import AnyGame
from turnwright.scenario import Scenario

MOST_RUNS = 10**9  # also the gap between the seeds of one study and the next, so that no two share a match
_MOST_WORKERS = 1024
_BATCH_SECONDS = 0.2
_BATCH_GROWTH = 8  # at most, so that a few quick matches do not lead to one long batch


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the `study` of the matches that were finished by then."""

    def __init__(self, study: Study) -> None:
        super().__init__()
        self.study = study


def balance(
    scenario: Scenario | AnyGame | str | os.PathLike[str],
    *,
    runs: int = 1000,
    seed: int = 0,
    workers: int | None = 1,
    bots: Player | Mapping[str, Player] | None = None,
    vary: Mapping[str, Sequence[Any]] | None = None,
    going_first: int = 500,
    max_turns: int = MAX_TURNS,
    scheduler: str | None = None,
    seconds: float | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Study:
    """Let bots play `runs` matches of a scenario or a `Game`. The result is the same for any number of `workers`.

    Match n, from 0, has the seed `seed * 1_000_000_000 + n`. `workers=None` is one for each core. `bots` is a bot or
    its name, or one for each team named; the default is greedy for a scenario and random for a game. `vary` gives the
    values to try for one or two keys, such as `{"kinds.heron.hp": [12, 16]}`. The first `going_first` matches also
    measure what the opening is worth. `scheduler` is a Dask cluster's address. After `seconds` the study is cut short,
    between matches. `progress` is told the runs done and their total.
    """
    subject = _subject(scenario)
    workers = cores() if workers is None else workers
    _check("runs", runs, 1, MOST_RUNS)
    _check("workers", workers, 1, _MOST_WORKERS)
    _check("going_first", going_first, 0, MOST_RUNS)
    _check("max_turns", max_turns, 1, MOST_RUNS)
    first_seed = checked_seed(checked_seed(seed) * MOST_RUNS)
    seeds = range(first_seed, first_seed + runs)

    variants = [(values, subject.changed(values)) for values in combinations(vary or {})]
    room = ROOM // (1 + len(variants))
    # By digest, so that a variant that changes nothing is not played a second time.
    trials = {subject.digest: Trial(subject, _players(subject, bots), max_turns, seeds[:going_first], room)}
    for _, variant in variants:
        trials.setdefault(variant.digest, Trial(variant, _players(variant, bots), max_turns, range(0), room))
    tallies = [Tally(trial.subject.new_details()) for trial in trials.values()]

    def study_so_far() -> Study:
        studies = {
            digest: summary(trial, tally, seed=seed, seeds=seeds)
            for (digest, trial), tally in zip(trials.items(), tallies, strict=True)
        }
        others = tuple(Variant(values, studies[variant.digest]) for values, variant in variants)
        return replace(studies[subject.digest], variants=others)

    began = monotonic()
    try:
        with _workers(list(trials.values()), min(workers, runs * len(trials)), scheduler) as pool:
            for batches in _batches(pool, len(trials), seeds):
                # One assignment, so that Ctrl-C finds every variant at the same seed.
                tallies = [tally + batch.tally for tally, batch in zip(tallies, batches, strict=True)]
                if progress:
                    progress(tallies[0].runs, runs)
                if seconds is not None and monotonic() - began >= seconds:
                    break
    except KeyboardInterrupt:
        raise Interrupted(study_so_far()) from None
    return study_so_far()


def _subject(rules: Scenario | AnyGame | str | os.PathLike[str]) -> Subject[Any, Any]:
    if isinstance(rules, Scenario):
        return ScenarioSubject(rules)
    if isinstance(rules, str | os.PathLike) and is_code(os.fspath(rules)):
        raise InputError(f"{rules}: balance() runs no file; import the game, and give it as in balance(MyGame())")
    if isinstance(rules, str | os.PathLike | Mapping):
        return ScenarioSubject(load_scenario(rules))
    return GameSubject(rules)


def _batches(workers: Workers, trials: int, seeds: range) -> Iterator[list[Batch]]:
    """A batch of each trial, for one range of seeds after another. Only a few ranges are under way at a time."""
    under_way: deque[list[Callable[[], Batch]]] = deque()
    size = 1
    while seeds or under_way:
        capacity = workers.capacity()
        most_ranges = 1 + ceil((capacity - 1) / trials)  # the one that is waited for, and work for everyone else
        while seeds and len(under_way) < most_ranges:
            size = min(size, len(seeds) // capacity + 1)  # smaller towards the end, so that all finish together
            under_way.append([workers.submit(trial, seeds[:size]) for trial in range(trials)])
            seeds = seeds[size:]
        batches = [result() for result in under_way.popleft()]
        size = _next_size(max(batches, key=lambda batch: batch.seconds))
        yield batches


def _next_size(slowest: Batch) -> int:
    """How many seeds should take about `_BATCH_SECONDS`."""
    growth = min(_BATCH_GROWTH, _BATCH_SECONDS / max(slowest.seconds, 1e-6))
    return max(1, int(slowest.tally.runs * growth))


def _workers(trials: list[Trial], count: int, scheduler: str | None) -> AbstractContextManager[Workers]:
    if scheduler is not None:
        return cluster(trials, scheduler)
    return this_process(trials) if count == 1 else processes(trials, count)


def _players(subject: Subject[Any, Any], bots: Player | Mapping[str, Player] | None) -> dict[str, Player]:
    teams = list(subject.sides)
    if bots is None:
        bots = {}
    chosen = bots if isinstance(bots, Mapping) else dict.fromkeys(teams, bots)
    for team, bot in chosen.items():
        if team not in teams:
            raise InputError(f"bots: there is no team {team!r}; {hint(team, teams)}")
        if not callable(bot):
            check_can_play(bot, subject.rules)
    return {team: chosen.get(team, subject.default_bot) for team in teams}


def _check(name: str, value: object, least: int, most: int) -> None:
    if not isinstance(value, int) or isinstance(value, bool) or not least <= value <= most:
        raise InputError(f"{name} is a whole number from {least} to {most:,}, not {value!r}")

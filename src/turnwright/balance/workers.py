"""Where matches are played: in this process, or in others on this machine."""

import io
import multiprocessing
import os
import pickle
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection, wait
from threading import Thread
from time import perf_counter
from typing import Any, NamedTuple

from turnwright.balance.tally import Tally
from turnwright.balance.trials import ROOM, Trial, play
from turnwright.errors import InputError

BATCHES_PER_WORKER = 4  # under way at once, so that no worker waits for its next
_MOST_ON_WINDOWS = 61  # a larger pool cannot be made there


class Batch(NamedTuple):
    """What came of some of a trial's seeds, and how long they took."""

    tally: Tally
    seconds: float


class Workers(NamedTuple):
    """`submit` takes a trial's number and some seeds, and returns a call that waits for their batch.

    `capacity` says how many batches may be under way at once.
    """

    submit: Callable[[int, range], Callable[[], Batch]]
    capacity: Callable[[], int]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def this_process(trials: Sequence[Trial]) -> Iterator[Workers]:
    def submit(trial: int, seeds: range) -> Callable[[], Batch]:
        return partial(_timed, trials[trial], seeds)

    yield Workers(submit, capacity=lambda: 1)


@contextmanager
def processes(trials: Sequence[Trial], count: int) -> Iterator[Workers]:
    if sys.platform == "win32":
        count = min(count, _MOST_ON_WINDOWS)
    pickled = [_pickled(trial) for trial in trials]
    context = multiprocessing.get_context("spawn")
    workers_end, parents_end = context.Pipe(duplex=False)
    with workers_end, ProcessPoolExecutor(count, context, _exit_with_parent, (workers_end,)) as pool:

        def submit(trial: int, seeds: range) -> Callable[[], Batch]:
            return pool.submit(play_pickled, pickled[trial], seeds).result

        try:
            yield Workers(submit, capacity=lambda: BATCHES_PER_WORKER * count)
        except BrokenExecutor:
            advice = 'a script that uses workers must call balance() under `if __name__ == "__main__":`'
            raise InputError(f"a worker process died; {advice}") from None
        finally:
            parents_end.close()


def play_pickled(trial: bytes, seeds: range) -> Batch:
    return _timed(_unpickled(trial), seeds)


def _timed(trial: Trial, seeds: range) -> Batch:
    began = perf_counter()
    tally = play(trial, seeds)
    return Batch(tally, perf_counter() - began)


def _exit_with_parent(pipe: Connection) -> None:
    """Have a worker exit, even in the middle of a match, once its parent closes the pipe or dies."""

    def watch() -> None:
        wait([pipe])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    Thread(target=watch, daemon=True).start()


class _EffectPickler(pickle.Pickler):
    """A lambda cannot be pickled, but one in a module's EFFECTS can be found there again."""

    def reducer_override(self, value: Any) -> Any:
        is_lambda_or_local = "<" in getattr(value, "__qualname__", "")
        if is_lambda_or_local:
            for name, effect in getattr(sys.modules.get(value.__module__), "EFFECTS", {}).items():
                if effect is value:
                    return _effect, (value.__module__, name)
        return NotImplemented


def _effect(module: str, name: str) -> object:
    return import_module(module).EFFECTS[name]


def _pickled(trial: Trial) -> bytes:
    file = io.BytesIO()
    try:
        _EffectPickler(file).dump(trial)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        advice = "define it at the top of a module, or use one worker"
        raise InputError(f"an own effect, game or bot cannot be sent to other processes ({error}); {advice}") from None
    return file.getvalue()


_trials: dict[bytes, Trial] = {}


def _unpickled(pickled: bytes) -> Trial:
    """A cluster's worker outlives its studies, so it holds on to what two of them have played, at most."""
    trial = _trials.get(pickled)
    if trial is None:
        trial = pickle.loads(pickled)
        if sum(each.room for each in (*_trials.values(), trial)) > 2 * ROOM:
            _trials.clear()
        _trials[pickled] = trial
    return trial

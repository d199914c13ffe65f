"""Work that may take long, which is bots and previews, done in other processes so that no match waits for it."""

import asyncio
import multiprocessing
import os
import pickle
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import lru_cache, partial
from threading import Thread
from typing import Any, TypeVar

from turnwright import bots
from turnwright.battle import Battle
from turnwright.commands import Command
from turnwright.scenario.scenario import Scenario

FEWEST, MOST = 2, 8  # with two, a preview need not wait for a bot

Result = TypeVar("Result")


class Thinkers:
    """A pool of processes, which start when they are first needed."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def about(self, battle: Battle, work: Callable[..., Result], *arguments: Any) -> Result:
        """`work(battle, *arguments)`."""
        job = partial(_work, work, pickle.dumps(battle.scenario), battle.snapshot(), arguments)
        try:
            return await self._submit(job)
        except BrokenExecutor:
            return await self._submit(job)

    def start(self) -> ProcessPoolExecutor:
        """A process takes a while to start, so call this as soon as work is likely."""
        if self._pool is None:
            workers = min(max(FEWEST, (os.cpu_count() or 1) - 1), MOST)
            self._pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _begin)
            for _ in range(FEWEST):
                self._pool.submit(os.getpid)  # the pool starts a process only for a job
        return self._pool

    async def _submit(self, job: Callable[[], Result]) -> Result:
        pool = self.start()
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, job)
        except BrokenExecutor:
            if self._pool is pool:
                self._pool = None
            raise

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def choose(battle: Battle, bot: str, seed: int, team: str) -> Command:
    return bots.named(bot, seed)(battle, team)


def _begin() -> None:
    # Ctrl-C reaches the whole process group, and it is for the server to stop its workers.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_server, daemon=True).start()


def _end_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


@lru_cache(maxsize=32)
def _scenario(pickled: bytes) -> Scenario:
    scenario: Scenario = pickle.loads(pickled)
    return scenario


def _work(work: Callable[..., Result], scenario: bytes, snapshot: bytes, arguments: tuple[Any, ...]) -> Result:
    return work(Battle.restore(_scenario(scenario), snapshot), *arguments)

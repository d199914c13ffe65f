"""One node: the matches that it has in memory, and who may reach them."""

import asyncio
import logging
import re
import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from hmac import compare_digest
from time import monotonic

from turnwright.battle import Battle
from turnwright.errors import InputError, Refused
from turnwright.protocol import Closing, Created, NewMatch
from turnwright.scenario.scenario import OwnEffect, Scenario
from turnwright.server.archive import Archive, no_match
from turnwright.server.making import scenario_for, set_up
from turnwright.server.match import Match
from turnwright.server.records import ONLOOKER, Role, Setup, hashed
from turnwright.server.settings import Settings
from turnwright.server.stage import Stage, millis, opening
from turnwright.server.store import Store, Unavailable
from turnwright.server.thinkers import Thinkers

BEAT_SECONDS = 0.5
OPERATOR = Role(viewer=ONLOOKER, owner=True)

log = logging.getLogger("turnwright.server")


def _is_key(token: str, key: str | None) -> bool:
    return bool(key) and compare_digest(hashed(token), hashed(key or ""))


class Host:
    """Hosts matches of `scenarios` in the database `db`: a SQLite path, ":memory:" or a postgresql:// URL."""

    def __init__(
        self,
        db: str,
        scenarios: Mapping[str, Scenario],
        *,
        effects: Mapping[str, OwnEffect] | None = None,
        settings: Settings | None = None,
    ) -> None:
        self.scenarios = scenarios
        self.settings = settings or Settings()
        self.archive = Archive(Store(db), effects or {})
        self.thinkers = Thinkers()
        self.connections = 0
        self.stopping = False
        self._matches: dict[str, Match] = {}
        self._unopenable: set[str] = set()

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        """The database is open, and clocks run, within this block."""
        store = self.archive.store
        try:
            await store.open(self._heard)
            rounds = asyncio.create_task(self._make_rounds())
            try:
                yield
            finally:
                rounds.cancel()
                for match in self._matches.values():
                    match.close()
                with suppress(Unavailable):
                    await store.beat()
        finally:
            await store.close()
            self.thinkers.close()

    def stop(self) -> None:
        """Answer those who wait on the feed, since the server is about to stop."""
        self.stopping = True
        self.archive.store.rouse()

    @property
    def in_memory(self) -> int:
        return len(self._matches)

    # Who may do what

    def is_operator(self, token: str) -> bool:
        return _is_key(token, self.settings.operator_key)

    def may_create(self, token: str) -> bool:
        return self.settings.key is None or _is_key(token, self.settings.key) or self.is_operator(token)

    async def admit(self, id: str, token: str) -> tuple[Match, Role]:
        """A match, and what `token` may do in it. Raises Refused."""
        match = await self._match(id)
        role = match.stage.setup.roles.get(hashed(token)) or (OPERATOR if self.is_operator(token) else None)
        if role is None:
            raise Refused("bad_token", "this needs one of the match's tokens")
        return match, role

    # Matches

    async def create(self, wishes: NewMatch) -> Created:
        scenario = scenario_for(wishes, self.scenarios)
        setup, created = set_up(wishes, scenario)
        if setup.bots:
            self.thinkers.start()
        self._hold(created.id, await self._begin(created.id, setup, scenario, wishes.wait_for_seats))
        return created

    async def _begin(self, id: str, setup: Setup, scenario: Scenario, wait_for_seats: bool) -> Stage:
        battle = Battle(scenario, seed=secrets.randbits(63))
        first = opening(setup, battle, self.archive.now(), wait_for_seats=wait_for_seats)
        await self.archive.create(id, first, self.settings.max_matches)
        return first.stage

    async def battle(self, id: str) -> Battle:
        """A match's battle as last committed, to read and not to play on. Its log is not whole."""
        return (await self._match(id)).stage.battle

    async def restart(self, name: str) -> list[str]:
        """Begin again, with the same ids and tokens, the matches in memory of a scenario that has been edited.

        It is for a host of one node. Returns their ids.
        """
        scenario = self.scenarios[name]
        matches = [match for match in self._matches.values() if match.stage.setup.scenario == name]
        teams = {team.name for team in scenario.teams}
        if any({team.name for team in match.stage.battle.scenario.teams} != teams for match in matches):
            raise InputError("the teams have changed, so the seats no longer fit; start a new battle")
        for match in matches:
            async with match.lock:
                stage = await self._begin(
                    match.id, match.stage.setup, scenario, bool(match.stage.standing.clocks.absent)
                )
                match.close(Closing("restarted", "the scenario changed, and the match begins again", retry=True))
                self._hold(match.id, stage)
        return [match.id for match in matches]

    async def delete(self, match: Match) -> None:
        async with match.lock:
            await self.archive.store.delete(match.id)
            match.close(Closing("deleted", "the match was deleted", retry=False))

    async def _match(self, id: str) -> Match:
        match = self._matches.get(id)
        if match is None or match.closed:
            if not re.fullmatch("[0-9a-f]{16}", id):
                raise no_match()
            match = self._hold(id, await self.archive.stage(id))
        match.used = monotonic()
        # Another node may have answered this client a moment ago, and its notice may still be on the way.
        if self.archive.store.shared or match.doubtful:
            await match.refresh()
        return match

    def _hold(self, id: str, stage: Stage) -> Match:
        if id not in self._matches or self._matches[id].closed:
            self._matches[id] = Match(id, stage, self.archive, self.thinkers)
        return self._matches[id]

    def _heard(self, id: str | None) -> None:
        for match in map(self._matches.get, self._matches if id is None else [id]):
            if match and not match.closed:
                match.refresh_soon()

    async def _make_rounds(self) -> None:
        while True:
            self._forget_idle()
            with suppress(Unavailable):
                await self.archive.store.beat()
                await self._wake_due()
            await asyncio.sleep(BEAT_SECONDS)

    def _forget_idle(self) -> None:
        long_ago = monotonic() - self.settings.idle_seconds
        for match in list(self._matches.values()):
            if match.closed or (match.used < long_ago and not match.busy):
                match.close()
                del self._matches[match.id]

    async def _wake_due(self) -> None:
        """Bring into memory each match that will need attention before the round after this. It sets its own alarm."""
        for id in await self.archive.store.due(self.archive.now().running + millis(2 * BEAT_SECONDS)):
            if id in self._matches:
                self._matches[id].used = monotonic()
            elif id not in self._unopenable:
                try:
                    await self._match(id)
                except Unavailable:
                    raise
                except Exception as error:
                    self._unopenable.add(id)
                    log.error("Match %s: %s", id, error)

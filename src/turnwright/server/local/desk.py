"""The scenario that `turnwright play` was given: its battle, begun again whenever its files are saved."""

import asyncio
from collections.abc import Callable, Mapping
from pathlib import Path
from urllib.parse import urlencode

from turnwright.errors import InputError, Refused
from turnwright.files.scenarios import load_scenario, sources
from turnwright.protocol import NewMatch
from turnwright.scenario import OwnEffect, Scenario
from turnwright.server import Host

LOOKING_SECONDS = 0.2
BOT_SECONDS = 0.5


class Desk:
    """Offers the scenario at `path` under its file's stem. `error` is the mistake in it as it was last saved."""

    def __init__(self, path: Path, scenarios: dict[str, Scenario], effects: Mapping[str, OwnEffect]) -> None:
        self.path = path
        self.name = path.stem
        self.address: str | None = None
        self.error: str | None = None
        self._scenarios = scenarios
        self._effects = effects
        self._files = [path]
        self._load()
        for other in [name for name in scenarios if name != self.name]:
            scenarios[other] = scenarios.pop(other)  # the start page lists them in order, and this one comes first

    async def begin(self, host: Host) -> str:
        """Start a battle in which bots play all but one team, and give its address within the page."""
        teams = self._scenarios[self.name].teams
        own = next((team for team in teams if team.human), teams[0]).name
        bots = {team.name: "greedy" for team in teams if team.name != own}
        wishes = NewMatch(self.name, wait_for_seats=True, bots=bots, bot_seconds=BOT_SECONDS)
        created = await host.create(wishes)
        self.address = "#" + urlencode({"match": created.id, "seat": created.seats[own]})
        return self.address

    async def watch(self, host: Host, report: Callable[[str | None], None]) -> None:
        """Restart at each save, for ever. `report` hears of each, with the mistake if there is one."""
        while True:
            seen = self._stamps()
            await asyncio.sleep(LOOKING_SECONDS)
            # An editor may save in several steps, so the files must have changed and then stayed as they are.
            if seen != self._loaded and seen == self._stamps():
                await self._restart(host)
                report(self.error)

    async def _restart(self, host: Host) -> None:
        try:
            self._load()
            try:
                await host.restart(self.name)
            except InputError:  # the old seats do not fit
                await self.begin(host)
        except (InputError, Refused) as error:
            self.error = str(error)
        else:
            self.error = None

    def _load(self) -> None:
        # Stamped before reading, so that a save in between is not missed. A missing file names no others.
        try:
            self._files = list(sources(self.path))
        finally:
            self._loaded = self._stamps()
        self._scenarios[self.name] = load_scenario(self.path, effects=self._effects)

    def _stamps(self) -> list[tuple[int, int] | None]:
        return [_stamp(file) for file in self._files]


def _stamp(file: Path) -> tuple[int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size

"""What an operator decides: who is let in, and how much they may ask for."""

import re
from dataclasses import dataclass, field

from turnwright.errors import InputError

MESSAGE_BYTES = 64 * 2**10
UNREAD_BYTES = 4 * 2**20  # waiting for one connection, beyond what the network holds
CONNECTIONS_PER_SEAT = 16
HELLO_SECONDS = 5
BURST_SECONDS = 3  # a rate is an average over so long


@dataclass(frozen=True)
class Settings:
    """Keys and limits, as `turnwright serve --help` describes them. In either list, "*" allows any."""

    key: str | None = field(default=None, repr=False)
    operator_key: str | None = field(default=None, repr=False)
    allow_host: tuple[str, ...] = ()
    allow_origin: tuple[str, ...] = ()
    max_matches: int = 10_000
    max_connections: int = 4_000
    max_rate: int = 100
    idle_seconds: float = 60

    def __post_init__(self) -> None:
        for name in "max_matches", "max_connections", "max_rate", "idle_seconds":
            if not getattr(self, name) > 0:
                raise InputError(f"{name} should be above 0, not {getattr(self, name)}")
        for key in self.key, self.operator_key:
            if key is not None and not re.fullmatch("[!-~]{1,200}", key):
                raise InputError("a key should be 1 to 200 ASCII characters with no spaces, to fit in a header")
        for host in self.allow_host:
            if "/" in host:
                raise InputError(f"an allowed host should be a name such as game.example, not {host!r}")
        origins = tuple(origin.lower().rstrip("/") for origin in self.allow_origin)
        for origin in origins:
            if not re.fullmatch(r"\*|null|[a-z-]+://[^/]+", origin):
                raise InputError(f"an allowed origin should look like https://game.example, not {origin!r}")
        object.__setattr__(self, "allow_origin", origins)

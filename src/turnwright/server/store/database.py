"""The schema, and the little in which one database differs from another."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from time import time
from typing import Any

from turnwright.errors import InputError, Refused

FORMAT = 1

# `turnwright` has one row. `beat` is when a node was last known to serve, and `downtime` the sum of all outages.
SCHEMA = """
CREATE TABLE turnwright (format INTEGER NOT NULL, beat BIGINT NOT NULL, downtime BIGINT NOT NULL);
CREATE TABLE scenarios (digest TEXT PRIMARY KEY, document {bytes} NOT NULL);
CREATE TABLE matches (id TEXT PRIMARY KEY, digest TEXT NOT NULL, setup {bytes} NOT NULL);
CREATE TABLE states (
    match_id TEXT PRIMARY KEY, number BIGINT NOT NULL, due BIGINT, unfinished INTEGER NOT NULL,
    standing {bytes} NOT NULL, battle {bytes} NOT NULL
);
CREATE INDEX states_due ON states (due) WHERE due IS NOT NULL;
CREATE INDEX states_unfinished ON states (unfinished) WHERE unfinished = 1;
CREATE TABLE log (
    serial {serial}, match_id TEXT NOT NULL, number BIGINT NOT NULL, request TEXT, change {bytes} NOT NULL,
    UNIQUE (match_id, number), UNIQUE (match_id, request)
)
"""

# Called with the id of a match that another node changed, or with None if any may have been.
Hearer = Callable[[str | None], None]


class Unavailable(Refused):
    """The database did not answer, so nobody knows yet whether a write was kept."""

    def __init__(self) -> None:
        super().__init__("unavailable", "the server cannot reach its database; send the same request again")


def unix_millis() -> int:
    return int(time() * 1000)


class Database(ABC):
    """One connection, used by one thread."""

    name: str  # safe to print
    shared: bool  # whether other nodes may write too
    column_types: dict[str, str]
    failure: type[Exception]

    @abstractmethod
    def connect(self, hear: Hearer) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    @property
    @abstractmethod
    def connected(self) -> bool: ...

    @abstractmethod
    def run(self, statement: str, values: Sequence[object] = ()) -> list[Any]:
        """The rows of a statement that has a `?` for each value."""

    @abstractmethod
    def transaction(self) -> AbstractContextManager[object]: ...

    @abstractmethod
    def enlist(self) -> bool:
        """Count as a live node from now on, and say whether there is no other. Nodes do this one at a time."""

    @abstractmethod
    def has_schema(self) -> bool: ...

    @abstractmethod
    def announce(self, matches: Iterable[str]) -> None:
        """Tell the other nodes that these changed, if this transaction commits."""

    def join(self, hear: Hearer) -> int:
        """Connect, and return the downtime. A node that finds itself alone adds the time since the last beat."""
        self.connect(hear)
        with self.transaction():
            alone = self.enlist()
            if not self.has_schema():
                for statement in SCHEMA.format_map(self.column_types).split(";"):
                    self.run(statement)
                self.run("INSERT INTO turnwright VALUES (?, ?, 0)", (FORMAT, unix_millis()))
            [(found,)] = self.run("SELECT format FROM turnwright")
            if found != FORMAT:
                raise InputError(f"{self.name}: is of format {found}, and this turnwright reads {FORMAT}; upgrade it")
            if alone:
                now = unix_millis()
                self.run("UPDATE turnwright SET downtime = downtime + ? - beat, beat = ?", (now, now))
            return int(self.run("SELECT downtime FROM turnwright")[0][0])

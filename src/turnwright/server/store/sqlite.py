"""A SQLite file, for one node."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from turnwright.errors import InputError
from turnwright.server.store.database import Database, Hearer


class SQLite(Database):
    shared = False
    connected = True
    failure = sqlite3.Error

    def __init__(self, path: str) -> None:
        self.name = path
        self.column_types = {"bytes": "BLOB", "serial": "INTEGER PRIMARY KEY AUTOINCREMENT"}
        self._opened = ExitStack()

    def connect(self, hear: Hearer) -> None:
        # There is a statement for each size of group.
        self._connection = sqlite3.connect(self.name, isolation_level=None, cached_statements=256)
        self._opened.callback(self._connection.close)
        self.run("PRAGMA journal_mode = WAL")
        self.run("PRAGMA synchronous = FULL")

    def close(self) -> None:
        self._opened.close()

    def run(self, statement: str, values: Sequence[object] = ()) -> list[Any]:
        return self._connection.execute(statement, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._connection:
            self.run("BEGIN IMMEDIATE")
            yield

    def enlist(self) -> bool:
        # The lock is on a file of its own, so that a backup can still read the database.
        if self.name != ":memory:":
            lock = self._opened.enter_context(closing(sqlite3.connect(f"{Path(self.name).resolve()}-lock", timeout=1)))
            try:
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError:
                raise InputError(f"{self.name}: another server is using it; for several, use PostgreSQL") from None
        return True

    def has_schema(self) -> bool:
        return bool(self.run("SELECT 1 FROM sqlite_master WHERE name = 'turnwright'"))

    def announce(self, matches: Iterable[str]) -> None:
        """There is no other node."""

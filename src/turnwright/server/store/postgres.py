"""A PostgreSQL database, which any number of nodes share."""

import secrets
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager, suppress
from threading import Event, Thread
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from turnwright.errors import InputError
from turnwright.server.store.database import Database, Hearer

# Advisory locks: a node holds the first while it joins, and a share of the second for as long as it lives.
JOINING, ALIVE = 0x7475726E_0001, 0x7475726E_0002
PATIENCE = {"connect_timeout": 5, "keepalives_idle": 5, "keepalives_interval": 2, "tcp_user_timeout": 10_000}


class Postgres(Database):
    shared = True
    failure = psycopg.Error

    def __init__(self, url: str) -> None:
        try:
            self._address: dict[str, Any] = PATIENCE | conninfo_to_dict(url)
        except psycopg.Error:
            # The library's own message quotes the URL, password and all.
            raise InputError("the database's URL should look like postgresql://user:password@host/name") from None
        self.name = f"PostgreSQL database {self._address.get('dbname', '')}".strip()
        self.column_types = {"bytes": "BYTEA", "serial": "BIGSERIAL PRIMARY KEY"}
        self._node = secrets.token_hex(4)
        self._closed = Event()
        self._closed.set()

    def connect(self, hear: Hearer) -> None:
        self.close()
        self._connection = psycopg.connect(autocommit=True, **self._address)
        self._closed = Event()
        # A node that vanishes without closing its socket must not keep its locks.
        self.run("SET idle_session_timeout = '15s'")
        self.run("SET idle_in_transaction_session_timeout = '15s'")
        Thread(target=self._listen, args=(hear, self._closed), daemon=True).start()

    def _listen(self, hear: Hearer, closed: Event) -> None:
        while not closed.is_set():
            with suppress(psycopg.Error), psycopg.connect(autocommit=True, **self._address) as connection:
                connection.execute("LISTEN turnwright")
                hear(None)
                while not closed.is_set():
                    for notice in connection.notifies(timeout=0.5):
                        node, *matches = notice.payload.split(" ")
                        for match in matches if node != self._node else ():
                            hear(match)
            closed.wait(0.5)

    def close(self) -> None:
        if not self._closed.is_set():
            self._closed.set()
            self._connection.close()

    @property
    def connected(self) -> bool:
        return not self._closed.is_set() and not self._connection.closed

    def run(self, statement: str, values: Sequence[object] = ()) -> list[Any]:
        cursor = self._connection.execute(statement.replace("?", "%s"), values)
        return cursor.fetchall() if cursor.description else []

    def transaction(self) -> AbstractContextManager[object]:
        return self._connection.transaction()

    def enlist(self) -> bool:
        self.run("SELECT pg_advisory_xact_lock(?)", (JOINING,))
        [(alone,)] = self.run("SELECT pg_try_advisory_xact_lock(?)", (ALIVE,))
        self.run("SELECT pg_advisory_lock_shared(?)", (ALIVE,))
        return bool(alone)

    def has_schema(self) -> bool:
        return self.run("SELECT to_regclass('turnwright')")[0][0] is not None

    def announce(self, matches: Iterable[str]) -> None:
        self.run("SELECT pg_notify('turnwright', ?)", (" ".join((self._node, *matches)),))

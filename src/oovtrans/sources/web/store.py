"""Values that expire, in one SQLite file that processes share: the cache, the rate budgets and what is down."""

import hashlib
import json
import os
import sqlite3
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")
Key = tuple[str | int, ...]

_SCHEMA = """
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS kept (key BLOB PRIMARY KEY, stored REAL, expires REAL, value BLOB);
    CREATE INDEX IF NOT EXISTS kept_expires ON kept (expires);
"""


class Store:
    """Never fails: a damaged file is started afresh, and what cannot be written, or has no folder, stays in memory."""

    def __init__(self, folder: Path | None) -> None:
        self.path = folder / "web-1.sqlite" if folder else None  # the number is the version of the values' shapes
        self._lock = RLock()
        self._connection: sqlite3.Connection | None = None
        self._unwritten: dict[bytes, tuple[float, float, bytes]] = {}

    def get(self, key: Key, shape: type[T], since: float = 0) -> T | None:
        """The value, unless it has expired or was stored before `since`."""
        digest = _digest(key)
        row = self._unwritten.get(digest) or self._run("SELECT stored, expires, value FROM kept WHERE key = ?", digest)
        if row:
            stored, expires, value = row
            with suppress(zlib.error, msgspec.DecodeError):
                # A value from the future means that the clock was set back, and could be in force for hours.
                if since <= stored <= time.time() < expires:
                    return msgspec.json.decode(zlib.decompress(value), type=shape)
        return None

    def put(self, key: Key, value: object, seconds: float) -> None:
        digest, now = _digest(key), time.time()
        row = now, now + seconds, zlib.compress(msgspec.json.encode(value))
        if self._run("REPLACE INTO kept VALUES (?, ?, ?, ?)", digest, *row, create=True) is None:
            self._unwritten[digest] = row
        else:
            self._unwritten.pop(digest, None)

    def drop(self, key: Key) -> None:
        self.put(key, None, 0)

    def drop_expired(self) -> None:
        self._run("DELETE FROM kept WHERE expires < ?", time.time())

    @contextmanager
    def locked(self) -> Iterator[None]:
        """No other thread or process writes in between."""
        with self._lock:
            self._run("BEGIN IMMEDIATE", create=True)
            try:
                yield
            finally:
                if self._run("COMMIT") is None:
                    self._run("ROLLBACK")

    def size(self) -> int:
        return self.path.stat().st_size if self.path and os.path.isfile(self.path) else 0

    def clear(self) -> None:
        with self._lock:
            self.close()
            self._unwritten.clear()
            if self.path:
                self.path.unlink(missing_ok=True)

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _run(self, statement: str, *values: object, create: bool = False) -> tuple[Any, ...] | None:
        """The first row, which is empty if there are none; None if the file could not be used."""
        with self._lock:
            try:
                if not self._connection:
                    if not (self.path and (create or os.path.exists(self.path))):
                        return None
                    self._connection = _open(self.path)
                return self._connection.execute(statement, values).fetchone() or ()
            except (OSError, sqlite3.OperationalError):
                return None
            except sqlite3.DatabaseError:
                with suppress(OSError):
                    self.clear()
                return None


def _open(path: Path) -> sqlite3.Connection:
    # What a person has looked up is their own business.
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        connection.executescript(_SCHEMA)
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _digest(key: Key) -> bytes:
    return hashlib.sha256(json.dumps(key).encode()).digest()

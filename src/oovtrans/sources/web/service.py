"""One address as a source sees it: a cache of what it has said, and a client for the rest."""

import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from oovtrans.settings import Settings
from oovtrans.sources.web.address import with_endpoint
from oovtrans.sources.web.budget import Budget
from oovtrans.sources.web.client import Client
from oovtrans.sources.web.failures import NotCachedError
from oovtrans.sources.web.reply import Reply
from oovtrans.sources.web.store import Key, Store

T = TypeVar("T")

KEEP_FOR = 30 * 86_400.0


class Service:
    """`name` is that of the address in the settings."""

    def __init__(self, name: str, address: str, settings: Settings, store: Store, budget: Budget) -> None:
        self.address = address
        self._store = store
        self._client = None if settings.offline else Client(name, address, settings, store, budget)
        self._fresh_since = time.time() if settings.refresh and not settings.offline else 0

    def ask(self, read: Callable[[Reply], T], endpoint: str = "", **request: Any) -> T:
        """Send the arguments of `Transport.send`, and return what `read` makes of the reply, or raise SourceError."""
        if not self._client:
            raise NotCachedError
        return self._client.ask(read, {"url": with_endpoint(self.address, endpoint), **request})

    def recall(self, key: Key, shape: type[T]) -> T | None:
        return self._store.get((self.address, *key), shape, self._fresh_since)

    def keep(self, key: Key, value: object) -> None:
        self._store.put((self.address, *key), value, KEEP_FOR)

    def each(
        self, kind: str, items: Iterable[str], shape: type[T], fetch: Callable[[list[str]], Mapping[str, T]], size: int
    ) -> dict[str, T]:
        """Look items up `size` at a time, and cache them singly, so that a rerun may group them differently."""
        known = {item: self.recall((kind, item), shape) for item in items}
        wanted = [item for item, value in known.items() if value is None]
        for first in range(0, len(wanted), size):
            fetched = fetch(wanted[first : first + size])
            with self._store.locked():
                for item, value in fetched.items():
                    self.keep((kind, item), value)
            known.update(fetched)
        return {item: value for item, value in known.items() if value is not None}

    def close(self) -> None:
        if self._client:
            self._client.close()

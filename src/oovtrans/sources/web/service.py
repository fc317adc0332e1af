"""One address as a source sees it: a cache of what it has said, and a client for the rest."""

import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from oovtrans.errors import InputError
from oovtrans.settings import Settings
from oovtrans.sources.web.budget import Budget
from oovtrans.sources.web.client import Client
from oovtrans.sources.web.failures import NotCachedError
from oovtrans.sources.web.reply import Reply
from oovtrans.sources.web.store import Key, Store

T = TypeVar("T")

KEEP_FOR = 30 * 86_400.0


class Service:
    """`name` is that of the address in the settings."""

    def __init__(self, name: str, settings: Settings, store: Store, budget: Budget) -> None:
        self.address = settings.addresses.get(name, "")
        if not self.address:
            raise InputError(f"{name} has no address: set OOVTRANS_{name.upper()}_URL")
        self._store = store
        self._client = None if settings.offline else Client(name, settings, store, budget)
        self._fresh_since = time.time() if settings.refresh and not settings.offline else 0

    def ask(self, read: Callable[[Reply], T], **request: Any) -> T:
        """Send `params`, `json` and `headers`, and return what `read` makes of the reply, or raise SourceError."""
        if not self._client:
            raise NotCachedError
        return self._client.ask(read, request)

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

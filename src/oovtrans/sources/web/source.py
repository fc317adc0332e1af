"""What every online source provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec import Struct

from oovtrans.errors import SourceError
from oovtrans.records import Entry, Snippet
from oovtrans.settings import Settings
from oovtrans.sources.web import address, wording
from oovtrans.sources.web.budget import Budget
from oovtrans.sources.web.service import Service
from oovtrans.sources.web.store import Store


class Source:
    """A source is a Searcher, a Reference or both."""

    name: ClassVar[str]
    about: ClassVar[str]
    endpoint: ClassVar[str] = ""  # an ending that the user may or may not have given with the address
    gap: ClassVar[float]  # seconds between requests
    budget: ClassVar[str] = ""  # names a rate limit that is shared with other sources

    def __init__(self, settings: Settings, store: Store) -> None:
        self.key = settings.keys.get(self.name, "")
        self._settings, self._store = settings, store
        self._services: list[Service] = []
        self.service = self.connect(self.name)

    def connect(self, name: str) -> Service:
        budget = Budget(self.budget or self.name, self.gap, self._store)
        url = self._settings.addresses[name]
        url = address.without_endpoint(url, self.endpoint) if self.endpoint else url
        self._services.append(Service(name, url, self._settings, self._store, budget))
        return self._services[-1]

    def close(self) -> None:
        for service in self._services:
            service.close()


class Searcher(Source, ABC):
    """A source that finds snippets."""

    @abstractmethod
    def search(self, term: str, hints: Sequence[str], limit: int) -> Iterator[Snippet]:
        """The best first. What has been given before a SourceError is still used."""


class Page(Struct):
    """One page of search results."""

    snippets: list[Snippet]
    more: bool = False
    fault: str = ""  # why some results may be lacking; such a page is used, but not cached


class Engine(Searcher):
    """A web search engine, whose pages of results are cached."""

    pages: ClassVar[int] = 1

    @abstractmethod
    def page(self, query: str, number: int) -> Page:
        """Ask the service for a page, counting from 1."""

    def search(self, term: str, hints: Sequence[str], limit: int) -> Iterator[Snippet]:
        """Pages are asked for up to `limit` snippets, and only while they bring new mentions of the term."""
        query, seen, fault = wording.query(term, hints), set[Snippet](), ""
        for number in range(1, self.pages + 1):
            key = "search", query, number
            if (page := self.service.recall(key, Page)) is None:
                page = self.page(query, number)
                if not page.fault:
                    self.service.keep(key, page)
            fault = fault or page.fault
            new = [found for found in dict.fromkeys(page.snippets) if found not in seen and (found.text or found.title)]
            seen.update(new)
            yield from new
            if len(seen) >= limit or not (page.more and any(wording.mentions(found, term) for found in new)):
                break
        if fault:
            raise SourceError(fault)


class Reference(Source, ABC):
    """A source that has entries for exactly a term."""

    @abstractmethod
    def prefetch(self, terms: Sequence[str]) -> object:
        """Bring into the cache, in as few requests as possible, what `look_up` will need."""

    @abstractmethod
    def look_up(self, term: str) -> Iterator[Entry | Snippet]:
        """The entries for the term, and any text that comes with them."""

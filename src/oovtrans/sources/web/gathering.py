"""Asking several online sources side by side, and gathering what they give for each term."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from oovtrans.errors import SourceError
from oovtrans.records import Entry, Results, Snippet
from oovtrans.settings import Settings
from oovtrans.sources.web import background
from oovtrans.sources.web.baidu import Baidu
from oovtrans.sources.web.bocha import Bocha
from oovtrans.sources.web.failures import NotCachedError
from oovtrans.sources.web.opensearch import Opensearch
from oovtrans.sources.web.searxng import Searxng
from oovtrans.sources.web.serper import Serper
from oovtrans.sources.web.source import Reference, Searcher, Source
from oovtrans.sources.web.store import Store
from oovtrans.sources.web.wikidata import Wikidata
from oovtrans.sources.web.wikipedia import Wikipedia
from oovtrans.text import MAX_TERM_LENGTH

SOURCES: dict[str, type[Source]] = {
    kind.name: kind for kind in (Wikipedia, Wikidata, Opensearch, Searxng, Baidu, Serper, Bocha)
}


@dataclass
class _Found:
    """What one source gave for one term before it finished or failed."""

    snippets: list[Snippet] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    problem: str = ""


class Gatherer:
    """The work of `Web`, whose `problems` it fills in."""

    def __init__(self, names: Sequence[str], settings: Settings, problems: dict[str, str]) -> None:
        self._problems = problems
        self._store = Store(settings.cache)
        self._sources = [SOURCES[name](settings, self._store) for name in names]

    def search(self, terms: Sequence[str], hints: Mapping[str, Sequence[str]] | None, limit: int) -> list[Results]:
        asked = [term for term in dict.fromkeys(terms) if _askable(term) and (hints is None or hints.get(term))]
        jobs: list[tuple[str, Callable[[], dict[str, _Found]]]] = []
        for source in self._sources if asked else ():
            if isinstance(source, Reference) and hints is None:
                jobs.append((source.name, partial(_look_up, source, asked)))
            if isinstance(source, Searcher):
                jobs.append((source.name, partial(_search, source, asked, hints or {}, limit)))
        running = [(name, background.start(job)) for name, job in jobs]
        finished = [(name, background.finish(future)) for name, future in running]
        return [self._merge(term, [(n, by[term]) for n, by in finished if term in by], limit) for term in terms]

    def close(self) -> None:
        for source in self._sources:
            source.close()
        self._store.close()

    def _merge(self, term: str, parts: list[tuple[str, _Found]], limit: int) -> Results:
        pages: dict[str, dict[str, Snippet]] = {name: {} for name, _ in parts}
        failed = {name: found.problem for name, found in parts if found.problem}
        for name, found in parts:
            for snippet in found.snippets:
                pages[name].setdefault(snippet.url or snippet.text, snippet)
        for name, problem in failed.items():
            self._problems[name] = f"{name} {problem}"
        return Results(
            term,
            [snippet for by_page in pages.values() for snippet in list(by_page.values())[:limit]],
            list(dict.fromkeys(entry for _, found in parts for entry in found.entries)),
            list(failed),
        )


def _askable(term: str) -> bool:
    return len(term) <= MAX_TERM_LENGTH and any(char.isalnum() for char in term)


def _search(source: Searcher, terms: list[str], hints: Mapping[str, Sequence[str]], limit: int) -> dict[str, _Found]:
    return {term: _gather(source.search(term, hints.get(term, ()), limit)) for term in terms}


def _look_up(reference: Reference, terms: list[str]) -> dict[str, _Found]:
    if len(terms) > 1:
        # After a failure the terms are tried singly, so that only those at fault are marked.
        with suppress(SourceError, NotCachedError):
            reference.prefetch(terms)
    return {term: _gather(reference.look_up(term)) for term in terms}


def _gather(items: Iterator[Entry | Snippet]) -> _Found:
    found = _Found()
    try:
        for item in items:
            if isinstance(item, Entry):
                found.entries.append(item)
            else:
                found.snippets.append(item)
    except SourceError as error:
        found.problem = str(error)
    except NotCachedError:
        pass
    return found

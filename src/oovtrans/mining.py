"""Every English term that Chinese documents gloss, put through the one flow."""

import heapq
import re
import sqlite3
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

from oovtrans.candidates.english import PHRASE
from oovtrans.corpus.excerpts import excerpt
from oovtrans.corpus.pages import Page
from oovtrans.errors import OovtransError
from oovtrans.flow import Flow
from oovtrans.parallel import Work, batches, loads
from oovtrans.records import Answer, Results, Snippet
from oovtrans.text import HAN, Span, level, term_key

MOST_PAGES = 200
_LOAD = 400_000  # characters in a batch of pages
LONGEST_TERM, MOST_WORDS = 100, 12

_BRACKET = re.compile(r"[(\[]([^()\[\]\n]{2,160})[)\]]")
_AFTER_CHINESE = re.compile(rf"[{HAN}][a-z0-9 .-]{{0,10}}?[ ”》\"’*]*$")
_ENGLISH_LAST = re.compile(rf"(?<![a-z0-9])({PHRASE.pattern})[ ”》\"*]*$")
_CHINESE_FIRST = re.compile(rf"[ “《]*[{HAN}]{{2}}")
_MARKED = re.compile(rf"(?:英[文语]名?称?|全称|简称|原名)[为是叫:][ “\"]*({PHRASE.pattern})")
# A citation, an address, a formula or code.
_NOT_A_GLOSS = re.compile(r"et ?al|[a-z.,] ?, ?(?:1[89]|20)\d\d[a-z]?(?:$|[,;:])|://|www\.|[=<>{}_\\$@%`^]")
_NOT_A_TERM = re.compile(
    r"\d+[a-z]{0,3}$|(?:figure|fig|table|tab|pp?|no|vol|v)\W*\d|.*\.(?:com|org|net|cn)\b|\d[\d. -]{3}"
)

Gloss = tuple[str, str, str, str, str]  # a term's key and spelling, and the address, title and text of a snippet
Spread = Callable[[Work[Any, Any], Iterable[list[Any]]], Iterator[list[Any]]]  # does work on each batch, in order
Watch = Callable[[Iterator[Results], int], Iterator[Results]]


def _unwatched(terms: Iterator[Results], total: int) -> Iterator[Results]:
    return terms


def _glossed(text: str) -> Iterator[Span]:
    for bracket in _BRACKET.finditer(text):
        opening, inside = bracket.start(), bracket[1]
        if _NOT_A_GLOSS.search(inside):
            continue
        if _AFTER_CHINESE.search(text, max(0, opening - 16), opening):
            yield from (phrase.span() for phrase in islice(PHRASE.finditer(text, *bracket.span(1)), 3))
        if _CHINESE_FIRST.match(inside) and (english := _ENGLISH_LAST.search(text, max(0, opening - 80), opening)):
            yield english.span(1)
    yield from (marked.span(1) for marked in _MARKED.finditer(text))


def glosses_in(page: Page) -> list[Gloss]:
    """A snippet for each term that the page sets beside Chinese. An acronym is not the word that it spells."""
    text = level(page.text)
    places: dict[str, set[Span]] = {}
    for start, end in _glossed(text):
        key = term_key(text[start:end])
        fits = len(key) <= LONGEST_TERM and key.count(" ") < MOST_WORDS and sum(map(str.isalpha, key)) > 1
        if fits and not _NOT_A_TERM.match(key):
            places.setdefault(key + "\t" * (page.text[start:end].isupper() and " " not in key), set()).add((start, end))
    return [
        (key, page.text[slice(*min(spans))], page.url or page.id, page.title, excerpt(page.text, spans))
        for key, spans in places.items()
    ]


def _glosses(pages: list[Page]) -> list[Gloss]:
    return [gloss for page in pages for gloss in glosses_in(page)]


def gather(pages: Iterable[Page], spread: Spread = map, watch: Watch = _unwatched) -> Iterator[Results]:
    """Each term with its snippets, in alphabetical order. They are sorted on disk, so memory does not grow."""
    with closing(sqlite3.connect("")) as store:  # a temporary file, which not even a killed run leaves behind
        try:
            store.executescript("PRAGMA journal_mode = OFF; CREATE TABLE gloss (key, spelling, url, title, text)")
            for batch in spread(_glosses, loads(pages, Page.weight, _LOAD)):
                store.executemany("INSERT INTO gloss VALUES (?, ?, ?, ?, ?)", batch)
            store.execute("CREATE INDEX by_key ON gloss (key)")
        except sqlite3.OperationalError as error:
            raise OovtransError(f"cannot write working files ({error}). Set TMPDIR to a larger disk.") from error
        (total,) = store.execute("SELECT count(DISTINCT key) FROM gloss").fetchone()
        terms = groupby(store.execute("SELECT * FROM gloss ORDER BY key"), itemgetter(0))
        yield from watch((_results(rows) for _, rows in terms), total)


def _results(rows: Iterable[Gloss]) -> Results:
    """A fair sample of the pages, whatever order they came in."""
    glosses = heapq.nsmallest(MOST_PAGES, rows, key=lambda row: zlib.crc32((row[2] + row[4]).encode()))
    spellings = Counter(" ".join(spelling.split()) for _, spelling, *_ in glosses)
    return Results(spellings.most_common(1)[0][0], [Snippet(url=u, title=t, text=x) for *_, u, t, x in glosses])


def mine(pages: Iterable[Page], flow: Flow, spread: Spread = map, watch: Watch = _unwatched) -> Iterator[Answer]:
    """The terms that the pages attest a rendering for. `watch` sees the terms go by, and their number."""
    for batch in spread(flow.answer, batches(gather(pages, spread, watch), 50)):
        yield from (answer for answer in batch if answer.status in ("attested", "approved"))

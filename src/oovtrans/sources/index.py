"""Snippets from the user's own documents."""

from itertools import groupby, islice

from tantivy import Occur, Query

from oovtrans.corpus.excerpts import MENTIONS, excerpt
from oovtrans.corpus.index import Index
from oovtrans.corpus.passages import Passage, words
from oovtrans.corpus.schema import SCHEMA
from oovtrans.files import Source
from oovtrans.records import Snippet
from oovtrans.text import Span, find_term, has_han, level

MAX_PAGES = 200
_BATCH = 400
# The index ignores most punctuation, so ".NET" also finds each "net". This bounds the time spent on such passages.
_MAX_PASSAGES = 20_000

Mentions = list[tuple[Passage, list[Span]]]


class IndexSource:
    name = "index"

    def __init__(self, path: Source) -> None:
        self.index = Index(path)

    def search(self, term: str) -> list[Snippet]:
        """A snippet from each of up to 200 pages. Pages and mentions that have the term by a bracket come first."""
        tokens = words(term).split()
        if not tokens:
            return []
        spellings = [tokens] if has_han(tokens[-1]) else [tokens, [*tokens[:-1], tokens[-1] + "s"]]
        anywhere = self._any_phrase(spellings)
        glossed = self._any_phrase([p for s in spellings for p in (["(", *s], [*s, "("], [*s, ")"])])
        pages: dict[int, Mentions] = {}
        read: set[tuple[int, int]] = set()
        for query in glossed, anywhere:
            self._gather(term, query, pages, read)
        return [_snippet(mentions) for mentions in pages.values()]

    def _any_phrase(self, phrases: list[list[str]]) -> Query:
        def phrase(tokens: list[str]) -> Query:
            if len(tokens) == 1:
                return Query.term_query(SCHEMA, "words", tokens[0], "basic")
            return Query.phrase_query(SCHEMA, "words", [*tokens])

        return Query.boolean_query([(Occur.Should, phrase(tokens)) for tokens in phrases])

    def _gather(self, term: str, query: Query, pages: dict[int, Mentions], read: set[tuple[int, int]]) -> None:
        """Add mentions to the pages that have room for them, and pages while there is room for those."""
        last = max(pages, default=-1)
        for page, hits in groupby(islice(self.index.find(query, _BATCH), _MAX_PASSAGES), key=lambda hit: hit[0]):
            if len(pages) >= MAX_PAGES and page not in pages:
                if page > last:
                    return
                continue
            for _, address in hits:
                if sum(len(spans) for _, spans in pages.get(page, ())) >= MENTIONS:
                    break
                if (place := (address.segment_ord, address.doc)) not in read:
                    read.add(place)
                    passage = self.index.passage(address)
                    if spans := _own_mentions(term, passage):
                        pages.setdefault(page, []).append((passage, spans))


def _own_mentions(term: str, passage: Passage) -> list[Span]:
    """The mentions that start in the passage proper, as places in its text."""
    start, end = passage.start - passage.offset, passage.end - passage.offset
    return [span for span in find_term(term, level(passage.text)) if start <= span[0] < end]


def _snippet(mentions: Mentions) -> Snippet:
    """Sew a page's passages together, so that the excerpt is the one that the whole page would give."""
    text, spans, reached = "", [], 0
    for passage, places in sorted(mentions, key=lambda mention: mention[0].start):
        overlap = reached - passage.offset
        shift = len(text) - overlap if overlap >= 0 else len(text) + 1
        text += passage.text[overlap:] if overlap >= 0 else "\n" + passage.text
        spans += [(start + shift, end + shift) for start, end in places]
        reached = passage.offset + len(passage.text)
    return Snippet(url=passage.url, title=passage.title, text=excerpt(text, spans))

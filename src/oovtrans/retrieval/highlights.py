"""The passage of a document that best shows why it was found."""

from collections import defaultdict
from typing import NamedTuple

from oovtrans.corpus import Page
from oovtrans.network.terms import is_chinese, pieces, written
from oovtrans.retrieval.query import Query
from oovtrans.text import Span, has_han

WIDTH = 240  # columns of a terminal, of which a Han character takes two
_NOTABLE = 0.15  # the least weight of a translation that is marked


class Highlight(NamedTuple):
    text: str
    marks: list[Span]


class _Use(NamedTuple):
    start: int
    end: int
    clause: int
    weight: float


def highlight(page: Page, query: Query) -> Highlight:
    """The stretch that holds the most of the query, with the places of its terms."""
    text, uses = page.text, _uses(page.text, query)
    width = WIDTH // 2 if has_han(text) else WIDTH

    def worth(first: int) -> float:
        inside = [use for use in uses[first : first + width] if use.end <= uses[first].start + width * 3 // 4]
        return sum({use.clause: use.weight for use in sorted(inside, key=lambda use: use.weight)}.values())

    start = max(0, uses[max(range(len(uses)), key=worth)].start - width // 4) if uses else 0
    end = start + width
    while start and text[start - 1].isalnum() and text[start - 1].isascii() and end - start < 2 * width:
        start -= 1
    marks: list[Span] = []
    for use in uses:
        if start <= use.start and use.end <= end:
            low, high = use.start - start + bool(start), use.end - start + bool(start)
            if marks and low <= marks[-1][1]:
                low, high = marks[-1][0], max(high, marks.pop()[1])
            marks.append((low, high))
    return Highlight("…" * bool(start) + text[start:end] + "…" * (end < len(text)), marks)


def _uses(text: str, query: Query) -> list[_Use]:
    stream: list[str] = []
    spans: list[Span] = []
    for term, start, end in written(text):
        stream += pieces(term)
        spans += [(at, at + 1) for at in range(start, end)] if is_chinese(term) else [(start, end)]
    wanted = defaultdict(list)
    for number, clause in enumerate(query.walk()):
        for translation in clause.translations:
            if (weight := clause.weight * translation.weight) >= _NOTABLE and (run := pieces(translation.term)):
                wanted[run[0]].append((run, number, weight))
    return [
        _Use(spans[at][0], spans[at + len(run) - 1][1], number, weight)
        for at, piece in enumerate(stream)
        for run, number, weight in wanted.get(piece, ())
        if stream[at : at + len(run)] == run
    ]

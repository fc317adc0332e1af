"""The passage of a document that best shows why it was found."""

from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

from oovtrans.corpus import Page
from oovtrans.network.terms import is_chinese, pieces, root, written
from oovtrans.retrieval.query import Query
from oovtrans.text import Span, has_han

WIDTH = 240  # columns of a terminal, of which a Han character takes two
_LONGEST_WORD = 20  # characters by which a passage grows, at each end, so as not to cut a word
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
    start = max(0, min(_densest(uses, width * 3 // 4) - width // 4, len(text) - width))
    end = start + width
    while start and _in_word(text, start) and end - start < width + _LONGEST_WORD:
        start -= 1
    while _in_word(text, end) and end - start < width + 2 * _LONGEST_WORD:
        end += 1
    marks: list[Span] = []
    for use in uses:
        if start <= use.start and use.end <= end:
            low, high = use.start - start + bool(start), use.end - start + bool(start)
            if marks and low <= marks[-1][1]:
                low, high = marks[-1][0], max(high, marks.pop()[1])
            marks.append((low, high))
    return Highlight("…" * bool(start) + text[start:end] + "…" * (end < len(text)), marks)


def _in_word(text: str, at: int) -> bool:
    around = text[at - 1 : at + 1]
    return len(around) == 2 and around.isalnum() and not has_han(around)


def _densest(uses: list[_Use], width: int) -> int:
    """Where the best stretch of this width starts. One start is tried in each quarter of it, to bound the work."""
    starts = [use.start for use in uses]

    def worth(start: int) -> float:
        inside = uses[bisect_left(starts, start) : bisect_left(starts, start + width)]
        return sum({use.clause: use.weight for use in sorted(inside, key=lambda use: use.weight)}.values())

    return max(sorted({start * 4 // width: start for start in reversed(starts)}.values()), key=worth, default=0)


def _uses(text: str, query: Query) -> list[_Use]:
    stream: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    for term, start, end in written(text):
        cuts = range(start, end + 1) if is_chinese(term) else (start, end)
        stream += term if is_chinese(term) else [root(term)]
        starts += cuts[:-1]
        ends += cuts[1:]
    wanted = defaultdict(list)
    for number, clause in enumerate({clause.source or id(clause): clause for clause in query.walk()}.values()):
        for translation in clause.translations:
            if (weight := clause.weight * translation.weight) >= _NOTABLE and (run := pieces(translation.term)):
                wanted[run[0]].append((run, number, weight))
    return [
        _Use(starts[at], ends[at + len(run) - 1], number, weight)
        for at, piece in enumerate(stream)
        if piece in wanted
        for run, number, weight in wanted[piece]
        if stream[at : at + len(run)] == run
    ]

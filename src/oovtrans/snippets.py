"""A term's snippets as one text, with the places where the term stands."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from oovtrans.records import Snippet
from oovtrans.text import Span, find_term, host_of, level


def site_of(url: str) -> str:
    """Who published a page: its host, or its owner on a host that many share."""
    host = host_of(url).removeprefix("www.")
    return "/".join(url.split("/")[2:4]) if host == "github.com" else host or url


class Meeting(NamedTuple):
    """A candidate and the term on one page. The distance is the number of characters between them (eq. 5)."""

    distance: int
    place: Span
    mention: Span


class Pages:
    """Each snippet's title and text, a line each. A position means the same in `raw` and in the levelled `text`."""

    def __init__(self, term: str, snippets: Sequence[Snippet]) -> None:
        self.term = term
        self.snippets = snippets
        parts = [f"{snippet.title}\n{snippet.text}\n" for snippet in snippets]
        self.starts = [0, *accumulate(map(len, parts))]
        self.raw = "".join(parts)
        self.text = level(self.raw)
        self.mentions: list[Span] = list(find_term(term, self.text))

    def page_at(self, position: int) -> int:
        return bisect_right(self.starts, position) - 1

    def title(self, page: int) -> str:
        return self.text[self.starts[page] : self.starts[page] + len(self.snippets[page].title)]

    @cached_property
    def mentions_by_page(self) -> dict[int, list[Span]]:
        found: dict[int, list[Span]] = {}
        for mention in self.mentions:
            found.setdefault(self.page_at(mention[0]), []).append(mention)
        return found

    def places(self, spellings: Sequence[str]) -> list[Span]:
        """Every place of some levelled strings, in order."""
        found = []
        for spelling in filter(None, spellings):
            at, size = self.text.find(spelling), len(spelling)
            while at >= 0:
                found.append((at, at + size))
                at = self.text.find(spelling, at + size)
        return sorted(found)

    def meetings(self, places: list[Span]) -> dict[int, Meeting | None]:
        """For each page that has one of the places, the one nearest to a mention; None on a page without the term."""
        found: dict[int, Meeting | None] = {}
        for start, end in places:
            page = bisect_right(self.starts, start) - 1
            nearest = found.get(page)
            mentions = self.mentions_by_page.get(page, [])
            after = bisect_right(mentions, (start, end))
            for first, last in mentions[max(after - 1, 0) : after + 1]:
                distance = max(first - end, start - last, 0)
                if nearest is None or distance < nearest.distance:
                    nearest = Meeting(distance, (start, end), (first, last))
            found[page] = nearest
        return found

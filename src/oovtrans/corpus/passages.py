"""How a page is cut up and turned into words for the index.

A look-up reads only the short passages that hold the term, so a long page costs no more than a short one.
"""

import re
from collections.abc import Iterator

from msgspec import Struct

from oovtrans.codes import CharTable
from oovtrans.corpus.excerpts import WINDOW
from oovtrans.corpus.pages import Page
from oovtrans.text import level

# Up to the last end of a sentence that fits; failing that the last comma, then the last space.
_PASSAGE = re.compile(r".{1,500}(?:\Z|[。！？\n])|.{1,500}(?:[，；、]|[a-z]{3}[.;,] )|.{1,500}\s|.{500}", re.DOTALL)
_SYMBOLS = {"(": "(", "[": "(", ")": ")", "]": ")", "+": "+", "#": "#"}


class Passage(Struct, array_like=True, gc=False):
    """The characters from `start` to `end` of a page. `text` has a window more on each side, for excerpts."""

    id: str
    url: str
    title: str
    start: int
    end: int
    text: str

    @property
    def offset(self) -> int:
        """Where `text` starts in the page."""
        return max(0, self.start - WINDOW)

    @property
    def body(self) -> str:
        return self.text[self.start - self.offset : self.end - self.offset]


def split_page(page: Page) -> Iterator[Passage]:
    for start, end in [match.span() for match in _PASSAGE.finditer(page.text)] or [(0, 0)]:
        yield Passage(page.id, page.url, page.title, start, end, page.text[max(0, start - WINDOW) : end + WINDOW])


def _spelling(char: str) -> int:
    """The UTF-8 that stands for a character in `words`, as one number."""
    plain = level(char)
    if plain.isalnum():
        spelled = plain if plain < "\u0250" else f" {plain} "
    else:
        spelled = f" {_SYMBOLS[plain]} " if plain in _SYMBOLS else " "
    return int.from_bytes(spelled.encode(), "little")


_SPELLINGS = CharTable(_spelling, "<u8")


def words(text: str) -> str:
    """The levelled text with spaces around its words: runs of Latin letters and digits, each other letter alone,
    brackets, "+" and "#".
    """
    return _SPELLINGS(text).tobytes().translate(None, b"\0").decode()

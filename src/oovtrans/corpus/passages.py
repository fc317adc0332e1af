"""How a page is cut up and turned into words for the index.

A look-up reads only the short passages that hold the term, so a long page costs no more than a short one.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

import numpy as np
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


def _letter(char: str) -> int:
    plain = level(char)
    return ord(plain if plain.isalnum() else _SYMBOLS.get(plain, " "))


_LETTERS = CharTable(_letter, "<u4")


def words_of(texts: list[str]) -> list[str]:
    """Each text, levelled, with spaces between its words: runs of Latin letters and digits, each other letter alone,
    brackets, "+" and "#".
    """
    codes = _LETTERS(" ".join([*texts, ""]))
    latin = (codes >= ord("0")) & (codes < 0x250)
    places = np.zeros(len(codes) + 1, np.intp)
    np.cumsum(2 - (latin & np.append(latin[1:], False)).view(np.uint8), out=places[1:])
    spaced = np.full(places[-1], ord(" "), "<u4")
    spaced[places[:-1]] = codes
    whole = str(spaced.data, "utf-32-le")
    edges = places[[0, *accumulate(len(text) + 1 for text in texts)]].tolist()
    return [whole[start:end] for start, end in pairwise(edges)]


def words(text: str) -> str:
    return words_of([text])[0]

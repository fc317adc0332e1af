"""Documents in the form that ranking needs."""

from collections.abc import Callable, Iterator
from functools import cached_property
from hashlib import blake2b
from itertools import count
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from oovtrans.corpus import Index, Page
from oovtrans.corpus.index import DERIVED
from oovtrans.lexicon import sounds
from oovtrans.network.sparse import Table, spans
from oovtrans.network.terms import STEMMER, pieces
from oovtrans.retrieval.cache import Arrays, as_value, kept
from oovtrans.retrieval.names import Names
from oovtrans.retrieval.stream import arrays_of

_LAYOUT = 2  # changes with the arrays, and with how text becomes terms
# What a match counts for when none, one or both of its ends are those of a word: for one character, and for more.
_FIT = np.array([[0.05, 0.25, 1], [0.3, 0.8, 1]], np.float32)

Watch = Callable[[Iterator[Page]], Iterator[Page]]


class Matches(NamedTuple):
    """In order of position."""

    positions: NDArray[np.int32]
    documents: NDArray[np.integer]
    weights: NDArray[np.float32]
    elsewhere: float = 0  # holders of the term that are not among these documents


class Collection:
    def __init__(self, arrays: Arrays) -> None:
        self.ids: list[str] = as_value(arrays["ids"])
        self.lengths = arrays["lengths"]  # in words
        self.population = len(self.ids)  # with the documents that are elsewhere
        self._arrays = arrays
        self._pieces = dict(zip(as_value(arrays["pieces"]), count()))
        self._stream, self._opens, self._bounds = arrays["stream"], arrays["opens"], arrays["bounds"]
        self._postings, self._firsts = arrays["postings"], arrays["firsts"]
        self._vectors, self._holders = (
            Table(*(arrays[f"{name} {part}"] for part in Table._fields)) for name in ("vectors", "holders")
        )

    @classmethod
    def of(cls, index: Index, watch: Watch = iter) -> "Collection":
        """The index's documents. They are read again only when it has changed, or if nothing can be kept beside it."""
        # Each commit rewrites meta.json. The documents are opened after it is read, so they are never older than it.
        basis = (index.path / "meta.json").read_bytes() + sounds.FILE.read_bytes() + f"{STEMMER} {_LAYOUT}".encode()
        state = blake2b(basis).digest()
        return cls(kept(index.path / DERIVED, state, lambda: arrays_of(watch(Index(index.path).pages()))))

    @cached_property
    def names(self) -> Names:
        return Names(self._arrays["english names"], self._arrays["chinese names"])

    def page(self, document: int) -> Page:
        start, end = self._arrays["offsets"][document : document + 2]
        return msgspec.json.decode(self._arrays["pages"][start:end].data, type=Page)

    def cosines(self, document: int) -> NDArray[np.number]:
        """Its likeness to every document."""
        own = slice(*self._vectors.indptr[document : document + 2])
        words, holders = self._vectors.indices[own], self._holders
        sizes = holders.indptr[words + 1] - holders.indptr[words]
        places = spans(holders.indptr[words], sizes)
        products = holders.data[places] * np.repeat(self._vectors.data[own], sizes)
        return np.bincount(holders.indices[places], products, len(self.ids))

    def find(self, term: str) -> Matches:
        numbers = [self._pieces.get(piece, 0) for piece in pieces(term)] or [0]
        uses = [self._firsts[number + 1] - self._firsts[number] if number else 0 for number in numbers]
        rarest, *others = sorted(range(len(numbers)), key=uses.__getitem__)
        starts = self._postings[self._firsts[numbers[rarest]] :][: uses[rarest]] - rarest
        for offset in others:
            starts = starts[self._stream.take(starts + offset, mode="clip") == numbers[offset]]
        weights = _FIT[min(len(numbers) - 1, 1)].take(
            self._opens.take(starts) + self._opens.take(starts + len(numbers))
        )
        return Matches(starts, self._bounds.searchsorted(starts, "right") - 1, weights)

"""The boundary tagger: small networks that say which span of a window, if any, renders the term.

Each member was trained without one fold of the training terms. A training term is read by the member that never saw
it, so whatever is fitted on top, by `oovtrans train` too, sees the tagger out of fold. Other terms get the average.
"""

import zlib
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oovtrans.models import FOLDER, load_arrays
from oovtrans.tagging.coverage import Floats
from oovtrans.tagging.inputs import Spans
from oovtrans.text import term_key

FILE = FOLDER / "tagger.npz"
_RULED_OUT = 1e-4  # a chance


def term_hash(term: str) -> int:
    return zlib.crc32(term_key(term).encode("utf-8", "surrogatepass"))


def salted(hashes: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """Make the same word differ by column: before the span it means something else than inside it."""
    return np.add(hashes, np.arange(hashes.shape[1], dtype=np.uint32))


def rows_in(vocabulary: NDArray[np.uint32], hashes: NDArray[np.uint32]) -> NDArray[np.intp]:
    """Each hash's row in the embeddings; row 0 is for unknown ones."""
    keys = salted(hashes)
    rows = vocabulary.searchsorted(keys.T).T  # down a column keys repeat, and a repeated search is quick
    return rows * (vocabulary.take(rows, mode="clip") == keys)


class Tagger(NamedTuple):
    """Every array of weights has the members on its first axis."""

    taught: NDArray[np.uint32]  # the training terms' hashes; a hash modulo the number of members is its fold
    vocabulary: NDArray[np.uint32]
    embeddings: NDArray[np.int8]
    on_numbers: Floats
    on_words: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    last: Floats
    last_bias: Floats

    def chances(self, terms: list[str], spans: Spans) -> Floats:
        """For each span, the chance that it is the rendering. What a window's spans leave is the chance of none.

        `terms` has each window's. The member of its fold rules out most spans, and all judge the rest of a new term's.
        """
        keys = np.array([*map(term_hash, terms)], np.uint32)
        folds = (keys % len(self.last))[spans.window]
        is_new = (self.taught.take(self.taught.searchsorted(keys), mode="clip") != keys)[spans.window]
        numbers, rows = (
            np.ascontiguousarray(spans.numbers),
            np.ascontiguousarray(rows_in(self.vocabulary, spans.hashes)),
        )
        scores = np.empty(len(rows), np.float32)
        for member in range(len(self.last)):
            own = np.flatnonzero(folds == member)
            scores[own] = self._scores(member, numbers[own], rows[own])
        rest = np.flatnonzero(is_new & (_chances(scores, spans.window) >= _RULED_OUT))
        numbers, rows = numbers[rest], rows[rest]
        scores[rest] = np.mean([self._scores(member, numbers, rows) for member in range(len(self.last))], axis=0)
        return _chances(scores, spans.window)

    def _scores(self, member: int, numbers: Floats, rows: NDArray[np.intp]) -> Floats:
        words = self.embeddings[member].take(rows, axis=0).astype(np.float32).reshape(-1, len(self.on_words[member]))
        hidden = numbers @ self.on_numbers[member] + words @ self.on_words[member] + self.first_bias[member]
        hidden = np.maximum(hidden, 0) @ self.second[member] + self.second_bias[member]
        return (np.maximum(hidden, 0) @ self.last[member] + self.last_bias[member])[:, 0]


def _chances(scores: Floats, window: NDArray[np.intp]) -> Floats:
    odds = np.exp(scores.clip(-40, 40))
    return odds / (1 + np.bincount(window, odds))[window]


@cache
def tagger() -> Tagger:
    return Tagger(**load_arrays(FILE))

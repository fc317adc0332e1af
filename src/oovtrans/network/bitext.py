"""Sentence pairs as arrays of numbered terms."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from oovtrans.lexicon.alignment import Ids, Sentences
from oovtrans.network.pairs import Pair
from oovtrans.network.sparse import MIX, bounds_of, ranks
from oovtrans.network.terms import BREAK, HAN_RUN, Token, tokens
from oovtrans.text import DOT, level

LONGEST_SENTENCE = 120  # tokens; the cost of aligning a pair grows with the square of its length
_LONGEST_NAME = 8  # characters


@dataclass
class Bitext:
    """Term 0 is BREAK, and ends every sentence."""

    ids: dict[str, int]  # numbers a term when it is first asked for
    english: Sentences
    chinese: Sentences
    spellings: list[str]
    spelled: Ids  # for each English term, how it is written and how it is joined to the one before
    too_long: int
    labels: dict[int, str] = field(default_factory=dict)  # how English terms are usually written

    @property
    def size(self) -> int:
        return len(self.english.lengths)

    def label(self, terms: Ids, starts: NDArray[np.intp], size: int) -> None:
        """Note the usual spelling of English terms, given where each use of them starts and their number of words."""
        written = self.spelled[starts[:, None] + np.arange(size)].reshape(len(starts), 2 * size)[:, 1:]
        _, firsts, counts = np.unique(run_keys(written), return_index=True, return_counts=True)
        usual = firsts[ranks(terms[firsts], counts) == 0]
        texts = ("".join(self.spellings[at] for at in row) for row in written[usual].tolist())
        self.labels.update(zip(terms[usual].tolist(), texts, strict=True))


def run_keys(runs: Ids) -> NDArray[np.uint64]:
    """A hash of each row, which sorts far faster than the rows would."""
    keys = np.zeros(len(runs), np.uint64)
    for column in runs.T:
        keys = (keys + column.astype(np.uint64)) * np.uint64(MIX)
    return keys


def read_bitext(pairs: Iterable[Pair], known: Sequence[str] = (BREAK,)) -> Bitext:
    """The pairs, with the `known` terms keeping their numbers."""
    ids = defaultdict(count(len(known)).__next__, zip(known, count()))
    words, lengths = (array("i"), array("i")), (array("i"), array("i"))
    spellings: dict[str, int] = defaultdict(count().__next__)
    spelled = array("i")
    too_long = 0
    for english, chinese in pairs:
        left = list(tokens(english))
        sides = [term for term, _, _ in left], _name_parts(left, chinese) or [term for term, _, _ in tokens(chinese)]
        if max(map(len, sides)) > LONGEST_SENTENCE:
            too_long += 1
            continue
        last = 0
        for _, start, end in [*left, (BREAK, 0, 0)]:
            spelled.extend((spellings[english[last:start]], spellings[english[start:end]]))
            last = end
        for side, terms in enumerate(sides):
            words[side].extend(map(ids.__getitem__, [*terms, BREAK]))
            lengths[side].append(len(terms) + 1)
    english_side, chinese_side = (Sentences(np.array(words[side]), np.array(lengths[side])) for side in (0, 1))
    bitext = Bitext(ids, english_side, chinese_side, list(spellings), np.array(spelled).reshape(-1, 2), too_long)
    places = np.flatnonzero(english_side.words)
    bitext.label(english_side.words[places], places, 1)
    return bitext


def _name_parts(english: list[Token], chinese: str) -> list[str] | None:
    """The Chinese of a single word, or of a dotted name, uncut: the segmenter would break a name that is new to it."""
    if len(english) > 3:
        return None
    parts = level(chinese).removesuffix("的").split(DOT)
    whole = len(parts) == len(english) and all(HAN_RUN.fullmatch(p) and len(p) <= _LONGEST_NAME for p in parts)
    return parts if whole else None


def incidence(sentences: Sentences, terms: int) -> csr_array:
    """A row for each sentence, with 1 for each term that it holds."""
    sentences = sentences.keep(sentences.words > 0)
    bounds = bounds_of(sentences.lengths)
    ones = np.ones(len(sentences.words), np.float32)
    matrix = csr_array((ones, sentences.words, bounds), shape=(len(sentences.lengths), terms))
    matrix.sum_duplicates()
    return matrix.sign()

"""Questions put to a network about one term: its translations, synonyms, neighbours and senses."""

from functools import cached_property, lru_cache
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oovtrans.network.languages import Language
from oovtrans.network.sparse import column, row
from oovtrans.network.storage import Stored, sense_row
from oovtrans.network.strength import MOST_NEIGHBOURS, strength, support
from oovtrans.network.terms import root

_UNSEEN = 20  # added to a translation's count, or one seen once would surely mean the term it was seen with
_TRUSTED = 200  # pairs
_REMEMBERED = 50_000  # terms

Weights = dict[int, float]


class Rendering(NamedTuple):
    term: int
    aligned: float  # times
    forward: float  # P(this translation | the term)
    backward: float  # P(the term | this translation), smoothed


class Graph:
    """Terms are known by number, and 0 is no term."""

    def __init__(self, stored: Stored) -> None:
        self._stored, self._tables = stored, stored.tables
        self._translations = stored.tables["translations"]
        self.term = lru_cache(_REMEMBERED)(stored.vocabulary.term)
        self.label = lru_cache(_REMEMBERED)(stored.vocabulary.label)
        self.counts = stored.counts  # of the pairs that hold each term
        self.number = lru_cache(_REMEMBERED)(stored.vocabulary.number)
        self._merged = np.flatnonzero(stored.groups != 0)
        self._groups = stored.groups[self._merged]
        self.neighbours = lru_cache(_REMEMBERED)(self._neighbours)
        self.renderings = lru_cache(_REMEMBERED)(self._renderings)

    def __reduce__(self) -> tuple[type["Graph"], tuple[Stored]]:
        return Graph, (self._stored,)  # without what it remembers, which cannot be sent to another process

    def find(self, term: str) -> int:
        """A term's number; failing that its acronym's or its root's."""
        return self.number(term) or self.number(term.upper()) or self.number(root(term))

    def is_established(self, term: str) -> bool:
        return self.counts[self.number(term)] >= support(self._stored.pairs)

    def _renderings(self, term: int, language: Language) -> list[Rendering]:
        """The translations of a term of this language, likeliest first."""
        if language == "en":
            counts, theirs = row(self._translations, term), self._chinese_totals
        else:
            counts, theirs = column(self._translations, term), self._english_totals
        total = sum(counts.values())
        return [
            Rendering(other, count, count / total, count / (float(theirs[other]) + _UNSEEN))
            for other, count in sorted(counts.items(), key=lambda item: -item[1])
        ]

    def rarity(self, term: int) -> float:
        """Its idf among the pairs, as a share of that of a term seen just often enough to be trusted; at most 1."""
        pairs, count = self._stored.pairs + _TRUSTED, max(float(self.counts[term]), 1)
        return min(1, log(1 + pairs / count) / log(1 + pairs / _TRUSTED))

    def synonyms(self, term: int) -> list[int]:
        """The other members of the term's super-term."""
        group = self._stored.groups[term]
        return [at for at in self._merged[self._groups == group].tolist() if at != term] if group else []

    def senses(self, term: int) -> dict[int, int]:
        """The sense, from 1, of each translation that has one."""
        return {translation: int(sense) for translation, sense in row(self._tables["senses"], term).items()}

    def cues(self, term: int, sense: int) -> Weights:
        return row(self._tables["cues"], sense_row(term, sense))

    @cached_property
    def _english_totals(self) -> NDArray[np.number]:
        return np.bincount(self._translations.rows, self._translations.data)

    @cached_property
    def _chinese_totals(self) -> NDArray[np.number]:
        return np.bincount(self._translations.indices, self._translations.data)

    def _neighbours(self, term: int, merged: bool = True, share: float = 1.0) -> Weights:
        """φ to each neighbour, strongest first.

        A super-term sums its members' counts and takes their least distance (eq. 2). A sense has its `share` of the
        counts, and is one node further away (eq. 3).
        """
        members = [term, *self.synonyms(term)] if merged else [term]
        both: Weights = {}
        nodes: Weights = {}
        for member in members:
            for other, count in row(self._tables["together"], member).items():
                if other not in members:
                    both[other] = both.get(other, 0) + share * count
            for other, distance in row(self._tables["distances"], member).items():
                nodes[other] = min(nodes.get(other, np.inf), distance + (share < 1))
        if not both:
            return {}
        counts = share * self.counts[members].sum(), self.counts[list(both)]
        distances = np.array([nodes.get(other, 0) for other in both])
        values = strength(np.array(list(both.values())), *counts, distances, self._stored.depth).tolist()
        return dict(sorted(zip(both, values, strict=True), key=lambda item: -item[1])[: 2 * MOST_NEIGHBOURS])

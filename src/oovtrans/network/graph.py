"""Questions put to a network about one term: its translations, synonyms, neighbours and senses."""

from functools import cache
from math import log
from typing import NamedTuple

import numpy as np

from oovtrans.network.languages import Language
from oovtrans.network.links import MOST_NEIGHBOURS, strength
from oovtrans.network.model import Network, row, sense_row
from oovtrans.network.terms import root

_UNSEEN = 20  # added to a translation's count, or one seen once would surely mean the term it was seen with
_TRUSTED = 200  # pairs

Weights = dict[int, float]


class Rendering(NamedTuple):
    term: int
    aligned: float  # times
    forward: float  # P(this translation | the term)
    backward: float  # P(the term | this translation), smoothed


class Graph:
    def __init__(self, network: Network) -> None:
        self.network = network
        self._tables = {"en": network.translations, "zh": network.translations.T.tocsr()}
        self._totals = {language: table.sum(axis=1) for language, table in self._tables.items()}
        self.neighbours = cache(self._neighbours)

    def find(self, term: str) -> int:
        """A term's number; failing that its root's, or 0."""
        ids = self.network.ids
        return ids.get(term) or ids.get(term.upper()) or ids.get(root(term), 0)

    def renderings(self, term: int, language: Language) -> list[Rendering]:
        """The translations of a term of this language, likeliest first."""
        total, theirs = float(self._totals[language][term]), self._totals["zh" if language == "en" else "en"]
        counts = sorted(row(self._tables[language], term).items(), key=lambda item: -item[1])
        return [
            Rendering(other, count, count / total, count / (float(theirs[other]) + _UNSEEN)) for other, count in counts
        ]

    def rarity(self, term: int) -> float:
        """Its idf among the pairs, as a share of that of a term seen just often enough to be trusted; at most 1."""
        pairs, count = self.network.pairs + _TRUSTED, float(self.network.counts[term])
        return min(1, log(1 + pairs / count) / log(1 + pairs / _TRUSTED))

    def synonyms(self, term: int) -> list[int]:
        """The other members of the term's super-term."""
        groups = self.network.groups
        return [at for at in np.flatnonzero(groups == groups[term]).tolist() if at != term] if groups[term] else []

    def senses(self, term: int) -> dict[int, int]:
        """The sense, from 1, of each translation that has one."""
        return {translation: int(sense) for translation, sense in row(self.network.senses, term).items()}

    def cues(self, term: int, sense: int) -> Weights:
        return row(self.network.cues, sense_row(term, sense))

    def _neighbours(self, term: int, merged: bool = True, share: float = 1.0) -> Weights:
        """φ to each neighbour, strongest first.

        A super-term sums its members' counts and takes their least distance (eq. 2). A sense has its `share` of the
        counts, and is one node further away (eq. 3).
        """
        network = self.network
        members = [term, *self.synonyms(term)] if merged else [term]
        both: Weights = {}
        nodes: Weights = {}
        for member in members:
            for other, count in row(network.together, member).items():
                if other not in members:
                    both[other] = both.get(other, 0) + share * count
            for other, distance in row(network.distances, member).items():
                nodes[other] = min(nodes.get(other, np.inf), distance + (share < 1))
        counts = share * network.counts[members].sum(), network.counts[list(both)]
        distances = np.array([nodes.get(other, 0) for other in both])
        values = strength(np.array(list(both.values())), *counts, distances, network.depth).tolist()
        return dict(sorted(zip(both, values, strict=True), key=lambda item: -item[1])[: 2 * MOST_NEIGHBOURS])

"""Scoring documents for a translated query: BM25 over its translations, then nearness of words, then feedback."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oovtrans.network.terms import is_chinese
from oovtrans.retrieval.collection import Collection, Matches
from oovtrans.retrieval.query import PHRASE, TIE, Clause, Query
from oovtrans.retrieval.switches import PARTS, Part

K1, B = 0.5, 0.7  # of BM25
ALONE = 0.4  # the share of a word's score that goes to its best translation alone; the rest, to all of them pooled
FRAGMENT = 0.3  # what part of a translation counts for
NEARNESS, REACH = 1.2, 3.5  # the weight of nearness, and the distance in pieces at which it has halved
FEEDBACK, FOCUS = 1.0, 16  # the weight of feedback, and the power of its score by which a document is trusted
ALIKE = 0.3  # the cosine from which two documents are fully alike
_FRAGMENTED, _RERANKED, _NEAR_WORDS, _TRUSTED = 4, 100, 30, 10  # how many translations, documents or words take part
_MOST_PLACES = 200_000  # around which nearness is measured; only very repetitive documents have more
_REMEMBERED = 50_000_000  # terms kept between queries, times the documents: matches grow with the collection

Scores = NDArray[np.float64]


class Hits(NamedTuple):
    """Best first."""

    documents: list[int]
    scores: list[float]


class _Term(NamedTuple):
    matches: Matches
    rarity: float
    documents: NDArray[np.intp]
    scores: Scores  # BM25's, for each of `documents`


_Weighted = Sequence[tuple[_Term, float]]
_Words = list[tuple[float, Matches]]  # the importance of each word of a query, and where it is


def idf(holders: float, population: int) -> float:
    """BM25's, as Lucene and tantivy have it."""
    return log(1 + (population + 0.5 - min(holders, population)) / (holders + 0.5))


class Ranker:
    def __init__(self, collection: Collection) -> None:
        self.collection = collection
        self._size = size = len(collection.ids)
        self._norms = K1 * (1 - B + B * collection.lengths * size / max(collection.lengths.sum(), 1))
        self._term = lru_cache(_REMEMBERED // max(size, 1))(lambda term: self._bm25(collection.find(term)))

    def rank(self, query: Query, top: int, parts: frozenset[Part] = PARTS) -> Hits:
        words: _Words = []
        scores = sum((self._score(clause, [], words) for clause in query.clauses), np.zeros(self._size))
        if "proximity" in parts:
            scores += NEARNESS * self._nearness(words, _best(scores, _RERANKED))
        if "feedback" in parts and scores.any():
            scores += FEEDBACK * scores.max() * self._likeness(scores)
        best = _best(scores, top)
        return Hits(best.tolist(), scores[best].tolist())

    def _score(self, clause: Clause, whole: _Weighted, words: _Words) -> Scores:
        """`whole` has the translations of the phrases that this clause is part of: each is a use of it too."""
        scores = np.zeros(self._size)
        if clause.kind == "or":
            best = np.zeros(self._size)
            for part in clause.parts:
                scores += (each := self._score(part, [], words))
                np.maximum(best, each, out=best)
            return TIE * scores + (1 - TIE) * best
        own = [(found, weight) for term, weight in _wanted(clause) if (found := self._term(term))]
        if clause.parts:
            if own and (pooled := self._bm25(_pooled(own))):
                scores[pooled.documents] = PHRASE * pooled.scores
            return clause.weight * sum((self._score(part, [*whole, *own], words) for part in clause.parts), scores)

        for found, weight in own:
            np.maximum.at(scores, found.documents, ALONE * weight**0.5 * found.scores)
        if (whole or own) and (pooled := self._bm25(_pooled([*whole, *own]))):
            scores[pooled.documents] += (1 - ALONE) * pooled.scores
            if clause.kind == "word":
                words.append((clause.weight * pooled.rarity, pooled.matches))
        return clause.weight * scores

    def _bm25(self, matches: Matches) -> _Term | None:
        """A document with less than one use is that much of a holder."""
        if not len(matches.positions):
            return None
        uses = np.bincount(matches.documents, matches.weights)
        documents = (uses > 0).nonzero()[0]
        uses = uses[documents]
        rarity = idf(float(np.minimum(uses, 1).sum()) + matches.elsewhere, self.collection.population)
        return _Term(matches, rarity, documents, rarity * uses / (uses + self._norms[documents]))

    def _nearness(self, words: _Words, documents: NDArray[np.intp]) -> Scores:
        """For each of these documents, the most that the other words add around any one word, less with distance."""
        wanted, best = np.zeros(self._size, bool), np.zeros(self._size)
        wanted[documents] = True
        words = [
            (importance, Matches(matches.positions[kept], matches.documents[kept], matches.weights[kept]))
            for importance, matches in sorted(words, key=lambda word: -word[0])
            if len(kept := (wanted.take(matches.documents) & (matches.weights > 0.05)).nonzero()[0])
        ][:_NEAR_WORDS]
        if len(words) < 2:
            return best
        places, homes = map(np.concatenate, zip(*(matches[:2] for _, matches in words), strict=True))
        step = len(places) // _MOST_PLACES + 1
        places, homes = places[::step], homes[::step]
        gains = np.zeros((len(words), len(places)))
        for gain, (importance, matches) in zip(gains, words, strict=True):
            after, worth = matches.positions.searchsorted(places), importance * REACH * np.sqrt(matches.weights)
            for near in np.maximum(after - 1, 0), np.minimum(after, len(matches.positions) - 1):
                value = worth[near] / (REACH + np.abs(matches.positions[near] - places))
                np.maximum(gain, value * (matches.documents[near] == homes), out=gain)
        np.maximum.at(best, homes, gains.sum(axis=0) - gains.max(axis=0))
        return best

    def _likeness(self, scores: Scores) -> Scores:
        """How like the best documents each one is. The further the very best leads, the less the others count."""
        trusted = _best(scores, _TRUSTED)
        trust = (scores[trusted] / scores.max()) ** FOCUS
        likeness = np.array([*map(self.collection.cosines, trusted)], np.float64)
        likeness[np.arange(len(trusted)), trusted] = 1  # even if it has no key words
        return trust @ np.minimum(likeness / ALIKE, 1) / trust.sum()


def _wanted(clause: Clause) -> Iterator[tuple[str, float]]:
    """The translations, and fragments of a word's best ones: a writer who says 森林 for 树林 still shares 林."""
    yield from ((translation.term, translation.weight) for translation in clause.translations)
    for translation in clause.translations[:_FRAGMENTED] if clause.kind == "word" else ():
        term = translation.term
        fragments = term.split()
        if is_chinese(term):
            fragments = [*(term if len(term) < 4 else ""), *(term[at : at + 2] for at in range(len(term) - 1))]
        yield from ((fragment, FRAGMENT * translation.weight) for fragment in fragments if fragment != term)


def _pooled(terms: _Weighted) -> Matches:
    """All the matches as those of one term. Of several that start at one place, the weightiest counts."""
    positions = np.concatenate([term.matches.positions for term, _ in terms])
    documents = np.concatenate([term.matches.documents for term, _ in terms], dtype=np.int32)
    weights = np.concatenate([term.matches.weights * weight for term, weight in terms])
    packed = np.stack([weights.view(np.int32), positions], axis=1, dtype="<i4")  # positive floats sort as their bits do
    packed.view("<i8").sort(axis=0)
    documents.sort()  # which keeps them beside their positions, as the two rise together
    is_last = np.ones(len(packed), bool)
    np.not_equal(packed[1:, 1], packed[:-1, 1], out=is_last[:-1])
    packed = packed.compress(is_last, axis=0)
    elsewhere = sum(term.matches.elsewhere * weight for term, weight in terms)
    return Matches(packed[:, 1], documents[is_last], packed[:, 0].view("<f4"), elsewhere)


def _best(scores: Scores, top: int) -> NDArray[np.intp]:
    least = np.partition(scores, -top)[-top] if top < len(scores) else 0
    found = np.flatnonzero((scores > 0) & (scores >= least))
    return found[np.argsort(-scores[found], kind="stable")[:top]]

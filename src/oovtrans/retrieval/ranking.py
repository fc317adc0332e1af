"""Scoring documents for a translated query: BM25 over its translations, then nearness of words, then feedback."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oovtrans.network.terms import is_chinese
from oovtrans.retrieval.collection import Collection, Matches
from oovtrans.retrieval.query import PARTS, PHRASE, TIE, Clause, Part, Query

K1, B = 0.5, 0.7  # of BM25
ALONE = 0.4  # the share of a word's score that goes to its best translation alone; the rest, to all of them pooled
FRAGMENT = 0.3  # what part of a translation counts for
NEARNESS, REACH = 1.2, 3.5  # the weight of nearness, and the distance in pieces at which it has halved
FEEDBACK, FOCUS = 1.0, 16  # the weight of feedback, and the power of its score by which a document is trusted
ALIKE = 0.3  # the cosine from which two documents are fully alike
_FRAGMENTED, _RERANKED, _NEAR_WORDS, _TRUSTED = 4, 100, 30, 10  # how many translations, documents or words take part

Scores = NDArray[np.float64]


class Hit(NamedTuple):
    document: int
    score: float


def rank(collection: Collection, query: Query, top: int, parts: frozenset[Part] = PARTS) -> list[Hit]:
    scorer = _Scorer(collection)
    scores = sum(map(scorer.score, query.clauses), np.zeros(scorer.size))
    if "proximity" in parts:
        scores += NEARNESS * scorer.nearness(_best(scores, _RERANKED))
    if "feedback" in parts and scores.any():
        scores += FEEDBACK * scores.max() * _likeness(collection, scores)
    best = _best(scores, top)
    return list(map(Hit, best.tolist(), scores[best].tolist()))


class _Scorer:
    def __init__(self, collection: Collection) -> None:
        self.collection = collection
        self.size = len(collection.ids)
        self.norms = K1 * (1 - B + B * collection.lengths / collection.lengths.mean())
        self.words: list[tuple[float, Matches]] = []  # the importance of each word scored so far, and where it is

    def score(self, clause: Clause, whole: tuple[Matches, ...] = ()) -> Scores:
        """`whole` has the matches of the phrases that this clause is part of: each is a use of it too."""
        if clause.kind == "or":
            each = np.array([self.score(part) for part in clause.parts])
            return TIE * each.sum(axis=0) + (1 - TIE) * each.max(axis=0)
        own = [(m, weight) for term, weight in _wanted(clause) if len((m := self.collection.find(term)).positions)]
        weighted = tuple(Matches(m.positions, m.documents, m.weights * weight) for m, weight in own)
        scores = np.zeros(self.size)
        if clause.parts:
            _, documents, values = self._bm25(_pooled(weighted))
            scores[documents] = PHRASE * values
            return clause.weight * sum((self.score(part, whole + weighted) for part in clause.parts), scores)

        for matches, weight in own:
            _, documents, values = self._bm25(matches)
            scores[documents] = np.maximum(scores[documents], ALONE * weight**0.5 * values)
        idf, documents, values = self._bm25(pooled := _pooled(whole + weighted))
        scores[documents] += (1 - ALONE) * values
        if clause.kind == "word":
            self.words.append((clause.weight * idf, pooled))
        return clause.weight * scores

    def _bm25(self, matches: Matches) -> tuple[float, NDArray[np.intp], Scores]:
        """The idf, the documents and their scores. A document with less than one use is that much of a holder."""
        firsts = _firsts(matches.documents)
        documents, uses = matches.documents[firsts], np.add.reduceat(matches.weights, firsts)
        holders = float(np.minimum(uses, 1).sum())
        idf = float(np.log(1 + (self.size - holders + 0.5) / (holders + 0.5)))
        return idf, documents, idf * uses / (uses + self.norms[documents])

    def nearness(self, documents: NDArray[np.intp]) -> Scores:
        """For each of these documents, the most that the other words add around any one word, less with distance."""
        wanted, best = np.zeros(self.size, bool), np.zeros(self.size)
        wanted[documents] = True
        words = [
            (importance, Matches(matches.positions[kept], matches.documents[kept], matches.weights[kept]))
            for importance, matches in sorted(self.words, key=lambda word: -word[0])
            if (kept := wanted[matches.documents] & (matches.weights > 0.05)).any()
        ][:_NEAR_WORDS]
        if len(words) < 2:
            return best
        places, homes, _ = map(np.concatenate, zip(*(matches for _, matches in words), strict=True))
        gains = np.zeros((len(words), len(places)))
        for gain, (importance, matches) in zip(gains, words, strict=True):
            after = matches.positions.searchsorted(places)
            for near in np.maximum(after - 1, 0), np.minimum(after, len(matches.positions) - 1):
                closeness = REACH / (REACH + np.abs(matches.positions[near] - places))
                value = importance * np.sqrt(matches.weights[near]) * closeness * (matches.documents[near] == homes)
                np.maximum(gain, value, out=gain)
        np.maximum.at(best, homes, gains.sum(axis=0) - gains.max(axis=0))
        return best


def _wanted(clause: Clause) -> Iterator[tuple[str, float]]:
    """The translations, and fragments of a word's best ones: a writer who says 森林 for 树林 still shares 林."""
    yield from ((translation.term, translation.weight) for translation in clause.translations)
    for translation in clause.translations[:_FRAGMENTED] if clause.kind == "word" else ():
        term = translation.term
        fragments = term.split()
        if is_chinese(term):
            fragments = [*(term if len(term) < 4 else ""), *(term[at : at + 2] for at in range(len(term) - 1))]
        yield from ((fragment, FRAGMENT * translation.weight) for fragment in fragments if fragment != term)


def _likeness(collection: Collection, scores: Scores) -> Scores:
    """How like the best documents each one is. The further the very best leads, the less the others count."""
    trusted = _best(scores, _TRUSTED)
    trust = (scores[trusted] / scores.max()) ** FOCUS
    likeness = collection.cosines(trusted)
    likeness[np.arange(len(trusted)), trusted] = 1  # even if it has no key words
    return trust @ np.minimum(likeness / ALIKE, 1) / trust.sum()


def _firsts(ordered: NDArray[np.integer]) -> NDArray[np.intp]:
    """Where each run of equal numbers starts."""
    starts = np.ones(len(ordered), bool)
    starts[1:] = ordered[1:] != ordered[:-1]
    return starts.nonzero()[0]


def _pooled(found: tuple[Matches, ...]) -> Matches:
    """All the matches as those of one term. Of several that start at one place, the weightiest counts."""
    if not found:
        return Matches(np.zeros(0, np.int32), np.zeros(0, np.intp), np.zeros(0, np.float32))
    positions, documents, weights = map(np.concatenate, zip(*found, strict=True))
    order = np.argsort(positions, kind="stable")
    firsts = _firsts(positions[order])
    return Matches(positions[order[firsts]], documents[order[firsts]], np.maximum.reduceat(weights[order], firsts))


def _best(scores: Scores, top: int) -> NDArray[np.intp]:
    least = np.partition(scores, -top)[-top] if top < len(scores) else 0
    found = np.flatnonzero((scores > 0) & (scores >= least))
    return found[np.argsort(-scores[found], kind="stable")[:top]]

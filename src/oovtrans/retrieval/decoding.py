"""Choosing among translations by the rest of the query (eqs. 4-7)."""

from collections import defaultdict
from collections.abc import Sequence
from math import exp
from typing import NamedTuple

from oovtrans.network.graph import Graph, Weights
from oovtrans.retrieval.switches import Part

UNARY = 6.0  # from an SVM's margin to nats
PAIRWISE = 3.0  # the most nats that a translation gains from its links to those of other terms
SPREAD = 0.5  # the most that a word suggests its neighbours
HEDGE = 0.3  # the share of the prior that is always kept: a lost sense costs a search more than a spare one
_MIDDLING = 0.003
_SWEEPS = 2


class Slot(NamedTuple):
    """A term of the query, and the chance of each translation with no context."""

    term: int
    prior: Weights


def decode(graph: Graph, slots: Sequence[Slot], parts: frozenset[Part]) -> list[Weights]:
    """The chance of each translation in this query.

    Each term's own model votes on its senses. Then, surest term first, each is decided again in the light of the
    links between its translations and those of the others.
    """
    context = _context(graph, {slot.term for slot in slots}, parts)
    beliefs = [_by_senses(graph, slot, context) if "splitting" in parts else slot.prior for slot in slots]
    if {"joint", "links"} <= parts:
        beliefs = _jointly(graph, beliefs, "merging" in parts)
    return [
        {term: HEDGE * slot.prior[term] + (1 - HEDGE) * chance for term, chance in belief.items()}
        for slot, belief in zip(slots, beliefs, strict=True)
    ]


def _jointly(graph: Graph, own: list[Weights], merged: bool) -> list[Weights]:
    beliefs = list(own)
    links = _links(graph, {translation for prior in own for translation in prior}, merged)
    holders = {translation: at for at, prior in enumerate(own) for translation in prior}
    for at in sorted(range(len(own)), key=lambda at: -max(own[at].values(), default=0)) * _SWEEPS:
        votes = {
            t: sum(link * beliefs[holders[u]][u] for u, link in links[t].items() if u not in own[at]) for t in own[at]
        }
        beliefs[at] = _scaled({t: chance * exp(PAIRWISE * min(votes[t], 1)) for t, chance in own[at].items()})
    return beliefs


def _context(graph: Graph, terms: set[int], parts: frozenset[Part]) -> dict[int, Weights]:
    """For each word, how strongly each term of the query suggests it: fully if it is that term, in part if linked."""
    context: dict[int, Weights] = defaultdict(dict)
    for term in terms:
        context[term][term] = 1
        for other, link in graph.neighbours(term, "merging" in parts).items() if "links" in parts else ():
            context[other][term] = SPREAD * _graded(link)
    return context


def _by_senses(graph: Graph, slot: Slot, context: dict[int, Weights]) -> Weights:
    def presence(cue: int) -> float:
        return max((value for term, value in context[cue].items() if term != slot.term), default=0)

    senses = graph.senses(slot.term)
    margins = {
        sense: sum(weight * presence(cue) for cue, weight in graph.cues(slot.term, sense).items() if cue in context)
        for sense in set(senses.values())
    }
    return _scaled({t: chance * exp(UNARY * margins.get(senses.get(t, 0), 0)) for t, chance in slot.prior.items()})


def _graded(link: float) -> float:
    """A link's strength on a scale from 0 to 1."""
    return link / (link + _MIDDLING)


def _links(graph: Graph, terms: set[int], merged: bool) -> dict[int, Weights]:
    """The links among these terms, both ways."""
    links: dict[int, Weights] = {term: {} for term in terms}
    for term in terms:
        neighbours = graph.neighbours(term, merged)
        for other in neighbours.keys() & terms:
            links[term][other] = links[other][term] = _graded(neighbours[other])
    return links


def _scaled(weights: Weights) -> Weights:
    total = sum(weights.values())
    return {term: weight / total for term, weight in weights.items()}

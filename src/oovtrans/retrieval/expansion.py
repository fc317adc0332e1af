"""Finding the terms that a short query leaves out, along the network's paths."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import combinations

from oovtrans.network.graph import Graph, Weights

SHORT = 3  # the most terms in a query that is expanded
MOST_ADDED = 4
WEIGHT = 0.1  # of the best added term, beside 1 for the query's own
_FAR = 1e-4  # the chance given to the longer paths, which are not walked
_STEP = 12  # neighbours followed from each term


def missing_terms(graph: Graph, terms: Sequence[int], used: Callable[[int], bool], merged: bool) -> Weights:
    """The terms on the likeliest paths between two of the query's, other than those that it has `used`.

    The rarer end says more of the topic, and counts for more. A lone term has no path, and takes its neighbours.
    """
    if not 0 < len(terms) <= SHORT:
        return {}
    scores: Weights = defaultdict(float, graph.neighbours(terms[0], merged) if len(terms) == 1 else {})
    reaches = [_reach(graph, term, merged) for term in sorted(terms, key=graph.counts.__getitem__)]
    for rarer, commoner in combinations(reaches, 2):
        for term, chance in rarer.items():
            scores[term] += chance * (commoner.get(term, 0) + _FAR) ** 0.25
    scores = {term: score * graph.rarity(term) for term, score in scores.items() if not used(term)}
    best = sorted(scores, key=scores.__getitem__, reverse=True)[:MOST_ADDED]
    return {term: WEIGHT * scores[term] / scores[best[0]] for term in best if scores[term] > scores[best[0]] / 10}


def _reach(graph: Graph, term: int, merged: bool) -> Weights:
    """The chance that a walk of one or two steps from the term, along links by their strength, meets each other."""

    def step(origin: int) -> Weights:
        links = graph.neighbours(origin, merged)
        total = sum(links.values())
        return {other: strength / total for other, strength in links.items()}

    near = step(term)
    reach = defaultdict(float, near)
    for middle in list(near)[:_STEP]:
        for other, chance in step(middle).items():
            reach[other] += near[middle] * chance
    return reach

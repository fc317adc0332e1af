"""Synonyms merged into super-terms by min-max cut (section 3.3)."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components
from sklearn.preprocessing import normalize

from oovtrans.network.links import strengths
from oovtrans.network.model import Network, subset
from oovtrans.network.sparse import grouped, ranks
from oovtrans.network.terms import is_chinese, pieces
from oovtrans.network.wordnet import WordNet

LARGEST = 6
WEAK_CUT = 0.45  # a cluster that can be cut for less than this is not one meaning
_ALIKE, _VERY_ALIKE = 0.3, 0.65  # cosines of translations, for a candidate with WordNet's backing and without


def merge_synonyms(network: Network, wordnet: WordNet | None) -> None:
    """Gather terms that are in no super-term yet into new ones."""
    free = (network.counts >= 2 * network.support) & (network.groups == 0)
    affinity = _affinity(network, np.flatnonzero(free), wordnet)
    _, component = connected_components(affinity, directed=False)
    order, bounds = grouped(component)
    affinity, number = affinity[order][:, order], network.groups.max()
    for at in np.flatnonzero(np.diff(bounds) > 1).tolist():
        own = slice(*bounds[at : at + 2])
        for cluster in clusters(affinity[own, own].toarray() + np.eye(own.stop - own.start)):
            if len(cluster) > 1:
                network.groups[order[own][cluster]] = (number := number + 1)


def _affinity(network: Network, free: NDArray[np.intp], wordnet: WordNet | None) -> csr_array:
    """For each pair of candidate synonyms, the geometric mean of two cosines: of translations, and of links."""
    terms, shape = network.terms, network.translations.shape
    if not len(free):
        return csr_array(shape)
    profiles = normalize((network.translations + network.translations.T)[free])
    profiles = profiles.multiply(profiles > 0.1)
    alike = (profiles @ profiles.T).tocoo()

    def candidates(first: str, second: str, likeness: float) -> bool:
        if pieces(first) == pieces(second) or is_chinese(first) != is_chinese(second):
            return False
        if wordnet and not is_chinese(first):
            return not wordnet.synsets(first).isdisjoint(wordnet.synsets(second))
        return likeness > _VERY_ALIKE

    alike = subset(alike, alike.data > _ALIKE).tocoo()
    first, second = free[alike.row], free[alike.col]
    wanted = np.array([candidates(terms[a], terms[b], x) for a, b, x in zip(first, second, alike.data, strict=True)])
    wanted = (wanted > 0) & (ranks(alike.row, alike.data * wanted) < LARGEST - 1)
    first, second = first[wanted], second[wanted]
    contexts = normalize(strengths(network).sqrt())
    values = np.sqrt(alike.data[wanted] * contexts[first].multiply(contexts[second]).sum(axis=1))
    affinity = csr_array((values, (first, second)), shape)
    return affinity.minimum(affinity.T)


def clusters(affinity: NDArray[np.float64]) -> Iterator[NDArray[np.intp]]:
    """Cut a graph in two, again and again, until the parts are small and no weak cut is left."""
    pending = [np.arange(len(affinity))]
    while pending:
        members = pending.pop()
        cost, side = min_max_cut(affinity[np.ix_(members, members)])
        if cost < WEAK_CUT or len(members) > LARGEST:
            pending += members[side], members[~side]
        else:
            yield members


def min_max_cut(affinity: NDArray[np.float64]) -> tuple[float, NDArray[np.bool_]]:
    """The least cut(A, B) / W(A) + cut(A, B) / W(B) along the Fiedler vector, and which nodes are in A."""
    if len(affinity) < 2:
        return np.inf, np.ones(len(affinity), bool)
    scale = affinity.sum(axis=1) ** -0.5
    order = np.argsort(np.linalg.eigh(affinity * scale * scale[:, None]).eigenvectors[:, -2] * scale)
    sums = affinity[np.ix_(order, order)].cumsum(axis=0).cumsum(axis=1)
    inside = sums.diagonal()[:-1]
    cut = sums[:-1, -1] - inside
    costs = cut / inside + cut / (sums[-1, -1] - inside - 2 * cut)
    return float(costs.min()), np.argsort(order) <= costs.argmin()

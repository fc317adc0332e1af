"""Links between terms of one language (section 3.2)."""

import numpy as np
from scipy.sparse import csr_array, vstack

from oovtrans.network.model import Network, cells, subset
from oovtrans.network.sparse import ranks
from oovtrans.network.strength import MOST_NEIGHBOURS, strength
from oovtrans.network.terms import is_chinese
from oovtrans.network.wordnet import WordNet

_LIFT = 3  # times the count that chance would give
_ROWS = 20_000  # terms whose co-occurrences are counted at a time


def strengths(network: Network) -> csr_array:
    """φ for every link."""
    links, counts = network.together.tocoo(), network.counts
    distances = cells(network.distances, links.row, links.col)
    values = strength(links.data, counts[links.row], counts[links.col], distances, network.depth)
    return csr_array((values, (links.row, links.col)), links.shape)


def co_occurrences(network: Network, terms: csr_array, words: csr_array) -> csr_array:
    """The network's counts plus those of new sentences, for the pairs of terms that could become links.

    `terms` has each sentence's words and phrases, and `words` only its words: a phrase has neighbours but is none.
    """
    counts, holding = network.counts, terms.T.tocsr()
    wordlike = np.array([term[:1].isalpha() for term in network.terms]) & (counts >= 2 * network.support - 2)
    parts = []
    for low in range(0, len(counts), _ROWS):
        met = (holding[low : low + _ROWS] @ words + network.together[low : low + _ROWS]).tocoo()
        met = subset(met, (met.data > network.support - 0.5) & wordlike[low + met.row] & wordlike[met.col]).tocoo()
        first, second = counts[low + met.row], counts[met.col]
        likely = met.data * network.pairs > _LIFT * first * second
        near_top = ranks(met.row, strength(met.data, first, second, 0, 0) * likely) < 3 * MOST_NEIGHBOURS
        parts.append(subset(met, likely & near_top))
    return vstack(parts, format="csr")


def link(network: Network, together: csr_array, wordnet: WordNet | None) -> None:
    """Give each term its strongest links above the threshold. A Chinese term stands in WordNet as its translation."""
    met, terms = together.tocoo(), network.terms
    spelled = [term if is_chinese(term) else f" {term} " for term in terms]
    ends = zip(met.row.tolist(), met.col.tolist(), strict=True)
    apart = [is_chinese(terms[a]) == is_chinese(terms[b]) and spelled[b] not in spelled[a] for a, b in ends]
    met = subset(met, np.array(apart, bool)).tocoo()

    distances = cells(network.distances, met.row, met.col)
    if wordnet:
        best = network.translations.argmax(axis=0).tolist()
        english = [terms[best[at]] if is_chinese(term) else term for at, term in enumerate(terms)]
        ends = zip(met.row.tolist(), met.col.tolist(), strict=True)
        distances = np.array([wordnet.distance(english[a], english[b]) for a, b in ends], np.float32)
    values = strength(met.data, network.counts[met.row], network.counts[met.col], distances, network.depth)
    kept = (values >= network.threshold) & (ranks(met.row, values) < MOST_NEIGHBOURS)
    network.together = subset(met, kept)
    met.data = distances
    network.distances = subset(met, kept & (distances > 0))

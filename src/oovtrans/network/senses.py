"""Polysemous terms split into senses by clustering their contexts (section 3.4)."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from oovtrans.network.storage import MOST_SENSES

SAME_SENSE = 0.55  # the cosine from which two translations' contexts are taken for the same
EXAMPLES = 300  # for each translation or sense

Rows = NDArray[np.int32]


class Contexts:
    """The sentence pairs, seen from one language."""

    def __init__(self, words: csr_array, terms: csr_array, translated: csr_array) -> None:
        self.words = words
        self._own, self._other = terms.tocsc(), translated.tocsc()
        self._rarity = np.log((words.shape[0] + 1) / (words.sum(axis=0) + 1))

    def holding(self, term: int, translation: int) -> Rows:
        """The pairs with the term on our side and the translation on the other."""
        ours, theirs = (
            m.indices[m.indptr[at] : m.indptr[at + 1]] for m, at in ((self._own, term), (self._other, translation))
        )
        few, many = sorted((ours, theirs), key=len)
        return few[many.take(many.searchsorted(few), mode="clip") == few]

    def around(self, rows: Rows, left_out: list[int]) -> tuple[csr_array, Rows]:
        """These sentences without some words, with a column for each word that they hold, and those words."""
        found = self.words[rows]
        found.data[np.isin(found.indices, left_out)] = 0
        found.eliminate_zeros()
        words, columns = np.unique(found.indices, return_inverse=True)
        return csr_array((found.data, columns.astype(np.int32), found.indptr), (len(rows), len(words))), words

    def likeness(self, samples: list[Rows], left_out: list[int]) -> NDArray[np.float64]:
        """The cosines between the samples' mean contexts.

        A sentence's product with itself is left out of each norm, or a small sample would be unlike every other.
        """
        sizes = np.array([len(rows) for rows in samples])
        sentences, words = self.around(np.concatenate(samples), left_out)
        sentences.data = self._rarity[words[sentences.indices]]
        member = np.repeat(np.eye(len(samples)), sizes, axis=1)
        sums = member @ sentences
        products = sums @ sums.T
        squares = (products.diagonal() - member @ sentences.power(2).sum(axis=1)) * sizes / (sizes - 1)
        norms = np.sqrt(squares.clip(1e-9))
        return (products / norms / norms[:, None]).clip(0, 1)


def thinned(rows: Rows) -> Rows:
    return rows[:: len(rows) // EXAMPLES + 1]


def split(contexts: Contexts, term: int, parts: list[int], translations: list[int], least: int) -> dict[int, int]:
    """The sense, from 1, of each translation with enough examples; nothing if they all have one sense.

    `translations` are in order of frequency, and so are the senses. `parts` are the term's own words.
    """
    samples = {t: thinned(rows) for t in translations if len(rows := contexts.holding(term, t)) >= least}
    if len(samples) < 2:
        return {}
    tree = linkage(squareform(1 - contexts.likeness(list(samples.values()), parts), checks=False), "average")
    labels = fcluster(tree, 1 - SAME_SENSE, "distance")
    if labels.max() > MOST_SENSES:
        labels = fcluster(tree, MOST_SENSES, "maxclust")
    numbers: dict[int, int] = defaultdict(lambda: len(numbers) + 1)
    senses = {translation: numbers[label] for translation, label in zip(samples, labels, strict=True)}
    return senses if len(numbers) > 1 else {}

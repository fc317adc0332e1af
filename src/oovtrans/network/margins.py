"""The inter-related max-margin translation models (section 4): which sense a term has, given the words around it."""

import warnings

import numpy as np
from scipy.sparse import csr_array, eye_array
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from oovtrans.network.senses import Contexts, Rows, thinned

COST = 0.05  # C of the SVM
BORROWED = 0.3  # the weight of a neighbour's example beside the term's own
SHARED = 1.0  # how much of a context word passes to its neighbours
MOST_CUES = 28


def sharing(links: csr_array) -> csr_array:
    """I + A: each word stands for itself and, in part, for its neighbours, so that they learn from each other."""
    return (eye_array(links.shape[0]) + SHARED * normalize(links, "l1")).tocsr()


def fit(
    contexts: Contexts, shared: csr_array, term: int, parts: list[int], senses: dict[int, int], kin: list[int]
) -> dict[int, dict[int, float]]:
    """For each sense, the weights of the context words that speak for it.

    A pair in which one of the term's `kin` (its synonyms and neighbours) has a sense's translation is an example too.
    """
    rows: list[Rows] = []
    labels, weights = [], []
    for sense in sorted(set(senses.values())):
        translations = [translation for translation in senses if senses[translation] == sense]
        own = _examples(contexts, [term], translations)
        borrowed = np.setdiff1d(_examples(contexts, kin, translations[:1]), own)[: len(own)]
        if len(own):
            shares = np.repeat([1, BORROWED], [len(own), len(borrowed)])
            rows += own, borrowed
            labels.append(np.full(len(shares), sense))
            weights.append(shares / shares.sum())  # senses count alike here: how common each is enters as the prior
    if len(labels) < 2:
        return {}
    sentences, words = contexts.around(np.concatenate(rows), parts)
    if not len(words):
        return {}
    spread = shared[words][:, words]
    examples = sentences @ spread
    examples.indices, examples.indptr = examples.indices.astype(np.int32), examples.indptr.astype(np.int32)
    machine = LinearSVC(C=COST, fit_intercept=False, dual=True, tol=0.01, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        machine.fit(examples, np.concatenate(labels), np.concatenate(weights) * examples.shape[0] / len(labels))
    planes = np.vstack([-machine.coef_, machine.coef_]) if len(labels) == 2 else machine.coef_

    uses, models = sentences.sum(axis=0), {}
    for sense, plane in zip(machine.classes_.tolist(), (spread @ planes.T).T, strict=True):
        worth = plane * np.log(uses)
        best = np.argsort(-worth, kind="stable")[: min(MOST_CUES, (worth > 0.1).sum())]
        models[sense] = dict(zip(words[best].tolist(), plane[best].tolist(), strict=True))
    return models


def _examples(contexts: Contexts, terms: list[int], translations: list[int]) -> Rows:
    found = [contexts.holding(term, translation) for term in terms for translation in translations]
    return thinned(np.unique(np.concatenate([np.zeros(0, np.int32), *found])))

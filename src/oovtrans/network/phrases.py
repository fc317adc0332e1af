"""Phrases as terms of interest (section 3.1): runs of words that keep together, or that a list gives as an entry."""

import numpy as np

from oovtrans.lexicon.alignment import Sentences
from oovtrans.network.bitext import Bitext, run_keys
from oovtrans.network.terms import LONGEST_PHRASE, is_chinese, joined

COHESION = 0.04  # the least ratio of a run's count to the geometric mean of its words' counts


def with_phrases(bitext: Bitext, side: Sentences, support: int) -> Sentences:
    """The sentences with each phrase as one term, longest first. The bitext's vocabulary gains the phrases."""
    terms, words = list(bitext.ids), side.words
    usable = np.array([term[:1].isalpha() and is_chinese(term) == (side is bitext.chinese) for term in terms])[words]
    logs = np.log(np.bincount(words, minlength=1).clip(1))
    entry_sizes = np.zeros(len(words), np.int32)
    entry_sizes[side.starts] = side.lengths - 1  # at the start of a sentence, its length less the closing BREAK
    merged, free = words.copy(), np.ones(len(words), bool)

    for size in range(LONGEST_PHRASE, 1, -1):
        starts = np.flatnonzero(np.convolve(usable, np.ones(size, np.int8))[size - 1 :] == size)
        runs = words[starts[:, None] + np.arange(size)]
        _, run, counts = np.unique(run_keys(runs), return_inverse=True, return_counts=True)
        usual = np.exp(logs[runs].mean(axis=1))
        listed = np.bincount(run, entry_sizes[starts] == size, len(counts)) > 0
        cohesive = (counts[run] > support) & (counts[run] > COHESION * usual)
        starts = starts[cohesive | (listed & (counts >= support // 2))[run]]

        starts = starts[free[starts[:, None] + np.arange(size)].all(axis=1)]
        starts = starts[np.diff(starts, prepend=-size) >= size]
        places = starts[:, None] + np.arange(size)
        _, firsts, run = np.unique(run_keys(words[places]), return_index=True, return_inverse=True)
        numbers = [bitext.ids[joined([terms[word] for word in row])] for row in words[places[firsts]].tolist()]
        free[places], merged[places] = False, -1
        merged[starts] = np.array(numbers, np.int32)[run]
        if side is bitext.english:
            bitext.label(merged[starts], starts, size)
    return Sentences(merged, side.lengths).keep(merged >= 0)

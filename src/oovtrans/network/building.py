"""From sentence pairs to a network. To build one is to add pairs to the empty network."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from oovtrans.errors import InputError
from oovtrans.lexicon.alignment import Sentences, align_numbered
from oovtrans.network import links, margins, senses
from oovtrans.network.bitext import LONGEST_SENTENCE, Bitext, incidence, read_bitext
from oovtrans.network.model import Network, cells, subset
from oovtrans.network.pairs import Pair
from oovtrans.network.phrases import with_phrases
from oovtrans.network.sparse import ranks, row
from oovtrans.network.storage import MOST_SENSES, sense_row
from oovtrans.network.synonyms import merge_synonyms
from oovtrans.network.terms import is_chinese
from oovtrans.network.wordnet import WordNet

MOST_TRANSLATIONS = 24
_FAINT = 0.005  # the share of a term's count under which a translation is dropped
_SENSE_SHARE = 0.03  # and under which it is given no sense of its own
_KIN = 4  # neighbours that lend a term their examples

Report = Callable[[str], object]


def grow(old: Network, pairs: Iterable[Pair], wordnet: WordNet | None = None, report: Report = len) -> Network:
    """A network that has learned from these pairs as well. `report` is told of each step."""
    bitext = read_bitext(pairs, old.terms)
    if bitext.too_long:
        report(f"Pairs left out for having more than {LONGEST_SENTENCE} words and marks: {bitext.too_long:,}.")
    if not bitext.size:
        raise InputError("there are no pairs to learn from. Give one sentence and its translation in each.")

    report(f"Aligning {bitext.size:,} pairs.")
    words = bitext.english, bitext.chinese
    support = replace(old, pairs=old.pairs + bitext.size).support
    phrased = with_phrases(bitext, words[0], support), with_phrases(bitext, words[1], support)
    network = _widened(old, bitext)
    network.depth = wordnet.depth if wordnet else old.depth
    size = len(network.terms)
    word_sets = [incidence(side, size) for side in words]
    term_sets = [incidence(side, size).maximum(own) for side, own in zip(phrased, word_sets, strict=True)]
    added = term_sets[0].maximum(term_sets[1]).sum(axis=0)
    network.counts += added
    network.translations = _likely(network.translations + _aligned(network, words, phrased))

    report("Linking terms.")
    chinese = np.array([*map(is_chinese, network.terms)])
    monolingual = term_sets[0] + term_sets[1].multiply(chinese), word_sets[0] + word_sets[1].multiply(chinese)
    links.link(network, links.co_occurrences(network, *(sets.tocsr() for sets in monolingual)), wordnet)
    report("Merging synonyms.")
    merge_synonyms(network, wordnet)
    report("Splitting senses and fitting their models.")
    for side, table in enumerate((network.translations, network.translations.T.tocsr())):
        contexts = senses.Contexts(word_sets[side], term_sets[side], term_sets[1 - side])
        _learn_senses(network, contexts, table, added * (chinese == side), wordnet)
    return network


def _widened(old: Network, bitext: Bitext) -> Network:
    """A copy with room for the bitext's new terms."""
    terms = list(bitext.ids)
    size, known = len(terms), len(old.terms)
    labels = [label if (label := bitext.labels.get(at, "")) != terms[at] else "" for at in range(known, size)]
    network = replace(old, terms=terms, labels=old.labels + labels, pairs=old.pairs + bitext.size)
    network.counts, network.groups = np.pad(old.counts, (0, size - known)), np.pad(old.groups, (0, size - known))
    for name, table in old.tables.items():
        setattr(network, name, wide := table.copy())
        wide.resize(table.shape[0] // known * size, size)
    return network


def _aligned(network: Network, words: tuple[Sentences, Sentences], phrased: tuple[Sentences, Sentences]) -> csr_array:
    """How often each two terms translate each other: first as words, then with phrases in their words' place."""
    known = partial(cells, network.translations) if network.translations.nnz else None
    shape = network.translations.shape

    def counts(sides: Iterable[Sentences], rounds: int) -> csr_array:
        left, right = sides
        source, target, _, agreed = align_numbered(left, right, rounds, known)
        kept = agreed > 0.02
        return csr_array((agreed[kept], (source[kept], target[kept])), shape, np.float32)

    changed = (words[0].lengths != phrased[0].lengths) | (words[1].lengths != phrased[1].lengths)
    by_word = counts((side.keep(side.words > 0) for side in words), 5)
    by_phrase = counts((side.keep((side.words > 0) & changed[side.rows]) for side in phrased), 4).tocoo()
    english, chinese = (
        np.bincount(after.words, minlength=shape[0]) > np.bincount(before.words, minlength=shape[0])
        for before, after in zip(words, phrased, strict=True)
    )
    return by_word.maximum(subset(by_phrase, english[by_phrase.row] | chinese[by_phrase.col]))


def _likely(translations: csr_array) -> csr_array:
    """The links that matter to the term at one end or the other."""
    table = translations.tocoo()
    wanted = np.zeros(table.nnz, bool)
    for ends in table.row, table.col:
        share = table.data / np.bincount(ends, table.data)[ends]
        wanted |= (share > _FAINT) & (ranks(ends, table.data) < MOST_TRANSLATIONS) & (table.data * share > 0.02)
    return subset(table, wanted)


def _learn_senses(
    network: Network, contexts: senses.Contexts, table: csr_array, added: NDArray[np.float32], wordnet: WordNet | None
) -> None:
    """Split the terms of one language and fit their models. A term that has senses keeps them, and its old and
    new weights are mixed by the number of pairs behind each."""
    strengths = links.strengths(network)
    shared, least = margins.sharing(strengths), 2 * network.support
    kept = np.ones(len(added), np.float32)
    new_senses, new_cues = [], []
    for term in np.flatnonzero(added >= 2 * least).tolist():
        name, counts = network.terms[term], row(table, term)
        parts = [term, *(network.ids.get(word, 0) for word in name.split())]
        found = {translation: int(sense) for translation, sense in row(network.senses, term).items()}
        share = added[term] / network.counts[term] if found else 1
        if not found and not (wordnet and len(wordnet.synsets(name)) == 1):
            floor = max(network.support**2 / 4, _SENSE_SHARE * sum(counts.values()))
            usual = [t for t in sorted(counts, key=counts.__getitem__, reverse=True) if counts[t] >= floor]
            found = senses.split(contexts, term, parts, usual, least)
            new_senses += [(term, translation, sense) for translation, sense in found.items()]
        if found:
            near, group = row(strengths, term), network.groups[term]
            kin = sorted(near, key=near.__getitem__, reverse=True)[:_KIN]
            kin += (
                [other for other in np.flatnonzero(network.groups == group).tolist() if other != term] if group else []
            )
            for sense, cues in margins.fit(contexts, shared, term, parts, found, kin).items():
                new_cues += [(sense_row(term, sense), cue, share * weight) for cue, weight in cues.items()]
                kept[term] = 1 - share
    network.senses += _table(new_senses, network.senses)
    network.cues = network.cues.multiply(np.repeat(kept, MOST_SENSES)[:, None]).tocsr() + _table(new_cues, network.cues)


def _table(entries: Iterable[tuple[int, int, float]], like: csr_array) -> csr_array:
    rows, columns, values = np.array(entries).reshape(-1, 3).T
    return csr_array((values, (rows.astype(np.int32), columns.astype(np.int32))), like.shape, np.float32)


def pruned(network: Network, min_count: int = 1) -> Network:
    """The terms of interest alone, commonest first: those with a translation, seen `min_count` times or being the
    translation of such a term."""
    table, counts = network.translations.tocoo(), network.counts
    frequent = counts > min_count - 0.5
    wanted = np.zeros(len(counts), bool)
    for ends, others in (table.row, table.col), (table.col, table.row):
        useful = frequent[ends] & (ranks(ends, table.data) == 0)
        wanted[ends[useful]] = wanted[others[useful]] = True
    band = np.log2(counts.clip(1)).astype(int).tolist()  # alphabetical within a band, which compresses well
    order = [0, *sorted(np.flatnonzero(wanted).tolist(), key=lambda at: (-band[at], network.terms[at]))]
    result = replace(network, terms=[network.terms[at] for at in order], labels=[network.labels[at] for at in order])
    result.counts, result.groups = counts[order], network.groups[order]
    for name, full in network.tables.items():
        each = full.shape[0] // len(counts)
        setattr(result, name, full[(np.array(order)[:, None] * each + np.arange(each)).ravel()][:, order])
    return result

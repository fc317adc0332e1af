"""Trains the boundary tagger, on the labelled terms and on terms that the corpus labels for it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from learning.material import Material
from oovtrans.candidates import tagger
from oovtrans.candidates.pages import Pages
from oovtrans.candidates.windows import windows_of
from oovtrans.evaluation.labelled import is_complete, read_labelled, right_keys
from oovtrans.features.spans import describe_spans
from oovtrans.files import read_records
from oovtrans.lexicon import dictionary
from oovtrans.parallel import batches, map_batches
from oovtrans.records import Results
from oovtrans.tables import Row
from oovtrans.text import fold

MEMBERS = 4
EPOCHS = 5
LEAST_TERMS = 4  # that a word must be seen with to get an embedding


class Lesson(NamedTuple):
    """Windows to learn from. `sizes` and `weights` have a row for each window, the rest for each span."""

    sizes: np.ndarray
    weights: np.ndarray
    numbers: np.ndarray
    hashes: np.ndarray
    right: np.ndarray


def lesson(pair: tuple[Row, Results]) -> Lesson | None:
    row, pages = pair[0], Pages(pair[0].term, pair[1].snippets)
    windows = windows_of(pages)
    spans = describe_spans(pages, windows, [s.chinese for s in dictionary.look_up(row.term)]) if windows else None
    if spans is None:
        return None
    keys, places = right_keys(row), list(zip(spans.window, spans.start, spans.end, strict=True))
    right = np.array([fold(windows[number].text[start:end]) in keys for number, start, end in places])
    for at in np.flatnonzero(right):  # where a surname and the full name are both accepted, the writer gave the latter
        number, start, end = places[at]
        right[at] = not (right & (spans.window == number) & (spans.end == end) & (spans.start < start)).any()
    sizes = np.bincount(spans.window, minlength=len(windows))
    used = sizes > 0
    if not is_complete(row):  # a window without a listed rendering, or with only part of its gloss listed, says nothing
        plain = np.array([not window.glossed or bool(window.before or window.after) for window in windows])
        used &= np.bincount(spans.window, right & (spans.beside | plain[spans.window]), len(windows)) > 0
    if not used.any():
        return None
    kept, weights = used[spans.window], np.full(used.sum(), used.sum() ** -0.5, np.float32)
    return Lesson(sizes[used], weights, spans.numbers[kept].astype(np.float16), spans.hashes[kept], right[kept])


def labelled(material: Material) -> Iterator[tuple[Row, Results]]:
    results = {found.term: found for found in read_records(material.folder / "terms/train.snippets.jsonl.xz", Results)}
    return ((row, results[row.term]) for row in read_labelled(material.folder / "terms/train.tsv"))


def lessons_of(pairs: list[tuple[Row, Results]], jobs: int) -> dict[str, Lesson]:
    found = (one for batch in map_batches(lesson, batches(pairs, 200), jobs) for one in batch)
    return {row.term: one for (row, _), one in zip(pairs, found, strict=True) if one}


def learn(material: Material) -> None:
    from learning.network import Network

    taught = lessons_of(list(labelled(material)), material.jobs)
    seen, terms = np.unique(
        np.concatenate([np.unique(tagger.salted(one.hashes)) for one in taught.values()]), return_counts=True
    )
    vocabulary = np.append(np.uint32(0), seen[terms >= LEAST_TERMS])
    members = []
    for fold_left_out in range(MEMBERS):
        mine = [one for term, one in taught.items() if tagger.term_hash(term) % MEMBERS != fold_left_out]
        network = Network(vocabulary, mine, seed=fold_left_out)
        network.fit(mine, EPOCHS)
        members.append(network.arrays())
    np.savez_compressed(
        tagger.FILE,
        taught=np.unique(np.array([*map(tagger.term_hash, taught)], np.uint32)),
        vocabulary=vocabulary,
        **{name: np.stack([member[name] for member in members]).astype(np.float16) for name in members[0]},
    )

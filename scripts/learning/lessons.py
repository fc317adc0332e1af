"""The windows that the tagger learns from: those of the labelled terms, and unlabelled ones from the corpus."""

import zlib
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from learning.material import Material
from oovtrans import mining
from oovtrans.candidates.proposals import listed_in
from oovtrans.corpus import read_pages
from oovtrans.evaluation.labelled import is_complete, read_labelled, right_keys
from oovtrans.files import read_records
from oovtrans.parallel import batches, map_batches
from oovtrans.records import Results
from oovtrans.snippets import Pages
from oovtrans.tables import Row
from oovtrans.tagging.inputs import Spans, describe_spans
from oovtrans.tagging.windows import Window, windows_of
from oovtrans.text import fold

MOST_PAGES = 6  # of an unlabelled term


class Lesson(NamedTuple):
    """`sizes` and `weights` have a row for each window, the rest for each span."""

    sizes: np.ndarray
    weights: np.ndarray
    numbers: np.ndarray
    hashes: np.ndarray
    pairs: np.ndarray  # a hash of the term and the span's string
    right: np.ndarray

    @classmethod
    def joined(cls, lessons: Iterable["Lesson"]) -> "Lesson":
        return cls(*map(np.concatenate, zip(*lessons, strict=True)))

    @property
    def windows(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.sizes)), self.sizes)


def _lesson(row: Row | None, windows: list[Window], spans: Spans) -> Lesson | None:
    places = list(zip(spans.window.tolist(), spans.start.tolist(), spans.end.tolist(), strict=True))
    strings, keys = [windows[number].text[start:end] for number, start, end in places], right_keys(row) if row else ()
    term = zlib.crc32(windows[0].pages.term.encode()) << 31
    pairs = np.array([term ^ zlib.crc32(string.encode()) for string in strings])
    right = np.array([bool(keys) and fold(string) in keys for string in strings])
    for at in np.flatnonzero(right):  # where a surname and the full name are both accepted, the writer gave the latter
        number, start, end = places[at]
        right[at] = not (right & (spans.window == number) & (spans.end == end) & (spans.start < start)).any()
    sizes = np.bincount(spans.window, minlength=len(windows))
    used = sizes > 0
    if row is None:
        used &= [window.telling for window in windows]
    elif not is_complete(row):  # a window without a listed rendering, or with part of its gloss listed, says nothing
        telling = np.array([window.telling for window in windows])
        used &= np.bincount(spans.window, right & (spans.beside | ~telling[spans.window]), len(windows)) > 0
    if not used.any():
        return None
    kept, weights = used[spans.window], np.full(used.sum(), used.sum() ** -0.5, np.float32)
    numbers = spans.numbers[kept].astype(np.float16)
    return Lesson(sizes[used], weights, numbers, spans.hashes[kept], pairs[kept], right[kept])


def _spans_by_term(windows: list[list[Window]]) -> list[Spans | None]:
    """`describe_spans` for each term's windows, which takes far less time for all together."""
    spans = describe_spans([window for own in windows for window in own])
    if spans is None:
        return [None] * len(windows)
    firsts = np.cumsum([0, *map(len, windows)])
    edges = spans.window.searchsorted(firsts).tolist()
    return [
        Spans._make([spans.window[start:end] - first, *(column[start:end] for column in spans[1:])])
        if start < end
        else None
        for first, start, end in zip(firsts, edges, edges[1:], strict=False)
    ]


def _lessons(batch: list[tuple[Row | None, Results]]) -> list[tuple[str, Lesson]]:
    terms = [Pages(results.term, results.snippets) for _, results in batch]
    windows = [windows_of(pages, listed_in(pages)) for pages in terms]
    read = zip(batch, windows, _spans_by_term(windows), strict=True)
    return [(results.term, one) for (row, results), own, spans in read if spans and (one := _lesson(row, own, spans))]


def _by_term(cases: Iterable[tuple[Row | None, Results]], jobs: int) -> Iterator[tuple[str, Lesson]]:
    return (pair for batch in map_batches(_lessons, batches(cases, 50), jobs) for pair in batch)


def labelled(material: Material) -> dict[str, Lesson]:
    results = {found.term: found for found in read_records(material.folder / "terms/train.snippets.jsonl.xz", Results)}
    rows = read_labelled(material.folder / "terms/train.tsv")
    return dict(_by_term(((row, results[row.term]) for row in rows), material.jobs))


def unlabelled(material: Material) -> list[Lesson]:
    found = mining.gather(read_pages(material.corpus), partial(map_batches, jobs=material.jobs))
    cases = ((None, Results(r.term, r.snippets[:MOST_PAGES])) for r in found if not material.withholds(r.term))
    return [lesson for _, lesson in _by_term(cases, material.jobs)]

"""Test collections: queries, relevance judgments, and the measures of a run against them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
from msgspec import Struct, field
from numpy.typing import NDArray

from oovtrans.errors import InputError
from oovtrans.files import Source, read_lines, read_numbered_records
from oovtrans.retrieval.runs import trec_id
from oovtrans.tables import is_table
from oovtrans.tables.grid import read_grid

DEPTH = 1000
RECALLS = np.arange(11) / 10
_BEIR = "query-id", "corpus-id", "score"

Judgments = Mapping[str, set[str]]  # the relevant documents of each query, by their ids in a run
Run = dict[str, list[str]]  # the documents found for each query, best first


class _Topic(Struct):
    text: str
    id: str | int | None = None
    beir_id: str | int | None = field(default=None, name="_id")


class Measures(NamedTuple):
    mean_average_precision: float
    precisions: NDArray[np.float64]  # interpolated, at each of RECALLS


def read_queries(path: Source) -> dict[str, str]:
    """The text of each query by its id, which is its line number if it has none."""
    queries: dict[str, str] = {}
    taken: set[str] = set()
    for line, topic in read_numbered_records(path, _Topic):
        name = str(next(own for own in (topic.beir_id, topic.id, line) if own is not None))
        if trec_id(name) in taken:
            raise InputError.at(path, f"an earlier query has the id {name!r} too. Give each its own.", line)
        queries[name] = topic.text
        taken.add(trec_id(name))
    if not queries:
        raise InputError.at(path, 'holds no queries. Give one on each line, as {"_id": "1", "text": "…"}.')
    return queries


def read_judgments(path: Source) -> Judgments:
    """Reads BEIR's `query document grade`, with or without its header, and TREC's `query 0 document grade`."""
    relevant: dict[str, set[str]] = defaultdict(set)
    for number, fields in _rows(path):
        try:
            query, *_, document, grade = fields
            if not (query and document) or len(fields) > 4:
                raise ValueError(fields)
            relevant[trec_id(query)].update([_comparable(document)] * (int(grade.removesuffix(".0")) > 0))
        except ValueError as error:
            remedy = "Give a query's id, a document's id and a whole number, with tabs between."
            raise InputError.at(path, f"this is not a judgment. {remedy}", number) from error
    if not any(relevant.values()):
        raise InputError.at(path, "names no relevant document. Give a query's id, a document's id and a grade above 0.")
    return dict(relevant)


def _rows(path: Source) -> list[tuple[int, list[str]]]:
    """The numbered rows under the header, which is a first row without a digit. BEIR's says where the columns are."""
    if is_table(path):
        lines = [(line.number, line.cells) for line in read_grid(path)]
    else:
        lines = [(number, line.strip().split("\t")) for number, line in enumerate(read_lines(path), 1) if line.strip()]
    rows = [(number, [*map(str.strip, cells)] if cells[1:] else cells[0].split()) for number, cells in lines]
    if not rows or any(map(str.isdigit, "".join(header := rows[0][1]))):
        return rows
    if not {*_BEIR} <= {*header}:
        return rows[1:]
    return [
        (number, [dict(zip(header, row, strict=False)).get(name, "") for name in _BEIR]) for number, row in rows[1:]
    ]


def _comparable(document: str) -> str:
    """An id may be a file's name, whose accents macOS writes as characters of their own."""
    return normalize("NFC", trec_id(document))


def measure(run: Run, judgments: Judgments) -> Measures:
    """The means over all judged queries. One that the run leaves out, or that has no relevant document, scores 0."""
    each = [_measure(map(_comparable, run.get(query, ())), relevant) for query, relevant in judgments.items()]
    averages, precisions = zip(*each, strict=True)
    return Measures(float(np.mean(averages)), np.mean(precisions, axis=0))


def _measure(ranked: Iterable[str], relevant: set[str]) -> Measures:
    ranks = np.flatnonzero([document in relevant for document in dict.fromkeys(ranked)][:DEPTH]) + 1
    found = np.arange(1, len(ranks) + 1)
    precisions, wanted = found / ranks, max(len(relevant), 1)
    interpolated = [precisions[found / wanted >= recall].max(initial=0) for recall in RECALLS]
    return Measures(precisions.sum() / wanted, np.array(interpolated))

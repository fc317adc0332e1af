"""Terms with known translations, and their candidates marked right or wrong."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from oovtrans import stages
from oovtrans.errors import InputError
from oovtrans.methods import Method
from oovtrans.parallel import batches, map_batches
from oovtrans.ranking.model import Example
from oovtrans.records import Results
from oovtrans.tables import Row, read_table
from oovtrans.text import fold


def read_labelled(path: Path) -> list[Row]:
    """An empty translation says that the snippets hold none."""
    rows = [row for row in read_table(path) if row.term]
    if not any(row.translation for row in rows):
        raise InputError.at(path, "has no translations. Each row needs a term and its translations, joined by |.")
    return rows


def snippets_beside(path: Path) -> Path | None:
    """conll.snippets.jsonl for conll.tsv, compressed or not."""
    stem = Path(path.name.removesuffix(".xz").removesuffix(".gz")).stem
    names = (path.with_name(f"{stem}.snippets.jsonl{packing}") for packing in ("", ".xz", ".gz"))
    return next((name for name in names if name.is_file()), None)


def right_keys(row: Row) -> set[str]:
    return set(map(fold, row.translations))


def is_complete(row: Row) -> bool:
    """Rows labelled from a reference list alone may lack renderings that writers use."""
    return row.cells.get("labels") != "reference"


def _example(method: Method, pair: tuple[Row, Results]) -> Example:
    row, pages = pair[0], stages.read(pair[1], method)
    proposals, keys = stages.measure(pages, stages.extract(pages, method), method), right_keys(row)
    right = np.array([fold(proposal.text) in keys for proposal in proposals], bool)
    return Example([proposal.features for proposal in proposals], right, is_complete(row))


def examples_of(rows: list[Row], results: Iterable[Results], method: Method, jobs: int) -> Iterator[Example]:
    for batch in map_batches(partial(_example, method), batches(zip(rows, results, strict=True), 50), jobs):
        yield from batch

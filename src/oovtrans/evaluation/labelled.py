"""Terms with known translations, and their candidates marked right or wrong."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from oovtrans import stages
from oovtrans.errors import InputError
from oovtrans.files import PACKINGS
from oovtrans.lexicon.entries import status_of, written_status
from oovtrans.methods import Method
from oovtrans.parallel import batches, map_batches
from oovtrans.ranking.model import Example
from oovtrans.records import Results
from oovtrans.tables import Row, read_table
from oovtrans.text import fold


def read_labelled(path: Path) -> list[Row]:
    """A row for each term and context. An empty translation says that the snippets hold none.

    A glossary serves too, less its rows that are forbidden, guessed, unanswered or kept in English.
    """
    merged: dict[tuple[str, str], Row] = {}
    for row in read_table(path):
        has_status = row.cells.get("status") and written_status(row)
        if not row.term or (has_status and status_of(row, path) not in ("approved", "attested", "dictionary")):
            continue
        first = merged.setdefault((row.term, row.cells.get("context", "")), row)
        first.translation = "|".join(dict.fromkeys(first.translations + row.translations))
    rows = list(merged.values())
    if not any(row.translation for row in rows):
        raise InputError.at(path, "has no translations. Each row needs a term and its translations, joined by |.")
    return rows


def snippets_beside(path: Path) -> Path | None:
    """conll.snippets.jsonl for conll.tsv, compressed or not."""
    stem = Path(path.stem).stem if path.suffix in PACKINGS else path.stem
    names = (path.with_name(f"{stem}.snippets.jsonl{packing}") for packing in ("", *PACKINGS))
    return next((name for name in names if name.is_file()), None)


def right_keys(row: Row) -> set[str]:
    return set(map(fold, row.translations))


def is_complete(row: Row) -> bool:
    """Rows labelled from a reference list alone may lack renderings that writers use."""
    return row.cells.get("labels") != "reference"


def _examples(method: Method, batch: list[tuple[Row, Results]]) -> list[Example]:
    examples = []
    for (row, _), (_, proposals) in zip(batch, stages.measured([results for _, results in batch], method), strict=True):
        right = np.array([fold(proposal.text) in right_keys(row) for proposal in proposals], bool)
        examples.append(Example([proposal.features for proposal in proposals], right, is_complete(row)))
    return examples


def examples_of(rows: list[Row], results: Iterable[Results], method: Method, jobs: int) -> Iterator[Example]:
    for batch in map_batches(partial(_examples, method), batches(zip(rows, results, strict=True), 25), jobs):
        yield from batch

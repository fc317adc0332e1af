"""Answers and a glossary's own rows as the cells of a table."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TextIO

from oovtrans.lexicon.entries import DECIDED, Pair, written_status
from oovtrans.records import Answer, Candidate, Evidence
from oovtrans.text import printable

if TYPE_CHECKING:
    from oovtrans.tables import Row

# "proposed" repeats the translation, so that a later run can tell a person's correction from its own work.
COLUMNS = ("term", "translation", "status", "confidence", "count", "pages", "rivals", "url", "quote", "proposed")

Cells = dict[str, str]


class Item(NamedTuple):
    """A row, and what its status comes to. `candidates` are there if its term was just looked up."""

    cells: Cells
    status: str
    candidates: Sequence[Candidate] = ()


def item_of(row: "Row", status: str) -> Item:
    """A row's cells as they were written, but that a correction is now marked as approved."""
    cells = {"term": row.term, "translation": row.translation, **row.cells}
    if status in DECIDED and written_status(row) not in DECIDED:
        cells["status"] = status
    return Item(cells, status)


def items_of(pairs: Iterable[Pair]) -> list[Item]:
    """The rows that the pairs came from, each once."""
    return [item_of(pair.row, pair.status) for pair in {id(pair.row): pair for pair in pairs}.values()]


def best_evidence(candidates: Sequence[Candidate]) -> Evidence:
    """The first candidate's evidence, with a quotation if it has any."""
    found = candidates[0].evidence if candidates else []
    return min(found, key=lambda evidence: not evidence.quote, default=Evidence("", "", None))


def cells_of(answer: Answer, count: int | None = None) -> Cells:
    """`count` is how often the term occurs in the user's documents. Rivals are the other renderings in use."""
    cells = dict.fromkeys(COLUMNS, "") | {"term": answer.term, "status": answer.status}
    cells["count"] = "" if count is None else str(count)
    if answer.candidates:
        best, *others = answer.candidates
        cells["translation"] = cells["proposed"] = best.text
        cells["confidence"], cells["pages"] = f"{best.confidence:.2f}", str(best.pages)
        cells["rivals"] = "|".join(rival.text for rival in others if rival.status != "guessed")
        evidence = best_evidence(answer.candidates)
        cells["url"], cells["quote"] = evidence.url, evidence.quote or ""
    return {name: printable(text).strip() for name, text in cells.items()}


def columns_of(items: Iterable[Item]) -> list[str]:
    return list(dict.fromkeys(name for item in items for name in item.cells))


def write_cells(rows: Iterable[Cells], columns: Sequence[str], to: Path | TextIO, format: str | None = None) -> None:
    """A header and the rows. A file's format is by default that of its suffix, and a stream's is TSV."""
    from oovtrans.tables.writing import write_delimited, write_table

    def lines() -> Iterator[Sequence[str]]:
        yield columns
        yield from ([row.get(name, "") for name in columns] for row in rows)

    if isinstance(to, Path):
        write_table(lines(), to, format)
    else:
        write_delimited(lines(), to, format or "tsv")


def write_answers(answers: Iterable[Answer | tuple[Answer, int]], to: Path | TextIO, format: str | None = None) -> None:
    """Write answers as a glossary with a header, each as it comes.

    `to` is a stream, such as standard output, or a file, which is replaced only once the table is whole.
    `format` is "csv", "tsv" or, for a file, "xlsx"; by default TSV for a stream, and for a file what its suffix says.
    An answer may come paired with its term's count in the user's documents; without one that cell is empty.
    """
    rows = (cells_of(*answer) if isinstance(answer, tuple) else cells_of(answer) for answer in answers)
    write_cells(rows, COLUMNS, to, format)

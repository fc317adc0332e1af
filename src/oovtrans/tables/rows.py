"""Tables as rows of a term, its translation and whatever else the user keeps beside them."""

import re
from collections.abc import Iterator

from msgspec import Struct

from oovtrans.errors import InputError
from oovtrans.files import Source, read_lines, suffix
from oovtrans.tables.columns import Layout, find_layout
from oovtrans.tables.grid import Line, read_grid
from oovtrans.text import has_han

_CONLL_TAG = re.compile(r"\S+(\s+\S+)*\s+(O|[BIESLU]-[A-Za-z_]+)")


class Row(Struct):
    """`cells` has every other column: context, type and status under those names, the rest under their headers."""

    line: int
    term: str
    translation: str = ""
    cells: dict[str, str] = {}

    @property
    def translations(self) -> list[str]:
        """The alternatives that "|" joins."""
        return [text for part in self.translation.split("|") if (text := part.strip())]


def is_table(path: Source) -> bool:
    """Whether a file of terms is a table. Any other is a list, with one literal term on each line."""
    return suffix(path) in (".csv", ".tsv", ".xlsx", ".tbx")


def read_table(path: Source, column: str | None = None) -> list[Row]:
    """Each row that holds anything; its term may be empty. `column` names or numbers the column of terms."""
    lines = read_grid(path)
    if not lines:
        return []
    _refuse_tagged_tokens(lines, path)
    layout = find_layout(lines, column, path)
    header = lines[layout.start - 1].cells if layout.start else None  # joined files repeat it
    body = [line for line in lines[layout.start :] if line.cells != header]
    if suffix(path) == ".csv":
        body = [Line(number, _mended(cells, layout)) for number, cells in body]
    names = layout.names[: max([layout.width, *(len(line.cells) for line in body)])]
    rows = []
    for number, cells in body:
        named = dict.fromkeys(names, "") | {name: cell.strip() for name, cell in zip(names, cells, strict=False)}
        rows.append(Row(number, named.pop("term", ""), named.pop("translation", ""), named))
    return rows


def read_terms(path: Source, column: str | None = None) -> Iterator[tuple[str, str]]:
    """Each term of a list or table, with its context. A list streams, and keeps its blank lines."""
    if is_table(path):
        return ((row.term, row.cells.get("context", "")) for row in read_table(path, column))
    return ((line, "") for line in read_lines(path))


def _mended(cells: list[str], layout: Layout) -> list[str]:
    """The cells with a term made whole again that an unquoted comma split, as in `Apple, Inc.,苹果公司`."""
    at, extra = layout.names.index("term"), len(cells) - layout.width
    pieces = cells[at : at + extra + 1]
    if extra < 1 or len(set(pieces)) < 2 or not all(piece.strip() and not has_han(piece) for piece in pieces):
        return cells
    whole = [*cells[:at], ",".join(pieces), *cells[at + extra + 1 :]]
    named = dict(zip(layout.names, whole, strict=False))
    return whole if has_han(named.get("translation", "")) or pieces[1].startswith(" ") else cells


def _refuse_tagged_tokens(lines: list[Line], path: Source) -> None:
    sample = [" ".join(line.cells)[:500] for line in lines[:200]]
    tags = [match[2] for line in sample if (match := _CONLL_TAG.fullmatch(line))]
    if "O" in tags and len(tags) > 0.8 * len(sample):
        raise InputError.at(
            path,
            "this is a CoNLL file of tagged tokens, which holds no translations. A table with a term and a "
            "translation column is needed: one name on each line, then a tab, then its Chinese.",
        )

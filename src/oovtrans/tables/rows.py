"""Tables as rows of a term, its translation and whatever else the user keeps beside them."""

from collections.abc import Iterator

from msgspec import Struct

from oovtrans.files import Source, read_lines, suffix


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
    from oovtrans.tables.columns import read_named  # which a look-up of one term should not wait for

    rows = read_named(path, column)
    return [Row(number, cells.pop("term", ""), cells.pop("translation", ""), cells) for number, cells in rows]


def read_terms(path: Source, column: str | None = None) -> Iterator[tuple[str, str]]:
    """Each term of a list or table, with its context. A list streams, and keeps its blank lines."""
    if is_table(path):
        return ((row.term, row.cells.get("context", "")) for row in read_table(path, column))
    return ((line, "") for line in read_lines(path))

"""Writing tables that a spreadsheet opens as text, and that the reader gives back as they were."""

import io
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from oovtrans.drafts import replacing
from oovtrans.errors import InputError, MissingExtraError

Cells = Iterable[Sequence[str]]

TABLE_FORMATS = {".csv": "csv", ".tsv": "tsv", ".txt": "tsv", ".xlsx": "xlsx"}
MAX_SHEET_ROWS = 1_048_576  # Excel opens no more
# A spreadsheet runs a cell that starts with one of these. An apostrophe in front keeps it text.
FORMULA = re.compile(r"'*[=+\-@]")
# What XML cannot hold, and what a terminal would obey. Tabs and line feeds stay.
_UNSAFE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]"


def storable(text: str) -> str:
    return (text if text.isprintable() else re.sub(_UNSAFE, " ", text)).strip()


def inert(cell: str) -> str:
    """The cell as a spreadsheet will show it and not run it."""
    return f"'{cell}" if FORMULA.match(cell) else cell


def table_format(path: Path) -> str:
    if path.suffix.lower() not in TABLE_FORMATS:
        raise InputError.at(path, f"the name must end in one of {' '.join(TABLE_FORMATS)}, to say which format.")
    return TABLE_FORMATS[path.suffix.lower()]


def write_delimited(rows: Cells, stream: TextIO, format: str) -> None:
    """CSV or TSV, row by row. A cell that would be a formula gets an apostrophe, which the reader removes."""
    import csv

    writer = csv.writer(stream, delimiter="," if format == "csv" else "\t", lineterminator="\n")
    for row in rows:
        writer.writerow(inert(storable(cell)) for cell in row)


def write_table(rows: Cells, path: Path, format: str | None = None) -> None:
    """Replace a file with these rows, once they are all written. The format is by default that of its suffix."""
    format = format or table_format(path)
    with replacing(path) as draft:
        if format == "xlsx":
            draft.write_bytes(_workbook(rows))
        else:
            # Without the byte-order mark, Excel opens a CSV in the system's own encoding.
            with draft.open("w", encoding="utf-8-sig" if format == "csv" else "utf-8", newline="") as stream:
                write_delimited(rows, stream, format)


def _workbook(rows: Cells) -> bytes:
    try:
        from openpyxl import Workbook
        from openpyxl.cell import WriteOnlyCell
    except ImportError as error:
        raise MissingExtraError.needed("Writing XLSX", "xlsx") from error

    book = Workbook(write_only=True)
    sheet = book.create_sheet("Glossary")
    sheet.freeze_panes = "A2"
    for column in "AB":
        sheet.column_dimensions[column].width = 32
    try:
        for number, row in enumerate(rows, 1):
            if number > MAX_SHEET_ROWS:
                raise InputError(f"Excel opens at most {MAX_SHEET_ROWS:,} rows. Write a .csv or .tsv instead.")
            cells = [WriteOnlyCell(sheet, storable(text)) for text in row]
            for cell in cells:
                cell.data_type, cell.number_format = "s", "@"  # text, even once it is edited
            sheet.append(cells)
        book.save(data := io.BytesIO())
    except Exception as error:
        if type(error).__name__ == "SerialisationError":  # openpyxl writes with lxml, if that is installed
            raise InputError(f"cannot write a working file ({error}). Set TMPDIR to a larger disk.") from error
        raise
    finally:
        # The rows wait in a temporary file. Left open after a failure, it would print a traceback at exit.
        with suppress(Exception):
            sheet.close()
    return data.getvalue()

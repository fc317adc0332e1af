"""A CSV, TSV or XLSX file as lines of cells, before any column has a meaning."""

import csv
import io
import re
import warnings
from itertools import islice
from typing import NamedTuple

from oovtrans.errors import InputError, MissingExtraError
from oovtrans.files import MAX_LINE, Source, read_bytes, read_text, suffix

# A spreadsheet runs a cell that starts with one of these. An apostrophe in front keeps it text.
FORMULA = re.compile(r"'*[=+\-@]")
# A language model gives its glossary in a code block, or as a Markdown table.
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_MARKDOWN_RULE = re.compile(r"^\|( *:?-{2,}:? *\|)+ *$", re.MULTILINE)
_SEPARATOR_LINE = re.compile(r"sep=(.)\n", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    cells: list[str]


def read_grid(path: Source) -> list[Line]:
    """The lines that hold anything, without their trailing empty cells."""
    if suffix(path) == ".tbx":
        from oovtrans.tables.tbx import read_tbx

        lines = read_tbx(path)
    elif suffix(path) == ".xlsx":
        lines = next(iter(read_sheets(path)), [])
    else:
        lines = _read_delimited(path)
    for _, cells in lines:
        while cells and not cells[-1].strip():
            cells.pop()
    return [line for line in lines if line.cells]


def _read_delimited(path: Source) -> list[Line]:
    text = read_text(path)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    text = _FENCE.sub("", text)
    if _MARKDOWN_RULE.search(text):
        rows = enumerate(_MARKDOWN_RULE.sub("", text).split("\n"), 1)
        return [Line(number, row.strip().strip("|").split("|")) for number, row in rows if "|" in row]
    if declared := _SEPARATOR_LINE.match(text):
        text, delimiter = text[declared.end() - 1 :], declared[1]
    else:
        delimiter = _delimiter(text, "," if suffix(path) == ".csv" else "\t")
    try:
        return _split(text, delimiter, path, quoted=True)
    except InputError:
        if delimiter != "\t":
            raise
        # Excel quotes the cells of a TSV, and most other programs take its quotation marks literally.
        return _split(text, delimiter, path, quoted=False)


def _delimiter(text: str, usual: str) -> str:
    """The usual delimiter for the suffix, unless another one splits most lines and more of them."""
    sample = [line for line in islice(io.StringIO(text), 200) if line.strip() and not line.startswith("#")]
    splits = {mark: sum(mark in line for line in sample) for mark in (usual, "\t", ";", ",")}
    if usual == "\t" and splits["\t"]:
        return usual
    best = max(splits, key=lambda mark: (splits[mark], mark == "\t"))
    return best if splits[best] > len(sample) / 2 else usual


def _split(text: str, delimiter: str, path: Source, quoted: bool) -> list[Line]:
    quoting = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, quoting=quoting, strict=True)  # type: ignore[arg-type]
    lines, number = [], 1
    try:
        for cells in reader:
            is_comment = len(cells) == 1 and cells[0].startswith("# ")
            if not is_comment:
                lines.append(Line(number, [c[1:] if c[:1] == "'" and FORMULA.match(c) else c for c in cells]))
            number = reader.line_num + 1
    except csv.Error as error:
        remedy = 'Put a cell that holds a quotation mark inside "…", and write the mark twice.'
        raise InputError.at(path, f"the row cannot be read ({error}). {remedy}", number) from error
    return lines


def read_sheets(path: Source) -> list[list[Line]]:
    """The sheets of a workbook that hold anything, the visible ones first."""
    from oovtrans.archives import open_archive

    try:
        from openpyxl import load_workbook
    except ImportError as error:
        raise MissingExtraError.needed("Reading XLSX", "xlsx") from error

    data = read_bytes(path)
    open_archive(data, path).close()
    sheets = []
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for sheet in sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible"):
                sheet.reset_dimensions()  # some programs record a wrong size
                rows = enumerate(sheet.iter_rows(values_only=True), 1)
                lines = [Line(number, ["" if value is None else str(value) for value in row]) for number, row in rows]
                if any(any(line.cells) for line in lines):
                    sheets.append(lines)
    except Exception as error:  # openpyxl has no error type of its own for a damaged workbook
        raise InputError.at(path, f"is not a readable workbook ({error}). Save it again as XLSX or CSV.") from error
    return sheets

"""A CSV, TSV or XLSX file as lines of cells, before any column has a meaning."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from oovtrans.errors import InputError, MissingExtraError
from oovtrans.files import MAX_LINE, MAX_LINES, Source, read_bytes, read_lines, suffix
from oovtrans.tables.writing import FORMULA, MAX_SHEET_ROWS

MAX_COLUMNS = 1000
MAX_CELLS = 20_000_000  # rows times the width of the widest

# A language model gives its glossary in a code block, or as a Markdown table.
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_MARKDOWN_RULE = re.compile(r"^\|( *:?-+:? *\|)++ *$", re.MULTILINE)
_MARKDOWN_BAR = re.compile(r"(?<!\\)\|")
_SEPARATOR_LINE = re.compile(r"sep=([,;|\t])\n", re.IGNORECASE)


class Line(NamedTuple):
    number: int
    cells: list[str]


def read_grid(path: Source) -> list[Line]:
    """The lines that hold anything, without their trailing empty cells. Of a workbook, its first sheet's."""
    if suffix(path) == ".xlsx":
        return next(iter(read_sheets(path)), [])
    if suffix(path) == ".tbx":
        from oovtrans.tables.tbx import read_tbx

        return _filled((Line(*line) for line in read_tbx(path)), path)
    return _read_delimited(path)


def _filled(lines: Iterable[Line], path: Source) -> list[Line]:
    """The lines that hold anything, as long as the table stays within its limits."""
    kept, width = [], 0
    for line in lines:
        while line.cells and not line.cells[-1].strip():
            line.cells.pop()
        if line.cells:
            kept.append(line)
            width = max(width, len(line.cells))
        if width > MAX_COLUMNS:
            raise InputError.at(path, f"has more than {MAX_COLUMNS:,} columns. Give each term a row.", line.number)
        if len(kept) > MAX_LINES or len(kept) * width > MAX_CELLS:
            raise InputError.at(path, f"has more than {MAX_LINES:,} rows or {MAX_CELLS:,} cells. Split it.")
    return kept


def _read_delimited(path: Source) -> list[Line]:
    text = _FENCE.sub("", "\n".join(read_lines(path)))
    if _MARKDOWN_RULE.search(text):
        rows = enumerate(_MARKDOWN_RULE.sub("", text).split("\n"), 1)
        return _filled((Line(number, _markdown_cells(row)) for number, row in rows if "|" in row), path)
    if declared := _SEPARATOR_LINE.match(text):
        text, delimiter = text[declared.end() - 1 :], declared[1]
    else:
        delimiter = _delimiter(text, "," if suffix(path) == ".csv" else "\t")
    try:
        return _filled(_split(text, delimiter, path, quoted=True), path)
    except InputError as error:
        if delimiter != "\t" or not isinstance(error.__cause__, csv.Error):
            raise
        # Excel quotes the cells of a TSV, and most other programs take its quotation marks literally.
        return _filled(_split(text, delimiter, path, quoted=False), path)


def _markdown_cells(row: str) -> list[str]:
    return [cell.replace("\\|", "|") for cell in _MARKDOWN_BAR.split(row.strip().removeprefix("|"))]


def _delimiter(text: str, usual: str) -> str:
    """The usual delimiter for the suffix, unless another one splits most lines and more of them."""
    sample = [line for line in text.split("\n", 200)[:200] if line.strip() and not line.startswith("#")]
    splits = {mark: sum(mark in line for line in sample) for mark in (usual, "\t", ";", ",")}
    if usual == "\t" and splits["\t"]:
        return usual
    best = max(splits, key=lambda mark: (splits[mark], mark == "\t"))
    return best if splits[best] > len(sample) / 2 else usual


def _split(text: str, delimiter: str, path: Source, quoted: bool) -> Iterator[Line]:
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    reader = csv.reader(
        (line + "\n" for line in text.split("\n")),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        # For `Fed, "美联储"`, but not always: the space in an unquoted `Apple, Inc.` belongs to the term.
        skipinitialspace=delimiter != "\t" and re.search('[,;] "[^"]', text) is not None,
        strict=True,
    )
    number = 1
    try:
        for cells in reader:
            is_comment = len(cells) == 1 and cells[0].startswith("# ")
            if not is_comment:
                yield Line(number, [c[1:] if c[:1] == "'" and FORMULA.match(c) else c for c in cells])
            number = reader.line_num + 1
    except csv.Error as error:
        remedy = 'Put a cell that holds a quotation mark inside "…", and write the mark twice.'
        raise InputError.at(path, f"the row cannot be read ({error}). {remedy}", number) from error


def read_sheets(path: Source) -> list[list[Line]]:
    """The sheets of a workbook that hold anything, the visible ones first."""
    from oovtrans.archives import open_archive, read_member

    try:
        from openpyxl import load_workbook
    except ImportError as error:
        raise MissingExtraError.needed("Reading XLSX", "xlsx") from error

    data = read_bytes(path)
    with open_archive(data, path) as archive:
        for name in dict.fromkeys(archive.namelist()):  # openpyxl passes over a damaged sheet without a word
            read_member(archive, name, path)
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            sheets = sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
            return [lines for sheet in sheets if (lines := _filled(_sheet_lines(sheet, path), path))]
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error type of its own for a damaged workbook
        cause = error.__cause__ or error
        raise InputError.at(path, f"is not a readable workbook ({cause}). Save it again as XLSX or CSV.") from error


def _sheet_lines(sheet: Any, path: Source) -> Iterator[Line]:
    sheet.reset_dimensions()  # some programs record a wrong size
    seen = 0
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        # openpyxl fills every gap before a cell, so one small part can stand for any number of empty ones.
        seen += len(row)
        if number > MAX_SHEET_ROWS or seen > MAX_CELLS:
            raise InputError.at(path, f'its sheet "{sheet.title}" has too many cells, filled or not. Save it as CSV.')
        # Excel writes a carriage return as _x000D_, and openpyxl leaves it so.
        yield Line(number, ["" if value is None else str(value).replace("_x000D_", "") for value in row])

"""Writing a glossary file again, though a person or another run may be changing it."""

import shutil
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from oovtrans.drafts import replacing, turn_at
from oovtrans.errors import InputError
from oovtrans.files import read_lines, suffix
from oovtrans.glossary.merging import merge, merged_columns
from oovtrans.glossary.sheet import items_of, write_cells
from oovtrans.glossary.spotting import Spotted
from oovtrans.lexicon.entries import Pair, pairs_of
from oovtrans.records import Answer
from oovtrans.tables import is_table, read_table
from oovtrans.tables.grid import read_sheets


class _SavedMeanwhileError(Exception):
    pass


def read_for_update(path: Path, column: str | None = None) -> list[Pair]:
    """The pairs of a glossary that is about to be written again; none if it is new."""
    if not path.is_file():
        return []
    if suffix(path) == ".xlsx" and len(read_sheets(path)) > 1:
        raise InputError.at(path, "has other sheets, which writing it would lose. Keep the glossary in its own file.")
    rows = read_table(path, column)
    if rows and not is_table(path) and not any(row.translation for row in rows):
        raise InputError.at(path, "exists and is not a glossary. Give -o another name.")
    return list(pairs_of(rows, path))


def update(path: Path, format: str, found: Sequence[tuple[Spotted, Answer]], column: str | None = None) -> Path | None:
    """Merge the terms into the file as it is now. If it held more than a plain table, returns where a copy is kept."""
    with turn_at(path):
        while True:
            try:
                return _write(path, format, found, column)
            except _SavedMeanwhileError:  # by an editor, which takes no lock
                continue


def _write(path: Path, format: str, found: Sequence[tuple[Spotted, Answer]], column: str | None) -> Path | None:
    before = _stamp(path)
    pairs = read_for_update(path, column)
    has_more = pairs and (pairs[0].row.line > 2 or _is_annotated(path))  # a title may stand above the header
    old = items_of(pairs)
    with replacing(path) as draft:
        write_cells((item.cells for item in merge(old, found)), merged_columns(old), draft, format)
        copy = _keep_copy(path) if has_more else None
        if _stamp(path) != before:
            raise _SavedMeanwhileError
    return copy


def _stamp(path: Path) -> tuple[int, int, int] | None:
    return ((stat := path.stat()).st_ino, stat.st_size, stat.st_mtime_ns) if path.is_file() else None


def _is_annotated(path: Path) -> bool:
    """Whether a file has comments or, if a workbook, formulas, links or cells formatted unlike the rest."""
    if suffix(path) != ".xlsx":
        return any(line.startswith("# ") for line in read_lines(path))
    from openpyxl import load_workbook

    cells = [cell for sheet in load_workbook(path).worksheets for row in sheet.iter_rows() for cell in row]
    marked = (cell.data_type == "f" or cell.comment or cell.hyperlink for cell in cells)
    return any(marked) or len({cell.style_id for cell in cells if cell.value}) > 1


def _keep_copy(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}.before-{number}") for number in count(1))
    return Path(shutil.copy2(path, next(name for name in names if not name.exists())))

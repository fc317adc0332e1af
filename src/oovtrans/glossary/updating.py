"""Joining a document's terms to a glossary, without undoing anything that a person did there."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from oovtrans.errors import InputError
from oovtrans.files import Source, suffix
from oovtrans.glossary.entries import DECIDED, case_agrees, cells_with_status, key_of, status_of
from oovtrans.glossary.sheet import COLUMNS, Item, cells_of
from oovtrans.glossary.spotting import Spotted
from oovtrans.records import Answer
from oovtrans.tables import Row, is_table, read_table
from oovtrans.tables.grid import read_sheets
from oovtrans.text import fold, printable

DOCUMENT_COLUMNS = (*COLUMNS[:-1], "variants", "context", COLUMNS[-1])
_FOUND = "attested", "dictionary"


def read_for_update(path: Path, column: str | None = None) -> list[Row]:
    """The rows of a glossary that is about to be written again; none if it is new."""
    if not path.is_file():
        return []
    if suffix(path) == ".xlsx" and len(read_sheets(path)) > 1:
        raise InputError.at(path, "has other sheets, which writing it would lose. Keep the glossary in its own file.")
    rows = read_table(path, column)
    if rows and not is_table(path) and not any(row.translation for row in rows):
        raise InputError.at(path, "exists and is not a glossary. Give -o another name.")
    return rows


def items_of(rows: Iterable[Row], path: Source) -> list[Item]:
    return [Item(cells_with_status(row, status := status_of(row, path)), status) for row in rows]


def merge(old: Sequence[Item], found: Iterable[tuple[Spotted, Answer]]) -> list[Item]:
    """The old rows in their order, brought up to date, and then a row for each new term."""
    items = list(old)
    places = defaultdict(list)
    for at, item in enumerate(old):
        for side in {key_of(item.cells["term"]), key_of(item.cells["translation"])}:
            places[side].append(at)
    for spotted, answer in found:
        cells = cells_of(answer, spotted.count)
        cells["variants"] = "|".join(form for form in spotted.forms if form.lower() != spotted.term.lower())
        cells["context"] = printable(spotted.context)
        new = Item(cells, answer.status, answer.candidates)
        rows = [at for at in places[key_of(spotted.term)] if case_agrees(old[at].cells["term"], spotted.term)]
        banned = {fold(old[at].cells["translation"]) for at in rows if old[at].status == "forbidden"}
        if rows := [at for at in rows if old[at].status != "forbidden"]:
            at = min(rows, key=lambda at: old[at].status not in DECIDED)
            items[at] = _updated(old[at], new, banned)
        else:
            items.append(new)
    return items


def _updated(old: Item, new: Item, banned: set[str]) -> Item:
    proposed, translation = old.cells.get("proposed", ""), old.cells["translation"]
    counted = {"count": new.cells["count"]} if proposed or not old.cells.get("count") else {}
    is_persons = old.status in DECIDED or translation != proposed
    # What an earlier run found, perhaps online, is better than what this one can only guess.
    is_better = old.status in _FOUND and new.status not in (*_FOUND, "approved") and fold(translation) not in banned
    if is_persons or is_better:
        return Item(old.cells | counted, old.status, () if old.status in DECIDED else new.candidates)
    if proposed:
        own = {name: old.cells[name] for name in ("term", "context") if old.cells.get(name)}
    else:  # a row that a person began, whose filled cells are theirs
        own = {name: text for name, text in old.cells.items() if text and name != "status"}
    return new._replace(cells=old.cells | new.cells | own)

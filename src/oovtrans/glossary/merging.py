"""Joining a document's terms to a glossary's rows, without undoing anything that a person did there."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from oovtrans.glossary.sheet import COLUMNS, Item, cells_of, columns_of
from oovtrans.glossary.spotting import Spotted
from oovtrans.lexicon.entries import DECIDED, FOUND, PROPOSED, case_agrees, entry_key
from oovtrans.records import Answer
from oovtrans.text import fold, printable

_COLUMNS = (*COLUMNS[:-1], "variants", "context", COLUMNS[-1])


def merged_columns(old: Sequence[Item]) -> list[str]:
    return list(dict.fromkeys([*columns_of(old[:1]), *_COLUMNS]))


def merge(old: Sequence[Item], found: Iterable[tuple[Spotted, Answer]]) -> list[Item]:
    """The old rows in their order, brought up to date, and then a row for each new term."""
    items = list(old)
    places = defaultdict(list)
    for at, item in enumerate(old):
        for side in {entry_key(item.cells["term"]), entry_key(item.cells["translation"])}:
            places[side].append(at)
    for spotted, answer in found:
        rows = [at for at in places[entry_key(spotted.term)] if case_agrees(old[at].cells["term"], spotted.term)]
        banned = {fold(old[at].cells["translation"]) for at in rows if old[at].status == "forbidden"}
        new = _item(spotted, answer, banned)
        if rows := [at for at in rows if old[at].status != "forbidden"]:
            at = min(rows, key=lambda at: old[at].status not in DECIDED)
            items[at] = _updated(old[at], new, banned)
        else:
            items.append(new)
    return items


def _item(spotted: Spotted, answer: Answer, banned: set[str]) -> Item:
    """A rendering may have been forbidden since the term was looked up."""
    allowed = [candidate for candidate in answer.candidates if fold(candidate.text) not in banned]
    if len(allowed) < len(answer.candidates):
        answer = Answer(answer.term, allowed[0].status if allowed else "none", answer.failed_sources, allowed)
    cells = cells_of(answer, spotted.count)
    cells["variants"] = "|".join(form for form in spotted.forms if form.lower() != spotted.term.lower())
    cells["context"] = printable(spotted.context)
    return Item(cells, answer.status, answer.candidates)


def _updated(old: Item, new: Item, banned: set[str]) -> Item:
    proposed, translation = old.cells.get("proposed", ""), old.cells["translation"]
    counted = {"count": new.cells["count"]} if proposed or not old.cells.get("count") else {}
    is_marked = translation and fold(old.cells.get("status", "")) not in PROPOSED  # as a draft, say
    is_persons = old.status in DECIDED or translation != proposed or is_marked
    # What an earlier run found, perhaps online, is better than what this one can only guess.
    is_better = old.status in FOUND and new.status not in (*FOUND, "approved") and fold(translation) not in banned
    if is_persons or is_better:
        return Item(old.cells | counted, old.status, () if old.status in DECIDED else new.candidates)
    if proposed:
        own = {name: old.cells[name] for name in ("term", "context") if old.cells.get(name)}
    else:  # a row that a person began, whose filled cells are theirs
        own = {name: text for name, text in old.cells.items() if text and name != "status"}
    return new._replace(cells=old.cells | new.cells | own)

"""TBX termbases, versions 2 and 3, as a table with a row for each pair of an English and a Chinese term."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple
from xml.etree.ElementTree import Element

from oovtrans.archives import parse_xml
from oovtrans.errors import InputError
from oovtrans.files import Source, read_text

LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
# TBX has no category for a status such as "guessed", so it travels in a note that starts with this.
STATUS_NOTE = "Status: "
_CODES = {"en": ("en", "eng"), "zh": ("zh", "zho", "chi", "cmn")}
_UNWANTED = ("deprecated", "superseded", "forbidden", "obsolete", "notrecommended")


class _Term(NamedTuple):
    text: str
    status: str
    preferred: bool


def read_tbx(path: Source) -> Iterator[tuple[int, list[str]]]:
    """A header and the rows. A row's number is that of its entry."""
    root = parse_xml(read_text(path), path)
    if root.tag not in ("martif", "tbx"):
        raise InputError.at(path, f"is XML but not TBX: it starts with <{root.tag}>. Export it as TBX or CSV.")
    yield 0, ["term", "translation", "status"]
    entries = (element for element in root.iter() if element.tag in ("termEntry", "conceptEntry"))
    for number, entry in enumerate(entries, 1):
        renderings = sorted(_terms(entry, "zh"), key=lambda term: not term.preferred) or [_Term("", "", False)]
        for en, zh in product(_terms(entry, "en"), renderings):
            yield number, [en.text, zh.text, zh.status]


def _terms(entry: Element, language: str) -> Iterator[_Term]:
    for section in entry:
        if section.get(LANGUAGE, "").lower().replace("_", "-").partition("-")[0] not in _CODES[language]:
            continue
        for group in section:
            term = group.find(".//term")
            if term is None or not (text := "".join(term.itertext()).strip()):
                continue
            # A category is an attribute in the usual style, and the element's own name in version 3's "dct" style.
            notes = {note.get("type", note.tag): (note.text or "").strip() for note in group.iter()}
            standing = (notes.get("administrativeStatus") or notes.get("normativeAuthorization", "")).lower()
            note = notes.get("note", "")
            status = note.removeprefix(STATUS_NOTE) if note.startswith(STATUS_NOTE) else ""
            status = "forbidden" if standing.startswith(_UNWANTED) else status
            yield _Term(text, status, standing.startswith("preferred"))

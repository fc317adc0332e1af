"""Paragraphs from DOCX, EPUB and PDF files, numbered in reading order."""

import io
import logging
import posixpath
import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from oovtrans.archives import open_archive, parse_xml, read_member
from oovtrans.corpus.markup import read_html, read_plain
from oovtrans.corpus.pages import Document, Paragraph, tidy
from oovtrans.errors import InputError, MissingExtraError
from oovtrans.files import Source, decode, read_bytes

_WORD_MARKS = {"tab": " ", "ptab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
# A second copy of each text box, for old readers; text that was deleted or moved away; pinyin above characters.
_WORD_UNREAD = {"Fallback", "del", "moveFrom", "rt"}
_PDF_WARNINGS = logging.NullHandler()
_BROKEN_WORD = re.compile(r"(?<=[a-z])-\n(?=[a-z])")


def _numbered(texts: Iterable[str], title: str = "") -> Document:
    return Document([Paragraph(number, text) for number, text in enumerate(filter(None, map(tidy, texts)), 1)], title)


def read_docx(path: Source) -> Document:
    """The body, with its tables and text boxes, then the notes. Tracked changes read as accepted."""
    with open_archive(read_bytes(path), path) as archive:
        # The body has no fixed name: Word on the web calls it document2.xml.
        links = (
            parse_xml(read_member(archive, "_rels/.rels", path), path) if "_rels/.rels" in archive.namelist() else ()
        )
        bodies = (link.get("Target", "") for link in links if link.get("Type", "").endswith("/officeDocument"))
        notes = (name for name in ("word/footnotes.xml", "word/endnotes.xml") if name in archive.namelist())
        names = [next(bodies, "word/document.xml").lstrip("/"), *notes]
        parts = [parse_xml(read_member(archive, name, path), path) for name in names]
    return _numbered(text for part in parts for text in _word_paragraphs(part))


def _word_paragraphs(root: Element) -> Iterator[str]:
    paragraphs: list[list[str]] = []
    pending: list[tuple[Element, list[str]]] = [(root, [])]
    while pending:
        element, runs = pending.pop()
        if element.tag == "p":
            paragraphs.append(runs := [])
        runs.append(element.text or "" if element.tag == "t" else _WORD_MARKS.get(element.tag, ""))
        pending += [(child, runs) for child in reversed(element) if child.tag not in _WORD_UNREAD]
    return ("".join(runs) for runs in paragraphs)


def read_epub(path: Source) -> Document:
    with open_archive(read_bytes(path), path) as archive:
        container = parse_xml(read_member(archive, "META-INF/container.xml", path), path)
        name = next((root.get("full-path", "") for root in container.iter("rootfile")), "content.opf")
        package = parse_xml(read_member(archive, name, path), path)
        places = {
            item.get("id"): posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(item.get("href", ""))))
            for item in package.iter("item")
            if not item.get("media-type", "").startswith("image/")
        }
        spine = (places.get(reference.get("idref")) for reference in package.iter("itemref"))
        locked = _locked_parts(archive, path)
        texts = []
        for place in dict.fromkeys(filter(None, spine)):
            if place in locked:
                raise InputError.at(path, "is locked with DRM. Use a copy without it.")
            chapter = read_html(decode(read_member(archive, place, path), f"{path}, {place}"))
            texts += [paragraph.unwrapped() for paragraph in chapter.paragraphs]
    return _numbered(texts, package.findtext(".//title", "").strip())


def _locked_parts(archive: ZipFile, path: Source) -> set[str]:
    """What an EPUB encrypts. In a book without DRM that is at most its fonts."""
    if (name := "META-INF/encryption.xml") not in archive.namelist():
        return set()
    listed = parse_xml(read_member(archive, name, path), path)
    return {unquote(part.get("URI", "")) for part in listed.iter("CipherReference")}


def read_pdf(path: Source) -> Document:
    try:
        from pypdf import PdfReader
    except ImportError as error:
        raise MissingExtraError.needed("Reading PDF", "pdf") from error

    logging.getLogger("pypdf").addHandler(_PDF_WARNINGS)  # or its warnings go straight to stderr
    data = read_bytes(path)
    try:
        text = "\n".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages)
    except Exception as error:  # a damaged file raises many kinds besides pypdf's own
        raise InputError.at(path, f"is damaged or encrypted ({error}). Save it again, or as text.") from error
    if not text.strip():
        raise InputError.at(path, "holds no text. If it is a scan, run it through OCR first.")
    text = _BROKEN_WORD.sub("", text.encode("utf-8", "replace").decode())
    return _numbered(paragraph.unwrapped() for paragraph in read_plain(text).paragraphs)

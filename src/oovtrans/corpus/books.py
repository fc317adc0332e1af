"""Paragraphs from DOCX, EPUB and PDF files, numbered in reading order."""

import io
import logging
import posixpath
import re
from collections.abc import Iterable, Iterator
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from oovtrans.archives import open_archive, parse_xml, read_member
from oovtrans.corpus.markup import read_html, read_plain
from oovtrans.corpus.pages import Document, Paragraph
from oovtrans.errors import InputError, MissingExtraError
from oovtrans.files import Source, decode, read_bytes

_WORD_PARTS = "word/document.xml", "word/footnotes.xml", "word/endnotes.xml"
_WORD_MARKS = {"tab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
_BROKEN_WORD = re.compile(r"(?<=[a-z])-\n(?=[a-z])")


def _numbered(texts: Iterable[str], title: str = "") -> Document:
    tidy = filter(None, (" ".join(text.split()) for text in texts))
    return Document([Paragraph(number, text) for number, text in enumerate(tidy, 1)], title)


def read_docx(path: Source) -> Document:
    """The body, with its tables and text boxes, then the notes. Tracked changes read as accepted."""
    with open_archive(read_bytes(path), path) as archive:
        names = [_WORD_PARTS[0], *(name for name in _WORD_PARTS[1:] if name in archive.namelist())]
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
        # Word keeps a second copy of each text box for old readers, and of moved text at its old place.
        pending += [(child, runs) for child in reversed(element) if child.tag not in ("Fallback", "moveFrom")]
    return ("".join(runs) for runs in paragraphs)


def read_epub(path: Source) -> Document:
    with open_archive(read_bytes(path), path) as archive:
        container = parse_xml(read_member(archive, "META-INF/container.xml", path), path)
        name = next((root.get("full-path", "") for root in container.iter("rootfile")), "content.opf")
        package = parse_xml(read_member(archive, name, path), path)
        places = {item.get("id"): unquote(item.get("href", "")) for item in package.iter("item")}
        texts = []
        for reference in package.iter("itemref"):
            place = posixpath.join(posixpath.dirname(name), places.get(reference.get("idref"), ""))
            chapter = read_html(decode(read_member(archive, posixpath.normpath(place), path), path))
            texts += [paragraph.unwrapped() for paragraph in chapter.paragraphs]
    return _numbered(texts, package.findtext(".//title", "").strip())


def read_pdf(path: Source) -> Document:
    try:
        from pypdf import PdfReader
    except ImportError as error:
        raise MissingExtraError.needed("Reading PDF", "pdf") from error

    logging.getLogger("pypdf").addHandler(logging.NullHandler())  # or its warnings go straight to stderr
    data = read_bytes(path)
    try:
        text = "\n".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages)
    except Exception as error:  # a damaged file raises many kinds besides pypdf's own
        raise InputError.at(path, f"is damaged or encrypted ({error}). Save it again, or as text.") from error
    if not text.strip():
        raise InputError.at(path, "holds no text. If it is a scan, run it through OCR first.")
    text = _BROKEN_WORD.sub("", text.encode("utf-8", "replace").decode())
    return _numbered(paragraph.unwrapped() for paragraph in read_plain(text).paragraphs)

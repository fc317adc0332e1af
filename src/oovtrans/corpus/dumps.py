"""Pages from files that hold many, one at a time: JSON Lines, MediaWiki XML dumps, and WARC or WET crawls."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote
from xml.etree.ElementTree import ParseError

from msgspec import Struct, field

from oovtrans.corpus.markup import read_html, read_plain
from oovtrans.corpus.pages import Page
from oovtrans.errors import InputError, MissingExtraError
from oovtrans.files import MAX_RECORD, decode, open_bytes, read_numbered_records

# Templates such as {{lang-en|Kernel}} and {{lang|en|Kernel}} hold the very English that is wanted.
_LANGUAGE_TEMPLATE = re.compile(r"\{\{\s*(?:lang-[a-z]+|langx?\s*\|\s*[a-z-]+|en)\s*\|([^{}|]*)[^{}]*\}\}", re.I)
_LINK_TEMPLATE = re.compile(r"\{\{\s*(?:link-en|le)\s*\|([^{}|]*)\|([^{}|]*)[^{}]*\}\}", re.I)
_VARIANTS = re.compile(r"-\{(?:[A-Z]\|)?(?:\s*zh[a-z-]*:([^;{}]*)[^{}]*|([^{}]*))\}-")
_NOT_PROSE = re.compile(r"\[\[(?:File|Image|Category|文件|檔案|分类|分類):[^\n]*|<ref[^<>]*(?<!/)>[^<]*</ref>", re.I)


class _Record(Struct):
    text: str
    id: str | int | None = None
    beir_id: str | int | None = field(default=None, name="_id")
    url: str | None = None
    title: str | None = None


def read_json_pages(path: Path) -> Iterator[Page]:
    for line, record in read_numbered_records(path, _Record):
        own = record.beir_id if record.id is None else record.id
        name = record.url or f"{path.name}:{line}" if own is None else str(own)
        yield Page(id=name, url=record.url or "", title=record.title or "", text=record.text)


def read_wiki_pages(path: Path) -> Iterator[Page]:
    """The articles of a dump, without redirects or the pages of other namespaces."""
    from defusedxml.ElementTree import iterparse

    try:
        from mwparserfromhell import parse
    except ImportError as error:
        raise MissingExtraError.needed("Reading a MediaWiki dump", "dumps") from error

    with open_bytes(path) as stream:
        try:
            events = iterparse(stream, events=("start", "end"))
            _, root = next(events)
            if root.tag.rpartition("}")[2] != "mediawiki":
                raise InputError.at(path, "is XML but not a MediaWiki dump. Convert it to text or JSON Lines.")
            site = ""
            for event, element in events:
                tag = element.tag.rpartition("}")[2] if event == "end" else ""
                if tag == "base":  # the address of the main page
                    site = re.sub(r"[^/=]*$", "", element.text or "")
                elif tag == "page":
                    revisions = element.findall("{*}revision/{*}text")
                    if revisions and element.findtext("{*}ns") == "0" and element.find("{*}redirect") is None:
                        title = element.findtext("{*}title", "")
                        text = parse(_expanded(revisions[-1].text or "")).strip_code()
                        yield Page(id=title, url=site + quote(title.replace(" ", "_")), title=title, text=text)
                    root.clear()
        except (ParseError, LookupError, ValueError) as error:
            raise InputError.at(path, f"is not a whole XML dump ({error}). Download it again.") from error


def _expanded(wikitext: str) -> str:
    wikitext = _VARIANTS.sub(r"\1\2", _NOT_PROSE.sub("", wikitext))
    return _LINK_TEMPLATE.sub(r"\1（\2）", _LANGUAGE_TEMPLATE.sub(r"\1", wikitext))


def read_crawl_pages(path: Path) -> Iterator[Page]:
    """The HTML and text pages of a crawl. Any crawl has a few that are not text; those are passed over."""
    try:
        from warcio.archiveiterator import ArchiveIterator
        from warcio.exceptions import ArchiveLoadFailed
    except ImportError as error:
        raise MissingExtraError.needed("Reading WARC or WET", "dumps") from error

    with open_bytes(path) as stream:
        try:
            for record in ArchiveIterator(stream):
                http = record.http_headers
                kind = (http or record.rec_headers).get_header("Content-Type", "").lower()
                reader = read_html if "html" in kind else read_plain if kind.startswith("text/plain") else None
                is_page = record.rec_type in ("response", "resource", "conversion")
                if reader is None or not is_page or (http and http.get_statuscode() != "200"):
                    continue
                try:
                    document = reader(decode(record.content_stream().read(MAX_RECORD), path))
                except InputError:
                    continue
                url = record.rec_headers.get_header("WARC-Target-URI", "")
                yield Page(id=url, url=url, title=document.title, text=document.text)
        except ArchiveLoadFailed as error:
            raise InputError.at(path, "is not a WARC or WET file, or is damaged. Download it again.") from error

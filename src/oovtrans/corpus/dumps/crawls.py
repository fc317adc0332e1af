"""The pages of a web crawl, in WARC or WET."""

from collections.abc import Iterator
from io import BufferedReader
from pathlib import Path
from typing import Any

from oovtrans.corpus.markup import read_html, read_plain
from oovtrans.corpus.pages import Page
from oovtrans.errors import InputError, MissingExtraError
from oovtrans.files import MAX_RECORD, MB, decode, open_bytes

_STARTS = b"WARC/", b"\x1f\x8b"  # warcio unpacks gzip itself, whatever the file is called


def read_crawl_pages(path: Path) -> Iterator[Page]:
    """The HTML and text pages. Any crawl has a few that are not text; those are passed over."""
    with open_bytes(path) as stream:
        for record in _whole_records(stream, path):
            http = record.http_headers
            kind = (http or record.rec_headers).get_header("Content-Type", "").lower()
            reader = read_html if "html" in kind else read_plain if kind.startswith("text/plain") else None
            is_page = record.rec_type in ("response", "resource", "conversion")
            if reader is None or not is_page or (http and http.get_statuscode() != "200"):
                continue
            body = record.content_stream().read(MAX_RECORD)
            try:
                document = reader(decode(body, path))
            except InputError:
                continue
            url = record.rec_headers.get_header("WARC-Target-URI", "")
            yield Page(id=url, url=url, title=document.title, text=document.text)


def _whole_records(stream: BufferedReader, path: Path) -> Iterator[Any]:
    """warcio takes the end of the data for the end of the crawl, wherever it comes. Here it must follow a record."""
    try:
        from warcio.archiveiterator import ArchiveIterator
        from warcio.exceptions import ArchiveLoadFailed
    except ImportError as error:
        raise MissingExtraError.needed("Reading WARC or WET", "dumps") from error

    damaged = InputError.at(path, "is cut off or damaged, or is no WARC or WET file. Download it again.")
    if not stream.peek(5).startswith(_STARTS):
        raise damaged
    records = ArchiveIterator(stream, no_record_parse=True)
    try:
        for record in records:
            if not record.rec_headers.get_header("Content-Length", "").isdecimal():
                raise damaged
            url = record.rec_headers.get_header("WARC-Target-URI", "")
            record.http_headers = records.loader.load_http_headers(
                record.rec_type, url, record.raw_stream, record.length
            )
            yield record
            while record.raw_stream.read(MB):
                pass
            if record.raw_stream.limit:
                raise damaged
    except (ArchiveLoadFailed, EOFError) as error:
        raise damaged from error

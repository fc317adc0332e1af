"""Pages in JSON Lines, one on each line."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct, field

from oovtrans.corpus.pages import Page
from oovtrans.files import read_numbered_records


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

"""The sources on this machine."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from oovtrans.records import Results
from oovtrans.sources import bundled

if TYPE_CHECKING:
    from oovtrans.sources.index import IndexSource

NAMES = "index", "bundled"


@dataclass
class Local:
    index: Path | None = None
    bundled: bool = False

    @cached_property
    def _index(self) -> "IndexSource | None":
        if self.index is None:
            return None
        from oovtrans.sources.index import IndexSource

        return IndexSource(self.index)

    def search(self, term: str) -> Results:
        snippets = self._index.search(term) if self._index else []
        return Results(term, snippets, bundled.look_up(term) if self.bundled else [])

"""From a query's text to ranked documents."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from msgspec import Struct

from oovtrans.errors import InputError
from oovtrans.network.languages import Language, language_of
from oovtrans.parallel import batches, map_batches
from oovtrans.retrieval.collection import Collection, Watch
from oovtrans.retrieval.highlights import highlight
from oovtrans.retrieval.query import Query
from oovtrans.retrieval.ranking import Ranker
from oovtrans.retrieval.shortlist import Engine, Shortlist
from oovtrans.retrieval.translation import LongQueryError, QueryTranslator
from oovtrans.text import Span

WHOLE = 400_000  # the most passages that are read whole, which takes up to 4 GB
_BATCH = 10


@dataclass(frozen=True)
class Request:
    translator: QueryTranslator
    language: Language | None = None
    depth: int = 0  # documents to rank
    shown: int = 0  # and of those, to quote


class Hit(Struct):
    rank: int
    score: float
    id: str
    url: str
    title: str
    passage: str
    marks: list[Span]


class Found(Struct):
    """Best first."""

    query: Query
    ids: list[str] = []
    scores: list[float] = []
    hits: list[Hit] = []
    refusal: str = ""  # why the query was not run


class Searcher:
    """An index of up to `whole` passages is read whole. `watch` may wrap that reading, to show progress."""

    def __init__(self, folder: Path, whole: int = WHOLE, watch: Watch = iter) -> None:
        self._engine, self._arguments = Engine(folder), (folder, whole)
        if not self._engine.size:
            raise InputError.at(folder, "the index is empty. Fill it with: oovtrans index add FILES")
        self._whole = Ranker(Collection.of(self._engine, watch)) if self._engine.size <= whole else None

    def __reduce__(self) -> tuple[type["Searcher"], tuple[Path, int]]:
        return Searcher, self._arguments  # another process opens it afresh

    def search(self, request: Request, text: str) -> Found:
        translator = replace(request.translator, keeps_chinese=True)  # some documents may be in the query's language
        ranker = self._whole
        if ranker is None:
            ranker = Ranker(Shortlist(self._engine, translator.translate(text, request.language), request.depth))
        collection = ranker.collection
        query = replace(translator, names=collection.names).translate(text, request.language)
        documents, scores = ranker.rank(query, request.depth, translator.parts) if request.depth else ([], [])
        hits = [
            Hit(at + 1, round(scores[at], 4), page.id, page.url, page.title, *highlight(page, query))
            for at, page in enumerate(map(collection.page, documents[: request.shown]))
        ]
        return Found(query, [*map(collection.ids.__getitem__, documents)], scores, hits)

    def search_many(self, request: Request, texts: Sequence[str], jobs: int = 1) -> Iterator[Found]:
        """In order. A query that cannot be run finds nothing, and the others go on."""
        for found in map_batches(partial(self._search_each, request), batches(texts, _BATCH), jobs):
            yield from found

    def _search_each(self, request: Request, texts: list[str]) -> list[Found]:
        found = []
        for text in texts:
            try:
                found.append(self.search(request, text))
            except LongQueryError as error:
                found.append(Found(Query(text, language_of(text), []), refusal=str(error)))
        return found

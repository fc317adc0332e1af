"""An index too large to be read whole: its engine picks the likeliest passages, and those are ranked."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from tantivy import Occur
from tantivy import Query as EngineQuery

from oovtrans.corpus import Index, Page
from oovtrans.corpus.passages import Passage, words
from oovtrans.corpus.schema import SCHEMA
from oovtrans.files import Source
from oovtrans.network.terms import is_chinese, pieces, root, term_of
from oovtrans.retrieval.collection import Collection, Matches
from oovtrans.retrieval.query import Clause, Query, Translation
from oovtrans.retrieval.ranking import idf
from oovtrans.retrieval.stream import arrays_of
from oovtrans.text import HAN

PASSAGES = 300  # the fewest that are ranked
_TRANSLATIONS, _FAINT = 6, 0.1  # how many of a word's translations pick passages, and their least weight
_MOST_WORDS = 30  # of a long query, the weightiest
_SEGMENT = re.compile(f"[{HAN}]+|[^ {HAN}]+")


class Engine(Index):
    """The index, asked about terms. It knows words only as they were written, and counts passages, not pages."""

    def __init__(self, path: Source) -> None:
        super().__init__(path)
        self.holders = lru_cache(maxsize=100_000)(self._holders)
        self._matching = lru_cache(maxsize=5000)(self._query_for)

    @property
    def size(self) -> int:
        with self.reading():
            return self.searcher.num_docs

    def best(self, query: Query, size: int) -> list[Passage]:
        clauses = sorted(query.walk(), key=lambda clause: -clause.weight)
        each = [self._any_of(clause) for clause in clauses if clause.translations][:_MOST_WORDS]
        with self.reading():
            hits = self.searcher.search(_joined(Occur.Should, each), min(size, self.size), False).hits
        return [self.passage(address) for _, address in hits]

    def _any_of(self, clause: Clause) -> EngineQuery:
        def weighted(translation: Translation) -> EngineQuery:
            rarity = idf(self.holders(translation.term), self.size)
            return EngineQuery.boost_query(
                self._matching(translation.term), clause.weight * translation.weight * rarity
            )

        likely = [t for t in clause.translations[:_TRANSLATIONS] if clause.weight * t.weight >= _FAINT]
        return EngineQuery.disjunction_max_query([weighted(t) for t in likely if self.holders(t.term)], 0.1)

    def _holders(self, term: str) -> int:
        with self.reading():
            return self.searcher.search(self._matching(term), 1, True).count  # type: ignore[attr-defined]

    def _query_for(self, term: str) -> EngineQuery:
        """The passages with all of a term's words, scored from 0 to 1 by how often they use them."""
        segments = _SEGMENT.findall(term)
        each = [[self._phrase(form, 1 / len(segments)) for form in self._forms(segment)] for segment in segments]
        return _joined(Occur.Must, [*map(EngineQuery.disjunction_max_query, each)])

    def _forms(self, word: str) -> Iterator[list[str]]:
        """The ways in which the index may hold a word. An English one is matched by its stem."""
        stem = root(word)
        if is_chinese(word) or not stem.isalpha() or len(stem) < 3:
            yield from filter(None, [words(word).split()])
            return
        for form, _ in self.searcher.terms_with_prefix("words", stem[:-1] if stem[-1] == "i" else stem):
            if form == stem or pieces(term_of(form)) == [stem]:
                yield [form]

    def _phrase(self, tokens: list[str], weight: float) -> EngineQuery:
        """The engine takes a phrase's idf for the sum of its tokens', which is divided out here."""
        rarity = sum(idf(self.searcher.doc_freq("words", token), self.size) for token in tokens)
        if len(tokens) == 1:
            query = EngineQuery.term_query(SCHEMA, "words", tokens[0], "freq")
        else:
            query = EngineQuery.phrase_query(SCHEMA, "words", [*tokens])
        return EngineQuery.boost_query(query, weight / rarity)


def _joined(occur: Occur, queries: list[EngineQuery]) -> EngineQuery:
    return EngineQuery.boolean_query([(occur, query) for query in queries])


class Shortlist(Collection):
    """The pages that may answer one query, each cut down to its likely passages. Rarity is that in the whole index."""

    def __init__(self, engine: Engine, query: Query, top: int) -> None:
        parts: dict[tuple[str, str, str], list[Passage]] = defaultdict(list)
        for passage in engine.best(query, max(PASSAGES, 3 * top // 2)):
            parts[passage.id, passage.url, passage.title].append(passage)
        super().__init__(
            arrays_of(
                Page(id=id, url=url, title=title, text="\n".join(p.body for p in sorted(own, key=lambda p: p.start)))
                for (id, url, title), own in parts.items()
            )
        )
        self.population = max(engine.size, self.population)
        self._engine = engine

    def find(self, term: str) -> Matches:
        matches = super().find(term)
        if not len(matches.positions):
            return matches
        others = max(0, self._engine.holders(term) - len(set(matches.documents.tolist())))
        return matches._replace(elsewhere=others * float(matches.weights.mean()))

"""A translated query."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from oovtrans.network.languages import Language, language_of

# The statuses of `translate`, and: learned from sentence pairs; a learned synonym of that; left as it was written.
Origin = Literal["approved", "attested", "dictionary", "guessed", "network", "synonym", "kept"]

PHRASE = 0.1  # what a whole phrase adds to the score of its words
TIE = 0.5  # what the weaker alternatives of an "or" add to the best


class Translation(Struct):
    text: str
    weight: float  # how much one use of it counts as a use of the source, from 0 to 1
    origin: Origin
    term: str  # as documents are matched


class Clause(Struct, omit_defaults=True):
    """One idea of the query. The parts of a phrase are its words, and those of an "or" the alternatives."""

    source: str
    kind: Literal["word", "phrase", "or", "expansion"]
    weight: float
    translations: list[Translation]
    parts: list["Clause"] = []

    def walk(self) -> Iterator["Clause"]:
        yield self
        for part in self.parts:
            yield from part.walk()


class Query(Struct):
    text: str
    language: Language
    clauses: list[Clause]

    def walk(self) -> Iterator[Clause]:
        return (inner for clause in self.clauses for inner in clause.walk())

    def untranslated(self) -> list[str]:
        """The words for which nothing in the other language was found."""
        return [word for clause in self.clauses for word in _untranslated(clause, self.language)]


def _untranslated(clause: Clause, language: Language) -> list[str]:
    if any(translation.origin != "kept" for translation in clause.translations):
        return []
    if clause.parts:
        return [word for part in clause.parts for word in _untranslated(part, language)]
    return [clause.source] if clause.source.isalpha() and language_of(clause.source) == language else []

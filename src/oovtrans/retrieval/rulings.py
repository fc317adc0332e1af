"""What the user's glossary has decided about the terms of a query."""

from typing import NamedTuple

from oovtrans.glossary.mentions import TermFinder, Text, outermost
from oovtrans.lexicon.entries import DECIDED, Glossary
from oovtrans.network.languages import Language, language_of
from oovtrans.text import Span


class Ruling(NamedTuple):
    approved: list[str]
    forbidden: set[str]  # folded


class Rulings:
    def __init__(self, glossary: Glossary) -> None:
        self._glossary = glossary
        decided = [side for pair in glossary.pairs if pair.status in DECIDED for side in (pair.term, pair.translation)]
        self._finder = TermFinder(filter(glossary.lookup, decided))

    def on(self, query: str, language: Language) -> dict[Span, Ruling]:
        """For each mention of a listed term, in order. Of two that overlap, the first stands."""
        text, rulings, reached = Text(query), {}, 0
        for span, term in outermost(self._finder.find(text)):
            if span[0] >= reached and language_of(term) == language and (language == "en" or text.is_whole(span)):
                rulings[span], reached = Ruling(self._glossary.approved(term), self._glossary.forbidden(term)), span[1]
        return rulings

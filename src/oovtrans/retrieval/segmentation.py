"""Cutting a query into the words and phrases that are translated."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from oovtrans.network.graph import Rendering
from oovtrans.network.terms import LONGEST_PHRASE, Token, joined, pieces, term_of, tokens
from oovtrans.retrieval.query import Clause, Origin, Translation
from oovtrans.text import Span, fold

MOST_TRANSLATIONS = 16
FAINT = 0.02  # the weight under which a translation is dropped
RARE = 20  # times aligned, at which the network is half trusted
CHARACTER, SUBWORD = 0.5, 0.8  # the weights of the parts of a Chinese word


@dataclass(eq=False)
class Unit:
    """A word or phrase of the query, on its way to a clause."""

    source: str
    term: str
    start: int
    weight: float = 1.0
    number: int = 0  # in the network
    parts: list["Unit"] = field(default_factory=list)
    renderings: list[Rendering] = field(default_factory=list)
    fits: dict[str, float] = field(default_factory=dict)  # what the context leaves of a translation's usual chance
    translations: dict[str, Translation] = field(default_factory=dict)  # by match_key
    forbidden: set[str] = field(default_factory=set)  # by the glossary; folded
    is_approved: bool = False  # in the glossary, whose translations are then its only ones

    @property
    def end(self) -> int:
        return self.start + len(self.source)

    @property
    def doubt(self) -> float:
        """1 if the network lacks it, and towards 0 the more often it was seen."""
        return RARE / (RARE + sum(rendering.aligned for rendering in self.renderings))

    def offer(self, text: str, weight: float, origin: Origin, term: str = "") -> None:
        """Add a translation. Sources that agree strengthen it, and the strongest is named as its origin."""
        term = term or term_of(text)
        weight *= self.fits.get(term, 1)
        new = Translation(text, weight, origin, term)
        key = match_key(term)
        if old := self.translations.get(key):
            new = new if weight > old.weight else old
            new.weight = 1 - (1 - weight) * (1 - old.weight)
        if term and not (self.forbidden and fold(text) in self.forbidden):
            self.translations[key] = new

    def walk(self) -> Iterator["Unit"]:
        yield self
        for part in self.parts:
            yield from part.walk()

    def clause(self) -> Clause:
        """With the best translations, less those that hold a better one and so can find nothing more."""
        best: dict[str, Translation] = {}
        for key, found in sorted(self.translations.items(), key=lambda item: -item[1].weight):
            if found.weight < FAINT or len(best) == MOST_TRANSLATIONS:
                break
            if not [better for better in best if better in key and len(better.strip()) > 1]:
                best[key] = Translation(found.text, round(found.weight, 3), found.origin, found.term)
        parts = [part.clause() for part in self.parts]
        return Clause(self.source, "phrase" if parts else "word", round(self.weight, 3), [*best.values()], parts)


def match_key(term: str) -> str:
    """The same for terms that match the same text. One term holds another if its key holds the other's."""
    return f" {' '.join(pieces(term))} "


def segment(text: str, is_phrase: Callable[[Unit], bool], uncut: Iterable[Span] = ()) -> Iterator[Unit]:
    """The longest phrases from left to right, and the words that are in none. An `uncut` span is one word."""
    found = list(_words(text, uncut))
    at = 0
    while at < len(found):
        unit = _unit(text, found[at : at + 1])
        for size in range(min(LONGEST_PHRASE, len(found) - at), 1, -1):
            run = found[at : at + size]
            if all(term for term, _, _ in run) and is_phrase(phrase := _unit(text, run)):
                unit = phrase
                break
        at += len(unit.parts) or 1
        if unit.term:
            yield unit


def _words(text: str, uncut: Iterable[Span]) -> Iterator[Token]:
    at = 0
    for start, end in *uncut, (len(text), len(text)):
        yield from ((term, at + low, at + high) for term, low, high in tokens(text[at:start]))
        yield term_of(text[start:end]) or text[start:end], start, end
        at = end


def _unit(text: str, run: list[Token]) -> Unit:
    parts = [_unit(text, [token]) for token in run] if len(run) > 1 else []
    return Unit(text[run[0][1] : run[-1][2]], joined([term for term, _, _ in run]), run[0][1], parts=parts)


def subwords(word: Unit, is_word: Callable[[str], bool]) -> Iterator[Unit]:
    """A Chinese word as shorter ones, the longest first, and as characters where there is none."""
    at = 0
    while at < len(word.term):
        sizes = range(min(len(word.term) - max(at, 1), LONGEST_PHRASE), 1, -1)
        size = next((size for size in sizes if is_word(word.term[at : at + size])), 1)
        place = slice(at, at + size)
        yield Unit(word.source[place], word.term[place], word.start + at, SUBWORD if size > 1 else CHARACTER)
        at += size

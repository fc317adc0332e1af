"""Where terms and renderings stand in a text, as whole words in either language."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate

from oovtrans.glossary.entries import case_agrees
from oovtrans.text import HAN, Span, find_term, fold, has_han, level

_UNIT = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")
_LATIN = "a-z0-9"


@lru_cache(maxsize=20_000)
def _chinese_pattern(text: str) -> re.Pattern[str]:
    """Any dots, spaces or quotation marks may stand between the characters, but nothing that ends a clause."""
    chars = fold(text)
    before = f"(?<![{_LATIN}])" if chars[0].isascii() else ""
    after = f"(?![{_LATIN}])" if chars[-1].isascii() else ""
    own = re.escape("".join(char for char in level(text) if not char.isalnum()))
    return re.compile(before + f"[\\s·.“”《》{own}-]{{0,3}}".join(map(re.escape, chars)) + after)


class Text:
    """A paragraph, ready to be searched. Line breaks in it count as spaces."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.levelled = level(text).replace("\n", " ")

    def find(self, term: str, any_case: bool = False) -> list[Span]:
        """Chinese in either script; English in the singular or plural, and in a case that makes it the same word."""
        if has_han(term):
            return [match.span() for match in _chinese_pattern(term).finditer(self.levelled)]
        forms = [term, *_plurals(term)]
        spans = {span for form in forms for span in find_term(form, self.levelled)}
        return sorted(span for span in spans if any_case or case_agrees(term, self.text[slice(*span)]))

    def is_whole(self, span: Span) -> bool:
        """Whether no word of the segmenter's dictionary runs across either end, as 四川 and 普通 do across 川普."""
        import rjieba

        start = max(0, span[0] - 10)
        words = rjieba.cut(self.levelled[start : span[1] + 10], False)
        return set(span) <= set(accumulate(map(len, words), initial=start))


def _plurals(term: str) -> Iterator[str]:
    """The plurals that `find_term` does not cover."""
    last = term.split()[-1]
    if re.fullmatch(r"[a-z]+(s|x|ch|sh)", last):
        yield term + "es"
    elif re.fullmatch(r"[a-z]+[^aeiou]y", last):
        yield term[:-1] + "ies"
    elif last.istitle() and " " in term:
        yield term + "s"


class TermFinder:
    """Finds any of many terms, in time that does not grow with their number."""

    def __init__(self, terms: Iterable[str]) -> None:
        self._by_start: dict[str, list[str]] = defaultdict(list)
        for term in dict.fromkeys(terms):
            if first := _UNIT.search(level(term)):
                for form in {first[0], first[0] + "s", *_plurals(first[0])}:
                    self._by_start[form].append(term)

    def find(self, text: Text) -> list[tuple[Span, str]]:
        """The mentions in order. One inside a longer term's, as York is in New York, is not counted."""
        terms = {term for unit in set(_UNIT.findall(text.levelled)) for term in self._by_start.get(unit, ())}
        return outermost((span, term) for term in sorted(terms) for span in text.find(term))


def outermost(mentions: Iterable[tuple[Span, str]]) -> list[tuple[Span, str]]:
    """In order, the mentions that no longer one contains."""
    kept: list[tuple[Span, str]] = []
    for span, text in sorted(mentions, key=lambda mention: (mention[0][0], -mention[0][1])):
        if not kept or span[1] > kept[-1][0][1] or span == kept[-1][0]:
            kept.append((span, text))
    return kept

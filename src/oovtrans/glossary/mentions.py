"""Where terms and renderings stand in a text, as whole words in either language."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate

from oovtrans.lexicon.entries import case_agrees
from oovtrans.text import HAN, MAX_TERM_LENGTH, Span, find_term, fold, has_han, level

Mention = tuple[Span, str]

_UNIT = re.compile(rf"[{HAN}]|[^\W_{HAN}]+")  # a Chinese character, or a word
_SPACERS = frozenset(
    " ·.“”《》-"
)  # what may stand between the characters of a Chinese term: nothing that ends a clause


class Text:
    """A paragraph, ready to be searched. Line breaks in it count as spaces."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.levelled = level(text).replace("\n", " ")

    def is_whole(self, span: Span) -> bool:
        """Whether no word of the segmenter's dictionary runs across either end, as 四川 and 普通 do across 川普."""
        import rjieba

        start = max(0, span[0] - 10)
        words = rjieba.cut(self.levelled[start : span[1] + 10], False)
        return set(span) <= set(accumulate(map(len, words), initial=start))

    def misspellings(self, name: str) -> Iterator[Span]:
        """Where a levelled name stands with one character changed to another Chinese one."""
        # One of any two characters is unchanged, so only the places of the two rarest need a look.
        rarest = sorted(range(len(name)), key=lambda at: len(self._places.get(name[at], ())))[:2]
        for start in sorted({place - at for at in rarest for place in self._places.get(name[at], ()) if place >= at}):
            met = self.levelled[start : start + len(name)]
            changed = [char for char, own in zip(met, name, strict=False) if char != own]
            if len(met) == len(name) and len(changed) == 1 and has_han(changed[0]):
                yield start, start + len(name)

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        places = defaultdict(list)
        for at, char in enumerate(self.levelled):
            places[char].append(at)
        return places


class TermFinder:
    """Finds any of many terms in one pass over a text.

    Chinese is found in either script; English in the singular or plural, and in a case that makes it the same word.
    """

    def __init__(self, terms: Iterable[str], any_case: bool = False) -> None:
        self._any_case = any_case
        # Under a term's letters, the term and the form that has them. Under each start of them, at least a list.
        self._forms: dict[str, list[tuple[str, str]]] = {}
        for term in dict.fromkeys(terms):
            if len(term) <= MAX_TERM_LENGTH and (units := _UNIT.findall(level(term))):
                for start in accumulate(units):
                    self._forms.setdefault(start, [])
                self._forms[start].append((term, term))
                if not has_han(term):
                    self._forms.setdefault(start + "s", []).append((term, term))  # if `find_term` takes it for a plural
                    if plural := _plural(term):
                        self._forms.setdefault(fold(plural), []).append((term, plural))

    def find(self, text: Text) -> list[Mention]:
        """Every mention, in order."""
        units, found = list(_UNIT.finditer(text.levelled)), set()
        for first, unit in enumerate(units):
            letters, last = unit[0], first
            while (forms := self._forms.get(letters)) is not None:
                for term, form in forms:
                    if span := self._match(term, form, text, (unit.start(), units[last].end())):
                        found.add((span, term))
                if (last := last + 1) == len(units):
                    break
                letters += units[last][0]
        return sorted(found)

    def _match(self, term: str, form: str, text: Text, letters: Span) -> Span | None:
        """Where a term stands, given where its letters do, if what is between and beside them fits too."""
        start, end = letters
        if has_han(term):
            between = set(text.levelled[start:end]) - _SPACERS
            return letters if between.issubset(level(term)) else None
        margin = len(form) + 2  # room for its symbols, and for what shows that a word runs on
        offset = max(0, start - margin)
        for left, right in find_term(form, text.levelled[offset : end + margin]):
            span = offset + left, offset + right
            if span[0] <= start and end <= span[1]:
                return span if self._any_case or case_agrees(term, text.text[slice(*span)]) else None
        return None


def _plural(term: str) -> str:
    """The plural, if it is one that `find_term` does not cover."""
    last = term.split()[-1]
    if re.fullmatch(r"[a-z]+(s|x|ch|sh)", last):
        return term + "es"
    if re.fullmatch(r"[a-z]+[^aeiou]y", last):
        return term[:-1] + "ies"
    return term + "s" if last.istitle() and " " in term else ""


def outermost(mentions: Iterable[Mention]) -> list[Mention]:
    """In order, the mentions that no longer one contains, as New York does York."""
    kept: list[Mention] = []
    for span, text in sorted(mentions, key=lambda mention: (mention[0][0], -mention[0][1])):
        if not kept or span[1] > kept[-1][0][1] or span == kept[-1][0]:
            kept.append((span, text))
    return kept

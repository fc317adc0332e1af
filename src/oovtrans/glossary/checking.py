"""Where a translation departs from a glossary."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Literal, NamedTuple

from msgspec import Struct

from oovtrans.corpus.documents import read_document
from oovtrans.corpus.pages import Paragraph
from oovtrans.files import Source
from oovtrans.glossary.alignment import Side, align
from oovtrans.glossary.mentions import Mention, TermFinder, Text, outermost
from oovtrans.glossary.rules import Rule, rules_of
from oovtrans.lexicon.entries import Glossary
from oovtrans.text import HAN, Span, fold, has_han, level

_BREAK = "。"  # one character that no term runs across
_NOT_HAN = re.compile(f"[^{HAN}]+")


class Fault(Struct):
    """A `missing` term is placed in the source; a `forbidden` or `inconsistent` rendering, in the translation."""

    file: str
    line: int
    kind: Literal["missing", "forbidden", "inconsistent"]
    term: str
    expected: str
    found: str
    message: str


class _Use(NamedTuple):
    line: int
    rendering: str


class _Passage(Text):
    """Paragraphs that are checked together, with every mention in them."""

    def __init__(self, paragraphs: Sequence[Paragraph], mentions: Sequence[list[Mention]]) -> None:
        super().__init__(_BREAK.join(paragraph.text for paragraph in paragraphs))
        self.mentions: list[Mention] = []
        self._starts: list[int] = []  # of each line
        self._lines: list[int] = []
        at = 0
        for paragraph, own in zip(paragraphs, mentions, strict=True):
            self.mentions += (((at + start, at + end), text) for (start, end), text in own)
            for number, line in enumerate(paragraph.text.split("\n"), paragraph.line):
                self._starts.append(at)
                self._lines.append(number)
                at += len(line) + 1

    def use(self, span: Span) -> _Use:
        return _Use(self._lines[bisect_right(self._starts, span[0]) - 1], self.text[slice(*span)].replace("\n", ""))

    @cached_property
    def spans(self) -> dict[str, list[Span]]:
        spans = defaultdict(list)
        for span, text in self.mentions:
            spans[text].append(span)
        return dict(spans)


def check_translation(source: Source, translation: Source, glossary: Glossary) -> list[Fault]:
    """The faults, those in the source first, by line. Guessed rows are not enforced."""
    originals, translated = read_document(source).paragraphs, read_document(translation).paragraphs
    if len(originals) != len(translated) and len(_lines(originals)) == len(_lines(translated)):
        originals, translated = _lines(originals), _lines(translated)
    rules = rules_of(glossary, from_chinese=_han_share(originals) > max(_han_share(translated), 0.2))
    finder = TermFinder(rules)
    terms = [outermost(finder.find(Text(paragraph.text))) for paragraph in originals]
    rules = {term: rules[term] for mentions in terms for _, term in mentions}
    checker = _Checker(str(source), str(translation), rules)
    finder = TermFinder(text for r in rules.values() for text in (*r.accepted, *r.forbidden, *r.rivals, r.term))
    renderings = [finder.find(Text(paragraph.text)) for paragraph in translated]

    left = [Side(len(p.text), frozenset(term for _, term in own)) for p, own in zip(originals, terms, strict=True)]
    right = [
        Side(len(p.text), frozenset(rule.term for _, text in checker.listed(own) for rule in checker.owners[text]))
        for p, own in zip(translated, renderings, strict=True)
    ]
    for ours, theirs in align(left, right):
        checker.compare(_Passage(originals[ours], terms[ours]), _Passage(translated[theirs], renderings[theirs]))
    return sorted(checker.finish(), key=lambda fault: (fault.kind != "missing", fault.line))


def _lines(paragraphs: list[Paragraph]) -> list[Paragraph]:
    return [Paragraph(at, line) for p in paragraphs for at, line in enumerate(p.text.split("\n"), p.line) if line]


def _han_share(paragraphs: list[Paragraph]) -> float:
    text = "".join(paragraph.text for paragraph in paragraphs)
    return len(_NOT_HAN.sub("", text)) / max(len(text), 1)


class _Checker:
    def __init__(self, source: str, translation: str, rules: dict[str, Rule]) -> None:
        self.source, self.translation, self.rules = source, translation, rules
        self.owners: dict[str, list[Rule]] = {}  # by accepted or forbidden rendering
        for rule in rules.values():
            for rendering in rule.accepted + rule.forbidden:
                self.owners.setdefault(rendering, []).append(rule)
        self.faults: list[Fault] = []
        # For each term: where it has an accepted rendering, and where another, with that mention's line in the source.
        self.followed: dict[str, list[_Use]] = defaultdict(list)
        self.departed: dict[str, list[tuple[int, _Use]]] = defaultdict(list)

    def listed(self, mentions: list[Mention]) -> list[Mention]:
        """The outermost of the renderings that the glossary accepts or forbids."""
        return outermost(mention for mention in mentions if mention[1] in self.owners)

    def compare(self, original: _Passage, translated: _Passage) -> None:
        lines = {term: original.use(spans[0]).line for term, spans in original.spans.items()}
        renderings = {text for term in lines for text in self.rules[term].accepted}
        listed = self.listed(translated.mentions)
        forbidders = {text: self._forbidders(text, lines) for text in {text for _, text in listed}}
        # A rendering inside a longer one counts, unless the longer is forbidden or another of these terms has it.
        wanted = [mention for mention in translated.mentions if mention[1] in renderings]
        banned = [(span, text) for span, text in listed if forbidders[text] and translated.is_whole(span)]
        uses: dict[str, list[_Use]] = defaultdict(list)
        for span, text in outermost(wanted + banned):
            uses[text].append(translated.use(span))
        for text in sorted(uses.keys() - renderings):
            self.faults += [self._forbidden(forbidders[text][0], use) for use in uses[text]]

        taken = [span for span, _ in listed]
        for term, line in lines.items():
            rule = self.rules[term]
            followed = [_Use(use.line, text) for text in rule.accepted for use in uses.get(text, ())]
            self.followed[term] += followed
            if followed or not rule.accepted or any(text in uses for text in rule.forbidden):
                continue
            if other := next(_other_renderings(rule, translated, taken), None):
                self.departed[term].append((line, other))
            elif rule.required:
                untranslated = term in translated.spans and term not in rule.accepted
                self.faults.append(self._missing(rule, line, term if untranslated else ""))

    def finish(self) -> list[Fault]:
        """Add the faults that only the whole translation shows."""
        for term, rule in self.rules.items():
            followed = sorted(self.followed[term])
            if not followed and rule.required and len({use.rendering for _, use in self.departed[term]}) == 1:
                self.faults += [self._missing(rule, line, use.rendering) for line, use in self.departed[term]]
                continue
            strays = [use for _, use in self.departed[term]]
            usual = _Use(0, rule.accepted[0] if rule.accepted else "")
            if followed:
                commonest = Counter(use.rendering for use in followed).most_common(1)[0][0]
                usual = next(use for use in followed if use.rendering == commonest)
                strays += [use for use in followed if rule.is_name and not _nested(use.rendering, commonest)]
            self.faults += [self._inconsistent(rule, use, usual) for use in strays]
        return self.faults

    def _forbidders(self, text: str, present: dict[str, int]) -> list[Rule]:
        """The rules that forbid a text here. A common noun's forbidden rendering may be right for some other word."""
        if any(text in rule.accepted and rule.term in present for rule in self.owners[text]):
            return []
        unclaimed = not any(text in rule.accepted for rule in self.owners[text])
        rules = (rule for rule in self.owners[text] if text in rule.forbidden)
        return [rule for rule in rules if rule.term in present or (rule.is_name and unclaimed)]

    def _missing(self, rule: Rule, line: int, found: str = "") -> Fault:
        expected = " or ".join(rule.accepted)
        problem = f"the translation has {found}" if found else "the translation leaves it out here"
        message = f'"{rule.term}" should be {expected}, but {problem}'
        return Fault(self.source, line, "missing", rule.term, "|".join(rule.accepted), found, message)

    def _forbidden(self, rule: Rule, use: _Use) -> Fault:
        message = f'{use.rendering} is forbidden for "{rule.term}"' + "".join(f"; use {x}" for x in rule.accepted[:1])
        return Fault(
            self.translation, use.line, "forbidden", rule.term, "|".join(rule.accepted), use.rendering, message
        )

    def _inconsistent(self, rule: Rule, use: _Use, usual: _Use) -> Fault:
        place = f"on line {usual.line}" if usual.line else "in the glossary"
        message = f'"{rule.term}" is {use.rendering} here, but {usual.rendering} {place}'
        return Fault(self.translation, use.line, "inconsistent", rule.term, usual.rendering, use.rendering, message)


def _other_renderings(rule: Rule, passage: _Passage, taken: list[Span]) -> Iterator[_Use]:
    """A known rival, or an accepted name with one character changed. `taken` has the listed renderings, in order."""
    names = [level(name) for name in rule.accepted if rule.is_name and len(name) >= 3 and has_han(name)]
    for spans in chain((passage.spans.get(rival, ()) for rival in rule.rivals), map(passage.misspellings, names)):
        for span in spans:
            before = bisect_right(taken, span[0], key=lambda other: other[0])
            if not (before and span[1] <= taken[before - 1][1]) and passage.is_whole(span):
                yield passage.use(span)


def _nested(one: str, other: str) -> bool:
    """A name and its short form are not two renderings."""
    return fold(one) in fold(other) or fold(other) in fold(one)

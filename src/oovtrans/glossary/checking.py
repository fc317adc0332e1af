"""Where a translation departs from a glossary."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from msgspec import Struct

from oovtrans.corpus.documents import read_document
from oovtrans.corpus.pages import Paragraph
from oovtrans.files import Source
from oovtrans.glossary.entries import Glossary
from oovtrans.glossary.mentions import TermFinder, Text, outermost
from oovtrans.glossary.parallel import Side, align
from oovtrans.text import DOT, HAN, Span, fold, has_han, level

_HAN = re.compile(f"[{HAN}]")


class Fault(Struct):
    """A `missing` term is placed in the source; a `forbidden` or `inconsistent` rendering, in the translation."""

    file: str
    line: int
    kind: Literal["missing", "forbidden", "inconsistent"]
    term: str
    expected: str
    found: str
    message: str


@dataclass
class _Rule:
    """What the glossary asks of one term."""

    term: str
    accepted: list[str] = field(default_factory=list)
    forbidden: list[str] = field(default_factory=list)
    rivals: list[str] = field(default_factory=list)
    required: bool = True  # a surname, which is only implied by its full name's row, is not

    @property
    def is_name(self) -> bool:
        return self.term != self.term.lower()


class _Use(NamedTuple):
    line: int
    rendering: str


@dataclass
class _Part:
    paragraph: Paragraph
    text: Text
    mentions: list[tuple[Span, str]]

    def use(self, span: Span) -> _Use:
        return _Use(self.paragraph.line_at(span[0]), self.paragraph.text[slice(*span)].replace("\n", ""))


def check_translation(source: Source, translation: Source, glossary: Glossary) -> list[Fault]:
    """The faults, those in the source first, by line. Guessed rows are not enforced."""
    originals, translated = read_document(source).paragraphs, read_document(translation).paragraphs
    if len(originals) != len(translated) and len(_lines(originals)) == len(_lines(translated)):
        originals, translated = _lines(originals), _lines(translated)
    rules = _rules(glossary, from_chinese=_han_share(originals) > max(_han_share(translated), 0.2))
    left = _parts(originals, TermFinder(rules))
    rules = {term: rules[term] for part in left for _, term in part.mentions}
    owners: dict[str, list[_Rule]] = defaultdict(list)
    for rule in rules.values():
        for rendering in rule.accepted + rule.forbidden:
            owners[rendering].append(rule)
    right = _parts(translated, TermFinder(owners))

    checker = _Checker(str(source), str(translation), rules, owners)
    for ours, theirs in align(
        [Side(len(part.text.text), frozenset(term for _, term in part.mentions)) for part in left],
        [Side(len(p.text.text), frozenset(r.term for _, text in p.mentions for r in owners[text])) for p in right],
    ):
        checker.compare([left[at] for at in ours], [right[at] for at in theirs])
    return sorted(checker.finish(), key=lambda fault: (fault.kind != "missing", fault.line))


def _lines(paragraphs: list[Paragraph]) -> list[Paragraph]:
    return [Paragraph(at, line) for p in paragraphs for at, line in enumerate(p.text.split("\n"), p.line) if line]


def _han_share(paragraphs: list[Paragraph]) -> float:
    text = "".join(paragraph.text for paragraph in paragraphs)
    return len(_HAN.findall(text)) / max(len(text), 1)


def _parts(paragraphs: list[Paragraph], finder: TermFinder) -> list[_Part]:
    return [_Part(paragraph, text := Text(paragraph.text), finder.find(text)) for paragraph in paragraphs]


def _rules(glossary: Glossary, from_chinese: bool) -> dict[str, _Rule]:
    rules = {}
    for term in dict.fromkeys(side for pair in glossary.pairs for side in (pair.term, pair.translation)):
        if has_han(term) != from_chinese:
            continue
        pairs, banned = glossary.lookup(term), glossary.forbidden(term)
        found = [pair.translation for pair in pairs if pair.is_settled and fold(pair.translation) not in banned]
        rule = _Rule(term, glossary.approved(term) or found)
        rule.forbidden = [
            p.translation for p in pairs if p.status == "forbidden" and p.translation not in rule.accepted
        ]
        rule.rivals = [
            rival for pair in pairs for rival in pair.row.cells.get("rivals", "").split("|") if has_han(rival)
        ]
        if rule.accepted or rule.forbidden:
            rules[term] = rule
    for rule in list(rules.values()):
        if (short := _surname(rule)) and short.term not in rules:
            rules[short.term] = short
    return rules


def _surname(rule: _Rule) -> _Rule | None:
    """Jerome Powell as 杰罗姆·鲍威尔 implies Powell as 鲍威尔."""

    def last_parts(renderings: list[str]) -> list[str]:
        return [text[level(text).rindex(DOT) + 1 :] for text in renderings if DOT in level(text).rstrip(DOT)]

    words = rule.term.split()
    if len(words) < 2 or not words[-1].istitle() or not (accepted := last_parts(rule.accepted)):
        return None
    return _Rule(words[-1], accepted, rivals=last_parts(rule.rivals + rule.forbidden), required=False)


@dataclass
class _Checker:
    source: str
    translation: str
    rules: dict[str, _Rule]
    owners: dict[str, list[_Rule]]
    faults: list[Fault] = field(default_factory=list)
    # For each term: where it has an accepted rendering, and where another, with that mention's line in the source.
    followed: dict[str, list[_Use]] = field(default_factory=lambda: defaultdict(list))
    departed: dict[str, list[tuple[int, _Use]]] = field(default_factory=lambda: defaultdict(list))

    def compare(self, originals: list[_Part], translated: list[_Part]) -> None:
        """Check paragraphs against the ones that translate them."""
        lines: dict[str, int] = {}
        for part in originals:
            for span, term in part.mentions:
                lines.setdefault(term, part.use(span).line)
        renderings = {text for term in lines for text in self.rules[term].accepted}
        uses: dict[str, list[_Use]] = defaultdict(list)
        for part in translated:
            # A rendering inside a longer one counts, unless the longer is forbidden or another of these terms has it.
            wanted = [(span, text) for text in renderings for span in part.text.find(text)]
            banned = [(span, text) for span, text in part.mentions if self._forbidders(text, lines)]
            for span, text in outermost(wanted + [mention for mention in banned if part.text.is_whole(mention[0])]):
                uses[text].append(part.use(span))
        for text in sorted(uses.keys() - renderings):
            for rule in self._forbidders(text, lines)[:1]:
                self.faults += [self._forbidden(rule, use) for use in uses[text]]

        for term, line in lines.items():
            rule = self.rules[term]
            followed = [_Use(use.line, text) for text in rule.accepted for use in uses.get(text, ())]
            self.followed[term] += followed
            if followed or not rule.accepted or any(text in uses for text in rule.forbidden):
                continue
            if other := next((use for part in translated for use in self._other_renderings(rule, part)), None):
                self.departed[term].append((line, other))
            elif rule.required:
                self.faults.append(self._missing(rule, line))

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

    def _forbidders(self, text: str, present: dict[str, int]) -> list[_Rule]:
        """The rules that forbid a text here. A common noun's forbidden rendering may be right for some other word."""
        if any(text in rule.accepted and rule.term in present for rule in self.owners[text]):
            return []
        unclaimed = not any(text in rule.accepted for rule in self.owners[text])
        rules = (rule for rule in self.owners[text] if text in rule.forbidden)
        return [rule for rule in rules if rule.term in present or (rule.is_name and unclaimed)]

    def _other_renderings(self, rule: _Rule, part: _Part) -> Iterator[_Use]:
        """A known rival, or an accepted name with one character changed."""
        spans = [span for rival in rule.rivals for span in part.text.find(rival)]
        for name in map(level, rule.accepted if rule.is_name else ()):
            if len(name) >= 3 and has_han(name):
                gaps = (f"{re.escape(name[:at])}[{HAN}]{re.escape(name[at + 1 :])}" for at in range(len(name)))
                spans += [match.span() for match in re.finditer("|".join(gaps), part.text.levelled)]
        for span in spans:
            taken = any(start <= span[0] and span[1] <= end for (start, end), _ in part.mentions)
            if not taken and part.text.is_whole(span):
                yield part.use(span)

    def _missing(self, rule: _Rule, line: int, found: str = "") -> Fault:
        expected = " or ".join(rule.accepted)
        problem = f"the translation has {found}" if found else "the translation leaves it out here"
        message = f'"{rule.term}" should be {expected}, but {problem}'
        return Fault(self.source, line, "missing", rule.term, "|".join(rule.accepted), found, message)

    def _forbidden(self, rule: _Rule, use: _Use) -> Fault:
        message = f'{use.rendering} is forbidden for "{rule.term}"' + "".join(f"; use {x}" for x in rule.accepted[:1])
        return Fault(
            self.translation, use.line, "forbidden", rule.term, "|".join(rule.accepted), use.rendering, message
        )

    def _inconsistent(self, rule: _Rule, use: _Use, usual: _Use) -> Fault:
        place = f"on line {usual.line}" if usual.line else "in the glossary"
        message = f'"{rule.term}" is {use.rendering} here, but {usual.rendering} {place}'
        return Fault(self.translation, use.line, "inconsistent", rule.term, usual.rendering, use.rendering, message)


def _nested(one: str, other: str) -> bool:
    """A name and its short form are not two renderings."""
    return fold(one) in fold(other) or fold(other) in fold(one)

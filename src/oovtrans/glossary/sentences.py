"""English prose as sentences of words."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from oovtrans.glossary.english import usage

_LETTER = r"[A-Za-z0-9\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u1e00-\u1eff]"
_ABBREVIATIONS = "Mr|Mrs|Ms|Dr|Prof|St|Mt|Gen|Sen|Rep|Gov|Col|Capt|Lt|Rev|Jr|Sr|vs|Inc|Corp|Co|Ltd|Fig"
_SUFFIXES = "based|backed|owned|led|born|built|made|like|style|specific|related"  # Paris-based is a mention of Paris
_TOKEN = re.compile(
    rf"""(?P<code>(?:https?://|www\.|(?<![\w/])[~.]{{0,2}}/)\S+|\b\w{{1,64}}[_@]\S+)
    |(?P<word>(?:[A-Za-z]\.){{2,}}|(?:[A-Z]|{_ABBREVIATIONS})\.(?=\s+\w|,)|\.NET\b
        |(?:{_LETTER}+(?:(?:&|\.(?![A-Z])|[-‑](?!(?:{_SUFFIXES})\b)|['’](?![sS]\b)|(?<=[A-Z])/(?=[A-Z]+\b)){_LETTER}+)*)(?:\+\+|(?<=\b[A-Z])\#)?)
        (?P<possessive>['’][sS]\b)?
    |(?P<stop>[.!?…]+)|\S""",
    re.VERBOSE,
)
_CONTRACTION = re.compile(r"['’](t|d|m|ll|re|ve)$", re.IGNORECASE)
_NUMBER = re.compile(r"[\d.]{2,9} ")
_OPENERS = set(':"“‘([—–-•*|#>')
_LONGEST_SENTENCE = 300


class Word(NamedTuple):
    text: str
    start: int
    end: int
    follows: bool  # straight after the last word, with no punctuation between them
    leads: bool  # where any word may have a capital: opening a sentence or a quotation, or in a heading


class Sentence(NamedTuple):
    paragraph: str
    words: list[Word]

    def between(self, first: int, last: int) -> str:
        """The text from one word to another, inclusive."""
        return self.paragraph[self.words[first].start : self.words[last].end]

    def around(self, at: int, reach: int = 30) -> str:
        """The sentence, or as much of a long one as is within reach of a word."""
        return self.between(max(0, at - reach), min(len(self.words) - 1, at + reach))


def read_sentences(paragraphs: Iterable[str]) -> Iterator[Sentence]:
    for paragraph in paragraphs:
        words: list[Word] = []
        follows, leads = False, True
        for token in _TOKEN.finditer(paragraph):
            text = token["word"]
            if text and not _CONTRACTION.search(text):
                words.append(Word(text, *token.span("word"), follows, leads))
                follows, leads = not token["possessive"], False
            else:
                follows, leads = False, bool(token["stop"]) or token[0] in _OPENERS or (leads and not text)
            if words and (token["stop"] or (len(words) > _LONGEST_SENTENCE and not follows)):
                is_numbered_heading = token.end() == len(paragraph) and _NUMBER.fullmatch(paragraph, 0, words[0].start)
                yield _sentence(paragraph, words, ended=not is_numbered_heading)
                words = []
        if words:
            yield _sentence(paragraph, words, ended=False)


def _sentence(paragraph: str, words: list[Word], ended: bool) -> Sentence:
    """Capitals say nothing in a heading in Title Case, where Every Word Has One, or IN A SHOUT."""
    lower = [word for word in words if word.text.islower()]
    in_title_case = not ended and all(usage(word.text).kind == "other" for word in lower)
    if in_title_case or (not lower and len(words) > 1):
        return Sentence(paragraph, [word._replace(leads=True) for word in words])
    runs = (list(run) for is_upper, run in groupby(words, lambda word: word.text.isupper()) if is_upper)
    if loud := {word for run in runs if len(run) > 2 and any(map(_is_small, run)) for word in run}:
        words = [word._replace(leads=True) if word in loud else word for word in words]
    return Sentence(paragraph, words)


def _is_small(word: Word) -> bool:
    """Whether it is a word such as "of" or "any", in the middle of a phrase."""
    return word.follows and usage(word.text).kind == "other" and usage(word.text).zipf > 5.5

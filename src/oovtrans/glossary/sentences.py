"""English prose as sentences of words."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from oovtrans.glossary.english import usage

_LETTER = r"[A-Za-z0-9\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u1e00-\u1eff]"
_ABBREVIATIONS = "Mr|Mrs|Ms|Dr|Prof|St|Mt|Gen|Sen|Rep|Gov|Col|Capt|Lt|Rev|Jr|Sr|vs|Inc|Corp|Co|Ltd|Fig"
_SUFFIXES = "based|backed|owned|led|born|built|made|like|style|specific|related"  # Paris-based is a mention of Paris
_TOKEN = re.compile(
    rf"""(?P<code>(?:https?://|www\.|(?<![\w/])[~.]{{0,2}}/)\S+|\b\w{{1,64}}[_@]\S+)
    |(?P<word>(?:[A-Za-z]\.){{2,}}|(?:[A-Z]|{_ABBREVIATIONS})\.(?=\s+\w|,)|\.NET\b
        |(?:{_LETTER}+(?:(?:&|\.(?![A-Z])|[-‑](?!(?:{_SUFFIXES})\b)|['’](?!s\b)|(?<=[A-Z])/(?=[A-Z]+\b)){_LETTER}+)*)(?:\+\+|(?<=\b[A-Z])\#)?)
        (?P<possessive>['’]s\b)?
    |(?P<stop>[.!?…]+)|\S""",
    re.VERBOSE,
)
_CONTRACTION = re.compile(r"['’](t|d|m|ll|re|ve)$", re.IGNORECASE)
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
    is_heading: bool = False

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
                yield _sentence(paragraph, words, ended=True)
                words = []
        if words:
            yield _sentence(paragraph, words, ended=False)


def _sentence(paragraph: str, words: list[Word], ended: bool) -> Sentence:
    """Capitals say nothing in a heading in Title Case, or in a sentence all in capitals."""
    lower = [word for word in words if word.text.islower()]
    in_title_case = not ended and all(usage(word.text).kind == "other" for word in lower)
    if in_title_case or (len(words) > 2 and not any(char.islower() for word in words for char in word.text)):
        return Sentence(paragraph, [word._replace(leads=True) for word in words], is_heading=True)
    return Sentence(paragraph, words)

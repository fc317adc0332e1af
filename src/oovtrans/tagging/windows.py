"""The mentions of a term that are worth reading, each with the text around it."""

import re
import string
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from oovtrans.lexicon.words import english_words
from oovtrans.snippets import Pages
from oovtrans.text import HAN, Span, case_of, is_acronym, term_key

LEFT, RIGHT = 38, 21
WIDTH = LEFT + 1 + RIGHT
MARK = "\x01"  # stands at index LEFT for the mention and the English around it
MOST_TELLING, MOST_OTHERS = 20, 8
MOST_WORDS = 10

_LATIN = string.ascii_lowercase + string.digits + " .'&-+/"
_EDGE = " .'&-/,;"
_REACH = 100
_NEAR_HAN = re.compile(f"[{HAN}]")
_GLOSS_BEFORE = re.compile(r"[(\[][^()\[\]\n]{0,12}$")
_GLOSS_AFTER = re.compile(rf"[ ”》]*[(\[:][ “《]*[{HAN}]")
_LEAD_IN = re.compile(r"[a-z][a-z0-9 .'&,-]*[a-z] ?\( ?$")
_PLAIN_WORD = re.compile(r"[a-z0-9']+")


@dataclass(slots=True)
class Window:
    pages: Pages
    text: str  # WIDTH levelled characters, padded with line breaks, one at least at each end
    mention: Span
    run: Span  # the stretch of English that holds the mention
    glossed: bool  # whether a bracket joins it to Chinese
    before: list[str]  # the words that make it part of a longer name
    after: list[str]
    long_form: list[str]  # what an acronym stands for
    words: list[str] = field(default_factory=list)  # what to look for; none for an acronym that is never spelled out
    listed: Sequence[str] = ()  # renderings to propose wherever they stand

    @property
    def telling(self) -> bool:
        """Whether the Chinese beside it is likely to be for the term, and not for a longer name."""
        return self.glossed and not (self.before or self.after)

    def position(self, index: int) -> int:
        """Where a character of the window stands in the pages."""
        return self.run[0] - LEFT + index if index <= LEFT else self.run[1] - LEFT - 1 + index


def spells(acronym: str, words: str) -> bool:
    """Whether the words begin with the acronym's first letter and hold the others in order."""
    letters = iter(words[1:])
    found = sum(letter in letters for letter in acronym[1:-1]) + (acronym[-1] in letters or acronym[-1] == "s")
    return words[:1] == acronym[0] and len(words) > len(acronym) + 2 and found == len(acronym) - 1


def _long_form(acronym: str, beside: list[str]) -> list[str]:
    for words in beside:
        if spells(acronym, phrase := " ".join(_PLAIN_WORD.findall(words)).removeprefix("the ")):
            return english_words(phrase)[:8]
    return []


def _run_around(text: str, start: int, end: int) -> Span:
    left, right = text[max(0, start - _REACH) : start], text[end : end + _REACH]
    left = left[len(left.rstrip(_LATIN + ",;")) :].lstrip(_EDGE)
    right = right[: len(right) - len(right.lstrip(_LATIN + ",;"))].partition(" ... ")[0].rstrip(_EDGE)
    return start - len(left.rpartition(" ... ")[2]), end + len(right)


def _read(pages: Pages, mention: Span, acronym: str) -> Window:
    text, (start, end) = pages.text, mention
    first, last = _run_around(text, start, end)
    *lead, before = text[first:start].replace(";", ",").split(",")
    after, *trail = text[end:last].replace(";", ",").split(",")
    long_form = _long_form(acronym, [" ".join(lead), *lead[-1:], before, *trail[:1], after]) if acronym else []
    if acronym and not long_form and (lead_in := _LEAD_IN.search(text[max(0, first - _REACH) : first])):
        long_form = _long_form(acronym, [lead_in[0]])  # 中文 Long Form (LF)
        first -= len(lead_in[0]) if long_form else 0
    left = text[max(0, first - LEFT + 1) : first].rpartition("\n")[2]
    right = text[last : last + RIGHT - 1].partition("\n")[0]
    glossed = bool(_GLOSS_BEFORE.search(left[-13:]) or _GLOSS_AFTER.match(right))
    window = left.rjust(LEFT, "\n") + MARK + right.ljust(RIGHT, "\n")
    around = ([], []) if long_form else (_PLAIN_WORD.findall(before), _PLAIN_WORD.findall(after))
    return Window(pages, window, mention, (first, last), glossed, *around, long_form)


def _in_its_case(pages: Pages, windows: list[Window]) -> list[Window]:
    """Leave out Swift and swift if SWIFT is glossed itself. Swift needs more, as any word may start a sentence."""
    if not (case := case_of(pages.term)):
        return windows
    alike = [window for window in windows if case_of(pages.raw[slice(*window.mention)]) == case]
    return alike if sum(window.telling for window in alike) >= (1 if case == "u" else 3) else windows


def windows_of(pages: Pages, listed: Sequence[str] = ()) -> list[Window]:
    """The most telling mentions. Reprints of one sentence share a window."""
    words = english_words(pages.term)[:MOST_WORDS] or [term_key(pages.term)]
    letters = "".join(words)
    acronym = letters if is_acronym(pages.term) and len(letters) > 1 and letters.isascii() else ""
    distinct: dict[str, Window] = {}
    for mention in pages.mentions:
        window = _read(pages, mention, acronym)
        if _NEAR_HAN.search(window.text, LEFT - 16, LEFT + 12):
            key = window.text[: LEFT + 5][-30:] + pages.text[slice(*window.run)]
            distinct.setdefault(key, window)

    ordered = sorted(
        _in_its_case(pages, [*distinct.values()]),
        key=lambda window: (not window.glossed, bool(window.before or window.after)),
    )
    chosen = [w for w in ordered if w.telling][:MOST_TELLING] + [w for w in ordered if not w.telling][:MOST_OTHERS]
    if acronym:
        long_forms = Counter(tuple(window.long_form) for window in chosen if window.long_form)
        words = [*max(long_forms, key=long_forms.__getitem__, default=())]
    for window in chosen:
        window.words, window.listed = window.long_form or words, listed
    return chosen

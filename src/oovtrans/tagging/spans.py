"""Every stretch of a window that might render the term: a superset, for the tagger to choose from."""

import re
from collections.abc import Iterator

from oovtrans.tagging.windows import LEFT, WIDTH, Window
from oovtrans.text import DOT, HAN, Span

LONGEST_BEFORE, LONGEST_AFTER = 26, 14
BEFORE, TRIMMED, AFTER, QUOTED, LINKED, LISTED = (1 << bit for bit in range(6))
KINDS = 6

_MARKER = (
    "英[语文]名?称?|原[文名]|英文名?叫|全[称名]|简称|缩写|"
    "[又或亦也俗通]?称作?|[又或台港音意直翻]?译[作成]?|中文名?|叫做?|即"
)
_INNER = rf"[{HAN}a-z0-9α-ω{DOT} .、&+'/—“”-]"
_WORDY = re.compile(rf"[{HAN}a-z0-9α-ω]")
_HAN = re.compile(f"[{HAN}]")
_STRETCH = re.compile(f"{_INNER}*")
_QUOTED = re.compile(r'《([^《》\x01\n]+)》|“([^“”\x01\n]+)”|"([^"\x01\n]+)"')
# Each pattern reads the text outwards from the mention; a rendering may begin where it stops.
_GAPS_BEFORE = [
    re.compile(rf"[^{HAN}a-z0-9\n。]{{0,6}}"),
    re.compile(r'[^()\[\]\n。]{0,20}[(\[][ ”》"’]*'),
]
_MARKED_BEFORE = re.compile(rf'[ ”》",(]*的?(?:{_MARKER})[为是]?[ :“"]*$')
_GAPS_AFTER = [
    re.compile(rf"[^{HAN}a-z0-9\n。]{{0,6}}"),
    re.compile(rf'[^。\n]{{0,6}}?(?:(?:{_MARKER})[为是]?|是|指|为)[ :“《"]*'),
]


def _is_edge(text: str, at: int) -> bool:
    """False inside a Latin word or a number."""
    return not (pair := text[at - 1 : at + 1]).isascii() or not pair.isalnum()


def _starts(text: str, end: int, longest: int) -> Iterator[int]:
    """Where a rendering that ends at `end` may start. It holds a Chinese character, in Latin a word at most."""
    backwards = _STRETCH.match(text[max(0, end - longest) : end][::-1])
    stretch = backwards[0].partition(" ... ")[0] if backwards else ""
    han = _HAN.search(stretch)
    if han and han.start() < 10 and (_WORDY.match(stretch) or stretch[0] == "+"):
        for start in range(end - han.end(), end - len(stretch) - 1, -1):
            if text[start] > "\u3006" or (_WORDY.match(text, start) and _is_edge(text, start)):
                yield start


def spans_of(window: Window, cuts: list[bool], linked: list[Span]) -> dict[Span, int]:
    """Each span with the ways in which it was proposed. `cuts` says where the segmenter starts a word."""
    found: dict[Span, int] = {}
    text, glossed, listed = window.text, window.glossed, window.listed

    def add(kind: int, spans: Iterator[Span] | list[Span]) -> None:
        for span in spans:
            found[span] = found.get(span, 0) | kind

    left = text[:LEFT]
    ends = {LEFT - gap.end() for pattern in _GAPS_BEFORE if (gap := pattern.match(left[::-1]))}
    if marked := _MARKED_BEFORE.search(left, LEFT - 14):
        ends.add(marked.start())
    for end in sorted(ends):
        add(BEFORE, ((start, end) for start in _starts(text, end, LONGEST_BEFORE if glossed else LONGEST_AFTER)))
        if glossed:  # a title or a classifier may stand between: 史密斯教授 (Smith)
            for shorter in [at for at in range(max(1, end - 3), end) if cuts[at]][-2:]:
                add(TRIMMED, ((start, shorter) for start in _starts(text, shorter, 14) if cuts[start]))

    backwards = text[::-1]
    for start in sorted({gap.end() for pattern in _GAPS_AFTER if (gap := pattern.match(text, LEFT + 1))}):
        stops = (WIDTH - at for at in _starts(backwards, WIDTH - start, LONGEST_AFTER))
        add(AFTER, ((start, end) for end in stops if end < WIDTH and cuts[end]))

    for quoted in _QUOTED.finditer(text):
        start, end = quoted.span(quoted.lastindex or 0)
        subtitle = text.find(":", start, end)
        add(QUOTED, [(start, stop) for stop in (end, subtitle) if _HAN.search(text, start, max(stop, 0))])
    add(LINKED, [(start, end) for start, end in linked if start in _starts(text, end, end - start)])
    add(
        LISTED,
        [
            (at, at + len(word))
            for word in listed
            for at in (text.rfind(word, 0, LEFT), text.find(word, LEFT))
            if at >= 0
        ],
    )
    return found

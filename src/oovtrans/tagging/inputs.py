"""What the tagger sees of each span: numbers that describe it, and hashes of the words at its edges.

The windows of many terms are described at once, as arrays. No value depends on which windows share the arrays.
"""

import re
import zlib
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import rjieba
from numpy.typing import NDArray

from oovtrans.codes import code_points
from oovtrans.tagging.coverage import ANY, Floats, Indexes, characters_explained, words_covered
from oovtrans.tagging.links import LINKED, link
from oovtrans.tagging.spans import AFTER, BEFORE, KINDS, QUOTED, spans_of
from oovtrans.tagging.windows import LEFT, WIDTH, Window
from oovtrans.text import DOT, Span, is_acronym

_BASE = np.uint64(0x9E3779B97F4A7C15)
_POWERS = np.full(WIDTH, _BASE).cumprod()
_INVERSES = np.full(WIDTH, pow(int(_BASE), -1, 1 << 64), np.uint64).cumprod()
_ASIDE = re.compile(r"[a-z0-9][a-z0-9 .'-]*")
_CITED = re.compile(r"\d{4}|et al")
_COUNTED = [ord(char) for char in f"{DOT} 的“”、"]
_COUNTED_TAGS = "vpcudmr"  # verbs, prepositions, conjunctions, particles, adverbs, numerals and pronouns


class Spans(NamedTuple):
    """A row for each span. `start` and `end` are indexes into its window."""

    window: Indexes
    start: Indexes
    end: Indexes
    beside: NDArray[np.bool_]  # whether it reaches the mention's bracket, or fills quotation marks
    rendered: Floats  # how much of the English it renders
    explained: Floats  # how much of it the English accounts for
    numbers: Floats
    hashes: NDArray[np.uint32]


class _Tokens:
    """The segmenter's words. Positions count through all windows."""

    def __init__(self, text: str) -> None:
        words, tags = zip(*rjieba.tag(text), strict=True)
        sizes = np.fromiter(map(len, words), np.intp)
        self.ends = sizes.cumsum()
        self.starts = self.ends - sizes
        self.at = np.repeat(np.arange(len(sizes)), sizes)
        self.cuts = np.diff(self.at, prepend=-1) > 0
        self.tags = np.fromiter(map(_hash, tags), np.int64)
        self.classes = code_points("".join(tag[0] for tag in tags))


@lru_cache(maxsize=10_000)
def _hash(text: str) -> int:
    return zlib.crc32(text.encode("utf-8", "surrogatepass"))


def _linked_stretches(explained: NDArray[np.bool_]) -> list[list[Span]]:
    """For each window, the runs of characters that the term's words account for, alone and joined over small gaps."""
    edges = np.diff(explained, axis=1, prepend=False, append=False)
    found: list[list[Span]] = [[] for _ in explained]
    windows, places = (axis.tolist() for axis in np.nonzero(edges))
    for number, start, end in zip(windows[::2], places[::2], places[1::2], strict=True):
        found[number] += [(first, end) for first, last in found[number] if 0 < start - last <= 2] + [(start, end)]
    return found


def _mention_numbers(window: Window) -> list[float]:
    """What kind of term it is, and how this mention is written. The first two are its words and its letters."""
    pages, (start, end), (first, last) = window.pages, window.mention, window.run
    term, written, run, words = pages.term, pages.raw[start:end], pages.raw[first:last], pages.text[start:end].split()
    return [
        *(len(window.words) or min(len(term), 10), len(term), len(words) == 1, is_acronym(term), not window.words),
        *(term[:1].isupper(), term.istitle(), "." in term, "and" in words or "&" in term, "of" in words),
        *(written == term, written.islower(), written.isupper(), len(written) > len(term), run.istitle()),
        *(min(len(window.before), 4), min(len(window.after), 4), bool(window.before), bool(window.after)),
        *(window.before in (["the"], ["a"]), bool(window.long_form), window.glossed, run == written),
        *("," in pages.text[first:start], "," in pages.text[end:last], bool(_CITED.search(run))),
    ]


def _shape_numbers(
    codes: NDArray[np.uint32], tokens: _Tokens, begin: Indexes, stop: Indexes, words: Floats, letters: Floats
) -> list[Any]:
    """What the span is made of, and its length beside the term's."""
    classes = tokens.classes[tokens.at] * tokens.cuts
    marks = [codes >= 0x3400, (codes > 47) & (codes < 123), *(codes == code for code in _COUNTED)]
    counted = np.cumsum([*marks, *(classes == ord(tag) for tag in _COUNTED_TAGS)], axis=1, dtype=np.int32)
    han, latin, dots, spaces, linkers, opened, closed, commas, *tagged = counted[:, stop - 1] - counted[:, begin - 1]
    pieces, size = tokens.at[stop - 1] - tokens.at[begin] + 1, stop - begin
    return [
        *(tokens.cuts[begin], tokens.cuts[stop], han == 1, han == 2, np.log(size), np.log1p(latin), np.log(pieces)),
        *(np.minimum(dots, 3), dots + 1 == words, spaces > 0, linkers > 0, opened != closed, opened > 0, commas > 0),
        *(np.log(pieces / words), np.log(size / letters), np.log((han + 1) / words), *np.minimum(tagged, 2)),
    ]


def _edge_hashes(codes: NDArray[np.uint32], tokens: _Tokens, begin: Indexes, stop: Indexes) -> list[NDArray[np.int64]]:
    """The characters, words and parts of speech on either side of each edge."""
    first, last, previous, following = (tokens.at[at] for at in (begin, stop - 1, begin - 1, stop))
    origin, second = begin - begin % WIDTH, np.minimum(first + 1, last)
    starts, ends = np.array([
        (begin - 1, begin), (np.maximum(begin - 2, origin), begin), (tokens.starts[previous], begin),
        (begin - 1, begin + 1), (begin, begin + 1), (begin, begin + 2), (begin, np.minimum(tokens.ends[first], stop)),
        (np.maximum(tokens.starts[second], begin), np.minimum(tokens.ends[second], stop)),
        (stop - 1, stop), (np.maximum(tokens.starts[last], begin), stop), (stop, tokens.ends[following]),
    ]).transpose(1, 0, 2)  # fmt: skip
    prefix = np.append(np.uint64(0), (codes.reshape(-1, WIDTH) * _POWERS).cumsum())
    strings = ((prefix[ends] - prefix[starts]) * _INVERSES[starts % WIDTH] * _BASE) >> np.uint64(32)
    earlier = np.maximum(previous - 1, tokens.at[origin])
    return [*strings.astype(np.int64), *tokens.tags[[earlier, previous, first, second, last]]]


def describe_spans(windows: list[Window]) -> Spans | None:
    """Propose and describe every window's spans, in the windows' order. None if there are none."""
    if not windows:
        return None
    links, joined = link(windows), "".join(window.text for window in windows)
    tokens, codes = _Tokens(joined), code_points(joined)
    cuts, stretches = tokens.cuts.reshape(-1, WIDTH).tolist(), _linked_stretches(links.explained[ANY] > LINKED)
    rows: list[int] = []
    for number, window in enumerate(windows):
        text, title = window.text, window.pages.title(window.pages.page_at(window.mention[0]))
        for (first, last), kind in spans_of(window, cuts[number], stretches[number]).items():
            spelling, gap = text[first:last], text[last : LEFT + 1] if last <= LEFT else text[LEFT:first]
            rows += (
                number,
                first,
                last,
                kind,
                _gap_hash(gap),
                rjieba.has_word(spelling),
                spelling in title,
                spelling == title,
            )
    if not rows:
        return None

    owner, start, end, kinds, gaps, *flags = np.fromiter(rows, np.intp, len(rows)).reshape(-1, 8).T
    begin, stop = owner * WIDTH + start, owner * WIDTH + end
    second, previous = tokens.ends[tokens.at[begin]], tokens.starts[tokens.at[begin - 1]]
    covered = words_covered(links, owner, start, end, second - owner * WIDTH, previous - owner * WIDTH)
    explained = characters_explained(links, owner, start, end)
    words, letters, *mention = np.array([*map(_mention_numbers, windows)], np.float32).T[:, owner]
    numbers = [
        *(np.log(words), *mention, *((kinds >> bit) & 1 for bit in range(KINDS)), *flags),
        *(start > LEFT, np.log1p(np.maximum(start - LEFT - 1, LEFT - end))),
        *(*_shape_numbers(codes, tokens, begin, stop, words, letters), *covered, *explained),
    ]
    frames = [
        [
            *map(
                _hash,
                (w.text[LEFT - 1 : LEFT + 2], w.text[LEFT + 1 : LEFT + 3], *(w.words[:1] + w.words[-1:] or ["", ""])),
            )
        ]
        for w in windows
    ]
    hashes = np.array([*_edge_hashes(codes, tokens, begin, stop), *np.array(frames).T[:, owner], gaps], np.uint32)
    beside = kinds & (BEFORE | AFTER | QUOTED) > 0
    return Spans(owner, start, end, beside, covered[0], explained[0], np.array(numbers, np.float32).T, hashes.T)


@lru_cache(maxsize=10_000)
def _gap_hash(gap: str) -> int:
    return _hash(_ASIDE.sub("a", gap))

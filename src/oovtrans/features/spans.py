"""What the tagger sees of each span: numbers that describe it, and hashes of the words at its edges."""

import re
import zlib
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import rjieba
from numpy.typing import NDArray

from oovtrans.candidates.pages import Pages, code_points
from oovtrans.candidates.spans import AFTER, BEFORE, KINDS, QUOTED, spans_of
from oovtrans.candidates.windows import LEFT, WIDTH, Window, is_acronym
from oovtrans.features.links import Links, link
from oovtrans.lexicon.words import english_words
from oovtrans.text import DOT, Span

Floats = NDArray[np.float32]
Indexes = NDArray[np.intp]

_LINKED = 0.3  # the strength from which a character counts as accounted for
_PAD = 4
_BASE = 0x9E3779B97F4A7C15
_POWERS = np.array([pow(_BASE, n, 1 << 64) for n in range(64 * WIDTH)], np.uint64)
_INVERSES = np.array([pow(_BASE, -1, 1 << 64)] * len(_POWERS), np.uint64).cumprod()
_ASIDE = re.compile(r"[a-z0-9][a-z0-9 .'-]*")
_HAN_FROM = 0x3400


class Spans(NamedTuple):
    """A row for each span. `start` and `end` are indexes into its window."""

    window: Indexes
    start: Indexes
    end: Indexes
    beside: NDArray[np.bool_]  # whether it reaches the mention's bracket, or fills quotation marks
    numbers: Floats
    hashes: NDArray[np.uint32]
    cover: Floats  # (2, span): how much of the English it renders, and how much of it the English accounts for


@lru_cache(maxsize=10_000)
def _hash(text: str) -> int:
    return zlib.crc32(text.encode("utf-8", "surrogatepass"))


def _range_max(values: Floats, start: Indexes, end: Indexes) -> Floats:
    """The maximum of values[..., start:end] for each range, none of them empty or at the very end."""
    return np.maximum.reduceat(values, np.stack([start, end], axis=1).ravel(), axis=-1)[..., ::2]


def _linked_stretches(explained: NDArray[np.bool_]) -> list[list[Span]]:
    """For each window, the runs of characters that the term's words account for, alone and joined over small gaps."""
    edges = np.diff(explained, axis=1, prepend=False, append=False)
    found: list[list[Span]] = [[] for _ in explained]
    windows, places = (axis.tolist() for axis in np.nonzero(edges))
    for number, start, end in zip(windows[::2], places[::2], places[1::2], strict=True):
        found[number] += [(first, end) for first, last in found[number] if 0 < start - last <= 2] + [(start, end)]
    return found


def _mention_numbers(pages: Pages, window: Window) -> list[float]:
    term, written = pages.term, pages.raw[slice(*window.mention)]
    run, count = pages.raw[slice(*window.run)], len(english_words(term))
    return [
        *(count == 1, min(count, 8) / 4, is_acronym(term), term[:1].isupper(), term.istitle(), "." in term),
        *(written == term, written.islower(), written.isupper(), len(written) > len(term), run.istitle()),
        *(min(len(window.before), 4) / 2, min(len(window.after), 4) / 2, bool(window.before), bool(window.after)),
        *(window.before in (["the"], ["a"]), bool(window.long_form), window.glossed, run == written),
        "," in pages.text[window.run[0] : window.mention[0]],
        "," in pages.text[window.mention[1] : window.run[1]],
        bool(re.search(r"\d{4}|et al", run)),
    ]


def _link_numbers(
    links: Links, window: Indexes, start: Indexes, end: Indexes, word_edges: list[Indexes]
) -> list[Floats]:
    """How well a span covers the English words, and how well they account for its characters and its neighbours."""
    strength = np.concatenate([links.strength, links.strength.max(axis=0, keepdims=True)])
    first_rows = np.flatnonzero(np.diff(links.window, prepend=-1))

    # Each span against each row of its window.
    sizes = np.bincount(links.window)[window]
    firsts = np.cumsum(sizes) - sizes
    span = np.repeat(np.arange(len(window)), sizes)
    row = np.arange(len(span)) - firsts[span] + first_rows[window][span]
    flat, own, base = np.pad(strength.reshape(4, -1), ((0, 0), (0, 1))), links.own[row], row * WIDTH
    inside = _range_max(flat, base + start[span], base + end[span])
    sides = np.stack([strength[..., :LEFT].max(axis=2), strength[..., LEFT:].max(axis=2)], axis=2)
    missed = sides[:, row, (start > LEFT).astype(int)[span]] - inside
    second, previous = (edge[span] for edge in word_edges)
    without_first = _range_max(flat[3], base + np.minimum(second, end[span] - 1), base + end[span]) * (
        second < end[span]
    )
    with_previous = _range_max(flat[3], base + previous, base + end[span])
    own_count = np.add.reduceat(own, firsts, dtype=np.float32)
    heard, loudness = links.heard[:, row], strength[2].max(axis=1)[row]
    onsets = [links.onset[row, (start[span] + shift).clip(0, WIDTH - 1)].clip(-8, 16) / 8 + 1 for shift in (-1, 0, 1)]
    means = np.add.reduceat(np.vstack([inside, missed, inside[3] < _LINKED]) * own, firsts, axis=1) / own_count
    gains = [inside[3] - without_first, with_previous - inside[3], 1 - inside[3]]
    edges = [(heard[0] == start[span]) * loudness, (heard[1] == end[span]) * loudness]
    split = [((heard[0] < edge) & (edge < heard[1])) * loudness for edge in (start[span], end[span])]
    peaks = np.maximum.reduceat(np.vstack([missed, *gains, *onsets, *edges, *split]) * own, firsts, axis=1)
    foreign = np.maximum.reduceat(np.vstack([inside[3], missed[3], *edges]) * ~own, firsts, axis=1)
    first_word, last_word = firsts, firsts + own_count.astype(int) - 1
    outer = [values[word] for values in (inside[3], missed[3], onsets[1]) for word in (first_word, last_word)]

    # Each character against the best word for it: the term's, by each kind of link, then the longer name's.
    mine = np.maximum.reduceat(strength * links.own[:, None], first_rows, axis=1)
    theirs = np.maximum.reduceat(strength[3] * ~links.own[:, None], first_rows)
    loose = (mine[3] < _LINKED) & (links.nameness > -4)
    tracks = np.pad(np.vstack([mine, [theirs, loose, links.nameness / 3]]), ((0, 0), (0, 0), (_PAD, _PAD)))
    totals = tracks.cumsum(axis=2)
    within = totals[:, window, end + _PAD - 1] - totals[:, window, start + _PAD - 1]
    around = [tracks[:, window, at + _PAD] for at in (start - 1, start, start + 1, end - 1, end)]
    beyond = [tracks[3, window, at + _PAD] for at in (start - 3, start - 2, start + 2, end - 2, end + 1)]
    cover = [means[3], within[3] / (end - start)]
    return [*means, *peaks, *foreign, *outer, own_count / 4, *within / (end - start), np.log1p(within[5]),
            *np.vstack(around), *beyond, *cover]  # fmt: skip


def describe_spans(pages: Pages, windows: list[Window], listed: list[str]) -> Spans | None:
    """Propose and describe the spans of all windows at once. `listed` holds the dictionary's renderings."""
    links = link(pages.term, windows)
    joined = "".join(["\n" * WIDTH, *(window.text for window in windows), "\n" * WIDTH])
    tokens, tags = zip(*rjieba.tag(joined), strict=True)
    sizes = np.fromiter(map(len, tokens), np.intp)
    token_at, token_starts = np.repeat(np.arange(len(sizes)), sizes), np.cumsum(sizes) - sizes
    token_ends, cuts = token_starts + sizes, np.diff(token_at, prepend=-1) > 0

    first_rows = np.flatnonzero(np.diff(links.window, prepend=-1))
    explained = np.maximum.reduceat(links.strength.max(axis=0) * links.own[:, None], first_rows) > _LINKED
    rows, gaps = [], []
    for number, (window, linked) in enumerate(zip(windows, _linked_stretches(explained), strict=True)):
        text, title = window.text, pages.title(pages.page_at(window.mention[0]))
        own_cuts = cuts[(number + 1) * WIDTH :][:WIDTH].tolist()
        for (first, last), kind in spans_of(text, own_cuts, window.glossed, linked, listed).items():
            spelling = text[first:last]
            rows.append((number, first, last, kind, rjieba.has_word(spelling), spelling in title, spelling == title))
            gaps.append(text[last : LEFT + 1] if last <= LEFT else text[LEFT:first])
    if not rows:
        return None
    of_span, start, end, kinds, *flags = np.array(rows).T

    begin, stop = (of_span + 1) * WIDTH + start, (of_span + 1) * WIDTH + end
    first, last, previous, following = token_at[begin], token_at[stop - 1], token_at[begin - 1], token_at[stop]
    codes = code_points(joined)
    counted = np.cumsum([codes >= _HAN_FROM, (codes > 47) & (codes < 123), codes == ord(DOT), codes == 32,
                         codes == ord("的"), codes == ord("“"), codes == ord("”"), codes == ord("、")], axis=1)  # fmt: skip
    han, latin, dots, spaces, linkers, opened, closed, commas = counted[:, stop - 1] - counted[:, begin - 1]
    count, letters, pieces = len(english_words(pages.term)) or 1, len(pages.term), last - first + 1
    distance = np.where(start > LEFT, start - LEFT - 1, LEFT - end)
    word_edges = [
        edge - begin + start for edge in (token_ends[first], np.maximum(token_starts[previous], begin - start))
    ]
    numbers = [
        *np.array([_mention_numbers(pages, window) for window in windows]).T[:, of_span],
        *((kinds >> bit) & 1 for bit in range(KINDS)),
        *flags,
        *(cuts[begin], cuts[stop], start > LEFT, np.log1p(distance), han == 1, han == 2, np.log(end - start)),
        *(np.log1p(latin), dots.clip(0, 3), dots + 1 == count, spaces > 0, linkers > 0, opened != closed, commas > 0),
        *(
            opened > 0,
            np.log(pieces),
            np.log(pieces / count),
            np.log((end - start) / letters),
            np.log((han + 1) / count),
        ),
        *_link_numbers(links, of_span, start, end, word_edges),
    ]

    prefix = np.cumsum(np.append(np.uint64(0), codes * _POWERS[: len(codes)]))
    ranges = np.array([
        (begin - 1, begin), (begin - 2, begin), (begin, begin + 1), (begin, begin + 2), (begin - 1, begin + 1),
        (token_starts[previous], begin), (begin, np.minimum(token_ends[first], stop)),
        (stop - 1, stop), (np.maximum(token_starts[last], begin), stop), (stop, token_ends[following]),
    ])  # fmt: skip
    strings = ((prefix[ranges[:, 1]] - prefix[ranges[:, 0]]) * _INVERSES[ranges[:, 0]] * np.uint64(_BASE)) >> np.uint64(
        32
    )
    tag_hashes = np.array([*map(_hash, tags)])[[previous - 1, previous, first, np.minimum(first + 1, last), last]]
    term_words = english_words(pages.term) or [""]
    frames = [
        [_hash(w.text[LEFT - 1] + w.text[LEFT + 1]), _hash(w.text[LEFT + 1 : LEFT + 3]), _hash(term_words[-1])]
        for w in windows
    ]
    gap_hashes = {gap: _hash(_ASIDE.sub("a", gap)) for gap in set(gaps)}
    hashes = np.vstack(
        [strings.astype(np.int64), tag_hashes, np.array(frames).T[:, of_span], [gap_hashes[g] for g in gaps]]
    )
    table = np.array(numbers, np.float32)
    return Spans(
        of_span, start, end, kinds & (BEFORE | AFTER | QUOTED) > 0, table[:-2].T, hashes.astype(np.uint32).T, table[-2:]
    )

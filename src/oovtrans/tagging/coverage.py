"""How well a span covers the English words, and how well they account for its characters and its neighbours."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from oovtrans.tagging.links import LINKED, Links
from oovtrans.tagging.windows import LEFT, WIDTH

Floats = NDArray[np.float32]
Indexes = NDArray[np.intp]
Rows = list[NDArray[Any]]  # of numbers or truth values, with a column for each span
ANY = 3  # the kind of link that is the best of the others
_PAD = 3


def _range_max(values: Floats, start: Indexes, end: Indexes) -> Floats:
    """The maximum of values[..., start:end] for each range, none of them empty or at the very end."""
    return np.maximum.reduceat(values, np.stack([start, end], axis=1).ravel(), axis=-1)[..., ::2]


def words_covered(
    links: Links, window: Indexes, start: Indexes, end: Indexes, second: Indexes, previous: Indexes
) -> Rows:
    """The first row is the share of the English that the span renders.

    `second` is where the span's second word starts, and `previous` where the word before it does.
    """
    sizes = np.bincount(links.window)[window]
    firsts = np.cumsum(sizes) - sizes
    span = np.repeat(np.arange(len(window)), sizes)  # from here on, an item for each span and word of its window
    row = np.arange(len(span)) + (links.first_rows[window] - firsts)[span]
    start, end, second, previous = start[span], end[span], second[span], previous[span]
    flat, own, base = links.strength.reshape(4, -1), links.own[row], row * WIDTH

    inside = _range_max(flat, base + start, base + end)
    sides = np.maximum.reduceat(links.strength, [0, LEFT], axis=2)
    missed = sides[:, row, (start > LEFT).astype(int)] - inside
    without_first = _range_max(flat[ANY], base + np.minimum(second, end - 1), base + end) * (second < end)
    with_previous = _range_max(flat[ANY], base + previous, base + end)
    gains = [inside[ANY] - without_first, with_previous - inside[ANY], 1 - inside[ANY]]

    heard, loudness = links.heard[:, row], sides[2].max(axis=1)[row]
    onsets = [links.onset.ravel()[base + start + shift].clip(-8, 16) / 8 + 1 for shift in (-1, 0, 1)]
    edges = [(heard[0] == start) * loudness, (heard[1] == end) * loudness]
    splits = [((heard[0] < edge) & (edge < heard[1])) * loudness for edge in (start, end)]

    count = np.add.reduceat(own, firsts, dtype=np.float32)
    means = np.add.reduceat(np.vstack([inside[::-1], missed, inside[ANY] < LINKED]) * own, firsts, axis=1) / count
    peaks = np.maximum.reduceat(np.vstack([missed, *gains, *onsets, *edges, *splits]) * own, firsts, axis=1)
    foreign = np.maximum.reduceat(np.vstack([inside[ANY], missed[ANY], *edges]) * ~own, firsts, axis=1)
    outer_words = firsts, firsts + count.astype(int) - 1
    outer = [values[word] for values in (inside[ANY], missed[ANY], onsets[1], gains[0]) for word in outer_words]
    return [*means, *peaks, *foreign, *outer, count / 4]


def characters_explained(links: Links, window: Indexes, start: Indexes, end: Indexes) -> Rows:
    """The first row is the share of the span that the English accounts for."""
    theirs = np.maximum.reduceat(links.strength[ANY] * ~links.own[:, None], links.first_rows)
    loose = (links.explained[ANY] < LINKED) & (links.nameness > -4)  # Chinese that no word accounts for
    tracks = np.zeros((7, len(theirs), WIDTH + 2 * _PAD), np.float32)
    tracks[..., _PAD:-_PAD] = *links.explained[::-1], theirs, loose, links.nameness / 3
    totals, flat = tracks.cumsum(axis=2).reshape(7, -1), tracks.reshape(7, -1)
    first, last = (window * (WIDTH + 2 * _PAD) + _PAD + at for at in (start, end - 1))
    within = totals[:, last] - totals[:, first - 1]
    around = [flat[:, at] for at in (first - 1, first, first + 1, last, last + 1)]
    beyond = [flat[0, at] for at in (first - 3, first - 2, first + 2, last - 1, last + 2)]
    return [*within / (end - start), np.log1p(within[5]), *np.vstack(around), *beyond]

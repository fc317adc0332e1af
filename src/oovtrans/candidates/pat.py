"""Key terms from a PAT tree (section 4 of the paper), kept as a suffix array.

A branch node of the tree is a run of sorted suffixes with a common prefix, and its frequency is the run's length.
"""

import re

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from oovtrans.codes import code_points
from oovtrans.text import DOT, HAN

LONGEST = 20
MOST = 500_000  # characters that are read, at up to a kilobyte of memory each

_RUN = re.compile(f"[{HAN}](?:{DOT}?[{HAN}])+")


def key_terms(text: str, alpha: float) -> dict[str, int]:
    """Each string of 2 to 20 Chinese characters that occurs twice or more and is cohesive, with its frequency.

    Cohesion is (f(s) - f(s')) / f(s), eq. 1, where s' is the commonest string made by adding one character to either
    end of s. It must be `alpha` or more. An s' that occurs once is no node of the tree, and counts as 0.
    """
    runs = "\0".join(["", *_RUN.findall(text, 0, MOST), "\0" * LONGEST])
    codes = code_points(runs)
    starts = np.flatnonzero(codes[:-1] * (codes[1:] > 0))
    if len(starts) < 2:
        return {}
    suffixes = sliding_window_view(codes, LONGEST + 1)[starts]
    order = suffixes.view(f"U{LONGEST + 1}").ravel().argsort()
    starts, suffixes = starts[order], suffixes[order]
    same = (suffixes[1:] == suffixes[:-1]) & (suffixes[1:] > 0)
    same[:, LONGEST] = False
    shared = np.concatenate([[0], same.argmin(axis=1), [0]])  # the prefix that a suffix shares with the one before
    repeated = np.maximum(shared[:-1], shared[1:]) >= 2
    if not repeated.any():
        return {}
    starts, shared = starts[repeated], shared[:-1][repeated]

    # Row r is for prefixes of r + 2 characters; the last row, one longer than any repeat, stays empty.
    opens = shared < np.arange(2, shared.max() + 2)[:, None]
    first = np.flatnonzero(opens)
    sizes = np.diff(first, append=opens.size)
    frequency = np.repeat(np.where(sizes > 1, sizes, 0), sizes).reshape(opens.shape)
    slot = np.full(len(codes), len(starts))
    slot[starts] = np.arange(len(starts))
    longer = np.pad(frequency[1:], ((0, 1), (0, 1)))
    extended = np.maximum.reduceat(np.maximum(longer[:, :-1], longer[:, slot[starts - 1]]).ravel(), first)

    keep = (sizes > 1) & ((sizes - extended) / sizes >= alpha)
    rows, suffix = np.divmod(first[keep], len(starts))
    found = zip(starts[suffix].tolist(), (rows + 2).tolist(), sizes[keep].tolist(), strict=True)
    return {term: n for at, size, n in found if DOT not in ((term := runs[at : at + size])[0], term[-1])}

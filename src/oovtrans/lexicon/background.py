"""How common a string is in Chinese at large, which snippets that all hold the term cannot tell."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from oovtrans.models import FOLDER

FILE = FOLDER / "background.npy"
SNIPPETS = 1_000_000  # the size of collection that the counts stand for
SLOTS = 524_287
STEPS = 8  # a count is stored as STEPS * log2(count + 1)


def slot(first: int, second: int) -> int:
    """Where a pair of code points is counted. A single character is paired with 0."""
    return (first * 40_503 + second * 7) % SLOTS


@cache
def _counts() -> bytes:
    counts: NDArray[np.uint8] = np.load(FILE)
    return counts.tobytes()


def snippets_with(spelling: str) -> float:
    """An upper bound on how many of SNIPPETS hold a levelled string: the count of its rarest pair of characters."""
    codes = [*map(ord, spelling)]
    return 2 ** (min(map(_counts().__getitem__, map(slot, codes, codes[1:] or [0]))) / STEPS) - 1

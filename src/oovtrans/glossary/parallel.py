"""Which paragraphs of a translation go with which of its source."""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

# How many paragraphs of each side may go together, and the cost of that choice (after Gale and Church, 1993).
_STEPS = {(1, 1): 0.0, (1, 2): 2.0, (2, 1): 2.0, (1, 3): 3.5, (3, 1): 3.5, (1, 0): 4.0, (0, 1): 4.0}
_BEAM = 12.0
_WIDTH = 40


class Side(NamedTuple):
    """A paragraph as it is aligned: its length, and the glossary terms that it holds or renders."""

    length: int
    terms: frozenset[str]


def align(source: Sequence[Side], target: Sequence[Side]) -> list[tuple[range, range]]:
    """Pair runs of paragraphs, in order. Equal numbers pair one to one; else lengths and shared terms decide."""
    if len(source) == len(target):
        return [(range(at, at + 1), range(at, at + 1)) for at in range(len(source))]
    if not source or not target or max(len(source), len(target)) > 3 * min(len(source), len(target)):
        return [(range(len(source)), range(len(target)))]
    left, right = ([*accumulate((side.length for side in sides), initial=0)] for sides in (source, target))
    ratio = left[-1] / right[-1]

    def cost(i: int, j: int, di: int, dj: int) -> float:
        if not di or not dj:
            return _STEPS[di, dj]
        a, b = left[i + di] - left[i], (right[j + dj] - right[j]) * ratio
        wanted = frozenset().union(*(side.terms for side in source[i : i + di]))
        shared = len(wanted & frozenset().union(*(side.terms for side in target[j : j + dj])))
        return _STEPS[di, dj] + min(abs(a - b) / math.sqrt(2 * (a + b)), 6) + 0.7 * len(wanted) - 1.4 * shared

    # For each number of source paragraphs used: by target paragraphs used, the least cost and the step that led there.
    best: list[dict[int, tuple[float, int, int]]] = [{} for _ in left]
    best[0][0] = 0.0, 0, 0
    for i, row in enumerate(best):
        low = min(row, key=lambda j: row[j][0])
        j = max(min(row), low - _WIDTH)
        while j in row or j < max(row):
            is_last = i == len(source)
            if j in row and (is_last or (row[j][0] <= row[low][0] + _BEAM and j <= low + _WIDTH)):
                for di, dj in _STEPS:
                    if i + di <= len(source) and j + dj <= len(target):
                        total = row[j][0] + cost(i, j, di, dj)
                        if total < best[i + di].get(j + dj, (math.inf,))[0]:
                            best[i + di][j + dj] = total, di, dj
            j += 1

    runs, i, j = [], len(source), len(target)
    while i or j:
        _, di, dj = best[i][j]
        runs.append((range(i - di, i), range(j - dj, j)))
        i, j = i - di, j - dj
    return runs[::-1]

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

    length: float
    terms: frozenset[str]


def align(source: Sequence[Side], target: Sequence[Side]) -> list[tuple[slice, slice]]:
    """Pair runs of paragraphs, in order. Equal numbers pair one to one; else lengths and shared terms decide."""
    if len(source) == len(target):
        return [(slice(at, at + 1), slice(at, at + 1)) for at in range(len(source))]
    if not source or not target or max(len(source), len(target)) > 3 * min(len(source), len(target)):
        return [(slice(0, len(source)), slice(0, len(target)))]
    ratio = sum(side.length for side in source) / sum(side.length for side in target)
    left, right = _runs(source, 1), _runs(target, ratio)

    # For each number of source paragraphs used: by target paragraphs used, the least cost and the step that led there.
    best: list[dict[int, tuple[float, int, int]]] = [{} for _ in left]
    best[0][0] = 0.0, 0, 0
    for i, row in enumerate(best):
        low = min(row, key=row.__getitem__)
        is_last, limit = i == len(source), row[low][0] + _BEAM
        for j in range(max(min(row), low - _WIDTH), len(right) if is_last else min(len(right), low + _WIDTH + 1)):
            if j not in row or not (is_last or row[j][0] <= limit):
                continue
            for (di, dj), cost in _STEPS.items():
                if di < len(left[i]) and dj < len(right[j]):
                    total = row[j][0] + cost + (_mismatch(left[i][di], right[j][dj]) if di and dj else 0)
                    if (known := best[i + di].get(j + dj)) is None or total < known[0]:
                        best[i + di][j + dj] = total, di, dj

    runs, i, j = [], len(source), len(target)
    while i or j:
        _, di, dj = best[i][j]
        runs.append((slice(i - di, i), slice(j - dj, j)))
        i, j = i - di, j - dj
    return runs[::-1]


def _runs(sides: Sequence[Side], scale: float) -> list[list[Side]]:
    """From each place, the next none, one, two and three paragraphs as one."""

    def joined(run: Side, side: Side) -> Side:
        return Side(run.length + scale * side.length, run.terms | side.terms)

    return [[*accumulate(sides[at : at + 3], joined, initial=Side(0, frozenset()))] for at in range(len(sides) + 1)]


def _mismatch(ours: Side, theirs: Side) -> float:
    (a, wanted), (b, given) = ours, theirs
    return min(abs(a - b) / math.sqrt(2 * (a + b)), 6) + 0.7 * len(wanted) - 1.4 * len(wanted & given)

"""How far counts are believed, and how strong a link they make (section 3.2, eq. 1)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

FLAT = 0.8  # v of eq. 1: the weight of co-occurrence beside WordNet
MOST_NEIGHBOURS = 16


def support(pairs: int) -> int:
    """How often something must be seen to be believed: twice in a small corpus, four times in a million pairs."""
    return max(2, len(str(pairs)) - 3)


def strength(both: Any, first: Any, second: Any, distance: Any, depth: int) -> NDArray[np.float64]:
    """φ = -v·θ / log θ - (1 - v)·θ·log(L / 2D), from the counts of pairs that hold both terms and each of them.

    θ is the chance that a pair with either term has both, smoothed. Terms with no path have L = 2D.
    """
    both = np.minimum(both, np.minimum(first, second))
    theta = (both / (first + second - both + 2)).clip(1e-12, 0.5)  # the first part has a pole at θ = 1
    flat = -theta / np.log(theta)
    if not depth:
        return flat
    nearness = -np.log(np.where(distance > 0, distance / (2 * depth), 1).clip(max=1))
    return FLAT * flat + (1 - FLAT) * theta * nearness

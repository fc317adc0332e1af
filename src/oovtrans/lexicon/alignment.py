"""Word alignment by IBM Model 1 (Brown et al. 1993), in both directions at once."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

NULL = 2e-4  # the weight of "translates nothing", beside the translation probabilities of the other side's words


class Links(NamedTuple):
    """For each pair of words that met in a sentence pair, how often they are expected to translate each other."""

    source_words: list[str]
    target_words: list[str]
    source: NDArray[np.int64]
    target: NDArray[np.int64]
    forward: NDArray[np.float64]  # when each target word picks a source word
    agreed: NDArray[np.float64]  # when the source word must also pick it back


def align(pairs: Iterable[tuple[Sequence[str], Sequence[str]]], rounds: int = 5) -> Links:
    source_ids: dict[str, int] = defaultdict(count().__next__)
    target_ids: dict[str, int] = defaultdict(count().__next__)
    by_shape: dict[tuple[int, int], list[int]] = defaultdict(list)
    for left, right in pairs:
        if left and right:
            by_shape[len(left), len(right)] += [*map(source_ids.__getitem__, left), *map(target_ids.__getitem__, right)]

    # Sentences of one shape make one dense block of (sentence, source word, target word).
    blocks, keys, size = [], [], 0
    for (m, n), flat in by_shape.items():
        ids = np.array(flat).reshape(-1, m + n)
        keys.append((ids[:, :m, None] * len(target_ids) + ids[:, None, m:]).ravel())
        blocks.append((slice(size, size := size + len(keys[-1])), (len(ids), m, n)))
    cells, cell_of = np.unique(np.concatenate(keys), return_inverse=True)
    source, target = np.divmod(cells, len(target_ids))

    def posteriors(given: NDArray[np.int64], axis: int) -> NDArray[np.float32]:
        counts = np.ones(len(cells))
        for _ in range(rounds):
            shares = (counts / np.bincount(given, counts)[given]).astype(np.float32)[cell_of]
            for place, shape in blocks:
                block = shares[place].reshape(shape)
                block /= block.sum(axis, keepdims=True) + NULL
            counts = np.bincount(cell_of, shares) + 1e-12
        return shares

    forward = posteriors(source, axis=1)
    agreed = forward * posteriors(target, axis=2)
    return Links(
        list(source_ids), list(target_ids), source, target, np.bincount(cell_of, forward), np.bincount(cell_of, agreed)
    )

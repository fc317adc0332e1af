"""Word alignment by IBM Model 1 (Brown et al. 1993), in both directions at once."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

NULL = 2e-4  # the weight of "translates nothing", beside the translation probabilities of the other side's words
_BLOCK = 1 << 18  # word pairs handled at a time, so that they stay in the processor's cache

Ids = NDArray[np.int32]
Counts = NDArray[np.float64]


class Sentences(NamedTuple):
    """Sentences of numbered words, end to end."""

    words: Ids
    lengths: Ids

    @property
    def starts(self) -> NDArray[np.int64]:
        return np.cumsum(self.lengths) - self.lengths

    @property
    def rows(self) -> Ids:
        """The sentence of each word."""
        return np.repeat(np.arange(len(self.lengths), dtype=np.int32), self.lengths)

    def keep(self, wanted: NDArray[np.bool_]) -> "Sentences":
        """The same sentences with only the wanted words."""
        lengths = np.bincount(self.rows[wanted], minlength=len(self.lengths))
        return Sentences(self.words[wanted], lengths.astype(np.int32))


class Links(NamedTuple):
    """For each pair of words that met in a sentence pair, how often they are expected to translate each other."""

    source_words: list[str]
    target_words: list[str]
    source: Ids
    target: Ids
    forward: Counts  # when each target word picks a source word
    agreed: Counts  # when the source word must also pick it back


def align(pairs: Iterable[tuple[Sequence[str], Sequence[str]]], rounds: int = 5) -> Links:
    ids: list[dict[str, int]] = [defaultdict(count().__next__) for _ in range(2)]
    words, lengths = [array("i"), array("i")], [array("i"), array("i")]
    for pair in filter(all, pairs):
        for side, sentence in enumerate(pair):
            words[side].extend(map(ids[side].__getitem__, sentence))
            lengths[side].append(len(sentence))
    left, right = (Sentences(np.array(words[side]), np.array(lengths[side])) for side in (0, 1))
    return Links(list(ids[0]), list(ids[1]), *align_numbered(left, right, rounds))


def align_numbered(
    left: Sentences, right: Sentences, rounds: int = 5, known: Callable[[Ids, Ids], Counts] | None = None
) -> tuple[Ids, Ids, Counts, Counts]:
    """The arrays of `Links`. `known` gives the counts of earlier text for word pairs, to guide every round."""
    source, target, blocks = _meetings(left, right)
    prior = known(source, target) if known and len(source) else 0.0

    def chances(given: Ids, axis: int) -> NDArray[np.float32]:
        counts = np.ones(len(given))
        for remaining in reversed(range(rounds)):
            counts += prior
            counts /= np.bincount(given, counts)[given]
            table = counts.astype(np.float32)
            if remaining:
                counts.fill(1e-12)
                for block in blocks:
                    np.add.at(counts, block.ravel(), _shares(table, block, axis))
        return table

    forward_table, backward_table = chances(source, axis=1), chances(target, axis=2)
    forward, agreed = np.zeros((2, len(source)))
    for block in blocks:
        shares = _shares(forward_table, block, axis=1)
        np.add.at(forward, block.ravel(), shares)
        np.add.at(agreed, block.ravel(), shares * _shares(backward_table, block, axis=2))
    return source, target, forward, agreed


def _shares(table: NDArray[np.float32], block: Ids, axis: int) -> Counts:
    """The E step: how each word divides itself among the words of the other sentence."""
    shares = table.take(block)
    shares /= np.expand_dims(np.einsum("smn->sn" if axis == 1 else "smn->sm", shares), axis) + NULL
    return shares.ravel().astype(np.float64)


def _blocks(left: Sentences, right: Sentences) -> Iterator[NDArray[np.int64]]:
    """Sentences of one shape make a dense block of (sentence, source word, target word), each cell a pair's key."""
    shapes = left.lengths.astype(np.int64) << 32 | right.lengths
    order, left_starts, right_starts = np.argsort(shapes, kind="stable"), left.starts, right.starts
    for rows in np.split(order, np.flatnonzero(np.diff(shapes[order])) + 1) if len(order) else ():
        m, n = int(left.lengths[rows[0]]), int(right.lengths[rows[0]])
        for part in np.array_split(rows, min(len(rows), len(rows) * m * n // _BLOCK + 1)) if m and n else ():
            sources = left.words[left_starts[part, None] + np.arange(m)].astype(np.int64)
            yield sources[:, :, None] << 32 | right.words[right_starts[part, None] + np.arange(n)][:, None, :]


def _meetings(left: Sentences, right: Sentences) -> tuple[Ids, Ids, list[Ids]]:
    """The distinct pairs of words that meet, and the blocks with each cell as the number of its pair."""
    keys, filled = np.empty(int(left.lengths.astype(np.int64) @ right.lengths), np.int64), 0
    for block in _blocks(left, right):
        keys[filled : (filled := filled + block.size)] = block.ravel()
    keys.sort()
    keys = np.concatenate([keys[:1], keys[1:][keys[1:] != keys[:-1]]])
    blocks = []
    for block in _blocks(left, right):
        order = block.argsort(axis=None)  # a search for sorted keys touches far less memory
        cells = np.empty(block.size, np.int32)
        cells[order] = keys.searchsorted(block.take(order))
        blocks.append(cells.reshape(block.shape))
    return (keys >> 32).astype(np.int32), keys.astype(np.int32), blocks

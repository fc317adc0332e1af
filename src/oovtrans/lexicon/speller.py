"""Writes a name in characters, one letter group at a time.

The groups and their characters are those that EM aligned (see sounds.py). A small network, trained on those
alignments, says which comes next, given the letters around it and the last two characters.
"""

import heapq
from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oovtrans.lexicon.sounds import spelling
from oovtrans.models import FOLDER, load_arrays

FILE = FOLDER / "speller.npz"
PEOPLE, PLACES, OVERSEAS = range(3)  # styles: the mainland's for people and for places, and Taiwan's and Hong Kong's
BEHIND, AHEAD, ENDING = 4, 8, 3
SYMBOLS = 32  # letters are 1 to 26; these also number the styles and the letters left
BEAM = 16


def letter_inputs(word: str, at: int, style: int) -> list[int]:
    """The network's inputs that do not depend on the characters written so far."""
    letters = [0] * BEHIND + [ord(letter) - 96 for letter in word]
    around = (letters + [0] * AHEAD)[at : at + BEHIND + AHEAD]
    return [*around, *letters[-ENDING:], letters[BEHIND], min(len(word) - at, SYMBOLS - 1), style]


class Speller(NamedTuple):
    chars: NDArray[np.str_]  # 0 stands before the first character
    unit_sizes: NDArray[np.int16]  # a unit is a number of letters and a character for them
    unit_chars: NDArray[np.int16]
    letters: NDArray[np.float32]
    written: NDArray[np.float32]
    first: NDArray[np.float32]
    first_bias: NDArray[np.float32]
    second: NDArray[np.float32]
    second_bias: NDArray[np.float32]
    last: NDArray[np.float32]
    last_bias: NDArray[np.float32]

    def next_units(self, word: str, at: int, style: int, starts: list[tuple[int, ...]]) -> NDArray[np.float32]:
        """For each way to have written the first `at` letters, the chance of each unit."""
        letters = self.letters[letter_inputs(word, at, style)].ravel()
        written = self.written[[(0, 0, *start)[-2:] for start in starts]].reshape(len(starts), -1)
        hidden = letters @ self.first[: len(letters)] + written @ self.first[len(letters) :] + self.first_bias
        hidden = np.maximum(np.maximum(hidden, 0) @ self.second + self.second_bias, 0)
        scores = hidden @ self.last + self.last_bias
        odds = np.exp(scores - scores.max(axis=1, keepdims=True)) * (self.unit_sizes <= len(word) - at)
        return odds / odds.sum(axis=1, keepdims=True)


@cache
def speller() -> Speller:
    return Speller(**load_arrays(FILE))


@lru_cache(maxsize=4096)
def spell(word: str, style: int = PEOPLE) -> dict[str, float]:
    """Spellings of a word of letters a to z, likeliest first, each with its chance summed over the ways to cut it."""
    model, word = speller(), spelling(word)
    reached: list[dict[tuple[int, ...], float]] = [defaultdict(float) for _ in range(len(word) + 1)]
    reached[0][()] = 1.0
    for at, ways in enumerate(reached[:-1]):
        if starts := heapq.nlargest(BEAM, ways, key=ways.__getitem__):
            chances = model.next_units(word, at, style, starts) * np.array([[ways[start]] for start in starts])
            best = np.flatnonzero(chances > max(chances.max() / 500, 1e-6))
            for start, unit in zip(*np.divmod(best, chances.shape[1]), strict=True):
                written = (*starts[start], int(model.unit_chars[unit]))
                reached[at + model.unit_sizes[unit]][written] += float(chances[start, unit])
    ends = reached[-1]
    return {"".join(model.chars[[*way]]): ends[way] for way in heapq.nlargest(BEAM, ends, key=ends.__getitem__)}

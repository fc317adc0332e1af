"""The transliteration model: a name's letters, in groups, stand for its characters, in order.

The table holds, for a letter group g and a character c, log P(g | c) / P(g), plus a term for how much commoner c is in
names than in other text. scripts/learning/sounds.py learns it by EM.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oovtrans.codes import code_points
from oovtrans.models import FOLDER

FILE = FOLDER / "sounds.npz"
LONGEST_GROUP = 5
LONGEST_WORD = 16
LIKE = 2.0  # nats from which a rendering counts as the word's sound
STEPS = 8  # table units in one nat
_LENGTH_BITS = 5
_SILENT, _DROPPED = -1.5, -3.0  # nats for leaving out a vowel or h, and any other letter


def spelling(word: str) -> str:
    """A word as it is aligned. An x inside a word is two sounds, and often two characters."""
    return word[:1] + word[1:].replace("x", "ks")


class Sounds(NamedTuple):
    groups: dict[str, int]  # row 0 is for every other group
    table: NDArray[np.int8]
    columns: NDArray[np.int16]  # by code point; a rare character shares its syllable's column; 0 is not Chinese
    nameness: NDArray[np.float32]  # by column
    syllables: list[str]  # by column: toneless pinyin
    known_syllables: frozenset[str]

    def columns_of(self, codes: NDArray[np.uint32]) -> NDArray[np.int16]:
        return self.columns.take(codes, mode="clip")

    def pinyin(self, text: str) -> str:
        return "".join(map(_syllable, text))

    def sounds_foreign(self, text: str) -> bool:
        """Whether one of its characters is mostly used for its sound."""
        return any(self.nameness[self.columns.take(ord(char), mode="clip")] > 1 for char in text)


@cache
def sounds() -> Sounds:
    with np.load(FILE) as arrays:
        groups = {group: row for row, group in enumerate(arrays["groups"].tolist())}
        table, columns, syllables = arrays["table"], arrays["columns"], arrays["syllables"].tolist()
        return Sounds(groups, table, columns, arrays["nameness"], syllables, frozenset(syllables) - {""})


@cache
def _syllable(char: str) -> str:
    return sounds().syllables[sounds().columns.take(ord(char), mode="clip")] or char


@lru_cache(maxsize=20_000)
def _plan(word: str) -> tuple[int, NDArray[np.int32]]:
    """For each letter, the table offsets of the groups that start there, then the cost of passing over it."""
    model, letters = sounds(), spelling(word)[:LONGEST_WORD]
    plan = np.zeros((LONGEST_WORD, LONGEST_GROUP + 1), np.int32)
    for at, letter in enumerate(letters):
        for size in range(1, min(LONGEST_GROUP, len(letters) - at) + 1):
            plan[at, size - 1] = model.groups.get(letters[at : at + size], 0) * model.table.shape[1]
        plan[at, -1] = int((_SILENT if letter in "aeiouyh" else _DROPPED) * STEPS) << _LENGTH_BITS
    return len(letters), plan


def sound_out(words: Sequence[str], columns: NDArray[np.int16]) -> tuple[NDArray[np.float32], NDArray[np.int32]]:
    """Align word i with the text in row i, by Viterbi, once from every start.

    Returns the log-likelihood ratio of each start's best alignment and its length in characters. The length rides
    in the low bits of the score, so one maximum keeps both.
    """
    lengths, plans = zip(*map(_plan, words), strict=True)
    order = np.argsort(lengths, kind="stable")[::-1]  # longest first, so each step works on a prefix of the rows
    plan = np.array(plans)[order].transpose(1, 2, 0)[..., None]
    table, columns = sounds().table.ravel(), np.pad(columns[order], ((0, 0), (0, 1)))
    best = np.zeros((max(lengths) + LONGEST_GROUP, len(words), columns.shape[1] + 1), np.int32)
    best[:, :, -1] = -1 << 20
    unfinished = (len(words) - np.bincount(lengths).cumsum()).tolist()
    for at in reversed(range(max(lengths))):
        rows = unfinished[at]
        gains = table.take(plan[at, :-1, :rows] + columns[:rows]).astype(np.int32)
        gains <<= _LENGTH_BITS
        gains += best[at + 1 : at + 1 + LONGEST_GROUP, :rows, 1:]
        np.maximum(gains.max(axis=0) + 1, best[at + 1, :rows, :-1] + plan[at, -1, :rows], out=best[at, :rows, :-1])
    packed = best[0, order.argsort(), :-2]
    return np.divide(packed >> _LENGTH_BITS, STEPS, dtype=np.float32), packed & (1 << _LENGTH_BITS) - 1


def likeness(pairs: Sequence[tuple[str, str]]) -> list[float]:
    """For each word and its characters, the nats in favour of those characters, all of them, being its sound."""
    if not pairs:
        return []
    sizes = np.array([len(chinese) for _, chinese in pairs])
    codes = code_points("".join(chinese.ljust(sizes.max() + 1) for _, chinese in pairs)).reshape(len(pairs), -1)
    scores, lengths = sound_out([word for word, _ in pairs], sounds().columns_of(codes))
    return (scores[:, 0] + 2 * _DROPPED * np.abs(sizes - lengths[:, 0])).tolist()

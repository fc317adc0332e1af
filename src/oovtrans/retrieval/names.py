"""Matching a name by sound against the names that a collection holds."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from oovtrans.codes import code_points
from oovtrans.lexicon.sounds import LONGEST_GROUP, LONGEST_WORD, STEPS, sound_out, sounds
from oovtrans.network.sparse import bounds_of, spans
from oovtrans.network.terms import is_chinese
from oovtrans.text import level

LONGEST_NAME = 7  # characters
CHANCE = 10.0  # the score, in nats, that the best of many wrong names reaches
SHARPNESS = 0.7
_OPENING = 1.0  # nats that a name's first character must earn for the rest to be tried
_NAMELY, _FOREIGN = -2.0, 1.0  # the least nameness of each character in a transliteration, and of one of the first
_RUN = f"U{LONGEST_NAME}"
_BLOCK = 1 << 20  # words worked on at a time
_CAPITALISED = re.compile(f"[A-ZÀ-Ž][a-zà-ž]{{2,{LONGEST_WORD - 1}}}")


def english_names(words: Iterable[str]) -> NDArray[np.bytes_]:
    """Those of the words that are written as names are."""
    names = dict.fromkeys(map(level, filter(_CAPITALISED.fullmatch, words)))
    return np.array([*filter(str.isascii, names)], f"S{LONGEST_WORD}")


def chinese_names(text: NDArray[np.int32], words: list[str]) -> NDArray[np.str_]:
    """The foreign-sounding runs from each start of a word. The text is given as the numbers of its words."""
    spelled = [word if is_chinese(word) else " " for word in words]
    widths, codes = np.array([*map(len, spelled)], np.int32), code_points("".join(spelled))
    firsts, runs = bounds_of(widths), set()
    may_open = (_nameness(codes) > _NAMELY)[firsts[:-1]]
    for low in range(0, len(text), _BLOCK):
        block = text[low : low + _BLOCK + LONGEST_NAME]
        letters = codes[spans(firsts[block], widths[block])]
        starts = bounds_of(widths[block])[np.flatnonzero(may_open[block[:_BLOCK]])]
        runs.update(_foreign_runs(letters, starts).tolist())
    return np.array(sorted(runs), _RUN)


def _nameness(codes: NDArray[np.uint32]) -> NDArray[np.float32]:
    columns = sounds().columns_of(codes)
    return np.where(columns > 0, sounds().nameness[columns], -np.inf)


def _foreign_runs(codes: NDArray[np.uint32], starts: NDArray[np.integer]) -> NDArray[np.str_]:
    """From these starts, the runs that could be a transliteration: with one character that is mostly used for that."""
    codes = np.pad(codes, (0, LONGEST_NAME))
    starts = starts[_nameness(codes[starts + 1]) > _NAMELY]
    runs = codes[starts[:, None] + np.arange(LONGEST_NAME)]
    nameness = _nameness(runs)
    inside = np.logical_and.accumulate(nameness > _NAMELY, axis=1)
    return (runs * inside)[(inside & (nameness > _FOREIGN))[:, :3].any(axis=1)].view(_RUN).ravel()


def _columns(runs: NDArray[np.str_]) -> NDArray[np.int16]:
    return sounds().columns_of(runs.view(np.uint32).reshape(-1, LONGEST_NAME))


def _openings(words: list[str]) -> NDArray[np.intp]:
    groups = sounds().groups
    rows = [groups.get(word[: size + 1], 0) for word in words for size in range(LONGEST_GROUP)]
    return np.array(rows, np.intp).reshape(-1, LONGEST_GROUP)


def _chances(scores: dict[str, float]) -> dict[str, float]:
    """The chance that each of the best matches is the name, when none of them may be."""
    best = sorted(scores, key=scores.__getitem__, reverse=True)[:6]
    odds = np.exp(SHARPNESS * (np.array([scores[name] for name in best]) - CHANCE))
    return {
        name: chance for name, chance in zip(best, (odds / (odds.sum() + 1)).tolist(), strict=True) if chance > 0.02
    }


class Names:
    def __init__(self, english: NDArray[np.bytes_], chinese: NDArray[np.str_]) -> None:
        self._english, self._chinese = english, chinese
        self.alike = lru_cache(maxsize=10_000)(self._alike)

    @cached_property
    def _chinese_columns(self) -> NDArray[np.int16]:
        return _columns(self._chinese)

    @cached_property
    def _english_openings(self) -> NDArray[np.intp]:
        return _openings(self._english.astype(str).tolist())

    def _alike(self, name: str) -> dict[str, float]:
        """The names in the other language that sound like this levelled one, each with the chance that it is meant."""
        if name.isascii() and name.isalpha():
            return _chances(self._in_chinese(name))
        if not (is_chinese(name) and len(self._english)):
            return {}
        is_foreign = _foreign_runs(code_points(name), np.zeros(1, np.intp)).tolist() == [name]
        return _chances(self._in_english(name)) if is_foreign else {}

    def _in_chinese(self, word: str) -> dict[str, float]:
        columns = self._chinese_columns
        rows = np.flatnonzero(sounds().table[_openings([word])[0]].max(axis=0)[columns[:, 0]] > _OPENING * STEPS)
        if not len(rows):
            return {}
        scores, lengths = (found[:, 0] for found in sound_out([word] * len(rows), columns[rows]))
        best = np.argsort(-scores)[:500]
        found = zip(self._chinese[rows[best]].tolist(), lengths[best].tolist(), scores[best].tolist(), strict=True)
        return {run[:length]: score for run, length, score in found if length > 1}

    def _in_english(self, name: str) -> dict[str, float]:
        columns = _columns(np.array([name], _RUN))[:, : len(name)]
        rows = np.flatnonzero(sounds().table[:, columns[0, 0]][self._english_openings].max(axis=1) > _OPENING * STEPS)
        words = [word.decode() for word in self._english[rows].tolist() if len(name) <= len(word) <= 3 * len(name) + 2]
        if not words:
            return {}
        scores, lengths = (found[:, 0] for found in sound_out(words, columns.repeat(len(words), axis=0)))
        return {words[at]: float(scores[at]) for at in np.flatnonzero(lengths == len(name)).tolist()}

"""Matching a name by sound against the names that a collection holds."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from oovtrans.lexicon.sounds import LONGEST_GROUP, LONGEST_WORD, STEPS, sound_out, sounds
from oovtrans.network.terms import Token, is_chinese
from oovtrans.text import level

LONGEST_NAME = 7  # characters
CHANCE = 10.0  # the score, in nats, that the best of many wrong names reaches
SHARPNESS = 0.7
_OPENING = 1.0  # nats that a name's first character must earn for the rest to be tried
_NAMELY = -2.0  # the least nameness of a character in a transliteration
_CAPITALISED = re.compile(f"[A-ZÀ-Ž][a-zà-ž]{{2,{LONGEST_WORD - 1}}}")


@cache
def _foreign() -> re.Pattern[str]:
    model = sounds()
    codes = np.flatnonzero((model.nameness[model.columns] > _NAMELY) & (model.columns > 0))
    return re.compile(f"[{''.join(map(chr, codes))}]{{2,{LONGEST_NAME}}}")


def _foreign_run(levelled: str, start: int) -> str:
    """The characters from `start` on that could be a transliteration."""
    run = _foreign().match(levelled, start)
    return run[0] if run and sounds().sounds_foreign(run[0][:3]) else ""


def name_like(text: str, found: Iterable[Token]) -> Iterator[str]:
    """A document's capitalised words, and its foreign-sounding runs from each start of a word."""
    levelled = level(text)
    for _, start, end in found:
        if _CAPITALISED.fullmatch(text, start, end):
            yield levelled[start:end]
        elif run := _foreign_run(levelled, start):
            yield run


def _columns(runs: list[str]) -> NDArray[np.int16]:
    return sounds().columns_of(np.array(runs, f"U{LONGEST_NAME}").view(np.uint32).reshape(-1, LONGEST_NAME))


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
    def __init__(self, names: Iterable[str]) -> None:
        self._chinese = [name for name in names if is_chinese(name)]
        self._english = [name for name in names if name.isascii()]
        self.alike = lru_cache(maxsize=10_000)(self._alike)

    @cached_property
    def _chinese_columns(self) -> NDArray[np.int16]:
        return _columns(self._chinese)

    @cached_property
    def _english_openings(self) -> NDArray[np.intp]:
        return _openings(self._english)

    def _alike(self, name: str) -> dict[str, float]:
        """The names in the other language that sound like this levelled one, each with the chance that it is meant."""
        if name.isascii() and name.isalpha():
            return _chances(self._in_chinese(name))
        return _chances(self._in_english(name)) if _foreign_run(name, 0) == name else {}

    def _in_chinese(self, word: str) -> dict[str, float]:
        columns = self._chinese_columns
        rows = np.flatnonzero(sounds().table[_openings([word])[0]].max(axis=0)[columns[:, 0]] > _OPENING * STEPS)
        if not len(rows):
            return {}
        scores, lengths = (found[:, 0] for found in sound_out([word] * len(rows), columns[rows]))
        best = [at for at in np.argsort(-scores)[:500].tolist() if lengths[at] > 1]
        return {self._chinese[rows[at]][: lengths[at]]: float(scores[at]) for at in best}

    def _in_english(self, name: str) -> dict[str, float]:
        columns = _columns([name])[:, : len(name)]
        rows = np.flatnonzero(sounds().table[:, columns[0, 0]][self._english_openings].max(axis=1) > _OPENING * STEPS)
        words = [word for at in rows.tolist() if len(name) <= len(word := self._english[at]) <= 3 * len(name) + 2]
        if not words:
            return {}
        scores, lengths = (found[:, 0] for found in sound_out(words, columns.repeat(len(words), axis=0)))
        return {words[at]: float(scores[at]) for at in np.flatnonzero(lengths == len(name)).tolist()}

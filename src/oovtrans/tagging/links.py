"""How each character around a mention is linked to each English word: by word, by character and by sound."""

import re
from array import array
from itertools import chain
from typing import NamedTuple

import numpy as np
import rjieba
from numpy.typing import NDArray

from oovtrans.codes import code_points
from oovtrans.lexicon import words
from oovtrans.lexicon.sounds import sound_out, sounds
from oovtrans.tagging.windows import LEFT, MOST_WORDS, WIDTH, Window

LINKED = 0.3  # the strength from which a character counts as accounted for
FULL_SOUND = 8.0  # nats at which a match by sound counts as sure

_DISTANCE = np.abs(np.arange(WIDTH) - LEFT).astype(np.float32)
_INDEX = np.arange(WIDTH)
_BLANK = array("f", [0] * WIDTH)
_NO_PART = re.compile("|".join([*words.FUNCTION_WORDS, "'s|mrs?|ms|dr|prof|sir|jr|inc|ltd", r"\d{4}"]))


class Links(NamedTuple):
    """A row for each word of each window. A window's rows are adjacent: the term's words, then a longer name's."""

    window: NDArray[np.intp]
    own: NDArray[np.bool_]
    strength: NDArray[np.float32]  # (by word, character, sound or any of them; row; position), from 0 to 1
    onset: NDArray[np.float32]  # (row, position): nats for the word's sound beginning here
    heard: NDArray[np.intp]  # (start or end, row): where the word sounds best
    nameness: NDArray[np.float32]  # (window, position)
    first_rows: NDArray[np.intp]  # of each window
    explained: NDArray[np.float32]  # (kind of link, window, position): the strongest link to one of the term's words


def _spelled(word: str, text: str) -> "array[float]":
    row = _BLANK[:]
    for chinese, strength in chain([(word, 1.0)], words.translations(word).items()):
        at = text.find(chinese)
        while at >= 0:
            for position in range(at, at + len(chinese)):
                row[position] = max(row[position], strength)
            at = text.find(chinese, at + len(chinese))
    return row


def _abbreviated(letter: str, firsts: list[str]) -> list[float]:
    return [0.0 if (place := found.find(letter)) < 0 else 0.6 / (1 + place / 2) for found in firsts]


def link(windows: list[Window]) -> Links:
    rows: list[tuple[int, bool, str]] = []
    by_word, by_character = array("f"), array("f")
    for number, window in enumerate(windows):
        if not window.words:
            letters = "".join(words.english_words(window.pages.term))[:MOST_WORDS]
            firsts = [first for token in rjieba.cut(window.text) for first in [words.initials(token)] * len(token)]
            for letter in letters:
                rows.append((number, True, letters))
                by_word.extend(_abbreviated(letter, firsts))
                by_character.extend(_BLANK)
        others = [word for word in window.before[-3:] + window.after[:3] if not _NO_PART.fullmatch(word)]
        for place, word in enumerate(window.words + others):
            rows.append((number, place < len(window.words), word))
            by_word.extend(_spelled(word, window.text))
            by_character.extend(map(words.characters(word).get, window.text, _BLANK))

    numbers, own, spellings = zip(*rows, strict=True)
    of_row = np.array(numbers)
    columns = sounds().columns_of(code_points("".join(w.text for w in windows))).reshape(-1, WIDTH)
    onset, length = sound_out(spellings, columns[of_row])
    each, start = np.arange(len(rows)), (onset - _DISTANCE / 16).argmax(axis=1)
    end = start + length[each, start]
    covered = (start[:, None] <= _INDEX) & (end[:, None] > _INDEX)
    strength = np.empty((4, len(rows), WIDTH), np.float32)
    strength[:2] = np.frombuffer(by_word + by_character, np.float32).reshape(2, -1, WIDTH)
    strength[2] = covered * np.clip((onset[each, start, None] + 1) / FULL_SOUND, 0, 1)
    strength[3] = strength[:3].max(axis=0)
    mine, first_rows = np.array(own), np.flatnonzero(np.diff(of_row, prepend=-1))
    explained = np.maximum.reduceat(strength * mine[:, None], first_rows, axis=1)
    return Links(
        of_row, mine, strength, onset, np.stack([start, end]), sounds().nameness[columns], first_rows, explained
    )

"""How each character around a mention is linked to each English word: by word, by character and by sound."""

import re
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np
import rjieba
from numpy.typing import NDArray

from oovtrans.candidates.pages import code_points
from oovtrans.candidates.windows import LEFT, WIDTH, Window, is_acronym
from oovtrans.lexicon import words
from oovtrans.lexicon.sounds import sound_out, sounds
from oovtrans.text import term_key

MOST_WORDS = 10
FULL_SOUND = 8.0  # nats at which a match by sound counts as sure

_DISTANCE = np.abs(np.arange(WIDTH) - LEFT).astype(np.float32)
_INDEX = np.arange(WIDTH)
_TITLE = re.compile(r"mrs?|ms|dr|prof|sir|jr|inc|ltd|\d{4}")


class Links(NamedTuple):
    """A row for each word of each window. A window's rows are adjacent: the term's words, then a longer name's."""

    window: NDArray[np.intp]
    own: NDArray[np.bool_]
    strength: NDArray[np.float32]  # (word, character or sound; row; position), from 0 to 1
    onset: NDArray[np.float32]  # (row, position): nats for the word's sound beginning here
    heard: NDArray[np.intp]  # (start or end, row): where the word sounds best
    nameness: NDArray[np.float32]  # (window, position)


def _spelled(word: str, text: str) -> list[float]:
    row = [0.0] * WIDTH
    for chinese, strength in chain([(word, 1.0)], words.translations(word).items()):
        at = text.find(chinese)
        while at >= 0:
            for position in range(at, at + len(chinese)):
                row[position] = max(row[position], strength)
            at = text.find(chinese, at + len(chinese))
    return row


def _abbreviated(letter: str, firsts: list[str]) -> list[float]:
    return [0.0 if (place := found.find(letter)) < 0 else 0.6 / (1 + place / 2) for found in firsts]


def link(term: str, windows: list[Window]) -> Links:
    own_words = words.english_words(term)[:MOST_WORDS] or [term_key(term)]
    letters = list("".join(own_words))[:MOST_WORDS] if is_acronym(term) else []
    usual = max((w.long_form for w in windows), key=lambda form: sum(w.long_form == form != [] for w in windows))
    rows: list[tuple[int, bool, str]] = []
    by_word: list[float] = []
    by_character: list[float] = []
    for number, window in enumerate(windows):
        text, long_form = window.text, window.long_form or usual
        others = words.english_words(" ".join(window.before[-3:] + window.after[:3]))
        others = [word for word in others if word not in words.FUNCTION_WORDS and not _TITLE.fullmatch(word)]
        if letters and not long_form:
            firsts = [first for token in rjieba.cut(text) for first in [words.initials(token)] * len(token)]
            for letter in letters:
                rows.append((number, True, "".join(letters)))
                by_word += _abbreviated(letter, firsts)
                by_character += repeat(0.0, WIDTH)
        mine = long_form or ([] if letters else own_words)
        for place, word in enumerate(mine + others):
            rows.append((number, place < len(mine), word))
            by_word += _spelled(word, text)
            by_character += map(words.characters(word).get, text, repeat(0.0))

    numbers, own, spellings = zip(*rows, strict=True)
    of_row = np.array(numbers)
    columns = sounds().columns_of(code_points("".join(w.text for w in windows))).reshape(-1, WIDTH)
    onset, length = sound_out(spellings, columns[of_row])
    each, start = np.arange(len(rows)), (onset - _DISTANCE / 16).argmax(axis=1)
    end = start + length[each, start]
    covered = (start[:, None] <= _INDEX) & (end[:, None] > _INDEX)
    strength = np.empty((3, len(rows), WIDTH), np.float32)
    strength[0].flat, strength[1].flat = by_word, by_character
    strength[2] = covered * np.clip((onset[each, start, None] + 1) / FULL_SOUND, 0, 1)
    return Links(of_row, np.array(own), strength, onset, np.stack([start, end]), sounds().nameness[columns])

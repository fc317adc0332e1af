"""What a text is about, as a vector: the mean of its Chinese words' vectors, which the corpus taught."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from oovtrans.codes import Vocabulary
from oovtrans.lexicon import words
from oovtrans.models import FOLDER, load_arrays
from oovtrans.text import level

FILE = FOLDER / "topics.npz"
Vector = NDArray[np.float32]


class _Words(NamedTuple):
    spellings: list[str]
    vectors: NDArray[np.int8]  # longer the more a word tells about a topic
    vocabulary: Vocabulary


@cache
def _words() -> _Words:
    arrays = load_arrays(FILE)
    spellings = str(arrays["words"]).split()
    return _Words(spellings, arrays["vectors"], Vocabulary(spellings))


def unit(vector: NDArray[np.floating]) -> Vector:
    return (vector / (np.sqrt(vector @ vector) or 1)).astype(np.float32)


def _mean(weighted: dict[str, float]) -> Vector:
    owners, rows = _words().vocabulary.found_in([*weighted])
    return unit(np.array([*weighted.values()], np.float32)[owners] @ _words().vectors[rows].astype(np.float32))


def topic(chinese: str) -> Vector:
    """A unit vector, or zeros if no word is known."""
    return _mean({level(chinese): 1})


def topic_of_context(context: str) -> Vector:
    """The same for text in either language. English words count through their translations."""
    translated = [pair for word in words.english_words(context) for pair in [*words.translations(word).items()][:3]]
    return _mean({word: strength**2 for word, strength in translated} | {level(context): 1})


def cues(chinese: str, count: int) -> list[str]:
    """The words that best stand for a text's topic."""
    _, rows = _words().vocabulary.found_in([level(chinese)])
    order = np.argsort(-(_words().vectors[rows] @ topic(chinese)), kind="stable")
    return [_words().spellings[row] for row in rows[order[:count]]]

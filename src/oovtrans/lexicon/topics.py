"""What a text is about, as a vector: the mean of its Chinese words' vectors, which the corpus taught."""

from collections.abc import Iterable
from functools import cache

import numpy as np
import rjieba
from numpy.typing import NDArray

from oovtrans.lexicon import words
from oovtrans.models import FOLDER, load_arrays
from oovtrans.text import level

FILE = FOLDER / "topics.npz"
Vector = NDArray[np.float32]


@cache
def _vectors() -> tuple[dict[str, int], NDArray[np.int8]]:
    """A vector is longer the more its word tells about a topic."""
    arrays = load_arrays(FILE)
    return {word: row for row, word in enumerate(str(arrays["words"]).split())}, arrays["vectors"]


def unit(vector: NDArray[np.floating]) -> Vector:
    return (vector / (np.linalg.norm(vector) or 1)).astype(np.float32)


def _mean(weighted: Iterable[tuple[str, float]]) -> Vector:
    rows, vectors = _vectors()
    known = {rows[word]: weight for word, weight in weighted if word in rows}
    total = np.array([*known.values()], np.float32) @ vectors[[*known]].astype(np.float32)
    return unit(total)


def topic(chinese: str) -> Vector:
    """A unit vector, or zeros if no word is known."""
    return _mean((word, 1) for word in rjieba.cut_for_search(level(chinese)))


def topic_of_context(context: str) -> Vector:
    """The same for text in either language. English words count through their translations."""
    translated = [pair for word in words.english_words(context) for pair in [*words.translations(word).items()][:3]]
    return _mean(
        [*((word, strength**2) for word, strength in translated), *((w, 1) for w in rjieba.cut(level(context)))]
    )


def cues(chinese: str, count: int) -> list[str]:
    """The words that best stand for a text's topic."""
    rows, vectors = _vectors()
    known = sorted({word for word in rjieba.cut(level(chinese)) if word in rows})
    order = np.argsort(-(vectors[[rows[word] for word in known]] @ topic(chinese)), kind="stable")
    return [known[at] for at in order[:count]]

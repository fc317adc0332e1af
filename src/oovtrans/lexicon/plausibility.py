"""What our own tables say of a rendering, whatever page or dictionary it came from."""

import math
from itertools import product

from oovtrans.lexicon import words
from oovtrans.lexicon.background import snippets_with
from oovtrans.lexicon.dictionary import Sense
from oovtrans.lexicon.sounds import LIKE, likeness
from oovtrans.text import DOT, fold, level


def borne_out(term: str, rendering: str) -> list[bool]:
    """For each of the term's words, whether the rendering holds something of its meaning or its sound."""
    key, parts = fold(rendering), level(rendering).split(DOT)
    return [
        any(words.characters(word).get(char, 0) > 0.3 for char in key)
        or max(likeness([*product([word], parts)])) > -LIKE
        for word in words.english_words(term)
    ]


def _is_everyday(char: str) -> bool:
    """Whether it is among the 3,755 characters of the first level of GB 2312."""
    return b"\xb0" <= char.encode("gb2312", "ignore") < b"\xd8"


def usual_first(term: str, senses: list[Sense]) -> list[Sense]:
    """An English term's senses, by how usual they are today. A lone character that is rare, or that is only ever part
    of a word, is left out, unless the dictionary has nothing else.
    """
    links = words.translations(term.lower())

    def stands_alone(chinese: str) -> bool:
        return len(chinese) > 1 or links.get(chinese, 0) >= (0.1 if _is_everyday(chinese) else 0.5)

    def usualness(sense: Sense) -> float:
        commonness = math.log10(1 + min(snippets_with(sense.chinese), 5000 if len(sense.chinese) > 1 else 30))
        return links.get(sense.chinese, 0) + 0.1 * commonness - 0.04 * sense.place

    return sorted([sense for sense in senses if stands_alone(sense.chinese)] or senses, key=usualness, reverse=True)

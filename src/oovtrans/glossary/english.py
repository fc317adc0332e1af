"""What is known of English words in general use, against which a document's own terms stand out."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

import marisa_trie

from oovtrans.models import FOLDER, mapped
from oovtrans.text import term_key

FILE = FOLDER / "english.trie"

_PLURALS = ("ies", "y"), ("s", ""), ("es", "")


class Usage(NamedTuple):
    """How a word or phrase is used."""

    kind: str = ""  # "noun", "adjective", "nationality", "verb", "participle", "other"; empty if unknown
    zipf: float = 0  # the logarithm of its uses in a billion words: 3 is once in a million, 6 once in a thousand
    capitals: float = 0  # the share of its uses inside a sentence that have a capital
    lists: str = ""  # listed as "t" a technical term, "c" a concept, "w" a compound, "n" a name, "g" a given name

    def packed(self) -> bytes:
        return f"{self.kind} {self.zipf:.1f} {self.capitals:.1f} {self.lists}".encode()


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


@cache
def _trie() -> marisa_trie.BytesTrie:
    return mapped(FILE)


@lru_cache(maxsize=200_000)
def usage(text: str) -> Usage:
    for value in _trie().get(term_key(text), ()):
        kind, zipf, capitals, lists = value.decode().split(" ")
        return Usage(kind, float(zipf), float(capitals), lists)
    return Usage()


@lru_cache(maxsize=200_000)
def singular(noun: str) -> str:
    """A common noun or an acronym without its plural ending."""
    if re.search(r"[A-Z\d]s$", noun):
        return noun[:-1]
    if re.search(r"(ss|us|is|ics)$", noun) or len(noun) < 4:
        return noun
    stems = [noun.removesuffix(ending) + stem for ending, stem in _PLURALS if noun.endswith(ending)]
    best = max(stems, key=lambda stem: (usage(stem).kind == "noun", usage(stem).zipf), default=noun)
    # "news", "series" and "diabetes" are far commoner than what would be their singulars, or those are no nouns.
    is_plural = usage(best).zipf > usage(noun).zipf - 1.2 and usage(best).kind in ("noun", "verb", usage(noun).kind)
    return best if is_plural else noun

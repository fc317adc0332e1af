"""The word table: which Chinese words and characters go with an English word, learned by alignment."""

import re
from functools import cache, lru_cache

import marisa_trie

from oovtrans.models import FOLDER, mapped
from oovtrans.text import level

FILE = FOLDER / "words.trie"
FUNCTION_WORDS = frozenset(["a", "an", "and", "at", "by", "de", "for", "in", "of", "on", "s", "the", "to", "with"])
GRADES = "0123456789"

_CAMEL = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z]{2})")
_WORD = re.compile(r"[a-z]+(?:'[a-z]{2,})?|\d+")


def english_words(text: str) -> list[str]:
    """The words that carry meaning or sound, levelled."""
    words = _WORD.findall(level(_CAMEL.sub(" ", text)))
    return [word.replace("'", "") for word in words if word not in FUNCTION_WORDS] or words


def affixes(word: str) -> list[str]:
    """The keys under which a word shares characters with its kin: arter(y), arter(ial); (lip)ase, (prote)ase."""
    return [f"{word[:6]}-", *([f"-{word[-4:]}"] if len(word) > 7 else [])]


@cache
def _trie() -> marisa_trie.BytesTrie:
    return mapped(FILE)


def _row(key: str) -> str:
    return b"".join(_trie().get(key, ())).decode()


@lru_cache(maxsize=50_000)
def translations(word: str) -> dict[str, float]:
    """Chinese words for an English word, likeliest first, each with the strength of the link from 0 to 1."""
    row = _row(word) or _row(word.removesuffix("s"))
    return {item[:-1]: (int(item[-1]) + 1) / 10 for item in row.split()}


@lru_cache(maxsize=50_000)
def characters(word: str) -> dict[str, float]:
    """Characters that are likelier in a translation of this word than elsewhere, with a strength from 0 to 1."""
    found: dict[str, float] = {}
    for row in map(_row, affixes(word)):
        for char, grade in zip(row[::2], row[1::2], strict=True):
            found[char] = max(found.get(char, 0), (int(grade) + 1) / 10)
    return found


@lru_cache(maxsize=50_000)
def initials(chinese: str) -> str:
    """The first letters of a Chinese word's English translations, likeliest first: what an acronym may use."""
    return _row(chinese)


def hint_words(term: str) -> list[str]:
    """Chinese words that a translation of the term probably holds, to steer a search towards pages that have one."""
    best = (next(iter(translations(word).items()), ("", 0.0)) for word in english_words(term))
    return [chinese for chinese, strength in best if strength >= 0.5 and len(chinese) > 1][:3]


def spellings(name: str) -> dict[str, float]:
    """The ways in which a name is known to be written by its sound, each with about how many names write it so."""
    return {item[:-1]: 2.0 ** (int(item[-1]) - 2) for item in _row(f"={name}").split()}

"""CC-CEDICT, looked up by exact English gloss or by headword."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import marisa_trie

from oovtrans.models import FOLDER, mapped
from oovtrans.text import fold, has_han, term_key

FILE = FOLDER / "cedict.trie"
MARKED = 10  # places by which an old, figurative, colloquial or abbreviated gloss is put back

_ENTRY = re.compile(r"\S+ (\S+) \[(.*?)] /(.*)/")
_ASIDE = re.compile(r"\([^()]*\)")
_ABBREVIATION = re.compile(r"(?:\(|, )([A-Z]{2,})(?:[),]|$)")
_NOT_A_TRANSLATION = re.compile(r"(CL:|see |variant of|old variant|also |abbr\.|surname |lit\.|Taiwan pr|used in )")
_KIND_OF_PLACE = re.compile(
    r" (?:(?:sub-?provincial|(?:prefecture|county)[ -]level) city|(?:city|county|district|town) (?:in|of)) ?.*"
)
_DESCRIBED = re.compile(r", abbr|^[A-Z][^,;]*[A-Z0-9][^ ,;]*, (?:the|an?) ")
_MARKED = re.compile(r"\((?:old|archaic|literary|dialect|slang|coll\.|Internet slang|derog\.|fig\.|bound form|Cant)")


class Sense(NamedTuple):
    english: str
    chinese: str
    place: int  # among the entry's glosses, from 0
    taiwanese: bool


def senses_of(line: str) -> Iterator[Sense]:
    """The glosses that translate a headword. A gloss often goes on to mention things that it does not translate."""
    entry = _ENTRY.match(line)
    if not entry or not has_han(entry[1]):
        return
    chinese, proper = entry[1], entry[2][:1].isupper()
    for place, sense in enumerate(entry[3].split("/")):
        if _NOT_A_TRANSLATION.match(sense):
            continue
        place += MARKED * bool(_MARKED.search(sense) or (proper and len(chinese) == 1))
        bare = _ASIDE.sub(" ", sense)
        named = proper or _DESCRIBED.search(bare)
        glosses = [_KIND_OF_PLACE.sub("", bare.split(",")[0])] if named else bare.split(";")
        name = glosses[0].split()
        initials = "".join(word[0] for word in name if word[0].isupper() or not proper).upper()
        glosses += [short for short in _ABBREVIATION.findall(sense) if short in initials]
        for gloss in glosses:
            english = re.sub(r"^(to|the|an?) ", "", " ".join(gloss.split()))
            if english and len(english.split()) <= 8 and not has_han(english):
                yield Sense(english, chinese, place, "(Tw)" in sense)


def compile_cedict(lines: Iterable[str]) -> marisa_trie.BytesTrie:
    rows = []
    for line in lines:
        for english, chinese, place, taiwanese in senses_of(line):
            for key in term_key(english), fold(chinese):  # what equals the key is left out
                cells = ["" if text == key else text for text in (english, chinese)]
                rows.append((key, "\t".join([*cells, str(place), "T" * taiwanese]).encode()))
    return marisa_trie.BytesTrie(rows)


@cache
def _trie() -> marisa_trie.BytesTrie:
    return mapped(FILE)


def look_up(term: str) -> list[Sense]:
    """The senses that have this English gloss, in any case, or this Chinese headword; main senses first."""
    key = fold(term) if has_han(term) else term_key(term)
    rows = (value.decode().split("\t") for value in _trie().get(key, ()))
    senses = (
        Sense(english or key, chinese or key, int(place), bool(region)) for english, chinese, place, region in rows
    )
    return sorted(senses, key=lambda sense: (sense.place, sense))

"""Terms of art in an English sentence: noun phrases that are listed, rare, defined or much repeated."""

import math
import re
from collections import Counter
from collections.abc import Container
from functools import lru_cache

from oovtrans.glossary.english import singular, usage
from oovtrans.glossary.names import Run
from oovtrans.glossary.sentences import Sentence
from oovtrans.text import term_key

_LONGEST = 4
_ADJECTIVE = re.compile(r".+(al|ic|ous|ive|ble|ful|less|ish|ary|ular|like|wide)")
_LEARNED = re.compile(r".+(al|ic|ar|ary)")  # how the adjectives of science end
_SPELLED = re.compile(r"[^\W\d_]+([-‑][^\W\d_]+)*")
_DEFINITION = re.compile(r"\s*\(([A-Z]{2,6})s?\)")


@lru_cache(maxsize=200_000)
def _kind(word: str) -> str:
    """The part of speech, from the ending if the word is not known."""
    if not _SPELLED.fullmatch(word) or len(word) < 3:
        return "other"
    if "-" in word:
        last = _kind(word.rpartition("-")[2])
        return "noun" if last == "noun" else "participle" if last != "other" else "other"
    if kind := usage(word).kind:
        return kind
    if word.endswith(("ed", "ing")):
        return "participle"
    return "other" if word.endswith("ly") else "adjective" if _ADJECTIVE.fullmatch(word) else "noun"


@lru_cache(maxsize=200_000)
def lemma(phrase: str) -> str:
    """A phrase in lower case, with its last word in the singular."""
    start, last = re.split(r"([^ -]*)$", phrase.lower())[:2]
    return start + singular(last)


def noun_phrases(sentence: Sentence, named: Container[int]) -> list[Run]:
    """Every run of up to four words outside the names that could be a noun phrase, the longer ones first."""
    words = sentence.words
    plain = [
        at not in named and (word.text.islower() or (word.leads and word.text[1:].islower()))
        for at, word in enumerate(words)
    ]
    kinds = [_kind(word.text.lower()) if is_plain else "other" for word, is_plain in zip(words, plain, strict=True)]
    runs = []
    first = 0  # of the stretch of fit words that has reached here
    for last, kind in enumerate(kinds):
        if kind == "other":
            first = last + 1
        elif not words[last].follows:
            first = last
        runs += [(start, last) for start in range(max(first, last - _LONGEST + 1), last + 1)]
    return sorted(runs, key=lambda run: run[0] - run[1])


def _zipf(word: str) -> float:
    return max(usage(word).zipf, usage(singular(word)).zipf, usage(word + "s").zipf)


def is_defined(sentence: Sentence, run: Run) -> bool:
    """Whether the phrase is followed by its own acronym, as in "open reading frame (ORF)"."""
    short = _DEFINITION.match(sentence.paragraph, sentence.words[run[1]].end)
    return bool(short and short[1].lower() == "".join(word[0] for word in term_key(sentence.between(*run)).split()))


def is_jargon(phrase: str, counts: Counter[str], length: int) -> bool:
    """`phrase` is a lemma; `counts` has the uses of each lemma in a document of `length` words."""
    words = phrase.split()
    lists, count = usage(phrase).lists + usage(phrase + "s").lists, counts[phrase]
    kinds = [_kind(word) for word in words]
    parts = term_key(phrase).split()
    rarest = min(map(_zipf, parts))
    if len(parts) == 1:
        # How many powers of ten commoner the word is here than in English at large.
        keyness = math.log10(count / max(length, 2000)) + 9 - rarest
        if kinds != ["noun"] and not (kinds == ["adjective"] and rarest < 3 and "t" in lists):
            return False
        if not usage(phrase).kind and len(phrase) > 8 and rarest < 3.8 and usage(phrase).capitals < 0.6:
            return True  # too new or too special for a dictionary
        if "t" in lists:
            return rarest < (3.75 if "c" in lists else 3.4) or (rarest < 4.1 and count > 1 and keyness > 1.7)
        if "c" in lists:
            return rarest < 3.3 or (rarest < 4.1 and count > 2 and keyness > 2)
        return rarest < 2.5 and (not usage(phrase).kind or count > 1) and (rarest > 0 or count > 1 or len(phrase) > 4)
    if kinds[0] == "verb" and _zipf(words[0]) > 5.5:  # an idiom: make sense, take place
        return False
    if "t" in lists:
        return kinds[-1] != "participle" or phrase.endswith("ing")
    if "c" in lists:
        return kinds[-1] != "verb" and (rarest < 4.6 or count > 1)
    if kinds[-1] != "noun" or "verb" in kinds or "participle" in kinds or len(words) > 2:
        return False
    is_compound = kinds[0] == "noun" and len(words) == 2
    if "w" in lists and rarest < 4.0:
        return True
    if count >= max(2, math.log10(length)) and (is_compound or rarest < 4) and rarest < 4.9:
        return True
    is_learned = len(words) == 2 and _LEARNED.fullmatch(words[0]) and _zipf(words[0]) < 3.7
    return (
        bool(is_learned or (is_compound and "t" in usage(words[0]).lists))
        and "t" in usage(words[-1]).lists
        and rarest < 4.6
    )

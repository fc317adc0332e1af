"""Renderings for a term that nobody has written about: names by sound, phrases from their parts."""

import heapq
import re
from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from oovtrans.lexicon import dictionary, words
from oovtrans.lexicon.sounds import LIKE, LONGEST_WORD, likeness, sounds
from oovtrans.lexicon.speller import OVERSEAS, PEOPLE, spell
from oovtrans.records import Region
from oovtrans.text import DOT, level

MOST_WORDS = 8
BEAM = 12

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]{2,})?|&")
_POSSESSIVE = re.compile(r"['’]s\b")
_HONORIFIC = re.compile(r"^(?:Mrs?|Ms|Dr|Prof|Sen|Rep|Sir)\b\.? (?=[A-Z])")
_REGNAL = dict(zip(["II", "III", "IV", "VI", "VII", "VIII"], "二三四六七八", strict=True))
_UNSAYABLE = re.compile(r"^[^aeiouy]+$|[^aeiouy]{6}|(.)\1\1")
_TURNING = frozenset(["of", "for", "on", "in", "at"])  # Chinese puts what follows these first
_LEADING = {"lake": "湖", "mount": "山", "mt": "山", "cape": "角", "river": "河", "fort": "堡", "port": "港"}
_PARTICLE = re.compile("al|bin|d[aeiu]|del|el|l[ae]|l[ao]s|new|puerto|saint|san|santa|sao|st|v[ao]n")


class Piece(NamedTuple):
    text: str
    chance: float
    by_sound: bool


def _shares(weights: dict[str, float]) -> dict[str, float]:
    total = sum(weights.values())
    return {text: weight / total for text, weight in weights.items()}


def _fame(word: str) -> float:
    """How many known names have this word in them, written by its sound."""
    return sum(words.spellings(word).values())


def _likeness(word: str, texts: Collection[str]) -> dict[str, float]:
    return dict(zip(texts, likeness([(word, text) for text in texts]), strict=True))


def _by_sound(word: str, style: int) -> dict[str, float]:
    """The speller's ways to write a name, and before them the ways in which it is known to be written."""
    if not re.fullmatch(f"[a-z]{{2,{LONGEST_WORD + 8}}}", word) or _UNSAYABLE.search(word):
        return {}
    spelled = spell(word, style)
    listed = [sense.chinese for sense in dictionary.look_up(word) if not sense.taiwanese or style == OVERSEAS]
    like = _likeness(word, [*spelled, *listed])
    weights = {text: chance for text, chance in spelled.items() if like[text] > -LIKE}
    for text, count in [*words.spellings(word).items(), *((text, 6) for text in listed if like[text] > 0)]:
        weights[text] = weights.get(text, 0) + count * (0.15 + 2 * spelled.get(text, 0) ** 0.5)
    total = sum(weights.values()) + 1 - sum(spelled.values())
    return {text: weight / total for text, weight in weights.items()}


@lru_cache(maxsize=10_000)
def _by_meaning(word: str, named: bool = True) -> tuple[dict[str, float], float]:
    """A word's translations, and the share of its uses that are by meaning and not by sound."""
    senses = dictionary.look_up(word) or dictionary.look_up(word.removesuffix("s"))
    listed = {sense.chinese for sense in senses if sense.place < 2}
    linked = {text: strength**4 / (1 + at / 2) for at, (text, strength) in enumerate(words.translations(word).items())}
    is_common = any(sense.english.islower() for sense in senses)
    if not is_common and len(linked) < 6 and (_fame(word) or named):  # a rare name's links are mostly bits of its sound
        linked = {text: weight for text, weight in linked.items() if text in listed}
    meant: dict[str, float] = defaultdict(float)
    linked = dict.fromkeys(sorted(listed), 0.002) | linked
    for text, like in _likeness(word, linked).items():
        if like < LIKE:
            meant[text.removesuffix("的") or text] += linked[text] * (2 if text in listed else 1)
    total = sum(meant.values())
    return _shares(meant), total / (total + 0.02 * _fame(word) + (0.001 if is_common else 0.15))


@lru_cache(maxsize=10_000)
def _pieces(written: str, style: int, personal: bool) -> list[Piece]:
    """The ways to render one word. In a `personal` name every word goes by sound."""
    word = level(written).replace("'", "")
    if word in ("and", "&"):
        return [] if personal else [Piece("和", 1, False)]
    if written in _REGNAL:
        return [Piece(f"{_REGNAL[written]}世", 0.7, False)]
    if not word.isalpha() or len(word) == 1 or (written.isupper() and len(word) <= 4):
        return [Piece(written, 1 if word.isdigit() or len(word) == 1 else 0.5, len(word) == 1)]
    meanings, share = _by_meaning(word, named=not written.islower())
    if personal:
        meanings, as_name = {}, max(1 - share, min(_fame(word) / 4, 1))
    elif written.islower() and not _PARTICLE.fullmatch(word):
        share, as_name = share**0.5, 0.0 if meanings else 0.3
    else:
        as_name = 1 - share
    pieces = [Piece(text, chance * share, False) for text, chance in meanings.items()]
    if as_name > 0.01:
        pieces += [Piece(text, chance * as_name, True) for text, chance in _by_sound(word, style).items()]
    return heapq.nlargest(BEAM, pieces, key=lambda piece: piece.chance)


def _joined(parts: list[list[Piece]], dotted: list[bool]) -> list[Piece]:
    """The likeliest ways to take one piece from each part. `dotted` says where two sounds are kept apart."""
    beam = parts[0]
    for part, dot in zip(parts[1:], dotted, strict=True):
        longer = (
            Piece(a.text + DOT * (dot and a.by_sound and b.by_sound) + b.text, a.chance * b.chance, b.by_sound)
            for a in beam
            for b in part
        )
        beam = heapq.nlargest(BEAM, longer, key=lambda piece: piece.chance)
    return beam


def _in_chinese_order(written: list[str]) -> list[list[str]]:
    """The term's stretches between prepositions, last first: Bank of X is X, then Bank."""
    stretches: list[list[str]] = [[]]
    for word in written:
        if word.lower() in _TURNING:
            stretches.insert(0, [])
        elif word.lower() != "the" and word not in ("a", "an"):
            stretches[0].append(word)
    return [stretch for stretch in stretches if stretch]


def _parts(stretch: list[str], style: int) -> list[list[Piece]]:
    """A part for each word, or for several that the dictionary has together."""
    if len(stretch) > 1 and (generic := _LEADING.get(stretch[0].lower())):
        return [*_parts(stretch[1:], style), [Piece(generic, 0.8, False)]]
    for size in range(len(stretch), 1, -1):
        if senses := dictionary.look_up(" ".join(stretch[:size])):
            listed = [Piece(sense.chinese, 0.8 / (1 + at) ** 2, False) for at, sense in enumerate(senses[:3])]
            return [listed, *_parts(stretch[size:], style)]
    return [_pieces(stretch[0], style, personal=False), *_parts(stretch[1:], style)] if stretch else []


def _is_romanised_chinese(written: list[str]) -> bool:
    """A name such as Qian Qichen has characters of its own, which its sound cannot tell."""
    syllables = sounds().known_syllables
    keys = [word.lower() for word in written]
    if len(keys) != 2 or not any(key in syllables for key in keys):
        return False
    sayable = (any(key[:at] in syllables and key[at:] in syllables | {""} for at in range(1, 7)) for key in keys)
    return all(sayable) and not all(_by_meaning(key)[1] > 0.7 or words.spellings(key) for key in keys)


def _readings(written: list[str], style: int) -> list[Piece]:
    """The term as a phrase and as a person's name. A known first and last name make the phrase unlikely."""
    parts = [part for stretch in _in_chinese_order(written) for part in _parts(stretch, style)]
    phrases = _joined(parts, [False] * (len(parts) - 1)) if parts else []
    keys = [*map(level, written)]
    if not (1 < len(written) <= 4 and written[0][0].isupper()) or _TURNING & {*keys} or keys[0] in ("the", *_LEADING):
        return phrases
    dotted = [not _PARTICLE.fullmatch(first) for first in keys[:-1]]
    names = _joined([_pieces(word, style, personal=True) for word in written], dotted)
    forename, headed = len(keys[0]) == 1 or _fame(keys[0]) > 3, _by_meaning(keys[-1])[1] > 0.8
    as_phrase = 0.1 if forename and (_fame(keys[-1]) > 1 or not headed) else 1
    as_name = 0.2 if headed and not forename else 1
    undotted = {name.text.replace(DOT, "") for name in names}
    return [piece._replace(chance=piece.chance * as_name) for piece in names] + [
        piece._replace(chance=piece.chance * as_phrase) for piece in phrases if piece.text not in undotted
    ]


def guess(term: str, region: Region = "zh-CN") -> dict[str, float]:
    """Renderings, likeliest first, each with the model's own chance for it."""
    written = _WORD.findall(_POSSESSIVE.sub("", _HONORIFIC.sub("", term)))
    if term.isupper() and max(map(len, written), default=0) > 5:
        written = [word.title() for word in written]
    if not 0 < len(written) <= MOST_WORDS or re.search(r"[+#/\\=_<>@]", term) or _is_romanised_chinese(written):
        return {}
    chances: dict[str, float] = defaultdict(float)
    for text, chance, _ in _readings(written, PEOPLE if region == "zh-CN" else OVERSEAS):
        if not text.isascii():
            chances[text] += chance
    return dict(sorted(chances.items(), key=lambda item: -item[1])[:BEAM])

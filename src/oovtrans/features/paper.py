"""The paper's local, global and Boolean features (section 5). docs/method.md says how we read its vague places."""

import re
from functools import lru_cache

import rjieba
from rapidfuzz.distance import Levenshtein

from oovtrans.lexicon import background, dictionary
from oovtrans.lexicon.sounds import sounds
from oovtrans.snippets import Meeting, Pages

BETA = 0.25
FAR = 200  # the distance of a candidate that never shares a snippet with the term

_ENGLISH_RULES = {"ph": "f", "th": "s", "ck": "k", "ce": "se", "ci": "si", "x": "ks", "ch": "c", "c": "k", "q": "k"}
_ENGLISH_RULE = re.compile("|".join(_ENGLISH_RULES))
_PINYIN_RULE = re.compile("(?<=[zcs])h|(?<=n)g")
# Chinese has one sound where English has a voiced and a voiceless one, and writers choose freely among these.
_CONSONANTS = str.maketrans("bdgvrzxqj", "ptkwlsscc", "aeiouy")
_NOT_LETTER = re.compile("[^a-z]")
_MARK_WORD = re.compile("全称|叫|译为|名称|称为")
_BRACKET = re.compile(r"[()\[\]]")
_BESIDE = re.compile(r"[\W_]?")
_OPENING = re.compile(r"[”》\"]?[(\[][“《\"]?")


@lru_cache(maxsize=4096)
def _english_consonants(english: str) -> str:
    spoken = _ENGLISH_RULE.sub(lambda rule: _ENGLISH_RULES[rule[0]], _NOT_LETTER.sub("", english.lower()))
    return re.sub(r"(.)\1", r"\1", spoken).translate(_CONSONANTS)


def phonetic_value(english: str, chinese: str) -> float:
    """PV = 1 - EditDist(S', T') / (Len(S') + Len(T')), where S' and T' are the two sides' consonants (eq. 2)."""
    left = _english_consonants(english)
    right = _NOT_LETTER.sub("", _PINYIN_RULE.sub("", sounds().pinyin(chinese))).translate(_CONSONANTS)
    return 1 - Levenshtein.distance(left, right) / (len(left) + len(right)) if left or right else 1.0


def length_ratio(english: str, chinese: str) -> float:
    """LR = English words / Chinese words. A lone word in capitals counts its letters."""
    words = english.split()
    size = len(english) if len(words) == 1 and english.isupper() else len(words)
    pieces = [piece for word in rjieba.cut(chinese) if word.isalnum() for piece in _pieces(word)]
    return max(size, 1) / max(len(pieces), 1)


@lru_cache(maxsize=50_000)
def _pieces(word: str) -> tuple[str, ...]:
    """The segmenter keeps compounds whole, where the paper counts "significant pieces": 非, 典型, 肺炎."""
    if len(word) > 3 and rjieba.has_word(word[-2:]):
        return *_pieces(word[:-2]), word[-2:]
    if len(word) == 3 and word[0] in "非反副超半前" and rjieba.has_word(word[1:]):
        return word[0], word[1:]
    return (word,)


@lru_cache(maxsize=4096)
def _glosses(word: str) -> list[str]:
    return sorted({sense.chinese for sense in dictionary.look_up(word)}, key=lambda chinese: (-len(chinese), chinese))


def phonetic_and_semantic(english: str, chinese: str) -> float:
    """P&S_IF = (LScore + PV(S'', T'')) / (LScore + 1): LScore words match by meaning, and S'', T'' remain (eq. 3)."""
    matched, unmatched = 0, []
    for word in english.split():
        gloss = next((gloss for gloss in _glosses(word) if gloss in chinese), None)
        if gloss:
            matched, chinese = matched + 1, chinese.replace(gloss, "", 1)
        else:
            unmatched.append(word)
    return (matched + phonetic_value("".join(unmatched), chinese)) / (matched + 1)


def chi_square(a: float, b: float, c: float, d: float) -> float:
    """CV = N (ad - bc)² / ((a + b)(a + c)(b + d)(c + d)), over snippets with both, the term, the candidate, neither."""
    return (a + b + c + d) * (a * d - b * c) ** 2 / ((a + b) * (a + c) * (b + d) * (c + d) or 1)


def r_rank(length: int, longest: int, tf: int, term_frequency: int) -> float:
    """R_Rank = β |T| / MAX_WL + (1 - β) TF / Freq (eq. 8)."""
    return BETA * length / longest + (1 - BETA) * tf / max(term_frequency, 1)


def local_features(english: str, spelling: str) -> dict[str, float]:
    return {
        "Len": len(spelling),
        "PV": phonetic_value(english, spelling),
        "LR": length_ratio(english, spelling),
        "P&S_IF": phonetic_and_semantic(english, spelling),
    }


def global_features(
    pages: Pages, spelling: str, tf: int, meetings: dict[int, Meeting | None], longest: int
) -> dict[str, float]:
    """Frequencies, χ², CO_Dist (the mean of each snippet's least distance, eq. 6) and the ranks (eq. 7)."""
    distances = [meeting.distance for meeting in meetings.values() if meeting]
    df, both, with_term = len(meetings), len(distances), len(pages.mentions_by_page)
    elsewhere = df - both + background.snippets_with(spelling)
    return {
        "Freq": len(pages.mentions),
        "TF": tf,
        "DF": df,
        "CO_Freq": both,
        "CV": chi_square(both, with_term - both, elsewhere, background.SNIPPETS - elsewhere),
        "CO_Dist": sum(distances) / both if both else FAR,
        "T_Rank": min(meetings, default=0) + 1,
        "A_Rank": sum(meetings) / max(df, 1) + 1,
        "S_Rank": tf * len(spelling),
        "R_Rank": r_rank(len(spelling), longest, tf, len(pages.mentions)),
        "D_Rank": df * len(spelling),
    }


def boolean_features(pages: Pages, meetings: dict[int, Meeting | None]) -> dict[str, float]:
    """1 if it holds in some snippet, else -1.

    PD: within 10 characters. NR: next to the term. BNR: as "T (S)" or "S (T)". SMW: a marker word between the two
    within 10 characters, or a bracket within 5.
    """
    gaps = {
        pages.text[(at := min(meeting.place[1], meeting.mention[1])) : at + meeting.distance]
        for meeting in meetings.values()
        if meeting and meeting.distance <= 10
    }
    tight = [gap.replace(" ", "") for gap in gaps]
    holds = {
        "PD": bool(gaps),
        "NR": any(map(_BESIDE.fullmatch, tight)),
        "BNR": any(map(_OPENING.fullmatch, tight)),
        "SMW": any(_MARK_WORD.search(gap) or (len(gap) <= 5 and _BRACKET.search(gap)) for gap in gaps),
    }
    return {name: 1 if value else -1 for name, value in holds.items()}

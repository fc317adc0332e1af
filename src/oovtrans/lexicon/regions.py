"""Which region a page speaks for, and how to write a rendering there."""

import re
from functools import cache, lru_cache
from itertools import pairwise

import msgspec
import numpy as np
from numpy.typing import NDArray

from oovtrans.codes import Vocabulary
from oovtrans.lexicon.sounds import sounds
from oovtrans.models import FOLDER
from oovtrans.records import Region, Snippet
from oovtrans.text import converter, fold, host_of

FILE = FOLDER / "regions.json"

# Taiwanese and Hong Kong publishers offer their pages in Simplified characters too, so the site decides where it can.
_SITES: dict[Region, re.Pattern[str]] = {
    "zh-TW": re.compile(r"\.tw(:\d+)?$"),
    "zh-HK": re.compile(r"\.(hk|mo)(:\d+)?$|(^|\.)hk"),
    "zh-CN": re.compile(r"\.cn(:\d+)?$"),
}
_CANTONESE = re.compile("[嘅咗喺哋嘢啲唔佢冇]")
_CONVERSIONS = {"zh-CN": "t2s", "zh-TW": "s2tw", "zh-HK": "s2hk"}
_KEPT_IN_NAMES = "里干托于布范占岳郁朴斗余"  # these have another Traditional form, but not where they stand for a sound


@lru_cache(maxsize=4096)
def _region_of_host(host: str) -> Region | None:
    return next((region for region, pattern in _SITES.items() if pattern.search(host)), None)


def is_traditional(text: str) -> bool:
    """GBK has both scripts and GB 2312 only Simplified, so a Traditional text loses much more to the latter."""
    return len(text.encode("gb2312", "ignore")) < 0.9 * len(text.encode("gbk", "ignore"))


def region_of_site(url: str) -> Region | None:
    return _region_of_host(host_of(url))


def opening(snippet: Snippet) -> str:
    """The part of a snippet whose pairs of characters tell Taiwan's writing in Simplified from the mainland's."""
    return f"{snippet.title} {snippet.text[:160]}"


@cache
def _taiwanese_pairs() -> tuple[Vocabulary, NDArray[np.float64], float]:
    weights = _leanings()["Taiwan's pages"]
    return Vocabulary([*weights]), np.array([*weights.values()]), weights.get("", 0)


def _region_of(snippet: Snippet, reads_as_taiwanese: bool) -> Region | None:
    if region := region_of_site(snippet.url):
        return region
    if _CANTONESE.search(snippet.text):
        return "zh-HK"
    if reads_as_taiwanese or is_traditional(snippet.text):
        return "zh-TW"
    return None if host_of(snippet.url) in _leanings()["mixed sites"] else "zh-CN"


def regions_of(snippets: list[Snippet]) -> list[Region | None]:
    """By the site, or else by the writing. None on a site that mixes its own copy with Taiwan's, in Simplified."""
    if not snippets:
        return []
    pairs, weights, constant = _taiwanese_pairs()
    owners, found = pairs.found_in([*map(opening, snippets)])
    odds = np.bincount(owners, weights[found], len(snippets)) + constant
    return [*map(_region_of, snippets, (odds > 0.01).tolist())]


def grams(rendering: str) -> list[str]:
    key = fold(rendering)
    return [*key, *map("".join, pairwise(key))]


@cache
def _leanings() -> dict[str, dict[str, float]]:
    return msgspec.json.decode(FILE.read_bytes())


def leaning(rendering: str, region: Region) -> float:
    """The log odds, by its characters alone, that this is the region's wording and not another's: 川普 is Taiwan's."""
    weights = _leanings()[region]
    return sum(weights.get(gram, 0) for gram in grams(rendering))


def in_script(text: str, region: Region) -> str:
    """The same wording in the region's characters. Text that is already Traditional stays as its writer had it."""
    simplified = converter("t2s").convert(text)
    if region == "zh-CN" or simplified != text:
        return simplified if region == "zh-CN" else text
    converted = list(converter(_CONVERSIONS[region]).convert(text))
    for at, char in enumerate(text if len(converted) == len(text) else ""):
        if char in _KEPT_IN_NAMES and sounds().sounds_foreign(text[max(at - 1, 0) : at] + text[at + 1 : at + 2]):
            converted[at] = char
    return "".join(converted)

"""Which region a page speaks for, and how to write a rendering there."""

import json
import re
from functools import cache, lru_cache
from itertools import pairwise, repeat
from operator import add

from oovtrans.lexicon.sounds import sounds
from oovtrans.models import FOLDER
from oovtrans.records import Region, Snippet
from oovtrans.text import converter, fold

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


def host_of(url: str) -> str:
    return url.partition("//")[2].partition("/")[0]


def region_of_site(url: str) -> Region | None:
    return _region_of_host(host_of(url))


def region_of(snippet: Snippet) -> Region | None:
    """By the site, or else by the writing. None on a site that mixes its own copy with Taiwan's, in Simplified."""
    if region := region_of_site(snippet.url):
        return region
    if _CANTONESE.search(snippet.text):
        return "zh-HK"
    if is_traditional(snippet.text):
        return "zh-TW"
    weights = _leanings()["Taiwan's pages"]
    if sum(map(weights.get, page_grams(snippet), repeat(0))) > 0:
        return "zh-TW"
    return None if host_of(snippet.url) in _leanings()["mixed sites"] else "zh-CN"


def page_grams(snippet: Snippet) -> set[str]:
    """The pairs of characters at the start of a snippet, and "" for the constant of a linear model."""
    text = f"{snippet.title} {snippet.text[:160]}"
    return {"", *map(add, text, text[1:])}


def grams(rendering: str) -> list[str]:
    key = fold(rendering)
    return [*key, *map("".join, pairwise(key))]


@cache
def _leanings() -> dict[str, dict[str, float]]:
    return json.loads(FILE.read_text(encoding="utf-8"))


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

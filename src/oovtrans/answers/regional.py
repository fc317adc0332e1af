"""Choosing the wording that a region uses, among renderings that are all right."""

import math

from oovtrans.answers.findings import Option
from oovtrans.lexicon.regions import leaning
from oovtrans.records import Region

# Nats for each sign, fitted to terms whose regional wordings Wikipedia's editors list; confidence is given more.
CONFIDENCE, HERE, ELSEWHERE, SHARE, LEANING = 2.0, 0.6, -0.4, 2.3, 0.75
INCUMBENT = 0.5  # what a rival must gain to pass the ranker's first choice
CLEARLY = 0.2  # by how much more of its pages must be from the region
LIKELY = 0.85  # the confidence that it needs in the default region, where users asked for no such preference
UNSEEN = -1.5  # for a dictionary entry that no page uses
LABELLED = 4  # the pages that a reference work's regional label counts for


def _pages(option: Option) -> dict[str, int]:
    return {name: count or LABELLED for name, count in option.regions.items()}


def _fit(option: Option, region: Region) -> float:
    pages = _pages(option)
    here, total = pages.get(region, 0), sum(pages.values())
    return (
        CONFIDENCE * math.log(option.confidence)
        + HERE * math.log1p(here)
        + ELSEWHERE * math.log1p(total - here)
        + SHARE * here / (total + 1)
        + LEANING * max(-4, min(4, leaning(option.text, region)))
        + UNSEEN * (not pages and not option.evidence)
    )


def _share(option: Option, region: Region) -> float:
    return _pages(option).get(region, 0) / (sum(_pages(option).values()) or 1)


def for_region(options: list[Option], region: Region) -> list[Option]:
    """Put first the finding that best fits the region. The ranker's choice yields only to a more regional one."""
    if not options:
        return options
    first, *others = options
    least = _share(first, region) + CLEARLY if region in first.regions else 0
    rivals = [
        option
        for option in others
        if option.status != "guessed"
        and _share(option, region) >= least
        and (option.confidence >= LIKELY or region != "zh-CN")
    ]
    best = max([first, *rivals], key=lambda option: _fit(option, region) + INCUMBENT * (option is first))
    return [best, *(option for option in options if option is not best)]

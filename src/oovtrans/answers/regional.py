"""Choosing the wording that a region uses, among renderings that are all right."""

import math

from oovtrans.answers.findings import Option
from oovtrans.lexicon.regions import leaning
from oovtrans.records import Region

# Nats for each sign, fitted to terms whose regional wordings Wikipedia's editors list; confidence is given more.
CONFIDENCE, HERE, ELSEWHERE, SHARE, LEANING = 2.0, 0.6, -0.4, 2.3, 0.75
INCUMBENT = 0.5  # what a rival must gain to pass the ranker's first choice
CLEARLY = 0.3  # by how much more of its pages must be from the region
LIKELY = 0.85  # the confidence that it needs in the default region, where users asked for no such preference
ESTABLISHED, SURE = 5, 0.95  # with so many pages from the region, it yields only to a sure rival with as many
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


def _may_pass(rival: Option, first: Option, region: Region) -> bool:
    """The ranker's choice yields only to a finding that is more the region's own."""
    foreign = region not in first.regions and sum(first.regions.values()) >= ESTABLISHED
    if rival.status == "guessed" or (region == "zh-CN" and rival.confidence < LIKELY and not foreign):
        return False
    if not (used := _pages(first).get(region, 0)):
        return region != "zh-CN" or (bool(first.regions) and region in rival.regions)
    clearer = _share(rival, region) >= _share(first, region) + CLEARLY
    is_established = used >= ESTABLISHED and _share(first, region) >= 0.3
    return clearer and (not is_established or (rival.confidence >= SURE and _pages(rival)[region] >= used))


def for_region(options: list[Option], region: Region) -> list[Option]:
    """Put first the finding that best fits the region."""
    if not options:
        return options
    first, *others = options
    rivals = [first, *(rival for rival in others if _may_pass(rival, first, region))]
    best = max(rivals, key=lambda option: _fit(option, region) + INCUMBENT * (option is first))
    return [best, *(option for option in options if option is not best)]

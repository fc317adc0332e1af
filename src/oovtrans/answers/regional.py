"""Choosing the wording that a region uses, among renderings that are all right."""

import math

from oovtrans.answers.findings import Option
from oovtrans.lexicon.regions import leaning
from oovtrans.records import Region

# Nats for each sign, fitted to terms whose regional wordings Wikipedia's editors list; confidence is given more.
CONFIDENCE, HERE, ELSEWHERE, SHARE, LEANING = 2.0, 0.6, -0.4, 2.3, 0.75
INCUMBENT = 0.5  # what a rival must gain to pass the ranker's first choice
UNSEEN = -1.5  # for a dictionary entry that no page uses
LABELLED = 4  # the pages that a reference work's regional label counts for


def _fit(option: Option, region: Region) -> float:
    pages = {name: count or LABELLED for name, count in option.regions.items()}
    here, total = pages.get(region, 0), sum(pages.values())
    return (
        CONFIDENCE * math.log(option.confidence)
        + HERE * math.log1p(here)
        + ELSEWHERE * math.log1p(total - here)
        + SHARE * here / (total + 1)
        + LEANING * max(-4, min(4, leaning(option.text, region)))
        + UNSEEN * (not pages and not option.evidence)
    )


def for_region(options: list[Option], region: Region) -> list[Option]:
    """Put first the finding that best fits the region. A guess never passes a finding."""
    found = [option for option in options if option.status != "guessed"]
    if len(found) < 2:
        return options
    best = max(found, key=lambda option: _fit(option, region) + INCUMBENT * (option is found[0]))
    return [best, *(option for option in options if option is not best)]

"""The features that the default method adds: what the tagger's readings come to over all pages."""

import math
from collections import Counter

from oovtrans.records import Proposal
from oovtrans.snippets import Pages, site_of
from oovtrans.text import DOT, Span, has_han

_SAMPLE = 40


def vote_features(pages: Pages, proposal: Proposal) -> dict[str, float]:
    """Sums of the tagger's chances. Reprints were read once; a site's further pages add less than a new site does."""
    chances = [sighting.chance for sighting in proposal.sightings] or [0.0]
    by_site: dict[str, float] = {}
    for sighting in proposal.sightings:
        by_site.setdefault(site_of(pages.snippets[pages.page_at(sighting.start)].url), sighting.chance)
    return {
        "Best": chances[0],
        "Odds": max(math.log((chances[0] + 1e-4) / (1 - chances[0] + 1e-3)), -9),
        "Votes": sum(chances),
        "Sites": sum(by_site.values()),
        "Glossed": sum(sighting.chance for sighting in proposal.sightings if sighting.glossed),
        "Rendered": proposal.features.get("Rendered", 0),
        "Explained": proposal.features.get("Explained", 0),
    }


def _freedom(neighbours: list[str]) -> tuple[float, float]:
    """How many different things stand beside a string, and the share of the commonest character among them."""
    bound = Counter(char for char in neighbours if char == DOT or has_han(char))
    return len(bound) + min(len(neighbours) - bound.total(), 2), max(bound.values(), default=0) / len(neighbours)


def boundary_features(pages: Pages, places: list[Span]) -> dict[str, float]:
    """A whole rendering has varied neighbours; a fragment keeps being continued by the same character."""
    text = pages.text
    contexts = {(text[start - 3 : start], text[end : end + 3]) for start, end in places[:_SAMPLE]}
    left_kinds, left_bound = _freedom([left[-1:] for left, _ in contexts])
    right_kinds, right_bound = _freedom([right[:1] for _, right in contexts])
    return {
        "LeftKinds": left_kinds,
        "LeftBound": left_bound * (len(contexts) > 1),
        "RightKinds": right_kinds,
        "RightBound": right_bound * (len(contexts) > 1),
        "Opens": sum(not left[-1:].isalnum() and left[-1:] != DOT for left, _ in contexts),
    }


def rival_features(key: str, votes: dict[str, float]) -> dict[str, float]:
    """The candidate's share of all votes, and the shares of its longer and shorter cuts."""
    total = sum(votes.values()) + 0.05
    return {
        "Share": votes[key] / total,
        "Lead": votes[key] / (max(votes.values()) + 0.01),
        "Longer": sum(n for other, n in votes.items() if key in other != key) / total,
        "Shorter": sum(n for other, n in votes.items() if key != other in key) / total,
    }

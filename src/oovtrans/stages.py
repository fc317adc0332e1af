"""The middle of the flow: snippets to candidates, and candidates to features, in either direction."""

from oovtrans.candidates.english import english_beside
from oovtrans.candidates.pages import Pages
from oovtrans.candidates.proposals import propose
from oovtrans.features.describe import describe
from oovtrans.methods import Method
from oovtrans.records import Proposal, Results
from oovtrans.text import MAX_TERM_LENGTH, fold, has_han


def read(results: Results, method: Method) -> Pages:
    return Pages(results.term, results.snippets[: method.snippets] if len(results.term) <= MAX_TERM_LENGTH else [])


def extract(pages: Pages, method: Method) -> list[Proposal]:
    if not pages.mentions:
        return []
    return english_beside(pages) if has_han(pages.term) else propose(pages, method)


def measure(pages: Pages, proposals: list[Proposal], method: Method) -> list[Proposal]:
    """The candidates with their features."""
    if not has_han(pages.term):
        describe(pages, proposals, method)
        return proposals
    # An English candidate has the features that the Chinese term would have as a candidate for it.
    for proposal in proposals:
        meetings = pages.meetings(pages.places(proposal.spellings))
        turned = Pages(proposal.text, [pages.snippets[page] for page, meeting in meetings.items() if meeting])
        rivals = propose(turned, method, wanted=pages.term.strip())
        describe(turned, rivals, method)
        proposal.features = next((rival.features for rival in rivals if fold(rival.text) == fold(pages.term)), {})
    return [proposal for proposal in proposals if proposal.features]


def stands_in(pages: Pages, proposal: Proposal) -> bool:
    """Whether a candidate that was read from a file points at these pages."""
    places = [at for s in proposal.sightings for at in (s.start, s.end, *s.mention)]
    chances = all(0 <= sighting.chance <= 1 for sighting in proposal.sightings)
    spelled = all(proposal.spellings) and bool(pages.places(proposal.spellings))
    return spelled and chances and all(0 <= at < len(pages.text) for at in places)

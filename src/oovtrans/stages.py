"""The middle of the flow: snippets to candidates, and candidates to features, in either direction."""

from oovtrans.candidates.english import english_beside
from oovtrans.candidates.proposals import propose
from oovtrans.features.describe import describe
from oovtrans.methods import Method
from oovtrans.records import Proposal, Results
from oovtrans.snippets import Pages
from oovtrans.text import MAX_TERM_LENGTH, fold, has_han


def read(results: Results, method: Method) -> Pages:
    return Pages(results.term, results.snippets[: method.snippets] if len(results.term) <= MAX_TERM_LENGTH else [])


def extract(terms: list[Pages], method: Method) -> list[list[Proposal]]:
    """Each term's candidates. Many terms at once take less time each."""
    english = [pages for pages in terms if pages.mentions and not has_han(pages.term)]
    found = dict(zip(english, propose(english, method), strict=True))
    return [found[pages] if pages in found else english_beside(pages) for pages in terms]


def measure(pages: Pages, proposals: list[Proposal], method: Method) -> list[Proposal]:
    """The candidates with their features."""
    if not has_han(pages.term):
        describe(pages, proposals, method)
        return proposals
    # An English candidate has the features that the Chinese term would have as a candidate for it.
    turned = []
    for proposal in proposals:
        meetings = pages.meetings(pages.places(proposal.spellings))
        turned.append(Pages(proposal.text, [pages.snippets[page] for page, meeting in meetings.items() if meeting]))
    rivals = propose(turned, method, wanted=[pages.term.strip()] * len(turned))
    for proposal, its_pages, its_rivals in zip(proposals, turned, rivals, strict=True):
        describe(its_pages, its_rivals, method)
        proposal.features = next((rival.features for rival in its_rivals if fold(rival.text) == fold(pages.term)), {})
    return [proposal for proposal in proposals if proposal.features]


def measured(batch: list[Results], method: Method) -> list[tuple[Pages, list[Proposal]]]:
    terms = [read(results, method) for results in batch]
    return [(pages, measure(pages, found, method)) for pages, found in zip(terms, extract(terms, method), strict=True)]


def stands_in(pages: Pages, proposal: Proposal) -> bool:
    """Whether a candidate that was read from a file points at these pages."""
    places = [at for s in proposal.sightings for at in (s.start, s.end, *s.mention)]
    chances = all(0 <= sighting.chance <= 1 for sighting in proposal.sightings)
    spelled = all(proposal.spellings) and bool(pages.places(proposal.spellings))
    return spelled and chances and all(0 <= at < len(pages.text) for at in places)

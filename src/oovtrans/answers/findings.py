"""What the snippets say: ranked candidates with their pages, regions and quotations."""

import string
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from oovtrans.lexicon import dictionary
from oovtrans.lexicon.regions import regions_of
from oovtrans.ranking.model import Model
from oovtrans.records import CandidateStatus, Evidence, Proposal, Snippet
from oovtrans.snippets import Meeting, Pages, site_of
from oovtrans.text import Span

ATTESTED = 0.6  # the confidence from which a find is `attested`
FAINT = 0.02  # and under which it is not worth showing
QUOTES = 3
_NEAR = 30  # characters between the term and a rendering that a page uses for it
_MARGIN = 20
_POOLED = 0.8  # the most that two doubtful cuts come to
_LATIN = string.ascii_letters + string.digits


@dataclass
class Option:
    """A rendering on its way to an answer."""

    text: str
    status: CandidateStatus
    confidence: float
    pages: int = 0
    regions: dict[str, int] = field(default_factory=dict)
    evidence: list[Evidence] = field(default_factory=list)
    setting: str = ""  # text that shows what it is used about
    sense: int | None = None
    features: dict[str, float] | None = None


def _quote(pages: Pages, place: Span, mention: Span) -> str | None:
    """The stretch that holds both, if they are in one passage of a title or a text."""
    start, end = min(place[0], mention[0]), max(place[1], mention[1])
    page = pages.page_at(start)
    body = pages.starts[page] + len(pages.snippets[page].title) + 1
    low, high = (body, pages.starts[page + 1] - 1) if start >= body else (pages.starts[page], body - 1)
    if end > high or " ... " in pages.raw[start:end]:
        return None
    before = pages.raw[max(low, start - _MARGIN) : start].rpartition(" ... ")[2].rpartition("。")[2]
    after = pages.raw[end : min(high, end + _MARGIN)].partition(" ... ")[0]
    before = before.lstrip(_LATIN) if len(before) == _MARGIN else before  # no half words
    after = after.rstrip(_LATIN).rstrip("(（《“「") if len(after) == _MARGIN else after
    return (before + pages.raw[start:end] + "".join(after.partition("。")[:2])).strip()


def _surroundings(pages: Pages, page: int, meeting: Meeting) -> str:
    start, end = meeting.mention
    return (
        pages.title(page)
        + " "
        + pages.text[max(start - 60, pages.starts[page]) : min(end + 60, pages.starts[page + 1])]
    )


def _uses(pages: Pages, proposal: Proposal) -> dict[int, Meeting]:
    """The pages that use a candidate, a reprinted sentence once."""
    sighted = [Meeting(0, (s.start, s.end), s.mention) for s in proposal.sightings]
    near = sorted(m for m in pages.meetings(pages.places(proposal.spellings)).values() if m and m.distance <= _NEAR)
    used: dict[int, Meeting] = {}
    sentences = set()
    for meeting in sighted + near:
        start, end = min(meeting.place[0], meeting.mention[0]), max(meeting.place[1], meeting.mention[1])
        page = pages.page_at(start)
        sentence = pages.text[max(pages.starts[page], start - 12) : min(end + 6, pages.starts[page + 1])]
        if page not in used and sentence not in sentences:
            used[page] = meeting
            sentences.add(sentence)
    return used


def _quotations(pages: Pages, used: dict[int, Meeting]) -> Iterator[Evidence]:
    """From different sites first."""
    sites: dict[str, int] = {}
    for page in used:
        sites.setdefault(site_of(pages.snippets[page].url), page)
    for page in dict.fromkeys([*sites.values(), *used]):
        if quote := _quote(pages, used[page].place, used[page].mention):
            yield Evidence(pages.snippets[page].url, pages.snippets[page].title, quote)


def _is_qualified(longer: Proposal, shorter: Proposal) -> bool:
    """Whether one is the other after a place name that the English does not have: 美国 before a body's name."""
    place = longer.text.removesuffix(shorter.text)
    covers_more = longer.features["Rendered"] > shorter.features["Rendered"] + 0.02
    is_name = len(place) > 1 and any(sense.english[0].isupper() for sense in dictionary.look_up(place))
    return place != longer.text and len(shorter.text) > 3 and is_name and not covers_more


def _pooled(term: str, ranked: list[tuple[Proposal, float]]) -> list[tuple[Proposal, float]]:
    """If the two leaders differ only by such a place, the bare name is right whichever the writer meant."""
    if len(ranked) > 1 and " " in term.strip() and "Rendered" in ranked[0][0].features and ranked[0][1] < _POOLED:
        (shorter, its_chance), (longer, chance) = sorted(ranked[:2], key=lambda leader: len(leader[0].text))
        if _is_qualified(longer, shorter):
            return [(shorter, min(its_chance + chance, _POOLED)), (longer, chance), *ranked[2:]]
    return ranked


def _option(pages: Pages, proposal: Proposal, chance: float) -> tuple[Option, list[Snippet]]:
    """A candidate is attested only if it is likely and can be quoted. With it come the snippets that use it."""
    used = _uses(pages, proposal)
    evidence = [*islice(_quotations(pages, used), QUOTES)]
    status: CandidateStatus = "attested" if chance >= ATTESTED and evidence else "guessed"
    setting = "\n".join(_surroundings(pages, page, meeting) for page, meeting in islice(used.items(), 8))
    option = Option(proposal.text, status, chance, len(used), {}, evidence, setting, features=proposal.features)
    return option, [pages.snippets[page] for page in used]


def findings(terms: list[tuple[Pages, list[Proposal]]], model: Model) -> list[list[Option]]:
    """Each term's candidates in the ranker's order."""
    found = []
    for (pages, proposals), judged in zip(
        terms, model.judge([[p.features for p in own] for _, own in terms]), strict=True
    ):
        ranked = _pooled(pages.term, [(proposals[number], chance) for number, _, chance in judged])
        found.append([_option(pages, proposal, chance) for proposal, chance in ranked if chance >= FAINT])
    cited = [*{snippet for options in found for _, snippets in options for snippet in snippets}]
    regions = dict(zip(cited, regions_of(cited), strict=True))
    for option, snippets in chain.from_iterable(found):
        option.regions = dict(Counter(filter(None, map(regions.get, snippets))).most_common())
    return [[option for option, _ in options] for options in found]

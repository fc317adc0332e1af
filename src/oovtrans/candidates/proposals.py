"""The candidates for an English term: key terms of the PAT tree, the tagger's spans, and dictionary entries."""

import heapq
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat

import numpy as np

from oovtrans.candidates.pat import key_terms
from oovtrans.features.paper import r_rank
from oovtrans.lexicon import dictionary
from oovtrans.methods import Method
from oovtrans.records import Proposal, Sighting
from oovtrans.snippets import Pages
from oovtrans.tagging.inputs import describe_spans
from oovtrans.tagging.tagger import tagger
from oovtrans.tagging.windows import Window, windows_of
from oovtrans.text import DOT, HAN, fold, level, printable

MOST_TAGGED = 8
_FAINT, _SETTLED = 0.004, 0.5  # chances

_NAME_DOT = re.compile(rf"(?<=[{HAN}])\s*[·•‧・･∙⋅．.]\s*(?=[{HAN}A-Z])|(?<=[A-Z])[.．]?\s*[·•‧・･∙⋅．]\s*")
_BROKEN = re.compile(rf"(?<=[{HAN}])\s+(?=[{HAN}])")
_QUOTES = re.compile("[“”「」『』]")


def tidy(written: str) -> str:
    """A rendering as it is shown: one kind of dot, no spaces left by line breaks, no stray quotation mark."""
    text = _BROKEN.sub("", _NAME_DOT.sub(DOT, printable(written)))
    return " ".join((_QUOTES.sub("", text) if len(_QUOTES.findall(text)) % 2 else text).split())


def shortlist(pages: Pages, method: Method) -> list[str]:
    """The best key terms by the initial ranking (section 7.2 of the paper)."""
    frequency = key_terms(pages.text, method.alpha)
    if method.initial == "R_Rank":
        longest = max(map(len, frequency), default=1)
        scores = {text: r_rank(len(text), longest, tf, len(pages.mentions)) for text, tf in frequency.items()}
        return heapq.nlargest(method.shortlist, scores, key=scores.__getitem__)
    by_s_rank = sorted(frequency, key=lambda text: -frequency[text] * len(text))
    if method.initial == "S_Rank":
        return by_s_rank[: method.shortlist]
    # D_Rank never passes S_Rank, so pages are counted only until no later string can get in.
    best: list[tuple[int, int, str]] = []
    for order, text in enumerate(by_s_rank):
        if len(best) == method.shortlist and frequency[text] * len(text) <= best[-1][0]:
            break
        df = len({pages.page_at(start) for start, _ in pages.places([text])})
        best = sorted([*best, (df * len(text), -order, text)], reverse=True)[: method.shortlist]
    return [text for *_, text in best]


def _sighted(windows: list[Window], owners: list[int]) -> Iterator[tuple[int, Window, int, int, float, float, float]]:
    """The spans that the tagger gives a chance, and at least three for each term, term by term, likeliest first."""
    if (spans := describe_spans(windows)) is None:
        return
    chances, owner = tagger().chances([window.pages.term for window in windows], spans), np.array(owners)[spans.window]
    order = np.lexsort((-chances, owner))
    chosen = order[(chances[order] > _FAINT) | (np.arange(len(order)) - owner.searchsorted(owner) < 3)]
    columns = owner, spans.window, spans.start, spans.end, chances, spans.rendered, spans.explained
    for term, number, *figures in zip(*(column[chosen].tolist() for column in columns), strict=True):
        yield term, windows[number], *figures


def _believed(windows: list[list[Window]]) -> list[dict[str, Proposal]]:
    """For each term, the strings that the tagger takes for its rendering, by key, the most believed first."""
    terms: list[dict[str, Proposal]] = [{} for _ in windows]
    sighted = _sighted([*chain.from_iterable(windows)], [term for term, own in enumerate(windows) for _ in own])
    for term, window, start, end, chance, rendered, explained in sighted:
        found, spelling, at = terms[term], window.text[start:end], window.position(start)
        if (key := fold(spelling)) not in found:
            cover = {"Rendered": round(rendered, 4), "Explained": round(explained, 4)}
            found[key] = Proposal(tidy(window.pages.raw[at : at + len(spelling)]), [], [], cover)
        if spelling not in found[key].spellings:
            found[key].spellings.append(spelling)
        found[key].sightings.append(Sighting(round(chance, 6), at, at + len(spelling), window.mention, window.telling))
    return [dict(sorted(found.items(), key=lambda item: -sum(s.chance for s in item[1].sightings))) for found in terms]


def _gathered(pages: Pages, method: Method, listed: list[str], believed: dict[str, Proposal]) -> list[Proposal]:
    found = dict(islice(believed.items(), MOST_TAGGED))
    # The tree is costly, and has nothing to add once the tagger has read a gloss.
    settled = any(proposal.sightings[0].chance > _SETTLED for proposal in found.values())
    for spelling in listed if settled else listed + shortlist(pages, method):
        key, at = fold(spelling), pages.text.find(spelling)
        if key not in found and at >= 0:
            found[key] = believed.get(key) or Proposal(tidy(pages.raw[at : at + len(spelling)]), [spelling], [], {})
    return list(found.values())


def listed_in(pages: Pages) -> list[str]:
    """The dictionary's renderings that the snippets have."""
    return [*dict.fromkeys(s.chinese for s in dictionary.look_up(pages.term) if s.chinese in pages.text)][:6]


def propose(terms: list[Pages], method: Method, wanted: Sequence[str] = ()) -> list[list[Proposal]]:
    """Each term's candidates. `wanted` has for each a rendering to include, whatever the method thinks of it."""
    listed = [[level(text)] for text in wanted] or [[] for _ in terms]
    believed: list[dict[str, Proposal]] = [{} for _ in terms]
    if method.tagged:
        listed = [own + listed_in(pages) for pages, own in zip(terms, listed, strict=True)]
        believed = _believed([*map(windows_of, terms, listed)])
    return [*map(_gathered, terms, repeat(method), listed, believed)]

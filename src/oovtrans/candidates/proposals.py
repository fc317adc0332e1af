"""The candidates for an English term: key terms of the PAT tree, the tagger's spans, and dictionary entries."""

import heapq
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice, repeat

import numpy as np

from oovtrans.candidates.pat import key_terms
from oovtrans.features.paper import r_rank
from oovtrans.lexicon import dictionary
from oovtrans.methods import Method
from oovtrans.records import Proposal, Sighting
from oovtrans.snippets import Pages
from oovtrans.tagging.inputs import Spans, spans_by_term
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


def _believed(term: str, windows: list[Window], spans: Spans) -> dict[str, Proposal]:
    """The strings that the tagger takes for the rendering, by key, the most believed first."""
    chances = tagger().chances(term, spans)
    chosen = np.argsort(-chances, kind="stable")[: max(int((chances > _FAINT).sum()), 3)]
    found: dict[str, Proposal] = {}
    votes: dict[str, float] = defaultdict(float)
    columns = spans.window, spans.start, spans.end, chances, spans.rendered, spans.explained
    for number, start, end, chance, rendered, explained in zip(*(c[chosen].tolist() for c in columns), strict=True):
        window = windows[number]
        spelling, at = window.text[start:end], window.position(start)
        key = fold(spelling)
        if key not in found:
            cover = {"Rendered": round(rendered, 4), "Explained": round(explained, 4)}
            found[key] = Proposal(tidy(window.pages.raw[at : at + len(spelling)]), [], [], cover)
        if spelling not in found[key].spellings:
            found[key].spellings.append(spelling)
        found[key].sightings.append(Sighting(round(chance, 6), at, at + len(spelling), window.mention, window.telling))
        votes[key] += chance
    return {key: found[key] for key in sorted(votes, key=lambda key: -votes[key])}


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
        windows = [*map(windows_of, terms, listed)]
        read = zip(terms, windows, spans_by_term(windows), strict=True)
        believed = [_believed(pages.term, own, spans) if spans else {} for pages, own, spans in read]
    return [*map(_gathered, terms, repeat(method), listed, believed)]

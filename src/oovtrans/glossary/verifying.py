"""Whether writers use a glossary's renderings."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from oovtrans.flow import Flow
from oovtrans.glossary.doubt import is_contradicted
from oovtrans.glossary.sheet import Item, best_evidence, item_of
from oovtrans.lexicon import dictionary
from oovtrans.lexicon.entries import Pair
from oovtrans.parallel import batches, map_batches
from oovtrans.records import Answer, Candidate, Results
from oovtrans.text import fold, has_han
from oovtrans.translator import BATCH, Translator

TOP = 20  # the candidates that a Translator should give for verifying
_UNQUOTED = 0.5  # the least confidence of a find that cannot be quoted

Finding = Literal["attested", "contradicted", "unattested"]


class Rule(NamedTuple):
    """The thresholds, as `scripts/bench_glossary.py --tune` chooses them on the training terms."""

    likely: float = 0.02  # the least confidence
    share: float = 0.05  # and the least share of the confidence of a longer or shorter cut of the same string
    room: float = 0.1  # the most chance of a new rendering that settled usage leaves
    kin: float = 0.5  # a possible synonym has more than this share of characters that fit the term


class Verdict(Struct):
    """`support` is what was found for the translation, and `rivals` are the other renderings in use."""

    term: str
    translation: str
    verdict: Finding
    support: Candidate | None
    rivals: list[Candidate]
    failed_sources: list[str]

    def beside(self, pair: Pair) -> Item:
        """The row with this verdict, the other renderings in use, and a quotation of its own or else of theirs."""
        candidates = [*filter(None, [self.support]), *self.rivals]
        evidence = best_evidence(candidates)
        cells = {
            "term": pair.term,
            "translation": pair.translation,
            "verdict": self.verdict,
            "in_use": "|".join(rival.text for rival in self.rivals),
            "evidence_url": evidence.url,
            "evidence": evidence.quote or "",
        }
        return Item(cells | item_of(pair.row, pair.status).cells | cells, pair.status, candidates)


class Hearing(NamedTuple):
    """The answers that bear on one rendering: from all the pages, and from those alone that hold it."""

    rendering: str
    overall: Answer
    own: Answer

    def support(self, rule: Rule) -> Candidate | None:
        """A minority's rendering wins on its own pages. One that is cut wrongly loses there to the right cut."""
        key = fold(self.rendering)
        for answer in self.overall, self.own:
            found = {fold(candidate.text): candidate for candidate in reversed(answer.candidates)}
            if (candidate := found.get(key)) is None or not (candidate.evidence or candidate.status == "dictionary"):
                continue
            cuts = max(rival.confidence for text, rival in found.items() if text in key or key in text)
            # With no quotation, a weak find is one for a term in another case: LAMP's, for lamp.
            is_quoted = any(evidence.quote for evidence in candidate.evidence)
            is_likely = candidate.confidence >= max(rule.likely if is_quoted else _UNQUOTED, rule.share * cuts)
            if candidate.status != "guessed" or is_likely:
                return candidate
        return None

    @property
    def rivals(self) -> list[Candidate]:
        return [c for c in self.overall.candidates if c.status != "guessed" and fold(c.text) != fold(self.rendering)]

    def finding(self, rule: Rule) -> Finding:
        if self.support(rule):
            return "attested"
        is_wrong = is_contradicted(self.overall.term, self.rendering, self.rivals, rule.room, rule.kin)
        return "contradicted" if is_wrong else "unattested"


def hear(flow: Flow, results: Results, renderings: Sequence[str]) -> list[Hearing]:
    texts = [fold(snippet.title + snippet.text) for snippet in results.snippets]
    parts = {}
    for key in map(fold, renderings):
        own = [snippet for snippet, text in zip(results.snippets, texts, strict=True) if key in text]
        if 0 < len(own) < len(texts):
            parts[key] = replace(results, snippets=own)
    overall, *others = flow.answer([results, *parts.values()])
    answers = dict(zip(parts, others, strict=True))
    return [Hearing(rendering, overall, answers.get(fold(rendering), overall)) for rendering in renderings]


def _verdict(flow: Flow, results: Results, term: str, translation: str) -> Verdict:
    rendering = translation if results.term == term else term
    if not (results.snippets or results.entries or dictionary.look_up(" ".join(results.term.split()))):
        return Verdict(term, translation, "unattested", None, [], results.failed_sources)  # guessing would add nothing
    [hearing], rule = hear(flow, results, [rendering]), Rule()
    found = hearing.finding(rule), hearing.support(rule), hearing.rivals[:3]
    return Verdict(term, translation, *found, results.failed_sources)


def _verdicts(flow: Flow, cases: list[tuple[Results, tuple[str, str]]]) -> list[Verdict]:
    return [_verdict(flow, results, *pair) for results, pair in cases]


def verify_pairs(pairs: Sequence[tuple[str, str]], translator: Translator) -> Iterator[Verdict]:
    """A verdict on each (term, translation), in order. Of the two, the English is looked up."""
    terms = [other if has_han(term) and other and not has_han(other) else term for term, other in pairs]
    cases = zip(translator.fetch(terms), pairs, strict=True)
    for verdicts in map_batches(partial(_verdicts, translator.flow), batches(cases, BATCH), translator.jobs):
        yield from verdicts

"""Whether writers use a glossary's renderings."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from oovtrans.flow import Flow
from oovtrans.parallel import batches, map_batches
from oovtrans.records import Answer, Candidate, Results
from oovtrans.text import DOT, fold, has_han, level
from oovtrans.translator import BATCH, Translator

TOP = 20  # the candidates that a Translator should give for verifying

Finding = Literal["attested", "contradicted", "unattested"]


class Rule(NamedTuple):
    """The thresholds, as `scripts/bench_glossary.py --tune` chooses them on the training terms."""

    likely: float = 0.02  # the least confidence
    share: float = 0.05  # and the least share of the confidence of a longer or shorter cut of the same string


class Verdict(Struct):
    """`support` is what was found for the translation, and `rivals` are the other renderings in use."""

    term: str
    translation: str
    verdict: Finding
    support: Candidate | None
    rivals: list[Candidate]
    failed_sources: list[str]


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
            if candidate.status != "guessed" or candidate.confidence >= max(rule.likely, rule.share * cuts):
                return candidate
        return None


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
    [hearing] = hear(flow, results, [rendering])
    support = hearing.support(Rule())
    rivals = [c for c in hearing.overall.candidates if c.status != "guessed" and fold(c.text) != fold(rendering)]
    # A term left in English is a matter of style, and a dictionary's lesser senses contradict nothing.
    is_opposed = has_han(rendering) and any(c.status == "attested" or c.confidence > 0.5 for c in rivals)
    # Nor does a surname contradict the full name that ends in it.
    surname = fold(level(rendering).rpartition(DOT)[2])
    is_opposed = is_opposed and all(fold(c.text) != surname for c in rivals)
    verdict: Finding = "attested" if support else "contradicted" if is_opposed else "unattested"
    return Verdict(term, translation, verdict, support, rivals[:3], results.failed_sources)


def _verdicts(flow: Flow, cases: list[tuple[Results, tuple[str, str]]]) -> list[Verdict]:
    return [_verdict(flow, results, *pair) for results, pair in cases]


def verify_pairs(pairs: Sequence[tuple[str, str]], translator: Translator) -> Iterator[Verdict]:
    """A verdict on each (term, translation), in order. Of the two, the English is looked up."""
    terms = [other if has_han(term) and other and not has_han(other) else term for term, other in pairs]
    cases = zip(translator.fetch(terms), pairs, strict=True)
    for verdicts in map_batches(partial(_verdicts, translator.flow), batches(cases, BATCH), translator.jobs):
        yield from verdicts

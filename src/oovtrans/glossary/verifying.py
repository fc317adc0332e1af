"""Whether writers use a glossary's renderings."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from oovtrans.flow import Flow
from oovtrans.parallel import batches, map_batches
from oovtrans.records import Answer, Candidate, Results
from oovtrans.text import fold, has_han
from oovtrans.translator import BATCH, Translator

TOP = 20  # the candidates that a Translator should give for verifying


class Rule(NamedTuple):
    """The thresholds, as `scripts/bench_glossary.py --tune` chooses them on the training terms."""

    likely: float = 0.1  # the least confidence
    share: float = 0.2  # and the least share of the confidence of a longer or shorter cut of the same string


class Verdict(Struct):
    """`support` is what was found for the translation, and `rivals` are the other renderings in use."""

    term: str
    translation: str
    verdict: Literal["attested", "contradicted", "unattested"]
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


def hear(flow: Flow, results: Results, renderings: Sequence[str]) -> Iterator[Hearing]:
    overall = flow.answer(results)
    texts = [fold(snippet.title + snippet.text) for snippet in results.snippets]
    for rendering in renderings:
        key = fold(rendering)
        own = [snippet for snippet, text in zip(results.snippets, texts, strict=True) if key in text]
        is_part = 0 < len(own) < len(texts)
        yield Hearing(rendering, overall, flow.answer(replace(results, snippets=own)) if is_part else overall)


def _judge(flow: Flow, case: tuple[Results, tuple[str, str]]) -> Verdict:
    results, (term, translation) = case
    rendering = translation if results.term == term else term
    hearing = next(hear(flow, results, [rendering]))
    support = hearing.support(Rule())
    rivals = [c for c in hearing.overall.candidates if c.status != "guessed" and fold(c.text) != fold(rendering)]
    # A term left in English is a matter of style, and a dictionary's lesser senses contradict nothing.
    is_opposed = has_han(rendering) and any(c.status == "attested" or c.confidence > 0.5 for c in rivals)
    verdict: Literal["attested", "contradicted", "unattested"]
    verdict = "attested" if support else "contradicted" if is_opposed else "unattested"
    return Verdict(term, translation, verdict, support, rivals[:3], results.failed_sources)


def verify_pairs(pairs: Sequence[tuple[str, str]], translator: Translator) -> Iterator[Verdict]:
    """A verdict on each (term, translation), in order. Of the two, the English is looked up."""
    terms = [other if has_han(term) and other and not has_han(other) else term for term, other in pairs]
    cases = zip(translator.fetch(terms), pairs, strict=True)
    for verdicts in map_batches(partial(_judge, translator.flow), batches(cases, BATCH), translator.jobs):
        yield from verdicts

"""The last stage: putting a term's options in the order that this user wants them."""

from dataclasses import dataclass

from oovtrans.answers.findings import Option, findings
from oovtrans.answers.guessing import with_guesses
from oovtrans.answers.references import with_references
from oovtrans.answers.regional import for_region
from oovtrans.answers.senses import by_sense
from oovtrans.lexicon.entries import Glossary
from oovtrans.lexicon.regions import in_script
from oovtrans.ranking.model import Model
from oovtrans.records import Answer, Candidate, Proposal, Region, Results, Status, Target
from oovtrans.snippets import Pages
from oovtrans.text import MAX_TERM_LENGTH, fold, has_han


def _rivals(options: list[Option]) -> list[Option]:
    """Keep the third and later cuts of one string out of the first three places."""
    families: list[list[str]] = []
    rivals: list[Option] = []
    cuts: list[Option] = []
    for option in options:
        key = fold(option.text)
        family = next((keys for keys in families if any(key in other or other in key for other in keys)), None)
        if family is None:
            families.append(family := [])
        family.append(key)
        (rivals if len(family) <= 2 or len(rivals) >= 3 else cuts).append(option)
    return rivals[:3] + cuts + rivals[3:] if len(rivals) >= 3 else rivals


@dataclass(frozen=True)
class Chooser:
    model: Model
    to: Target | None = None
    top: int = 5
    min_confidence: float = 0.0
    glossary: Glossary | None = None
    explain: bool = False
    evidence_only: bool = False  # no dictionary and no guesses: only what the snippets say

    def wants(self, term: str) -> bool:
        """Whether a term needs looking up: it has letters, is in the source language, and is not approved."""
        wrong_way = self.to is not None and has_han(term) != (self.to == "en")
        fit = len(term) <= MAX_TERM_LENGTH and any(map(str.isalpha, term)) and not wrong_way
        return fit and not (self.glossary and self.glossary.approved(term))

    def answers(self, batch: list[Results], measured: list[tuple[Pages, list[Proposal]]]) -> list[Answer]:
        return [*map(self._answer, batch, findings(measured, self.model))]

    def _answer(self, results: Results, options: list[Option]) -> Answer:
        term = results.term
        if approved := self.glossary.approved(term) if self.glossary else []:
            return Answer(
                term, "approved", [], [Candidate(text, "approved", 1.0, 0, {}, []) for text in approved[: self.top]]
            )
        if not self.wants(term):
            return Answer(term, "none", [], [])
        region: Region = self.to if self.to and self.to != "en" else "zh-CN"
        forbidden = self.glossary.forbidden(term) if self.glossary else set()
        if not self.evidence_only:
            options = with_references(term, options, results.entries, region)
            options = [option for option in options if fold(option.text) not in forbidden]
            if not has_han(term):
                options = for_region(with_guesses(term, options, region), region)
            options = by_sense(term, options, results.context)
        options = [o for o in options if o.confidence >= self.min_confidence and fold(o.text) not in forbidden]
        candidates = [self._shown(option, region) for option in _rivals(options)[: self.top]]
        status: Status = candidates[0].status if candidates else "none"
        if results.failed_sources and status in ("guessed", "none"):
            status = "failed"
        return Answer(term, status, results.failed_sources, candidates)

    def _shown(self, option: Option, region: Region) -> Candidate:
        return Candidate(
            in_script(option.text, region),
            option.status,
            round(option.confidence, 3),
            option.pages,
            option.regions,
            option.evidence,
            option.sense,
            option.features if self.explain else None,
        )

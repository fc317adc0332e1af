"""The one flow, for one term, with nothing in it that leaves the machine."""

from dataclasses import dataclass, field

from oovtrans import stages
from oovtrans.answers.choice import Chooser
from oovtrans.methods import METHODS
from oovtrans.records import Answer, Results
from oovtrans.sources.local import Local

SURE = 0.9


def joined(first: Results, second: Results) -> Results:
    """The results of two searches for one term, each snippet and entry once."""
    return Results(
        first.term,
        list(dict.fromkeys(first.snippets + second.snippets)),
        first.entries + [entry for entry in second.entries if entry not in first.entries],
        list(dict.fromkeys(first.failed_sources + second.failed_sources)),
        first.context,
    )


@dataclass(frozen=True)
class Flow:
    chooser: Chooser
    local: Local = field(default_factory=Local)

    def gather(self, results: Results) -> Results:
        """The results with what the local sources have."""
        if not (self.local.index or self.local.bundled) or not self.chooser.wants(results.term):
            return results
        return joined(results, self.local.search(results.term))

    def answer(self, results: Results) -> Answer:
        method = METHODS[self.chooser.model.method]
        pages = stages.read(results, method)
        return self.chooser.answer(results, pages, stages.measure(pages, stages.extract(pages, method), method))

    def translate(self, results: Results) -> Answer:
        return self.answer(self.gather(results))

    def with_evidence(self, results: Results) -> tuple[Results, Answer]:
        results = self.gather(results)
        return results, self.answer(results)

    def is_open(self, answer: Answer) -> bool:
        """Whether the web is worth asking: neither the glossary nor a sure finding settles the term."""
        sure = answer.status == "attested" and answer.candidates[0].confidence >= SURE
        return self.chooser.wants(answer.term) and not sure

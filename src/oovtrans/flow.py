"""The one flow, for a batch of terms, with nothing in it that leaves the machine."""

from dataclasses import dataclass, field
from functools import cache

from threadpoolctl import ThreadpoolController

from oovtrans.answers.choice import Chooser
from oovtrans.methods import METHODS
from oovtrans.records import Answer, Proposal, Results
from oovtrans.snippets import Pages
from oovtrans.sources.local import Local

SURE = 0.9
_libraries = cache(ThreadpoolController)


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

    def answer(self, batch: list[Results]) -> list[Answer]:
        # With a BLAS thread for each core in each process, a list takes four times as long.
        with _libraries().limit(limits=1, user_api="blas"):
            return self.chooser.answers(batch, self._measured(batch))

    def _measured(self, batch: list[Results]) -> list[tuple[Pages, list[Proposal]]]:
        if not any(results.snippets for results in batch):
            return [(Pages(results.term, []), []) for results in batch]
        from oovtrans import stages  # with the segmenter, which takes longer to load than a whole look-up without it

        return stages.measured(batch, METHODS[self.chooser.model.method])

    def translate(self, batch: list[Results]) -> list[Answer]:
        return self.answer([*map(self.gather, batch)])

    def with_evidence(self, batch: list[Results]) -> list[tuple[Results, Answer]]:
        batch = [*map(self.gather, batch)]
        return list(zip(batch, self.answer(batch), strict=True))

    def is_open(self, answer: Answer) -> bool:
        """Whether the web is worth asking: neither the glossary nor a sure finding settles the term."""
        sure = answer.status == "attested" and answer.candidates[0].confidence >= SURE
        return self.chooser.wants(answer.term) and not sure

"""Top-N inclusion rates, and how far a confidence can be trusted."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from oovtrans.evaluation.labelled import right_keys
from oovtrans.flow import SURE
from oovtrans.records import Answer
from oovtrans.tables import Row
from oovtrans.text import fold

TOPS = 1, 2, 3, 5, 10
NEW_TYPES = "term", "work"  # these stand in for the paper's "new terms"
RESAMPLES = 2000


class Outcome(NamedTuple):
    row: Row
    rank: int | None  # of the first right candidate, from 1
    confidence: float  # of the first candidate
    attested: bool

    @classmethod
    def of(cls, row: Row, answer: Answer) -> "Outcome":
        keys = right_keys(row)
        rank = next((at for at, candidate in enumerate(answer.candidates, 1) if fold(candidate.text) in keys), None)
        return cls(row, rank, answer.candidates[0].confidence if answer.candidates else 0, answer.status == "attested")


class Rate(NamedTuple):
    """A share with its 95% bootstrap interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, hits: Sequence[bool]) -> "Rate | None":
        if not hits:
            return None
        share = sum(hits) / len(hits)
        # Resampling n hits and misses with replacement is drawing from this binomial.
        resampled = np.random.default_rng(0).binomial(len(hits), share, RESAMPLES) / len(hits)
        return cls(share, *np.quantile(resampled, [0.025, 0.975]).tolist())


class Table(NamedTuple):
    title: str
    columns: list[str]
    rows: dict[str, tuple[int, list[Rate | None]]]  # each with its number of terms


def top_rates(ranks: Sequence[int | None], tops: Sequence[int]) -> tuple[int, list[Rate | None]]:
    return len(ranks), [Rate.of([rank is not None and rank <= top for rank in ranks]) for top in tops]


def inclusion(outcomes: Sequence[Outcome]) -> Table:
    """Over the terms that have a translation. One that got no answer counts as wrong."""
    groups: dict[str, list[int | None]] = defaultdict(list)
    labels: dict[str, str] = {}  # "Person" and "person" are one group, under the first spelling
    for row, rank, *_ in outcomes:
        if not row.translation:
            continue
        groups["all"].append(rank)
        for column in "type", "set":
            if value := row.cells.get(column):
                groups[labels.setdefault(f"{column} {value.casefold()}", f"{column}: {value}")].append(rank)
        if row.cells.get("type", "").casefold() in NEW_TYPES:
            groups["new terms"].append(rank)
    rows = {name: top_rates(groups[name], TOPS) for name in sorted(groups)}
    return Table("Top-N inclusion rate", [f"top-{top}" for top in TOPS], rows)


def trust(outcomes: Sequence[Outcome]) -> Table:
    """A claim about a term that has no translation counts as a wrong one."""
    claims = {
        f"confidence {SURE}+": [o.confidence >= SURE for o in outcomes],
        "attested": [o.attested for o in outcomes],
    }
    rows = {}
    for name, made in claims.items():
        pairs = list(zip(made, outcomes, strict=True))
        rates = [
            Rate.of([claimed for claimed, o in pairs if o.row.translation]),
            Rate.of([o.rank == 1 for claimed, o in pairs if claimed]),
            Rate.of([claimed for claimed, o in pairs if not o.row.translation]),
        ]
        rows[name] = sum(made), rates
    return Table("Trust", ["share of terms", "right", "where there is none"], rows)

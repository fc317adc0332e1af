"""Rankings as a TREC run, which `trec_eval` must read as they were ranked."""

from functools import lru_cache

import numpy as np

from oovtrans.text import printable

_UNITS = 10_000  # in a score of 1. Finer steps would be lost to a reader in single precision.


@lru_cache(maxsize=500_000)
def trec_id(name: str) -> str:
    """An id as one field of a run."""
    return "_".join(printable(name).split()) or "_"


def trec_lines(query: str, documents: list[str], scores: list[float]) -> str:
    """Readers refuse an id that comes twice, and ignore the rank: so each score is put below the one before."""
    best: dict[str, float] = {}
    for document, score in zip(map(trec_id, documents), scores, strict=True):
        best.setdefault(document, score)
    places, query = np.arange(1, len(best) + 1), trec_id(query)
    falling = (np.minimum.accumulate((np.array([*best.values()]) * _UNITS).round() + places) - places) / _UNITS
    rows = zip(best, places.tolist(), falling.tolist(), strict=True)
    return "".join([f"{query} Q0 {document} {place} {score:.4f} oovtrans\n" for document, place, score in rows])

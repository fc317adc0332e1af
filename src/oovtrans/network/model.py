"""A network while it is being built. It keeps counts, not probabilities, so that more pairs can be added to it."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array

from oovtrans.files import Source
from oovtrans.network.sparse import Table
from oovtrans.network.storage import MOST_SENSES, ROWS, SHIPPED, Stored, read
from oovtrans.network.strength import support
from oovtrans.network.terms import BREAK
from oovtrans.network.vocabulary import Vocabulary

THRESHOLD = 0.001  # the least strength of a link


def _empty(rows: int = 1) -> csr_array:
    return csr_array((rows, 1), dtype=np.float32)


@dataclass
class Network:
    """Terms of both languages share one numbering, in which 0 is no term."""

    terms: list[str] = field(default_factory=lambda: [BREAK])
    labels: list[str] = field(default_factory=lambda: [""])  # how a term is written, if not as its stem
    counts: NDArray[np.float32] = field(default_factory=lambda: np.zeros(1, np.float32))  # pairs that hold it
    groups: NDArray[np.int32] = field(default_factory=lambda: np.zeros(1, np.int32))  # its super-term, or 0
    translations: csr_array = field(default_factory=_empty)  # English side × Chinese side: times aligned
    together: csr_array = field(default_factory=_empty)  # term × neighbour: pairs that hold both
    distances: csr_array = field(default_factory=_empty)  # term × neighbour: nodes on their WordNet path, or 0
    senses: csr_array = field(default_factory=_empty)  # term × translation: its sense, from 1
    cues: csr_array = field(default_factory=lambda: _empty(MOST_SENSES))  # sense × context term: the model's weight
    pairs: int = 0
    depth: int = 0  # of WordNet; 0 if it was not used
    threshold: float = THRESHOLD

    @property
    def support(self) -> int:
        return support(self.pairs)

    @cached_property
    def ids(self) -> dict[str, int]:
        return dict(zip(self.terms, count()))

    @property
    def tables(self) -> dict[str, csr_array]:
        return {name: getattr(self, name) for name in ROWS}

    def stored(self) -> Stored:
        ordered = {name: table.sorted_indices() for name, table in self.tables.items()}
        tables = {name: Table(table.data, table.indices, table.indptr) for name, table in ordered.items()}
        vocabulary = Vocabulary.of(self.terms, self.labels)
        return Stored(vocabulary, self.counts, self.groups, tables, self.pairs, self.depth, self.threshold)

    @classmethod
    def load(cls, path: Source = SHIPPED) -> "Network":
        stored = read(path)
        size = len(stored.vocabulary)
        tables = (csr_array(stored.tables[name], (rows * size, size)) for name, rows in ROWS.items())
        network = cls(*stored.vocabulary.whole(), stored.counts, stored.groups, *tables)
        network.pairs, network.depth, network.threshold = stored.pairs, stored.depth, stored.threshold
        return network


def cells(table: csr_array, rows: NDArray[np.int32], columns: NDArray[np.int32]) -> NDArray[Any]:
    """The table's value at each (row, column)."""
    return table[rows, columns] if len(rows) else np.zeros(0, table.dtype)


def subset(table: coo_array, wanted: NDArray[np.bool_]) -> csr_array:
    return csr_array((table.data[wanted], (table.row[wanted], table.col[wanted])), table.shape, np.float32)

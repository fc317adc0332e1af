"""The network and its file. It keeps counts, not probabilities, so that more pairs can be added to it."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array

from oovtrans.files import Source
from oovtrans.models import FOLDER
from oovtrans.network.storage import Arrays, as_array, as_value, open_arrays, save_arrays
from oovtrans.network.terms import BREAK

SHIPPED = FOLDER / "network.npz"
FORMAT = 1
MOST_SENSES = 4
THRESHOLD = 0.001  # the least strength of a link

_TABLES = "translations", "together", "distances", "senses", "cues"
_EXACT = "distances", "senses"  # small whole numbers; the others are stored as logarithms
_STEPS, _ZERO = 8, 64  # codes in a doubling, and the code of 1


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
        """How often something must be seen to be believed: twice in a small corpus, four times in a million pairs."""
        return max(2, len(str(self.pairs)) - 3)

    @cached_property
    def ids(self) -> dict[str, int]:
        return dict(zip(self.terms, count()))

    @property
    def tables(self) -> dict[str, csr_array]:
        return {name: getattr(self, name) for name in _TABLES}

    def label(self, term: int) -> str:
        return self.labels[term] or self.terms[term]

    def save(self, path: Source) -> None:
        arrays: dict[str, NDArray[Any]] = {
            "settings": as_array([self.pairs, self.depth, self.threshold]),
            "terms": as_array(list(chain(*zip(self.terms, self.labels, strict=True)))),
            "counts": _coded(self.counts),
            "groups": self.groups,
        }
        for name, table in self.tables.items():
            arrays |= _packed(name, table)
        save_arrays(path, FORMAT, arrays, compressed=True)

    @classmethod
    def load(cls, path: Source | None = None) -> "Network":
        """The network in a file; by default the one that ships in the package."""
        with open_arrays(path or SHIPPED, FORMAT, "a network", "Make one with: oovtrans network build") as arrays:
            pairs, depth, threshold = as_value(arrays["settings"])
            names = as_value(arrays["terms"])
            tables = {name: _unpacked(name, arrays, len(names) // 2) for name in _TABLES}
            counts, groups = _decoded(arrays["counts"]), arrays["groups"]
            return cls(names[::2], names[1::2], counts, groups, **tables, pairs=pairs, depth=depth, threshold=threshold)


def sense_row(term: Any, sense: Any) -> Any:
    """The row of `cues` for a sense, counted from 1."""
    return term * MOST_SENSES + sense - 1


def row(table: csr_array, at: int) -> dict[int, float]:
    low, high = table.indptr[at : at + 2]
    return dict(zip(table.indices[low:high].tolist(), table.data[low:high].tolist(), strict=True))


def cells(table: csr_array, rows: NDArray[np.int32], columns: NDArray[np.int32]) -> NDArray[Any]:
    """The table's value at each (row, column)."""
    return table[rows, columns] if len(rows) else np.zeros(0, table.dtype)


def subset(table: coo_array, wanted: NDArray[np.bool_]) -> csr_array:
    return csr_array((table.data[wanted], (table.row[wanted], table.col[wanted])), table.shape, np.float32)


def ranks(groups: NDArray[np.int32], values: NDArray[Any]) -> NDArray[np.int64]:
    """Each value's place within its group, from 0 for the largest."""
    order = np.lexsort((-values, groups))
    places = np.empty(len(order), np.int64)
    places[order] = np.arange(len(order)) - groups[order].searchsorted(groups[order])
    return places


def _coded(values: NDArray[np.float32]) -> NDArray[np.uint8]:
    return (np.log2(values.clip(1e-9)) * _STEPS + _ZERO).round().clip(0, 255).astype(np.uint8)


def _decoded(codes: NDArray[np.uint8]) -> NDArray[np.float32]:
    return np.exp2((codes.astype(np.float32) - _ZERO) / _STEPS)


def _planes(numbers: NDArray[Any]) -> NDArray[np.uint8]:
    """All the lowest bytes, then the next and so on, which compresses far better than number by number."""
    return numbers.astype("<i4").view(np.uint8).reshape(-1, 4).T.copy()


def _numbers(planes: NDArray[np.uint8]) -> NDArray[np.int32]:
    return planes.T.copy().view("<i4").ravel()


def _packed(name: str, table: csr_array) -> dict[str, NDArray[np.uint8]]:
    table.sort_indices()
    sizes = np.diff(table.indptr)
    steps = np.diff(table.indices, prepend=0)
    firsts = table.indptr[:-1][sizes > 0]
    steps[firsts] = table.indices[firsts]
    values = table.data.astype(np.uint8) if name in _EXACT else _coded(table.data)
    return {f"{name}.sizes": _planes(sizes), f"{name}.steps": _planes(steps), f"{name}.values": values}


def _unpacked(name: str, arrays: Arrays, terms: int) -> csr_array:
    sizes, values = _numbers(arrays[f"{name}.sizes"]), arrays[f"{name}.values"]
    bounds, sums = np.append(0, sizes.cumsum()), np.append(0, _numbers(arrays[f"{name}.steps"]).cumsum())
    columns = sums[1:] - np.repeat(sums[bounds[:-1]], sizes)
    data = values.astype(np.float32) if name in _EXACT else _decoded(values)
    table = csr_array((data, columns.astype(np.int32), bounds.astype(np.int32)), (len(sizes), terms))
    table.check_format()
    return table

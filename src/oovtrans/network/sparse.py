"""Sparse tables on NumPy alone. Importing SciPy takes longer than answering a query does."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

MIX = 0x9E3779B97F4A7C15  # an odd multiplier that spreads numbers over 64 bits, for hashing


class Table(NamedTuple):
    """Compressed rows, named and ordered as SciPy's `csr_array` has them."""

    data: NDArray[Any]
    indices: NDArray[np.int32]
    indptr: NDArray[Any]

    @property
    def rows(self) -> NDArray[np.int32]:
        """The row of each value."""
        return np.repeat(np.arange(len(self.indptr) - 1, dtype=np.int32), np.diff(self.indptr))

    def transposed(self, columns: int) -> "Table":
        order, bounds = grouped(self.indices, columns)
        return Table(self.data[order], self.rows[order], bounds)


def row(table: Table, at: int) -> dict[int, float]:
    low, high = table.indptr[at : at + 2].tolist()
    return dict(zip(table.indices[low:high].tolist(), table.data[low:high].tolist(), strict=True))


def column(table: Table, at: int) -> dict[int, float]:
    places = np.flatnonzero(table.indices == at).astype(table.indptr.dtype)
    return dict(
        zip((table.indptr.searchsorted(places, "right") - 1).tolist(), table.data[places].tolist(), strict=True)
    )


def bounds_of(sizes: Any) -> NDArray[np.int32]:
    """Where each of a series of runs starts, and where the last one ends."""
    bounds = np.zeros(len(sizes) + 1, np.int32)
    np.cumsum(sizes, out=bounds[1:])
    return bounds


def spans(starts: NDArray[Any], sizes: NDArray[Any]) -> NDArray[np.int32]:
    """The ranges of these starts and sizes, end to end."""
    places = np.repeat((starts - bounds_of(sizes)[:-1]).astype(np.int32), sizes)
    places += np.arange(len(places), dtype=np.int32)
    return places


def ordered(keys: NDArray[Any]) -> NDArray[np.int32]:
    """The stable order of 32-bit keys. Sorting them with their places in the low bits is many times faster."""
    packed = np.empty((len(keys), 2), "<u4")
    packed[:, 0], packed[:, 1] = np.arange(len(keys), dtype=np.int32), keys
    packed.view("<u8").sort(axis=0)
    return packed[:, 0].astype(np.int32)


def grouped(keys: NDArray[Any], size: int = 0) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The places of each key from 0, up to `size` at least, in order, and where each key's places start."""
    bounds = bounds_of(np.bincount(keys, minlength=size))
    return ordered(keys), bounds


def ranks(groups: NDArray[np.int32], values: NDArray[Any]) -> NDArray[np.int32]:
    """Each value's place within its group, from 0 for the largest."""
    by_value = np.argsort(-values, kind="stable")
    by_group, bounds = grouped(groups[by_value])
    order = by_value[by_group]
    places = np.empty(len(order), np.int32)
    places[order] = np.arange(len(order), dtype=np.int32) - bounds[groups[order]]
    return places

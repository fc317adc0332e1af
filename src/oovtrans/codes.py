"""Text as arrays of code points, on which a step for each character costs far less than in Python."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


class CharTable:
    """A function from characters to numbers other than 0, worked out for each character when it is first met."""

    def __init__(self, function: Callable[[str], int], dtype: DTypeLike) -> None:
        self._function = function
        self._known = np.zeros(0x110000, dtype)

    def __call__(self, text: str) -> NDArray[Any]:
        codes = code_points(text)
        values = self._known.take(codes)
        if np.count_nonzero(values) == len(codes):
            return values
        for code in set(codes[values == 0].tolist()):
            self._known[code] = self._function(chr(code))
        return self._known.take(codes)


class Vocabulary:
    """Finds strings of two to four characters wherever they stand, overlaps included. Others are never found."""

    def __init__(self, strings: list[str]) -> None:
        units = [string.encode("utf-16-le") for string in strings]
        keys = np.array(units, "S8").view("<u8")
        sizes = np.fromiter(map(len, units), np.intp) // 2
        rows = np.flatnonzero((sizes >= 2) & (sizes <= 4))
        self._rows = rows[keys[rows].argsort()]
        self._keys = keys[self._rows]
        self._masks = np.array([[(1 << 16 * size) - 1] for size in range(2, sizes[rows].max() + 1)], np.uint64)
        self._opens = np.zeros(1 << 20, np.bool_)
        self._opens[self._slots(self._keys)] = True

    @staticmethod
    def _slots(keys: NDArray[np.uint64]) -> NDArray[np.uint32]:
        """A hash of the first two characters, which rules out most places at one look."""
        return keys.astype(np.uint32) * np.uint32(0x9E3779B1) >> np.uint32(12)

    def found_in(self, texts: list[str]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Each text's number and the number of a string that it holds, once for each such pair."""
        units = [text.encode("utf-16-le", "surrogatepass") + b"\xff\xff" for text in texts]
        ends = np.cumsum([len(text) // 2 for text in units])
        ahead = np.ndarray((ends[-1],), "<u8", b"".join(units) + bytes(6), strides=(2,))
        places = np.flatnonzero(self._opens.take(self._slots(ahead)))
        keys = ahead[places] & self._masks
        at = self._keys.searchsorted(keys)
        known = self._keys.take(at, mode="clip") == keys
        owners = ends.searchsorted(places[known.nonzero()[1]], "right")
        pairs = np.sort(owners * len(self._keys) + at[known])
        owners, at = np.divmod(np.append(pairs[:1], pairs[1:][pairs[1:] > pairs[:-1]]), len(self._keys))
        return owners, self._rows[at]

"""A stored network's terms, looked up in the file's own bytes: a query needs a few dozen of half a million."""

from itertools import chain

import msgspec
import numpy as np

from oovtrans.network.sparse import MIX, ordered

_HEAD = 8  # the bytes of a term that, with its length, make its hash
_MASKS = np.array([(1 << 8 * size) - 1 for size in range(_HEAD + 1)], np.uint64)


class Vocabulary:
    """`listed` is a JSON list of each term and then its label. Neither can hold a quotation mark, which ends a term."""

    def __init__(self, listed: bytes) -> None:
        self.listed = listed
        self._quotes = np.flatnonzero(np.frombuffer(listed, np.uint8) == ord('"')).reshape(-1, 4)
        starts = self._quotes[:, 0] + 1
        sizes = self._quotes[:, 1] - starts
        heads = np.ndarray(len(listed), "<u8", listed + bytes(_HEAD), strides=(1,))[starts]
        heads &= _MASKS.take(sizes, mode="clip")
        hashes = ((heads + sizes.view(np.uint64)) * np.uint64(MIX) >> np.uint64(32)).astype(np.uint32)
        self._order = ordered(hashes)
        self._hashes = hashes[self._order]

    @classmethod
    def of(cls, terms: list[str], labels: list[str]) -> "Vocabulary":
        return cls(msgspec.json.encode([*chain.from_iterable(zip(terms, labels, strict=True))]))

    def __len__(self) -> int:
        return len(self._order)

    def term(self, number: int) -> str:
        return self._text(*self._quotes[number, :2].tolist())

    def label(self, number: int) -> str:
        """The term as it is usually written."""
        return self._text(*self._quotes[number, 2:].tolist()) or self.term(number)

    def whole(self) -> tuple[list[str], list[str]]:
        """All the terms and labels. A label is empty where it equals its term."""
        names = msgspec.json.decode(self.listed, type=list[str])
        return names[::2], names[1::2]

    def _text(self, opening: int, closing: int) -> str:
        return msgspec.json.decode(self.listed[opening : closing + 1], type=str)

    def number(self, term: str) -> int:
        """0 for a term that is not there."""
        data = term.encode(errors="replace")
        hashed = np.uint32((int.from_bytes(data[:_HEAD], "little") + len(data)) * MIX % (1 << 64) >> 32)
        alike = self._order[self._hashes.searchsorted(hashed) : self._hashes.searchsorted(hashed, "right")]
        return next((number for number in alike.tolist() if self.term(number) == term), 0)

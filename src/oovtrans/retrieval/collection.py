"""The documents of an index in the form that ranking needs, kept in a file beside the index.

They are one stream of stems and Han characters. A term of any length is found by its positions, so a translation
matches however the segmenter happened to cut the document.
"""

import os
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache
from hashlib import blake2b
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from oovtrans.corpus import Index, Page
from oovtrans.errors import InputError
from oovtrans.network.model import ranks, subset
from oovtrans.network.storage import Arrays, as_array, as_value, open_arrays, save_arrays
from oovtrans.network.terms import BREAK, is_chinese, pieces, root, written
from oovtrans.retrieval.names import Names, name_like

FILE = "search.npz"
FORMAT = 1
KEY_WORDS = 40  # of a document, by which it is compared with others
# What a match counts for when none, one or both of its ends are those of a word: for one character, and for more.
_FIT = np.array([[0.05, 0.25, 1], [0.3, 0.8, 1]], np.float32)


class Matches(NamedTuple):
    """In order of position."""

    positions: NDArray[np.int32]
    documents: NDArray[np.intp]
    weights: NDArray[np.float32]


@contextmanager
def opened(folder: Path) -> Iterator[Index]:
    """An index to read. Even reading takes a lock, so a read-only one is read through links to its files."""
    if not Index(folder).exists() or os.access(folder, os.W_OK):
        yield Index(folder)
        return
    with TemporaryDirectory() as view:
        for file in folder.resolve().iterdir():
            if file.suffix != ".lock":
                Path(view, file.name).symlink_to(file)
        yield Index(view)


class Collection:
    def __init__(self, arrays: Arrays) -> None:
        self.ids: list[str] = as_value(arrays["ids"])
        self.lengths = arrays["lengths"]  # in words
        self._pieces = dict(zip(as_value(arrays["pieces"]), count()))
        self._arrays = arrays = dict(arrays)
        self._stream, self._opens, self._bounds = arrays["stream"], arrays["opens"], arrays["bounds"]
        self._postings, self._firsts = arrays["postings"], arrays["firsts"]
        vectors = arrays["weights"], arrays["words"], arrays["rows"]
        self._vectors = csr_array(vectors, (len(self.ids), int(arrays["words"].max(initial=0)) + 1))
        self._holders = self._vectors.T.tocsr()
        self.find = lru_cache(maxsize=5000)(self._find)

    @classmethod
    def of(cls, index: Index, watch: Callable[[Iterator[Page]], Iterator[Page]] = iter) -> "Collection":
        """The index's documents. They are read again only when it has changed, or if nothing can be kept beside it."""
        if not index.list():
            raise InputError.at(index.path, "the index is empty. Fill it with: oovtrans index add FILES")
        state = blake2b((index.path / "meta.json").read_bytes()).hexdigest()  # rewritten by each commit
        with suppress(InputError, OSError), open_arrays(index.path / FILE, FORMAT, "", "") as kept:
            if as_value(kept["state"]) == state:
                return cls(kept)
        arrays = arrays_of(watch(index.pages())) | {"state": as_array(state)}
        with suppress(InputError, OSError):
            save_arrays(index.path / FILE, FORMAT, arrays)
        return cls(arrays)

    @cached_property
    def names(self) -> Names:
        return Names(as_value(self._arrays["names"]))

    def page(self, document: int) -> Page:
        start, end = self._arrays["offsets"][document : document + 2]
        return msgspec.json.decode(self._arrays["pages"][start:end].data, type=Page)

    def cosines(self, documents: NDArray[np.intp]) -> NDArray[np.float32]:
        """For each of these documents, its likeness to every document."""
        return (self._vectors[documents] @ self._holders).toarray()

    def _find(self, term: str) -> Matches:
        numbers = np.array([self._pieces.get(piece, 0) for piece in pieces(term)] or [0])
        rarest = int((self._firsts[numbers + 1] - self._firsts[numbers]).argmin())
        low, high = self._firsts[numbers[rarest] : numbers[rarest] + 2] if numbers.all() else (0, 0)
        starts = self._postings[low:high] - rarest
        for offset, number in enumerate(numbers):
            starts = starts[self._stream.take(starts + offset, mode="clip") == number]
        weights = _FIT[min(len(numbers) - 1, 1), self._opens[starts] + self._opens[starts + len(numbers)]]
        return Matches(starts, self._bounds.searchsorted(starts, "right") - 1, weights)


def arrays_of(pages: Iterable[Page]) -> dict[str, NDArray[Any]]:
    word_ids: dict[str, int] = defaultdict(count(1).__next__, {BREAK: 0})
    words, sizes, records, ids = array("i"), [], [], []
    names: Counter[str] = Counter()
    for page in pages:
        text = page.text if page.text.startswith(page.title) else f"{page.title}\n{page.text}"
        found = list(written(text))
        words.extend([0, *(word_ids[root(term)] for term, _, _ in found)])
        sizes.append(len(found) + 1)
        names.update(name_like(text, found))
        records.append(msgspec.json.encode(page))
        ids.append(page.id)

    piece_ids: dict[str, int] = defaultdict(count(1).__next__, {BREAK: 0})
    spelled = [[piece_ids[piece] for piece in (word if is_chinese(word) else [word])] for word in word_ids]
    numbered, widths = np.append(words, 0), np.array([*map(len, spelled)])
    places = np.append(0, widths[numbered].cumsum())
    shifts = np.repeat((widths.cumsum() - widths)[numbered] - places[:-1], widths[numbered])
    stream = np.concatenate(spelled).astype(np.int32)[np.arange(places[-1]) + shifts]
    opens = np.zeros(len(stream), np.int8)
    opens[places[:-1]] = 1
    vectors = _vectors(np.repeat(np.arange(len(sizes)), sizes), numbered[:-1], list(word_ids))
    return {
        "ids": as_array(ids),
        "pages": np.frombuffer(b"".join(records), np.uint8),
        "offsets": np.cumsum([0, *map(len, records)]),
        "lengths": np.array(sizes),
        "pieces": as_array(list(piece_ids)),
        "stream": stream,
        "opens": opens,
        "bounds": places[np.cumsum([0, *sizes])],
        "postings": np.argsort(stream, kind="stable").astype(np.int32),
        "firsts": np.append(0, np.bincount(stream).cumsum()),
        "names": as_array(names),
        "weights": vectors.data,
        "words": vectors.indices,
        "rows": vectors.indptr,
    }


def _vectors(documents: NDArray[np.int64], words: NDArray[np.int64], vocabulary: list[str]) -> csr_array:
    """Each document's key words by tf-idf, at unit length. A word that no other document has cannot make two alike."""
    size = int(documents.max(initial=-1)) + 1
    counts = csr_array((np.ones(len(words), np.float32), (documents, words)), (size, len(vocabulary))).tocoo()
    holders = np.bincount(counts.col)[counts.col]
    counts.data = (1 + np.log(counts.data)) * np.log((size + 1) / holders) * (holders > 1) * (counts.col > 0)
    vectors = subset(counts, (counts.data > 0) & (ranks(counts.row, counts.data) < KEY_WORDS))
    vectors.data /= np.repeat(np.sqrt(vectors.power(2).sum(axis=1)), np.diff(vectors.indptr))
    return vectors

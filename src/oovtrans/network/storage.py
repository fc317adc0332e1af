"""The network's file: zipped NumPy arrays and JSON, with a format version. Nothing in it is run: there is no pickle."""

import zipfile
import zlib
from typing import IO, Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from oovtrans.drafts import replacing
from oovtrans.errors import InputError
from oovtrans.files import MB, Source
from oovtrans.models import FOLDER
from oovtrans.network.sparse import Table, bounds_of
from oovtrans.network.vocabulary import Vocabulary

SHIPPED = FOLDER / "network.npz"
FORMAT = 1
MOST_SENSES = 4
MAX_UNPACKED = 1024 * MB  # the shipped network takes 39 MB
ROWS = {"translations": 1, "together": 1, "distances": 1, "senses": 1, "cues": MOST_SENSES}  # of each table, for a term

_EXACT = "distances", "senses"  # small whole numbers; the others are stored as logarithms
_STEPS, _ZERO = 8, 64  # codes in a doubling, and the code of 1
_DECODED = np.exp2((np.arange(256, dtype=np.float32) - _ZERO) / _STEPS)
_DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, LookupError, OSError, RuntimeError, ValueError


class Stored(NamedTuple):
    """What a file holds. `Network` says what each part means."""

    vocabulary: Vocabulary
    counts: NDArray[np.float32]
    groups: NDArray[np.int32]
    tables: dict[str, Table]
    pairs: int
    depth: int
    threshold: float


def sense_row(term: int, sense: int) -> int:
    """The row of `cues` for a sense, counted from 1."""
    return term * MOST_SENSES + sense - 1


def write(stored: Stored, path: Source) -> None:
    arrays: dict[str, Any] = {
        "format": FORMAT,
        "settings": np.frombuffer(msgspec.json.encode([stored.pairs, stored.depth, stored.threshold]), np.uint8),
        "terms": np.frombuffer(stored.vocabulary.listed, np.uint8),
        "counts": _coded(stored.counts),
        "groups": stored.groups,
    }
    for name, table in stored.tables.items():
        arrays |= _packed(name, table)
    with replacing(path) as draft, draft.open("wb") as stream:
        np.savez_compressed(stream, **arrays)


def read(path: Source | None = None) -> Stored:
    """By default, the network that ships in the package."""
    path, remedy = path or SHIPPED, "Make one with: oovtrans network build"
    with open(path, "rb") as stream:
        try:
            archive = zipfile.ZipFile(stream)
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                raise InputError.at(path, f"unpacks to more than {MAX_UNPACKED // MB} MB. Build it with --min-count.")
            if (found := int.from_bytes(_bytes(archive, "format"), "little")) != FORMAT:
                remedy = "Upgrade oovtrans." if found > FORMAT else remedy
                raise InputError.at(path, f"has format {found}, and this version reads {FORMAT}. {remedy}")
            return _stored(archive)
        except _DAMAGE as error:
            raise InputError.at(path, f"is damaged, or is not a network. {remedy}") from error


def _opened(archive: zipfile.ZipFile, name: str) -> IO[bytes]:
    """An array's bytes. The format fixes its type and shape, so its header is passed over."""
    stream = archive.open(f"{name}.npy")
    stream.read(int.from_bytes(stream.read(10)[8:], "little"))
    return stream


def _bytes(archive: zipfile.ZipFile, name: str) -> bytes:
    return _opened(archive, name).read(MAX_UNPACKED)


def _stored(archive: zipfile.ZipFile) -> Stored:
    settings = msgspec.json.decode(_bytes(archive, "settings"), type=tuple[int, int, float])
    vocabulary = Vocabulary(_bytes(archive, "terms"))
    counts = _DECODED.take(np.frombuffer(_bytes(archive, "counts"), np.uint8))
    groups = np.frombuffer(_bytes(archive, "groups"), "<i4")
    if min(settings) < 0 or not 0 < len(vocabulary) == len(counts) == len(groups):
        raise ValueError("the terms and their counts do not match")
    return Stored(vocabulary, counts, groups, {name: _unpacked(name, archive, len(counts)) for name in ROWS}, *settings)


def _coded(values: NDArray[np.float32]) -> NDArray[np.uint8]:
    return (np.log2(values.clip(1e-9)) * _STEPS + _ZERO).round().clip(0, 255).astype(np.uint8)


def _planes(numbers: NDArray[Any]) -> NDArray[np.uint8]:
    """All the lowest bytes, then the next and so on, which compresses far better than number by number."""
    return numbers.astype("<i4").view(np.uint8).reshape(-1, 4).T.copy()


def _numbers(planes: IO[bytes], size: int, total: int = -1) -> NDArray[np.int32]:
    """Once the numbers add up to `total`, the other planes hold only zeros, and are not worth unpacking."""
    numbers = np.zeros(size, "<i4")
    for plane in numbers.view(np.uint8).reshape(size, 4).T:
        plane[:] = np.frombuffer(planes.read(size), np.uint8, size)
        if total >= 0 and numbers.sum(dtype=np.int32) == total:
            break
    return numbers


def _packed(name: str, table: Table) -> dict[str, NDArray[np.uint8]]:
    """Each row's size, the steps from each of its columns to the next, and the values."""
    sizes = np.diff(table.indptr)
    steps = np.diff(table.indices, prepend=0)
    firsts = table.indptr[:-1][sizes > 0]
    steps[firsts] = table.indices[firsts]
    values = table.data.astype(np.uint8) if name in _EXACT else _coded(table.data)
    return {f"{name}.sizes": _planes(sizes), f"{name}.steps": _planes(steps), f"{name}.values": values}


def _unpacked(name: str, archive: zipfile.ZipFile, terms: int) -> Table:
    values = np.frombuffer(_bytes(archive, f"{name}.values"), np.uint8)
    steps = _numbers(_opened(archive, f"{name}.steps"), len(values))
    sizes = _numbers(_opened(archive, f"{name}.sizes"), terms * ROWS[name], len(values))
    bounds = bounds_of(sizes)
    if bounds[-1] != len(values):
        raise ValueError(f"{name} has the wrong size")
    filled = np.flatnonzero(sizes != 0)
    sums = bounds_of(steps)  # these may wrap around, and their differences are still right
    columns = sums[1:] - np.repeat(sums[bounds[filled]], sizes[filled])
    if columns.min(initial=0) < 0 or columns.max(initial=0) >= terms:
        raise ValueError(f"{name} names a term that is not there")
    return Table(values.astype(np.float32) if name in _EXACT else _DECODED.take(values), columns, bounds)

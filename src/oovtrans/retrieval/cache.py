"""Arrays that are slow to make, kept in a file that is mapped into memory: only what is looked at is read."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tokenize import TokenError
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from oovtrans.drafts import replacing
from oovtrans.errors import InputError

Arrays = dict[str, NDArray[Any]]


def as_array(value: object) -> NDArray[np.uint8]:
    """A value as JSON."""
    return np.frombuffer(msgspec.json.encode(value), np.uint8)


def as_value(array: NDArray[np.uint8]) -> Any:
    return msgspec.json.decode(array.data)


def kept(path: Path, state: bytes, make: Callable[[], Arrays]) -> Arrays:
    """The arrays in the file if they were made in this state; else new ones, which are kept if that can be done."""
    with suppress(OSError, TokenError, TypeError, ValueError):
        record = np.asarray(np.lib.format.open_memmap(path, "r"))
        if record.dtype.names and record["state"].tobytes() == state:
            return {name: record[name] for name in record.dtype.names}
    arrays = make() | {"state": np.frombuffer(state, np.uint8)}
    if os.access(path.parent, os.W_OK):
        with suppress(InputError, OSError):
            _save(arrays, path)
    return arrays


def _save(arrays: Arrays, path: Path) -> None:
    """As a .npy file of one record. The widest types come first, so that every array is aligned."""
    names = sorted(arrays, key=lambda name: -arrays[name].itemsize)
    fields = [(name, arrays[name].dtype.str, arrays[name].shape) for name in names]
    fields.append(("padding", "|u1", (-sum(array.nbytes for array in arrays.values()) % 8,)))
    with replacing(path) as draft, draft.open("wb") as stream:
        np.lib.format.write_array_header_1_0(stream, {"descr": fields, "fortran_order": False, "shape": ()})
        stream.writelines([*(np.ascontiguousarray(arrays[name]).data for name in names), bytes(fields[-1][2][0])])

"""Files of named arrays with a format version. Nothing in them is ever run: there is no pickle."""

import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from oovtrans.errors import InputError
from oovtrans.files import Source, replacing

Arrays = Mapping[str, NDArray[Any]]


def as_array(value: object) -> NDArray[np.uint8]:
    """A value as JSON."""
    return np.frombuffer(msgspec.json.encode(value), np.uint8)


def as_value(array: NDArray[np.uint8]) -> Any:
    return msgspec.json.decode(array.data)


def save_arrays(path: Source, version: int, arrays: Arrays, compressed: bool = False) -> None:
    save: Any = np.savez_compressed if compressed else np.savez
    with replacing(path) as draft, draft.open("wb") as stream:
        save(stream, format=version, **arrays)


@contextmanager
def open_arrays(path: Source, version: int, kind: str, remedy: str) -> Iterator[Arrays]:
    """The arrays of a file, each read when it is asked for."""
    with open(path, "rb") as stream:
        try:
            arrays = np.lib.npyio.NpzFile(stream)
            if (found := int(arrays["format"])) != version:
                raise InputError.at(path, f"has format {found}, and this version reads {version}. {remedy}")
            yield arrays
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, IndexError, TypeError, ValueError) as error:
            raise InputError.at(path, f"is damaged, or is not {kind}. {remedy}") from error

"""Reading the user's files, compressed or not and in any usual encoding, and replacing them safely."""

import codecs
import gzip
import lzma
import os
import re
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TypeVar, cast

import msgspec

from oovtrans.errors import InputError

T = TypeVar("T")
Source = str | os.PathLike[str]

MB = 1 << 20
MAX_LINE = 1 * MB
MAX_RECORD = 64 * MB
MAX_WHOLE_FILE = 256 * MB

# A few bytes often read equally well in several encodings; the earlier one here is then taken.
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp950", "cp1252"]
_LINE_END = re.compile(r"\r\n?|\n")


def suffix(path: Source) -> str:
    """The suffix that tells a file's format: ".jsonl" for "Pages.JSONL.xz"."""
    name = Path(Path(path).name.lower())
    return name.with_suffix("").suffix if name.suffix in (".xz", ".gz", ".bz2") else name.suffix


@contextmanager
def open_bytes(path: Source) -> Iterator[IO[bytes]]:
    """A file's bytes, unpacked if it is compressed. "-" is standard input."""
    if str(path) == "-":
        # A reader of our own: Python aborts at exit if a thread is still waiting on that of sys.stdin.
        yield open(0, "rb", closefd=False) if sys.stdin is sys.__stdin__ else sys.stdin.buffer  # noqa: SIM115
        return
    import bz2

    packing = {".xz": lzma, ".gz": gzip, ".bz2": bz2}.get(Path(path).suffix.lower())
    with open(path, "rb") as stream:
        if packing is None:
            yield stream
            return
        try:
            with packing.open(stream) as unpacked:
                yield cast(IO[bytes], unpacked)
        except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
            raise InputError.at(path, f"cannot be unpacked ({error}). Copy or download it again.") from error


def read_whole(stream: IO[bytes], path: Source) -> bytes:
    """All that is left in a stream, up to the limit for what is held in memory."""
    data = bytearray()
    while block := stream.read(MB):
        data += block
        if len(data) > MAX_WHOLE_FILE:
            raise InputError.at(path, f"is larger than {MAX_WHOLE_FILE // MB} MB. Split it into several files.")
    return bytes(data)


def read_bytes(path: Source) -> bytes:
    with open_bytes(path) as stream:
        return read_whole(stream, path)


def decode(data: bytes, path: Source) -> str:
    """The text of bytes in UTF-8, UTF-16, GBK, Big5 or Windows-1252, with every line ending as a line feed."""
    from charset_normalizer import from_bytes

    best = min(
        from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False),
        key=lambda match: (match.encoding != "utf_8", match.chaos, _ENCODINGS.index(match.encoding)),
        default=None,
    )
    if best is None or "\0" in str(best):
        raise InputError.at(path, "is not text in UTF-8, UTF-16, GBK, Big5 or Windows-1252. Save it as UTF-8 text.")
    return _LINE_END.sub("\n", str(best).removeprefix("\ufeff"))


def read_text(path: Source) -> str:
    return decode(read_bytes(path), path)


def _too_long(path: Source, number: int, limit: int) -> InputError:
    return InputError.at(path, f"the line is longer than {limit // MB} MB. Give one item on each line.", number)


def _byte_lines(path: Source, limit: int) -> Iterator[tuple[int, bytes]]:
    with open_bytes(path) as stream:
        for number, line in enumerate(iter(lambda: stream.readline(limit + 2), b""), 1):
            if len(line) > limit and len(line.rstrip(b"\r\n")) > limit:
                raise _too_long(path, number, limit)
            yield number, line.removeprefix(codecs.BOM_UTF8)


def read_lines(path: Source) -> Iterator[str]:
    """Each line without its ending. Standard input is UTF-8, and each line is given as soon as it arrives."""
    if str(path) == "-":
        for number, raw in _byte_lines(path, MAX_LINE):
            try:
                yield raw.rstrip(b"\r\n").decode("utf-8")
            except UnicodeDecodeError as error:
                raise InputError.at(path, "is not UTF-8. Convert it, or name the file instead.", number) from error
    elif text := read_text(path):
        for number, line in enumerate(text.removesuffix("\n").split("\n"), 1):
            if len(line.encode()) > MAX_LINE:
                raise _too_long(path, number, MAX_LINE)
            yield line


def read_numbered_records(path: Source, type: type[T]) -> Iterator[tuple[int, T]]:
    """Each record of a JSON Lines file, with its line number. Blank lines are skipped."""
    decoder = msgspec.json.Decoder(type)
    for number, line in _byte_lines(path, MAX_RECORD):
        if not line or line.isspace():
            continue
        try:
            record = decoder.decode(line)
        except msgspec.ValidationError as error:
            raise InputError.at(path, f"{error}. Correct this record or remove it.", number) from error
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise InputError.at(path, f"{error}. Each line must be one JSON object, in UTF-8.", number) from error
        yield number, record


def read_records(path: Source, type: type[T]) -> Iterator[T]:
    """Each record of a JSON Lines file, as it is read."""
    return (record for _, record in read_numbered_records(path, type))


@contextmanager
def replacing(path: Source) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` in one step if the block succeeds, and else is removed."""
    if Path(path).exists() and not Path(path).is_file():
        yield Path(path)  # a device or a pipe is written to, never replaced
        return
    target = Path(path).resolve()
    draft = target.with_name(f".draft-{os.urandom(6).hex()}{target.suffix}")
    try:
        draft.touch(exist_ok=False)
    except OSError as error:
        raise InputError.at(path, f"cannot be written ({error.strerror}). Choose another place.") from error
    try:
        if target.exists():
            shutil.copymode(target, draft)
        yield draft
        with draft.open("rb+") as stream:
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)

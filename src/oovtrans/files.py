"""Reading the user's files, compressed or not and in any usual encoding."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import IO, Any, TypeVar

import msgspec

from oovtrans.errors import InputError

T = TypeVar("T")
Source = str | os.PathLike[str]

MB = 1 << 20
MAX_LINE = 1 * MB
MAX_RECORD = 64 * MB
MAX_WHOLE_FILE = 256 * MB
MAX_LINES = 5_000_000  # in a file that is read whole
MAX_EXPANSION = 500  # unpacked bytes for each packed one, where real text gives under 20
SMALL = 8 * MB  # what may expand by any ratio

PACKINGS = {".xz": "lzma", ".gz": "gzip", ".bz2": "bz2"}
_BUFFER = 256 * 1024
_ENCODINGS = "utf-8", "utf-8-sig", "utf-16", "gb18030", "big5hkscs", "cp1252"
# Only the words outside ASCII tell an encoding, and among much English the detector would overlook them.
_TELLING = re.compile(rb"(?s)\A(?:\xff\xfe|\xfe\xff).*|\w?[\x80-\xff]\S*(?: [a-z]+)?")
_NOT_TEXT = "is not text in UTF-8, UTF-16, GBK, Big5 or Windows-1252, or is cut off. Save it as UTF-8 text."


def suffix(path: Source) -> str:
    """The suffix that tells a file's format: ".jsonl" for "Pages.JSONL.xz"."""
    name = Path(Path(path).name.lower())
    kind = name.with_suffix("").suffix if name.suffix in PACKINGS else name.suffix
    return ".xml" if kind.startswith(".xml-p") else kind  # a part of a wiki dump is "articles1.xml-p1p187712.bz2"


class _Unpacked(io.RawIOBase):
    """The contents of a compressed file, within the limit on expansion."""

    def __init__(self, packed: IO[bytes], packing: str, path: Source) -> None:
        self._packed, self._path, self._size = packed, path, 0
        self._contents = import_module(packing).open(packed)

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._size

    def readinto(self, buffer: Any) -> int:
        try:
            count = self._contents.readinto(buffer)
        except Exception as error:  # each packing has errors of its own
            raise InputError.at(self._path, f"cannot be unpacked ({error}). Copy or download it again.") from error
        self._size += count
        if self._size > SMALL and self._packed.seekable() and self._size > MAX_EXPANSION * self._packed.tell():
            problem = f"unpacks to more than {MAX_EXPANSION} times its size. If that is right, unpack it first."
            raise InputError.at(self._path, problem)
        return count


@contextmanager
def open_bytes(path: Source) -> Iterator["io.BufferedReader[Any]"]:
    """A file's bytes, unpacked if it is compressed. "-" is standard input."""
    if str(path) == "-":
        # A reader of our own: Python aborts at exit if a thread is still waiting on that of sys.stdin.
        raw: Any = io.FileIO(0, closefd=False) if sys.stdin is sys.__stdin__ else sys.stdin.buffer
        yield io.BufferedReader(getattr(raw, "raw", raw), _BUFFER)
        return
    with io.BufferedReader(io.FileIO(os.fspath(path)), _BUFFER) as stream:
        packing = PACKINGS.get(Path(path).suffix.lower())
        yield io.BufferedReader(_Unpacked(stream, packing, path), _BUFFER) if packing else stream


def read_bytes(path: Source) -> bytes:
    """A whole file, up to the limit for what is held in memory."""
    data = io.BytesIO()
    with open_bytes(path) as stream:
        while block := stream.read(MB):
            data.write(block)
            if data.tell() > MAX_WHOLE_FILE:
                raise InputError.at(path, f"is larger than {MAX_WHOLE_FILE // MB} MB. Split it into several files.")
    return data.getvalue()


def _encoding(data: bytes) -> str:
    import chardet

    words = b" ".join(word[0] for word in islice(_TELLING.finditer(data), 1000))
    return chardet.detect(words, include_encodings=_ENCODINGS, no_match_encoding="utf-8")["encoding"] or "utf-8"


def decode(data: bytes, path: Source) -> str:
    """The text of bytes in UTF-8, UTF-16, GBK, Big5 or Windows-1252, with every line ending as a line feed."""
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
        raise InputError.at(path, f"has more than {MAX_LINES:,} lines. Split it into several files.")
    try:
        text = data.decode(_encoding(data)).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        raise InputError.at(path, _NOT_TEXT, data.count(b"\n", 0, error.start) + 1) from error
    if (nul := text.find("\0")) >= 0:
        problem = "holds a NUL byte, so it is binary, or UTF-16 without a byte-order mark. Save it as UTF-8 text."
        raise InputError.at(path, problem, text.count("\n", 0, nul) + 1)
    return text


def read_text(path: Source) -> str:
    return decode(read_bytes(path), path)


def _too_long(path: Source, number: int, limit: int) -> InputError:
    return InputError.at(path, f"the line is longer than {limit // MB} MB. Give one item on each line.", number)


def _stream_lines(path: Source, limit: int) -> Iterator[tuple[int, bytes]]:
    """Each line as soon as it arrives, in UTF-8, with its number. The first lines tell the encoding of all."""
    with open_bytes(path) as stream:
        if (encoding := _encoding(stream.peek())).lower().startswith("utf-8"):
            lines = iter(lambda: stream.readline(limit + 2), b"")
        else:
            text = io.TextIOWrapper(stream, encoding)
            lines = iter(lambda: text.readline(limit + 2).encode(), b"")
        try:
            for number, line in enumerate(lines, 1):
                if len(line) > limit and len(line.rstrip(b"\r\n")) > limit:
                    raise _too_long(path, number, limit)
                yield number, line.removeprefix(codecs.BOM_UTF8)  # on any line, for files that were joined
        except UnicodeDecodeError as error:
            raise InputError.at(path, _NOT_TEXT) from error


def read_lines(path: Source) -> Iterator[str]:
    """Each line without its ending. Standard input is not read to its end first."""
    if str(path) == "-":
        for number, raw in _stream_lines(path, MAX_LINE):
            try:
                if b"\0" in raw:
                    raise UnicodeError
                yield from (line.decode() for line in raw.splitlines())
            except UnicodeError as error:
                raise InputError.at(path, _NOT_TEXT, number) from error
    elif text := read_text(path):
        for number, line in enumerate(text.removesuffix("\n").split("\n"), 1):
            if len(line) > MAX_LINE // 4 and len(line.encode()) > MAX_LINE:
                raise _too_long(path, number, MAX_LINE)
            yield line


def read_numbered_records(path: Source, type: type[T]) -> Iterator[tuple[int, T]]:
    """Each record of a JSON Lines file, with its line number. Blank lines are skipped."""
    decoder = msgspec.json.Decoder(type)
    for number, line in _stream_lines(path, MAX_RECORD):
        if not line or line.isspace():
            continue
        try:
            record = decoder.decode(line)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise InputError.at(path, _record_problem(line, error), number) from error
        yield number, record


def _record_problem(line: bytes, error: Exception) -> str:
    if isinstance(error, UnicodeDecodeError) or b"\0" in line:
        return _NOT_TEXT
    if isinstance(error, RecursionError):
        return "the record is nested too deeply. Correct it or remove it."
    if line.startswith(b"["):
        return "this is a JSON array. Put one object on each line, for example with: jq -c '.[]'"
    if isinstance(error, msgspec.ValidationError):
        return f"{error}. Correct this record or remove it."
    return f"{error}. Each line must be one JSON object."


def read_records(path: Source, type: type[T]) -> Iterator[T]:
    """Each record of a JSON Lines file, as it is read."""
    return (record for _, record in read_numbered_records(path, type))

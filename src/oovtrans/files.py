"""Reading the user's files, compressed or not and in any usual encoding, and replacing them safely."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from itertools import filterfalse, islice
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
_LEGACY = ["gb2312", "gb18030", "cp950", "cp1252"]
_NOT_TEXT = "is not text in UTF-8, UTF-16, GBK, Big5 or Windows-1252, or is cut off. Save it as UTF-8 text."
_DRAFT = ".oovtrans-draft-"
_NO_ROOM = errno.ENOSPC, errno.EDQUOT, errno.EFBIG


def suffix(path: Source) -> str:
    """The suffix that tells a file's format: ".jsonl" for "Pages.JSONL.xz"."""
    name = Path(Path(path).name.lower())
    return name.with_suffix("").suffix if name.suffix in PACKINGS else name.suffix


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


def _encoding(data: bytes, path: Source) -> str:
    """The encoding of a file, or of its start. Only the encodings from before Unicode have to be guessed."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf_16"
    # Left to take its own samples, the detector can miss every accent of an English text, or all a page's Chinese.
    lines = list(islice(filterfalse(bytes.isascii, io.BytesIO(data)), 50))
    with suppress(UnicodeDecodeError):
        codecs.utf_8_decode(b"".join(lines[:1]))  # so that UTF-8 which is cut off or damaged passes for nothing else
        return "utf_8"
    from charset_normalizer import from_bytes

    matches = from_bytes(b"".join(lines), cp_isolation=_LEGACY, threshold=100, preemptive_behaviour=False)
    # Coherence is how well the letters fit some language. In a few words it is noise, unless it is high.
    doubt = {name: m.chaos - (m.coherence > 0.75) for m in matches for name in m.could_be_from_charset}
    if "gb2312" in doubt:  # the everyday part of GBK, which other text hardly ever fits
        return "gb18030"
    best, *rivals = sorted(doubt, key=doubt.__getitem__) or ["utf_8"]  # which then fails at the first bad line
    if rivals and doubt[rivals[0]] <= doubt[best] + 0.1:
        raise InputError.at(path, "is not UTF-8, and could be in more than one other encoding. Save it as UTF-8.")
    return best


def decode(data: bytes, path: Source) -> str:
    """The text of bytes in UTF-8, UTF-16, GBK, Big5 or Windows-1252, with every line ending as a line feed."""
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
        raise InputError.at(path, f"has more than {MAX_LINES:,} lines. Split it into several files.")
    try:
        text = data.decode(_encoding(data, path)).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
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
        start = stream.peek().rstrip(bytes(range(128, 256)))  # less a character that the buffer's end may have cut
        if (encoding := _encoding(start, path)) == "utf_8":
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


@contextmanager
def _draft_folder(parent: Path) -> Iterator[Path]:
    """A hidden folder that is locked while in use. Those that killed runs left in `parent` are removed first."""
    from shutil import rmtree

    from filelock import FileLock

    for draft in list(parent.glob(f"{_DRAFT}*/draft*")):  # a run makes its draft only once it has the lock
        with suppress(OSError, NotImplementedError):
            with FileLock(draft.with_name("lock"), timeout=0):
                draft.unlink()
            rmtree(draft.parent)
    folder = parent / f"{_DRAFT}{os.urandom(6).hex()}"
    lock = FileLock(folder / "lock", timeout=0)
    try:
        folder.mkdir()
        with suppress(OSError, NotImplementedError):  # on a file system without locks, nobody can remove it either
            lock.acquire()
        yield folder
    finally:
        lock.release()
        rmtree(folder, ignore_errors=True)


@contextmanager
def replacing(path: Source) -> Iterator[Path]:
    """A draft to write, which takes the place of `path` in one step if the block succeeds, and else is removed."""
    target = Path(path).resolve()
    if target.parent.name.startswith(_DRAFT) or (Path(path).exists() and not Path(path).is_file()):
        yield Path(path)  # a draft, a device or a pipe is written to, never replaced
        return
    if target.exists() and not os.access(target, os.W_OK):
        raise InputError.at(path, "is read-only. Make it writable, or choose another name.")
    try:
        with _draft_folder(target.parent) as folder:
            draft = folder / f"draft{target.suffix}"
            draft.touch()
            if target.exists():
                with suppress(PermissionError):  # FAT and some network drives have no modes
                    draft.chmod(target.stat().st_mode)
            yield draft
            with draft.open("rb+") as stream:
                os.fsync(stream.fileno())
            draft.replace(target)
    except OSError as error:
        if error.errno in _NO_ROOM:
            remedy = "Free some space, or choose another place."
        elif error.filename2 and _DRAFT in str(error.filename):  # Windows does not replace a file that is open
            remedy = "Close it in any other program, or choose another name."
        elif _DRAFT in str(error.filename):
            remedy = "Choose another place."
        else:
            raise
        raise InputError.at(path, f"cannot be written ({error.strerror}), and was not changed. {remedy}") from error

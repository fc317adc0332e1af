"""Replacing a file safely: whole or not at all, and one run at a time where that matters."""

import errno
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from oovtrans.errors import InputError
from oovtrans.files import Source

_DRAFT = ".oovtrans-draft-"
_NO_ROOM = errno.ENOSPC, errno.EDQUOT, errno.EFBIG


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


@contextmanager
def turn_at(path: Path, waiting: Callable[[], object] = lambda: None) -> Iterator[None]:
    """Wait until no other run is reading a file in order to write it again. `waiting` is called if one is."""
    from hashlib import sha256
    from tempfile import gettempdir

    from filelock import FileLock, Timeout

    name = sha256(os.fsencode(f"{os.path.expanduser('~')} {path.resolve()}")).hexdigest()[:32]
    lock = FileLock(Path(gettempdir(), f"oovtrans-{name}.lock"))
    try:
        held = lock.acquire(0)
    except Timeout:
        waiting()
        held = lock.acquire()
    with held:
        yield

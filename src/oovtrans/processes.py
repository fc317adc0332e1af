"""Workers on this machine."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from oovtrans.errors import OovtransError

_work: Callable[[Any], Any]


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _start(work: Callable[[Any], Any], garbage: int) -> None:
    global _work
    _work = work
    gc.set_threshold(garbage)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _run(batch: list[Any]) -> list[Any]:
    return _work(batch)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Put Ctrl-C off. A process that is started meanwhile inherits that, so it prints no traceback as it starts."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@dataclass(frozen=True)
class Processes:
    count: int

    @contextmanager
    def started(self, work: Callable[[Any], Any]) -> Iterator[Callable[[Any], Future[Any]]]:
        context = multiprocessing.get_context("spawn")
        pool = ProcessPoolExecutor(self.count, context, _start, (work, gc.get_threshold()[0]))

        def submit(batch: Any) -> Future[Any]:
            with _uninterrupted():
                return pool.submit(_run, batch)

        try:
            yield submit
        except BrokenExecutor as error:
            raise OovtransError("a worker process was killed, perhaps for lack of memory. Try fewer --jobs.") from error
        finally:
            pool.shutdown(cancel_futures=True)

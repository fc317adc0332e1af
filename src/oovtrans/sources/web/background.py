"""Work on a thread that nobody has to wait for."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import TypeVar

T = TypeVar("T")


def start(work: Callable[[], T]) -> Future[T]:
    """An executor's threads are joined at exit, so a hung socket would outlast Ctrl-C. A daemon's does not."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future


def finish(future: Future[T]) -> T:
    """The wait is in short steps, since on Windows Ctrl-C does not interrupt one."""
    while not future.done():
        wait([future], 0.2)
    return future.result()

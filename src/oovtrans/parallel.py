"""Working through a stream in order, in batches, on several processes."""

import queue
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")
R = TypeVar("R")

WARM_UP = 100  # items done in this process before others are worth starting
_LULL = 0.05  # seconds without input after which what has come is answered
_work: Callable[[Any], Any]


def batches(items: Iterable[T], size: int, live: bool = False) -> Iterator[list[T]]:
    """Lists of up to `size` items. A `live` input, such as a keyboard, may pause, which an empty list then says."""
    if not live:
        rest = iter(items)
        yield from iter(lambda: list(islice(rest, size)), [])
        return
    arrivals: queue.Queue[tuple[T] | Exception | None] = queue.Queue(4 * size)

    def read() -> None:
        try:
            for item in items:
                arrivals.put((item,))
            arrivals.put(None)
        except Exception as error:
            arrivals.put(error)

    threading.Thread(target=read, daemon=True).start()
    batch: list[T] = []
    while True:
        try:
            arrival = arrivals.get(timeout=_LULL)
        except queue.Empty:
            yield from (batch, []) if batch else ([],)
            batch = []
            continue
        if not isinstance(arrival, tuple):
            break
        batch += arrival
        if len(batch) == size:
            yield batch
            batch = []
    yield from (batch, [])
    if arrival:
        raise arrival


def _start(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _run(batch: list[Any]) -> list[Any]:
    return _work(batch)


def map_batches(work: Callable[[list[T]], list[R]], stream: Iterable[list[T]], jobs: int) -> Iterator[list[R]]:
    """Each batch's results, in order. Few batches are under way at a time, and none once an empty one has come."""
    pending: deque[Future[list[R]]] = deque()
    pool, done = None, 0
    with ExitStack() as stack:
        for batch in stream:
            if batch and (jobs == 1 or done < WARM_UP):
                done += len(batch)
                yield work(batch)
            elif batch:
                if pool is None:
                    from concurrent.futures import ProcessPoolExecutor
                    from multiprocessing import get_context

                    pool = ProcessPoolExecutor(jobs, get_context("spawn"), _start, (work,))
                    stack.callback(pool.shutdown, cancel_futures=True)
                pending.append(pool.submit(_run, batch))
            while len(pending) > (4 * jobs if batch else 0):
                yield pending.popleft().result()
        yield from (future.result() for future in pending)

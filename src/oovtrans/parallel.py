"""Working through a stream in order, in batches, with other processes or machines to help."""

import queue
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import chain, islice
from typing import TYPE_CHECKING, Protocol, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")
R = TypeVar("R")

FEW = 8  # batches, for which other processes are not worth starting
_AHEAD = 3  # batches for each worker to have in hand
_LULL = 0.05  # seconds without input after which what has come is answered

Work = Callable[[list[T]], list[R]]


class Workers(Protocol):
    """Somewhere else to do work."""

    @property
    def count(self) -> int: ...

    def started(self, work: Work[T, R]) -> AbstractContextManager[Callable[[list[T]], "Future[list[R]]"]]:
        """A function that hands over a batch."""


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


def loads(items: Iterable[T], weight: Callable[[T], int], full: int) -> Iterator[list[T]]:
    """Batches of items that differ much in size. Each ends with the item that makes it weigh `full`."""
    load, total = [], 0
    for item in items:
        load.append(item)
        if (total := total + weight(item)) >= full:
            yield load
            load, total = [], 0
    if load:
        yield load


def ahead(items: Iterable[T]) -> Iterator[T]:
    """The items, made a few ahead by another thread, so that unpacking a file goes on beside the work on it."""
    return chain.from_iterable(batches(items, 1, live=True))


def map_batches(work: Work[T, R], stream: Iterable[list[T]], jobs: int) -> Iterator[list[R]]:
    """Each batch's results, in order, from `jobs` processes. This is one of them, and the only one for few items."""
    stream, held = iter(stream), []
    for batch in stream:
        held.append(batch)
        if jobs == 1 or not batch:
            yield from map(work, filter(None, held))
            held = []
        elif len(held) > FEW:
            from oovtrans.processes import Processes

            yield from hand_out(work, chain(held, stream), Processes(jobs - 1), joining_in=True)
            return
    yield from map(work, held)


def hand_out(
    work: Work[T, R], stream: Iterable[list[T]], workers: Workers, joining_in: bool = False
) -> Iterator[list[R]]:
    """Each batch's results, in order. Few batches are under way at a time, and none once an empty one has come.

    With `joining_in`, this process takes a batch whenever the workers have enough.
    """
    from concurrent.futures import Future

    pending: deque[Future[list[R]]] = deque()
    with workers.started(work) as submit:
        for batch in stream:
            enough = _AHEAD * workers.count
            if batch and joining_in and sum(not future.done() for future in pending) >= enough:
                pending.append(Future())
                pending[-1].set_result(work(batch))
            elif batch:
                pending.append(submit(batch))
            while pending and (pending[0].done() or not batch or len(pending) > 5 * enough):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()

"""Workers on a Dask cluster. It gives a lost worker's batches to the others."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import version
from ipaddress import ip_address
from typing import Any, Self
from urllib.parse import urlsplit

from oovtrans.errors import InputError, MissingExtraError, OovtransError

try:
    from distributed import Client, KilledWorker
except ImportError as error:
    raise MissingExtraError.needed("--scheduler", "cluster") from error

CONNECTING, WAITING = 10, 300  # seconds for the scheduler to answer, and for its first worker to join
_ADDRESS = "Give the one that `dask scheduler` prints, such as tcp://head:8786."
_INSTALL = "Install the same oovtrans on the scheduler and on every worker."


def _host_of(address: str) -> str:
    with suppress(ValueError):
        url = urlsplit(address if "//" in address else f"tcp://{address}")
        if url.scheme in ("tcp", "tls") and url.hostname and url.port and not url.path:
            return url.hostname
    raise InputError(f"{address} is not a scheduler's address. {_ADDRESS}")


def _is_this_machine(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def _same(work: Any) -> Any:
    return work


def _run(wanted: str, work: Callable[[Any], Any], batch: Any) -> Any:
    if (installed := version("oovtrans")) != wanted:
        raise OovtransError(f"a worker has oovtrans {installed}, and this is {wanted}. {_INSTALL}")
    return work(batch)


class Cluster:
    def __init__(self, address: str, offline: bool = False) -> None:
        if not _is_this_machine(_host_of(address)) and offline:
            raise InputError(f"the scheduler at {address} is not on this machine, and you have set offline.")
        for name in "distributed", "distributed.client":  # their failures reach us as errors
            logging.getLogger(name).handlers[:] = [logging.NullHandler()]
        self.address = address
        try:
            self._client: Any = Client(address, timeout=CONNECTING, set_as_default=False)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise InputError(f"no Dask scheduler answers at {address}. {_ADDRESS}") from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._client.close()

    @property
    def count(self) -> int:
        return sum(self._client.nthreads().values()) or 1

    @contextmanager
    def started(self, work: Callable[[Any], Any]) -> Iterator[Callable[[Any], Any]]:
        try:
            self._client.wait_for_workers(1, timeout=WAITING)
        except TimeoutError as error:
            raise OovtransError(f"the cluster has no workers. Start some: dask worker {self.address}") from error
        try:
            # As a task, the work and its glossary travel once, and are made again if their worker is lost.
            shared = self._client.submit(_same, work, pure=False)
            shared.result()
        except (ImportError, AttributeError, RuntimeError, CancelledError) as error:
            raise OovtransError(f"the cluster cannot run oovtrans ({error}). {_INSTALL}") from error
        try:
            yield partial(self._client.submit, _run, version("oovtrans"), shared, pure=False)
        except KilledWorker as error:
            raise OovtransError("one batch ended each worker that took it. Give them more memory.") from error
        except (CancelledError, ConnectionError) as error:
            raise OovtransError(f"the scheduler at {self.address} was lost. Start it and run again.") from error

"""Asking a service politely: within its budget, with retries, and not while it is down."""

import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeVar

from oovtrans.errors import SourceError
from oovtrans.settings import Settings
from oovtrans.sources.web import background
from oovtrans.sources.web.budget import Budget
from oovtrans.sources.web.failures import (
    DOWN_FOR,
    BusyError,
    DownError,
    NotAskedError,
    SetupError,
    ThrottledError,
    UnreachableError,
)
from oovtrans.sources.web.health import Health
from oovtrans.sources.web.reply import Reply
from oovtrans.sources.web.store import Store

if TYPE_CHECKING:
    from oovtrans.sources.web.transport import Transport

T = TypeVar("T")

PATIENCE = 7.0  # for one request and its retries; with the wait for a turn, under 10 s
THROTTLE_PATIENCE = 70.0  # a service that has been answering is only counting requests, commonly by the minute
THROTTLE_TRIES = 8
BACKOFF = (0.5, 1.0)
_MOMENT = 1.0  # a failure that comes sooner than this is cheap to meet again
_MISREAD = (AttributeError, LookupError, RecursionError, TypeError, ValueError)


class Client:
    def __init__(self, name: str, address: str, settings: Settings, store: Store, budget: Budget) -> None:
        self._name, self._settings, self._store, self._budget = name, settings, store, budget
        self._health = Health(address, store)
        self._transport: Transport | None = None
        self._opening = Lock()
        if settings.refresh:
            self._health.reset()
            budget.resume()

    def ask(self, read: Callable[[Reply], T], request: Mapping[str, Any]) -> T:
        """Ask until there is an answer or no hope of one, and note what that says about the service."""
        self._health.require()
        deadline = time.monotonic() + (THROTTLE_PATIENCE if self._health.answered_lately() else PATIENCE)
        try:
            result = self._retry(read, request, deadline)
        except NotAskedError:
            raise
        except DownError as error:
            raise self._health.take_down(error) from None
        except (SetupError, UnreachableError) as error:
            raise self._health.stop(str(error)) from None
        except SourceError as error:
            raise self._health.strike(str(error)) from None
        self._health.answered()
        return result

    def close(self) -> None:
        self._health.stop("was not asked, because the search had ended")
        if self._transport:
            self._transport.close()

    def _retry(self, read: Callable[[Reply], T], request: Mapping[str, Any], deadline: float) -> T:
        transport = self._open()
        patience, backoff, throttles = PATIENCE, list(BACKOFF), 0
        while True:
            if not self._budget.take_turn(deadline):
                pause = self._budget.paused_for()
                raise DownError(self._too_fast(), pause if pause > PATIENCE else DOWN_FOR)
            sent = time.monotonic()
            try:
                self._health.require()  # another thread or process may have found it down meanwhile
                return self._read(read, transport.send(seconds=patience, **request))
            except ThrottledError as error:
                self._budget.pause(error.wait)
                if (throttles := throttles + 1) == THROTTLE_TRIES:
                    raise DownError(self._too_fast()) from None
                wait = 0.0
            except UnreachableError as error:
                if time.monotonic() - sent > _MOMENT:
                    raise DownError(str(error)) from None
                if not backoff:
                    raise
                wait, backoff = 0.0, []  # just one more try: a kept connection may have gone stale
            except BusyError as error:
                if not backoff or self._health.strikes():  # retries did not help the request before this one
                    raise
                wait = max(backoff.pop(0), error.wait or 0)
                patience -= time.monotonic() - sent + wait
                if patience < _MOMENT:
                    raise DownError(str(error), max(wait, DOWN_FOR)) from None
            finally:
                self._budget.end_turn()
            time.sleep(wait)

    def _read(self, read: Callable[[Reply], T], reply: Reply) -> T:
        # No service issues a very short key, and blanking one would spoil ordinary text.
        if len(key := self._settings.keys.get(self._name, "")) >= 8:
            reply = replace(reply, body=reply.body.replace(key.encode(), b"***"))
        try:
            # HTML parsers take minutes over some malformed pages of a few kilobytes.
            return background.start(lambda: read(reply)).result(PATIENCE)
        except TimeoutError:
            raise DownError(f"sent a reply that could not be read in {PATIENCE:.0f} s; check its address") from None
        except _MISREAD:
            raise SourceError(f"sent a reply of an unknown shape; check OOVTRANS_{self._name.upper()}_URL") from None

    def _open(self) -> "Transport":
        from oovtrans.sources.web.transport import Transport

        with self._opening:
            if not self._transport:
                self._transport = Transport(self._settings.contact)
                self._store.drop_expired()
            return self._transport

    def _too_fast(self) -> str:
        if self._budget.name == "wikimedia" and not self._settings.contact:
            return "is limiting requests; set OOVTRANS_CONTACT to your e-mail address, for 200 a minute in place of 10"
        return "is limiting requests; run the same command again later"

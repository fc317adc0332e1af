"""Whether a service is being left alone, and why."""

import time

from oovtrans.errors import SourceError
from oovtrans.sources.web.failures import DOWN_FOR, DownError, NotAskedError
from oovtrans.sources.web.store import Store

STRIKES = 3  # failed requests in a row that show the fault to be the service's, not one term's
_RECENT = 120.0


class Health:
    def __init__(self, address: str, store: Store) -> None:
        self._store = store
        self._down, self._strikes, self._answered = (("down", address), ("strikes", address), ("answered", address))
        self._stopped = 0.0, ""

    def require(self) -> None:
        """Raise the failure that took the service down, while it lasts."""
        until, cause = self._stopped
        if time.monotonic() < until:
            raise NotAskedError(cause)
        if earlier := self._store.get(self._down, str):
            raise NotAskedError(earlier)

    def strikes(self) -> int:
        return self._store.get(self._strikes, int) or 0

    def answered_lately(self) -> bool:
        return bool(self._store.get(self._answered, bool))

    def answered(self) -> None:
        with self._store.locked():
            self._store.put(self._answered, True, _RECENT)
            self._store.drop(self._strikes)

    def stop(self, cause: str) -> SourceError:
        """Leave the service alone in this process only: for a fault that costs nothing to test again."""
        self._stopped = time.monotonic() + _RECENT, cause
        return SourceError(cause)

    def take_down(self, error: DownError) -> SourceError:
        until = time.strftime("%H:%M:%S", time.localtime(time.time() + error.seconds))
        cause = str(error)
        if self._store.path:
            cause += f". It is left alone until {until}; `oovtrans sources` tries it sooner"
        self._store.put(self._down, cause, error.seconds)
        return SourceError(cause)

    def strike(self, cause: str) -> SourceError:
        strikes = self.strikes() + 1
        self._store.put(self._strikes, strikes, DOWN_FOR)
        return self.take_down(DownError(cause)) if strikes >= STRIKES else SourceError(cause)

    def reset(self) -> None:
        self._store.drop(self._down)
        self._store.drop(self._strikes)

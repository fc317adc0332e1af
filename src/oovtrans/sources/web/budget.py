"""A service's rate limit, which all threads and processes draw on together."""

import time
from dataclasses import dataclass

from oovtrans.sources.web.store import Store

# Requests go one at a time, but one that hangs, or whose process has died, holds up the next only this long.
LEASE = 1.0
_POLL = 0.02


@dataclass(frozen=True)
class Budget:
    """`gap` is the seconds from the end of one request to the start of the next."""

    name: str
    gap: float
    store: Store

    def take_turn(self, deadline: float) -> bool:
        """Wait until a request may go. False if the service wants a pause that would pass the deadline."""
        while True:
            with self.store.locked():
                pause, taken = self.paused_for(), self._left("turn")
                if not pause and not taken:
                    self._set("turn", max(LEASE, self.gap))
                    return True
            if pause and time.monotonic() + pause > deadline:
                return False
            time.sleep(pause or min(taken, _POLL))

    def end_turn(self) -> None:
        self._set("turn", self.gap)

    def pause(self, seconds: float) -> None:
        with self.store.locked():
            self._set("pause", max(seconds, self.paused_for()))

    def paused_for(self) -> float:
        return self._left("pause")

    def resume(self) -> None:
        self.store.drop(("pause", self.name))

    def _set(self, what: str, seconds: float) -> None:
        self.store.put((what, self.name), time.time() + seconds, seconds)

    def _left(self, what: str) -> float:
        return max((self.store.get((what, self.name), float) or 0) - time.time(), 0)

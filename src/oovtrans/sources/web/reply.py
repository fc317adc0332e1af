"""What a service sent back, and what the HTTP statuses mean."""

import json
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from oovtrans.errors import SourceError
from oovtrans.sources.web.failures import BusyError, SetupError, ThrottledError

DEFAULT_PAUSE = 5.0  # what Wikimedia asks for when a refusal names no time
_LONGEST_PAUSE = 86_400.0


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]  # by lower-case name
    body: bytes

    def pause(self) -> float:
        """The seconds that Retry-After asks for, whether as a number or as a date."""
        value = self.headers.get("retry-after", "").strip()
        try:
            seconds = float(value) if value.replace(".", "", 1).isdecimal() else _moment(value) - time.time()
        except (ValueError, OverflowError):
            return DEFAULT_PAUSE
        return min(max(seconds, 0), _LONGEST_PAUSE)

    def check(self) -> None:
        """Raise for any status but 200. The body is never quoted, since it may repeat a key."""
        if self.status == 429:
            raise ThrottledError(self.pause())
        if self.status >= 500:
            named = self.status == 503 or "retry-after" in self.headers
            raise BusyError(f"is out of order (HTTP {self.status}); try again later", self.pause() if named else None)
        if self.status in (401, 403):
            raise SetupError(f"refuses this client (HTTP {self.status}); check its address and OOVTRANS_CONTACT")
        if 300 <= self.status < 400:
            raise SetupError(f"redirects elsewhere (HTTP {self.status}); set its address to the final one")
        if self.status in (404, 405):
            raise SetupError(f"has nothing at this address (HTTP {self.status}); check its address")
        if self.status != 200:
            raise SourceError(f"refused the request (HTTP {self.status}); try another source")

    def json(self) -> Any:
        self.check()
        return self.parsed()

    def parsed(self) -> Any:
        """The body's JSON, whatever the status."""
        return json.loads(self.body, strict=False)  # not strict: some engines leave control characters raw


def _moment(date: str) -> float:
    from email.utils import mktime_tz, parsedate_tz

    if not (parts := parsedate_tz(date)):
        raise ValueError(date)
    return mktime_tz(parts)

"""The ways in which a request fails. A plain SourceError fails that request alone."""

from oovtrans.errors import SourceError

DOWN_FOR = 300.0


class NotCachedError(Exception):
    """Offline, and the cache has no answer. The source is skipped, which is no failure."""


class NotAskedError(SourceError):
    """The request was not sent, because of the earlier failure that the message names."""


class BusyError(SourceError):
    """A passing fault, worth another try, after `wait` seconds if the service names a time."""

    def __init__(self, message: str, wait: float | None = None) -> None:
        super().__init__(message)
        self.wait = wait


class ThrottledError(SourceError):
    """The rate limit is used up: nobody on this budget may ask for `wait` seconds."""

    def __init__(self, wait: float) -> None:
        super().__init__(f"asks for a pause of {wait:.0f} s")
        self.wait = wait


class UnreachableError(SourceError):
    """The connection could not be made, or broke."""


class DownError(SourceError):
    """The service is to be left alone for some seconds, by every process."""

    def __init__(self, message: str, seconds: float = DOWN_FOR) -> None:
        super().__init__(message)
        self.seconds = seconds


class SetupError(SourceError):
    """A key or address is wrong. This run stops asking; the next tries at once, since it may have been put right."""

"""A service's address, which may hold a password."""

from urllib.parse import SplitResult, unquote_to_bytes, urlsplit


def public(address: str) -> SplitResult:
    """The address as it may be shown: without its user name, password and query."""
    url = urlsplit(address)
    return url._replace(netloc=url.netloc.rpartition("@")[2], query="", fragment="")


def credentials(address: str) -> tuple[bytes, bytes] | None:
    url = urlsplit(address)
    return (unquote_to_bytes(url.username), unquote_to_bytes(url.password or "")) if url.username else None


def without_endpoint(address: str, endpoint: str) -> str:
    url = urlsplit(address)
    return url._replace(path=url.path.rstrip("/").removesuffix(endpoint)).geturl()


def with_endpoint(address: str, endpoint: str) -> str:
    url = urlsplit(address)
    return url._replace(path=url.path + endpoint).geturl()

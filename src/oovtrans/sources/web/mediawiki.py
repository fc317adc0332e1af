"""The MediaWiki action API, which Wikipedia and Wikidata both speak."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar
from urllib.parse import quote

from oovtrans.errors import SourceError
from oovtrans.records import Region
from oovtrans.sources.web.address import public
from oovtrans.sources.web.failures import BusyError, ThrottledError
from oovtrans.sources.web.reply import Reply
from oovtrans.sources.web.service import Service
from oovtrans.sources.web.wording import plain

T = TypeVar("T")

GAP = 0.35  # Wikimedia allows 200 requests a minute, over all of its sites together
REGIONS: dict[str, Region] = {"zh-cn": "zh-CN", "zh-tw": "zh-TW", "zh-hk": "zh-HK"}
_BUSY = ("cirrussearch-too-busy-error", "cirrussearch-backend-error", "readonly", "internal_api_error")


def call(service: Service, read: Callable[[Any], T], **params: str | int) -> T:
    return service.ask(lambda reply: read(_checked(reply)), params={"format": "json", "formatversion": 2, **params})


def page_url(service: Service, title: str) -> str:
    """Where people read the page."""
    url = public(service.address)
    site = f"{url.scheme}://{url.netloc}"
    name = quote(plain(title).replace(" ", "_"), safe="/:(),")
    if url.path == "/w/api.php":
        return f"{site}/wiki/{name}"
    return f"{site}{url.path.rpartition('/')[0]}/index.php?title={name}"


def pages(body: Any, titles: list[str]) -> Iterator[tuple[str, Any]]:
    """Each title with the article that it leads to, if that is about one subject and wholly about it."""
    found = body["query"]
    steps = [step for kind in ("normalized", "converted", "redirects") for step in found.get(kind, ())]
    onward = {step["from"]: None if step.get("tofragment") else step["to"] for step in steps}
    articles = {
        page["title"]: page
        for page in found.get("pages", ())
        if page.get("ns") == 0 and not page.get("missing") and "disambiguation" not in page.get("pageprops", ())
    }
    for title in titles:
        target: str | None = title
        for _ in steps:  # no more, so that a loop of redirects ends
            target = onward.get(target, target)
        if target in articles:
            yield title, articles[target]


def _checked(reply: Reply) -> Any:
    """The API's own errors come with status 200."""
    body = reply.json()
    if "error" not in body:
        return body
    code = plain(body["error"]["code"])[:60]
    if code in ("maxlag", "ratelimited"):
        raise ThrottledError(reply.pause())
    if code.startswith(_BUSY):
        raise BusyError(f"is too busy ({code}); try again later")
    raise SourceError(f"refused the request ({code}); try another source")

"""The JSON interface of a SearXNG instance."""

from oovtrans.errors import SourceError
from oovtrans.sources.web.failures import SetupError
from oovtrans.sources.web.reply import Reply
from oovtrans.sources.web.source import Engine, Page
from oovtrans.sources.web.wording import plain, snippet


class Searxng(Engine):
    name = "searxng"
    about = "Your own SearXNG instance, and the engines that it asks."
    endpoint = "/search"
    gap = 1.0  # each request becomes one to every engine behind it
    pages = 20

    def page(self, query: str, number: int) -> Page:
        params = {"q": query, "format": "json", "language": "zh-CN", "pageno": number}
        return self.service.ask(_read, self.endpoint, params=params)


def _read(reply: Reply) -> Page:
    if reply.status == 403:
        raise SetupError("refuses to send JSON; add json to search.formats in its settings.yml")
    body = reply.json()
    snippets = [snippet(hit.get("url"), hit.get("title"), hit.get("content")) for hit in body["results"]]
    # A blocked engine still gives status 200. Its reason is translated, so only its presence counts.
    silent = plain(", ".join(engine[0] for engine in body.get("unresponsive_engines", ())))[:100]
    fault = f"got no answer from {silent}; wait, or switch that off in its settings.yml" if silent else ""
    if fault and not snippets:
        raise SourceError(fault)
    return Page(snippets, more=True, fault=fault)

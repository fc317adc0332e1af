"""The Serper API."""

from oovtrans.errors import SourceError
from oovtrans.sources.web.failures import SetupError
from oovtrans.sources.web.reply import Reply
from oovtrans.sources.web.source import Engine, Page
from oovtrans.sources.web.wording import snippet


class Serper(Engine):
    name = "serper"
    about = "Google's results, as in the paper. Paid: a credit for each ten snippets."
    gap = 0.2
    pages = 20
    _phrases_allowed = True

    def page(self, query: str, number: int) -> Page:
        if self._phrases_allowed and (page := self._ask(query, number)):
            return page
        self._phrases_allowed = False
        if page := self._ask(query.replace('"', ""), number):
            return page
        raise SourceError("does not allow this query on a free account; buy credits, or use another source")

    def _ask(self, query: str, number: int) -> Page | None:
        request = {"q": query, "gl": "cn", "hl": "zh-cn", "page": number, "autocorrect": False}
        return self.service.ask(_read, json=request, headers={"X-API-KEY": self.key})


def _read(reply: Reply) -> Page | None:
    """None if the account may not use the query's syntax."""
    if reply.status in (401, 403):
        raise SetupError("does not accept the key; check OOVTRANS_SERPER_KEY")
    if reply.status == 400 and b"not enough credits" in reply.body.lower():
        raise SetupError("has no credits left for this key; buy more, or use another source")
    if reply.status == 400 and b"query pattern not allowed" in reply.body.lower():
        return None
    body = reply.json()
    if "organic" not in body and "searchParameters" not in body:
        raise ValueError("not a search's reply")
    hits = body.get("organic") or ()
    return Page([snippet(hit.get("link"), hit.get("title"), hit.get("snippet")) for hit in hits], more=True)

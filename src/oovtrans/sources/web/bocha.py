"""The Bocha web search API."""

from dataclasses import replace

from oovtrans.sources.web.failures import SetupError
from oovtrans.sources.web.reply import Reply
from oovtrans.sources.web.source import Engine, Page
from oovtrans.sources.web.wording import snippet


class Bocha(Engine):
    name = "bocha"
    about = "A search API for mainland China. Paid: one call a term, for up to 50 snippets."
    gap = 1.0

    def page(self, query: str, number: int) -> Page:
        # It has no phrase syntax, and no paging.
        request = {"query": query.replace('"', ""), "count": 50, "summary": True, "freshness": "noLimit"}
        return self.service.ask(_read, json=request, headers={"Authorization": f"Bearer {self.key}"})


def _read(reply: Reply) -> Page:
    if reply.status == 200:
        reply = replace(reply, status=int(reply.json()["code"]))  # the body has a status of its own
    if reply.status == 401:
        raise SetupError("does not accept the key; check OOVTRANS_BOCHA_KEY")
    if reply.status == 403:
        raise SetupError("has no balance left for this key; top it up, or use another source")
    hits = (reply.json()["data"].get("webPages") or {}).get("value") or ()
    return Page([snippet(hit.get("url"), hit.get("name"), hit.get("summary") or hit.get("snippet")) for hit in hits])

"""Baidu's result pages. A captcha is a refusal: it is never solved, followed or worked around."""

from oovtrans.errors import SourceError
from oovtrans.sources.web.failures import DownError
from oovtrans.sources.web.reply import Reply
from oovtrans.sources.web.source import Engine, Page
from oovtrans.sources.web.wording import snippet

_PER_PAGE = 50
_SHORTEST_FULL_PAGE = 8  # it may ignore the page size and send ten blocks, not all of them results
_CAPTCHA_REST = 900.0


class Baidu(Engine):
    name = "baidu"
    about = "Baidu's result pages, for mainland China. Unofficial: it stops at the first captcha."
    gap = 3.0
    pages = 4

    def page(self, query: str, number: int) -> Page:
        params = {"wd": query, "ie": "utf-8", "rn": _PER_PAGE, "pn": (number - 1) * _PER_PAGE}
        return self.service.ask(_read, params=params)


def _read(reply: Reply) -> Page:
    from bs4 import BeautifulSoup

    captcha = DownError("asks for a captcha; wait, or use another source", _CAPTCHA_REST)
    location = reply.headers.get("location", "")
    if "wappass." in location or "captcha" in location:
        raise captcha
    if reply.body.lstrip().startswith(b"{") and b'"antiFlag"' in reply.body:
        raise captcha
    soup = BeautifulSoup(reply.body.decode(errors="replace") + "\n", "html.parser")
    if soup.title and soup.title.get_text(strip=True) == "百度安全验证":
        raise captcha
    reply.check()
    blocks = soup.select("#content_left > .c-container")
    snippets = []
    for block in blocks:
        # Its encyclopaedia's cards have no abstract. Other cards without one are adverts or machine translation.
        is_article = str(block.get("tpl", "")).startswith("bk_")
        abstract = block.select_one("[data-module=abstract], .c-abstract") or (block if is_article else None)
        if block.h3 and abstract:
            url = block.get("mu") or (block.h3.a.get("href") if block.h3.a else "")
            snippets.append(snippet(str(url or ""), block.h3.get_text(), abstract.get_text()))
    if not snippets and not soup.select_one("div.nors"):
        raise SourceError("sent a page with neither results nor a note that there are none; try another source")
    return Page(snippets, more=len(blocks) >= _SHORTEST_FULL_PAGE)

"""Phrase search in Chinese Wikipedia, and the language links between it and English Wikipedia."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from msgspec import Struct

from oovtrans.records import Entry, Snippet
from oovtrans.settings import Settings
from oovtrans.sources.web import mediawiki
from oovtrans.sources.web.service import Service
from oovtrans.sources.web.source import Engine, Page, Reference
from oovtrans.sources.web.store import Store
from oovtrans.sources.web.wording import mentions, plain, rendering, snippet, without_tags
from oovtrans.text import has_han

# No title has these, and the API would act on some: it reads C# as C, and A|B as two titles.
_NO_TITLE = re.compile(r"[#<>\[\]|{}]|^:")
_LINKS, _ARTICLES = 50, 20  # the most that one call may ask for
_MAX_CALLS = 5  # for one batch of articles, at 500 redirects a call
_MAX_REDIRECTS = 20


class Link(Struct):
    """From an article to its counterpart in the other language. Both are empty if there is no article."""

    title: str = ""
    counterpart: str = ""


class Article(Struct):
    """A Chinese article. The title is empty if there is none."""

    title: str = ""
    variants: dict[str, str] = {}
    redirects: list[str] = []
    opening: str = ""


class Wikipedia(Engine, Reference):
    name = "wikipedia"
    about = "Chinese Wikipedia's text, and the titles that English Wikipedia links to."
    gap = mediawiki.GAP
    budget = "wikimedia"

    def __init__(self, settings: Settings, store: Store) -> None:
        super().__init__(settings, store)
        self.english = self.connect("en_wikipedia")

    def page(self, query: str, number: int) -> Page:
        def read(body: Any) -> Page:
            url = partial(mediawiki.page_url, self.service)
            hits = body["query"]["search"]
            snippets = [snippet(url(hit["title"]), hit["title"], without_tags(hit["snippet"])) for hit in hits]
            # A search that runs out of time is only warned of, in English whatever the wiki's language.
            late = "timed out" in str(body.get("warnings", {}).get("search"))
            return Page(snippets, fault="ran out of time and gave partial results; try again" if late else "")

        return mediawiki.call(
            self.service,
            read,
            action="query",
            list="search",
            srsearch=query,
            srwhat="text",
            srnamespace=0,
            srlimit=200,
            srprop="snippet",
        )

    def prefetch(self, terms: Sequence[str]) -> None:
        links = self._links([term for term in terms if not has_han(term)], self.english, "zh")
        self._articles([link.counterpart for link in links if link.counterpart])
        self._links([term for term in terms if has_han(term)], self.service, "en")

    def look_up(self, term: str) -> Iterator[Entry | Snippet]:
        wiki, language = (self.service, "en") if has_han(term) else (self.english, "zh")
        [link] = self._links([term], wiki, language)
        if not link.counterpart:
            return
        if language == "en":
            if name := rendering(term, link.counterpart):
                yield Entry(name, self.name, mediawiki.page_url(self.english, link.counterpart), sense=link.title)
            return
        article = self._articles([link.counterpart])[link.counterpart]
        if not article.title:
            return
        url = mediawiki.page_url(self.service, article.title)
        names = [
            (article.title, None, False),
            *((title, mediawiki.REGIONS[code], False) for code, title in article.variants.items()),
            *((title, None, True) for title in article.redirects),
        ]
        for title, region, alias in names:
            if name := rendering(term, title):
                yield Entry(name, self.name, url, region, sense=link.title, alias=alias)
        if mentions(opening := snippet(url, article.title, article.opening), term):
            yield opening

    def _links(self, terms: list[str], wiki: Service, language: str) -> list[Link]:
        def fetch(titles: list[str]) -> dict[str, Link]:
            return mediawiki.call(
                wiki,
                partial(_read_links, titles),
                **_by_title(titles),
                prop="langlinks|pageprops",
                lllang=language,
                lllimit="max",
            )

        links = wiki.each(f"link to {language}", (t for term in terms for t in _titles(term)), Link, fetch, _LINKS)
        return [next((links[t] for t in _titles(term) if links[t].title), Link()) for term in terms]

    def _articles(self, titles: list[str]) -> dict[str, Article]:
        def fetch(titles: list[str]) -> dict[str, Article]:
            articles = {title: Article() for title in titles}
            onward: dict[str, Any] = {}
            for _ in range(_MAX_CALLS):
                onward = mediawiki.call(
                    self.service,
                    partial(_read_articles, articles),
                    **_by_title(titles),
                    prop="info|redirects|pageprops|extracts",
                    inprop="varianttitles",
                    rdprop="title|fragment",
                    rdnamespace=0,
                    rdlimit="max",
                    exintro=1,
                    explaintext=1,
                    exchars=400,
                    **onward,
                )
                if not onward:
                    break
            return articles

        return self.service.each("article", titles, Article, fetch, _ARTICLES)


def _titles(term: str) -> list[str]:
    """The titles to try, in order. English Wikipedia writes most of them in sentence case."""
    title = plain(term)
    if _NO_TITLE.search(title):
        return []
    return [title, title.capitalize()] if " " in title else [title]


def _by_title(titles: list[str]) -> dict[str, Any]:
    """The parameters that find pages under any name or script, and mark those that only list other pages."""
    return {
        "action": "query",
        "titles": "|".join(titles),
        "redirects": 1,
        "converttitles": 1,
        "ppprop": "disambiguation",
    }


def _read_links(titles: list[str], body: Any) -> dict[str, Link]:
    links = {title: Link() for title in titles}
    for title, page in mediawiki.pages(body, titles):
        counterpart = plain(page["langlinks"][0]["title"]) if page.get("langlinks") else ""
        # A link to a section leads to an article on something wider.
        links[title] = Link(plain(page["title"]), "" if _NO_TITLE.search(counterpart) else counterpart)
    return links


def _read_articles(articles: dict[str, Article], body: Any) -> dict[str, str]:
    """Add one reply to the articles, and return the parameters that ask for the rest, if there is more."""
    for title, page in mediawiki.pages(body, list(articles)):
        article = articles[title]
        variants = page.get("varianttitles", {})
        redirects = [plain(other["title"]) for other in page.get("redirects", ()) if not other.get("fragment")]
        article.title = plain(page["title"])
        article.variants |= {code: plain(variants[code]) for code in mediawiki.REGIONS if code in variants}
        article.redirects = [*article.redirects, *filter(has_han, redirects)][:_MAX_REDIRECTS]
        article.opening = article.opening or plain(page.get("extract", ""))
    return {name: str(value) for name, value in body.get("continue", {}).items() if name.endswith("continue")}

"""Wikidata's labels and aliases."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from msgspec import Struct

from oovtrans.records import Entry
from oovtrans.sources.web import mediawiki
from oovtrans.sources.web.source import Reference
from oovtrans.sources.web.wording import plain, rendering
from oovtrans.text import has_han, term_key

_CHINESE = ("zh", "zh-hans", "zh-hant", *mediawiki.REGIONS)
_ENGLISH = "en", "mul"  # a name that most languages share is kept once, under "mul", and not under "en"
_SENSES = 5
_ITEMS = 50  # the most that one call may ask for
_ACRONYM = 5  # letters; in a longer word, capitals are more often emphasis


class Item(Struct):
    description: str = ""
    labels: dict[str, str] = {}
    aliases: dict[str, list[str]] = {}


class Wikidata(Reference):
    name = "wikidata"
    about = "Labels and aliases by region, for each sense of a term."
    gap = mediawiki.GAP
    budget = "wikimedia"

    def prefetch(self, terms: Sequence[str]) -> dict[str, Item]:
        senses = self.service.each("senses", terms, list[str], self._fetch_senses, 1)
        return self.service.each("item", (i for ids in senses.values() for i in ids), Item, self._fetch_items, _ITEMS)

    def look_up(self, term: str) -> Iterator[Entry]:
        # Disambiguation pages, categories and lists are all described in this way.
        items = [pair for pair in self.prefetch([term]).items() if not pair[1].description.startswith("Wikimedia ")]
        for rank, (item_id, item) in enumerate(items):
            url = mediawiki.page_url(self.service, item_id)
            english = "en" if "en" in item.labels else "mul"
            for code in (english,) if has_han(term) else _CHINESE:
                for place, name in enumerate([item.labels.get(code, ""), *item.aliases.get(code, ())]):
                    if text := rendering(term, name):
                        region = mediawiki.REGIONS.get(code)
                        yield Entry(text, self.name, url, region, item.description, rank, alias=place > 0)

    def _fetch_senses(self, terms: list[str]) -> dict[str, list[str]]:
        [term] = terms
        ids = mediawiki.call(
            self.service,
            partial(_read_senses, plain(term)),
            action="wbsearchentities",
            search=plain(term),
            language="zh" if has_han(term) else "en",
            uselang="en",
            type="item",
            limit=20,
        )
        return {term: ids}

    def _fetch_items(self, ids: list[str]) -> dict[str, Item]:
        return mediawiki.call(
            self.service,
            lambda body: {item_id: _read_item(body["entities"].get(item_id, {})) for item_id in ids},
            action="wbgetentities",
            ids="|".join(ids),
            props="labels|aliases|descriptions",
            languages="|".join((*_ENGLISH, *_CHINESE)),
        )


def _read_senses(term: str, body: Any) -> list[str]:
    """The search also matches prefixes. Of the whole matches, those in the term's own case come first."""
    hits = [(plain(hit["id"]), hit.get("match", {}).get("text", "")) for hit in body["search"]]
    hits = [(item_id, name) for item_id, name in hits if _same(term, name)]
    hits.sort(key=lambda hit: hit[1][1:] != term[1:])
    return [item_id for item_id, _ in hits[:_SENSES]]


def _same(term: str, name: str) -> bool:
    """SAP is not sap."""
    return term_key(term) == term_key(name) and (len(term) > _ACRONYM or term.isupper() == name.isupper())


def _read_item(entity: Any) -> Item:
    # PHP writes an empty map as [].
    descriptions, labels, aliases = (entity.get(part) or {} for part in ("descriptions", "labels", "aliases"))
    codes = *_ENGLISH, *_CHINESE
    return Item(
        plain(descriptions["en"]["value"]) if "en" in descriptions else "",
        {code: plain(labels[code]["value"]) for code in codes if code in labels},
        {code: [plain(alias["value"]) for alias in aliases[code]] for code in codes if code in aliases},
    )

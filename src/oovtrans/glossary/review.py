"""The review page: a glossary as one HTML file, to be approved by keyboard and downloaded again."""

import base64
import hashlib
import json
import math
from collections.abc import Iterable, Sequence
from importlib.resources import files
from typing import Any

from oovtrans.glossary.mentions import TermFinder, Text
from oovtrans.glossary.sheet import Item
from oovtrans.lexicon.entries import DECIDED, FOUND
from oovtrans.records import Evidence


def review_page(items: Iterable[Item], columns: Sequence[str], name: str) -> str:
    """`name` is that of the glossary, without a suffix. All text travels as JSON, and the script sets it as text."""
    rows = [
        {"cells": item.cells, "status": item.status, "choices": _choices(item)} for item in sorted(items, key=_sureness)
    ]
    data = json.dumps(
        {"name": name, "columns": [*dict.fromkeys([*columns, "status"])], "rows": rows}, ensure_ascii=False
    )
    page, style, script = (
        files(__package__).joinpath(f"review.{kind}").read_text(encoding="utf-8") for kind in ("html", "css", "js")
    )
    policy = f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'"
    page = page.replace("$policy", policy).replace("$style", style).replace("$script", script)
    return page.replace("$data", data.replace("<", "\\u003c"))


def _digest(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _sureness(item: Item) -> tuple[bool, bool, float]:
    try:
        confidence = float(item.cells.get("confidence", ""))
    except ValueError:
        confidence = 0
    decided = item.status in DECIDED and item.cells.get("verdict", "attested") == "attested"
    return decided, item.status in FOUND, confidence if math.isfinite(confidence) else 0


def _choices(item: Item) -> list[dict[str, Any]]:
    cells = item.cells
    own = [Evidence(cells.get("url", ""), "", cells.get("quote"))] if cells.get("url") or cells.get("quote") else []
    offered: dict[str, list[Evidence]] = {
        text: [] for text in (cells["translation"], cells.get("proposed", ""), *cells.get("rivals", "").split("|"))
    }
    offered[cells.get("proposed") or cells["translation"]] = own
    known = {candidate.text: candidate for candidate in item.candidates}
    choices = []
    for text in filter(None, dict.fromkeys([*offered, *known])):
        candidate = known.get(text)
        evidence = candidate.evidence[:2] if candidate else offered[text]
        choices.append(
            {
                "text": text,
                "status": candidate.status if candidate else "",
                "pages": candidate.pages if candidate else 0,
                "evidence": [
                    {"url": e.url, "title": e.title, "quote": e.quote or "", "pieces": _pieces(e, cells["term"], text)}
                    for e in evidence
                ],
            }
        )
    return choices


def _pieces(evidence: Evidence, term: str, rendering: str) -> list[tuple[str, str]]:
    """A quotation cut into (text, kind), the kind being "term", "rendering" or nothing."""
    quote, pieces, reached = Text(evidence.quote or ""), [], 0
    for (start, end), text in TermFinder([term, rendering], any_case=True).find(quote):
        if start >= reached:
            pieces += [
                (quote.text[reached:start], ""),
                (quote.text[start:end], "term" if text == term else "rendering"),
            ]
            reached = end
    return [*pieces, (quote.text[reached:], "")]

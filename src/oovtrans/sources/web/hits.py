"""What a JSON document of unknown shape says about a term."""

import re
from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from oovtrans.corpus.excerpts import MENTIONS, excerpt, is_bracketed
from oovtrans.records import Snippet
from oovtrans.sources.web.wording import snippet
from oovtrans.text import Span, find_term, has_han, level

_URL = re.compile(r"(?:url|uri|link|href|source|网址|網址|链接|連結)(?:\.|$)")
_TITLE = re.compile(r"(?:title|headline|subject|标题|標題)(?:\.|_|$)|^name$")
# The address of a page's picture or author is not the page's, and nor is that of one of a list of things.
_NOT_THE_PAGES = re.compile(r"image|img|thumb|icon|logo|video|author|user|site|feed|parent|referr?er|\[]")
_ADDRESS = re.compile(r"https?://\S+$")
_LATIN = re.compile("[A-Za-z]")
_NEAR = 8  # characters


class Mention(NamedTuple):
    snippet: Snippet
    glossed: bool  # by a bracket, with the other language close by


def mention_in(document: Any, term: str, url: str) -> Mention | None:
    """`url` stands in if the document names no address of its own. No quotation runs from one field into another."""
    strings = list(_strings(document))
    own = [(path, text) for path, text in strings if not _NOT_THE_PAGES.search(path)]
    url = next((text for path, text in own if _URL.search(path) and _ADDRESS.match(text)), url)
    title = next((text for path, text in own if _TITLE.search(path)), "")
    texts = dict.fromkeys(text for _, text in strings if not _ADDRESS.match(text))
    places = {text: spans for text in texts if (spans := list(find_term(term, level(text))))}
    if len(places) > 1:
        places.pop(title, None)  # the snippet has it already
    if not places:
        return None
    glossed = {text: any(_glossed(text, span) for span in spans) for text, spans in places.items()}
    best = sorted(places, key=lambda text: not glossed[text])[:MENTIONS]
    return Mention(snippet(url, title, " ... ".join(excerpt(text, places[text]) for text in best)), glossed[best[0]])


def _strings(document: Any) -> Iterator[tuple[str, str]]:
    """Each string with its path in lower case, such as "parts[].text"; the outermost first."""
    waiting = deque([("", document)])
    while waiting:
        path, value = waiting.popleft()
        if isinstance(value, dict):
            waiting += ((f"{path}.{key.lower()}" if path else key.lower(), inner) for key, inner in value.items())
        elif isinstance(value, list):
            waiting += ((path + "[]" * isinstance(inner, dict), inner) for inner in value)
        elif isinstance(value, str) and value.strip():
            yield path, value


def _glossed(text: str, span: Span) -> bool:
    start, end = span
    around = text[max(start - _NEAR, 0) : start] + text[end : end + _NEAR]
    return is_bracketed(text, span) and bool(_LATIN.search(around) if has_han(text[start:end]) else has_han(around))

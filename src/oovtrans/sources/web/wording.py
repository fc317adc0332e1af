"""Text on its way to a service, and on its way back."""

import html
import re
from collections.abc import Sequence

from oovtrans.records import Snippet
from oovtrans.text import find_term, has_han, level, printable, term_key

# What ends a phrase, or acts even inside one: wildcards and `insource:` on a wiki, `!engine` and `<3` in SearXNG.
_OPERATORS = re.compile(r'["“”＂\\*?~:]|(?<!\w)[!<]+')
_HINT_LENGTH = 80  # with the longest term, within Wikipedia's 300 characters a query
_TAG = re.compile(r"<!--.*?-->|</?[A-Za-z][^<>]*>", re.DOTALL)
_QUALIFIER = re.compile(r" \([^()]*\)$|（[^（）]*）$|(?<![ -~])\([^()]*\)$")
_MAX_TEXT = 2000


def plain(text: str) -> str:
    """One line of valid Unicode, without control characters."""
    return " ".join(printable(text).encode(errors="replace").decode().split())


def without_tags(markup: str) -> str:
    """Highlight tags split words, even Chinese ones, so no space takes their place."""
    return html.unescape(_TAG.sub("", markup[: 10 * _MAX_TEXT]))


def query(term: str, hints: Sequence[str] = ()) -> str:
    """The term as one phrase, then the hint words, in a form that no engine reads as a command."""
    phrase = plain(_OPERATORS.sub(" ", plain(term)))
    words = " ".join(re.findall(r"\w+", " ".join(hints)))[:_HINT_LENGTH]
    return f'"{phrase}" {words}'.strip()


def snippet(url: str | None, title: str | None, text: str | None) -> Snippet:
    return Snippet(url=plain(url or ""), title=plain(title or "")[:_MAX_TEXT], text=plain(text or "")[:_MAX_TEXT])


def mentions(found: Snippet, term: str) -> bool:
    return any(find_term(term, level(f"{found.title}\n{found.text}")))


def rendering(term: str, name: str) -> str:
    """A title or label as a translation of the term: without its qualifier, and empty if it is untranslated."""
    name = _QUALIFIER.sub("", plain(name)).strip()
    return name if has_han(name) != has_han(term) and term_key(name) != term_key(term) else ""

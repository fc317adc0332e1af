"""The text of a snippet: what a page says around a few mentions of a term."""

import re
from collections.abc import Iterable

from oovtrans.text import Span

WINDOW = 60
MENTIONS = 3

_QUOTES = "\\s\"'“”‘’「」『』《》*_"
_OPENS_BEFORE = re.compile(f"[(（\\[【〔][{_QUOTES}]*$")
_BRACKET_AFTER = re.compile(f"[{_QUOTES}]*[()（）\\[\\]【】〔〕]")


def is_bracketed(text: str, span: Span) -> bool:
    """Whether a mention opens or closes a bracket or is followed by one, which is where writers gloss a term."""
    start, end = span
    return bool(_OPENS_BEFORE.search(text, max(0, start - 3), start) or _BRACKET_AFTER.match(text, end, end + 3))


def excerpt(text: str, spans: Iterable[Span]) -> str:
    """60 characters either side of up to three mentions, joined by " ... ". Bracketed mentions are chosen first."""
    chosen = sorted(spans)
    if len(chosen) > MENTIONS:
        chosen = sorted(sorted(chosen, key=lambda span: not is_bracketed(text, span))[:MENTIONS])
    pieces: list[str] = []
    reached = -1
    for start, end in chosen:
        if pieces and start - WINDOW > reached:
            pieces.append(" ... ")
        pieces.append(text[max(start - WINDOW, reached, 0) : end + WINDOW])
        reached = max(reached, end + WINDOW)
    return " ".join("".join(pieces).split())

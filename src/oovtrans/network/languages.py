"""The two languages."""

from typing import Literal

from oovtrans.text import has_han

Language = Literal["en", "zh"]


def language_of(text: str) -> Language:
    """Chinese often holds English words, and English hardly ever a Han character."""
    return "zh" if has_han(text) else "en"

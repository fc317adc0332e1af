"""What the document readers give."""

import re
import unicodedata
from typing import NamedTuple

from msgspec import Struct

from oovtrans.text import HAN

# Chinese has no spaces between words, so a line wrapped beside it is joined without one.
_TIGHT_WRAP = re.compile(f"(?<=[{HAN}\u3000-\u303f\uff00-\uffef-])\n|\n(?=[{HAN}\u3000-\u303f\uff00-\uffef])")
# Typesetting leaves what no reader sees: soft hyphens and zero-width spaces. In place of letters and characters it
# may also leave ligatures and Kangxi radicals, which look the same and match nothing.
_TYPESET = re.compile("[\u00ad\u200b\u2060\ufeff]|([\u2f00-\u2fd5\ufb00-\ufb06])")
_ACCENTED = re.compile(r"\w[\u0300-\u036f]{1,3}")  # as macOS and PDF write them


class Page(Struct, frozen=True, kw_only=True):
    """One document. Each line of its text is a paragraph."""

    id: str
    url: str = ""
    title: str = ""
    text: str

    def weight(self) -> int:
        """What it counts for in a batch: its characters, and some for the record itself."""
        return len(self.text) + 100


class Paragraph(NamedTuple):
    """Text that runs on, with the file's own line breaks. In a format without lines, `line` counts paragraphs."""

    line: int
    text: str

    def unwrapped(self) -> str:
        return _TIGHT_WRAP.sub("", self.text).replace("\n", " ")


class Document(NamedTuple):
    paragraphs: list[Paragraph]
    title: str = ""
    url: str = ""

    @property
    def text(self) -> str:
        return "\n".join(paragraph.unwrapped() for paragraph in self.paragraphs)


def tidy(text: str) -> str:
    """A line as its writer would have typed it: single spaces, and each letter one character with its accent."""
    text = _TYPESET.sub(lambda match: unicodedata.normalize("NFKC", match[1] or ""), text)
    return " ".join(_ACCENTED.sub(lambda match: unicodedata.normalize("NFC", match[0]), text).split())


def paragraph_at(line: int, raw: str) -> list[Paragraph]:
    """The paragraph that starts on a line, made tidy; none if it is blank."""
    lines = list(map(tidy, raw.split("\n")))
    first = next((at for at, part in enumerate(lines) if part), None)
    return [] if first is None else [Paragraph(line + first, "\n".join(lines[first:]).rstrip())]

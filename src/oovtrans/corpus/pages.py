"""What the document readers give."""

import re
from typing import NamedTuple

from msgspec import Struct

from oovtrans.text import HAN

# Chinese has no spaces between words, so a line wrapped beside it is joined without one.
_TIGHT_WRAP = re.compile(f"(?<=[{HAN}\u3000-\u303f\uff00-\uffef-])\n|\n(?=[{HAN}\u3000-\u303f\uff00-\uffef])")


class Page(Struct, frozen=True, kw_only=True):
    """One document. Each line of its text is a paragraph."""

    id: str
    url: str = ""
    title: str = ""
    text: str


class Paragraph(NamedTuple):
    """Text that runs on, with the file's own line breaks. In a format without lines, `line` counts paragraphs."""

    line: int
    text: str

    def line_at(self, offset: int) -> int:
        return self.line + self.text.count("\n", 0, offset)

    def unwrapped(self) -> str:
        return _TIGHT_WRAP.sub("", self.text).replace("\n", " ")


class Document(NamedTuple):
    paragraphs: list[Paragraph]
    title: str = ""
    url: str = ""

    @property
    def text(self) -> str:
        return "\n".join(paragraph.unwrapped() for paragraph in self.paragraphs)


def paragraph_at(line: int, raw: str) -> list[Paragraph]:
    """The paragraph that starts on a line, with tidy spaces; none if it is blank."""
    lines = [" ".join(part.split()) for part in raw.split("\n")]
    first = next((at for at, part in enumerate(lines) if part), None)
    return [] if first is None else [Paragraph(line + first, "\n".join(lines[first:]).rstrip())]

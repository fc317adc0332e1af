"""Paragraphs from plain text, Markdown, HTML and subtitles, each with its line in the file."""

import html
import re
from html.parser import HTMLParser
from itertools import pairwise, takewhile

from oovtrans.corpus.pages import Document, Paragraph, paragraph_at
from oovtrans.errors import InputError
from oovtrans.text import has_han

MAX_NESTING = 32  # in Markdown, where a list inside a list takes two levels

_SENTENCE_END = re.compile(r"[.!?:。！？：][\"'”’」』)）]*$")
_FRONT_MATTER = re.compile(r"---\n.{0,5000}?\n---\n", re.DOTALL)
_CUE_TIMES = re.compile(r"\s*\d[\d:.,]*\s*-->")
_CUE_TAG = re.compile(r"</?[A-Za-z][^<>\n]*>|<\d+:[\d:.]+>|\{\\[^{}\n]*\}")
_HUGE_REFERENCE = re.compile(r"&#\d{20,};?")  # names no character, and Python raises on one of 4,300 digits
_BLOCKS = {
    *("address", "article", "aside", "blockquote", "body", "br", "caption", "dd", "details", "div", "dl", "dt"),
    *("figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "main"),
    *("ol", "option", "p", "pre", "section", "summary", "table", "td", "th", "title", "tr", "ul"),
}
_UNSEEN = {"script", "style", "template", "noscript", "svg", "nav"}
# Wrapped text fills its lines to 50-100 columns. A shorter line is a heading or an item, a longer one a paragraph.
_WRAP_COLUMNS = range(45, 130)


def _wraps(line: str, following: str) -> bool:
    columns = len(line.encode("gb18030", "replace"))  # two bytes for a wide character
    if not following or _SENTENCE_END.search(line):
        return False
    return columns in _WRAP_COLUMNS or (columns > 0 and following[0].islower() and not has_han(line))


def read_plain(text: str) -> Document:
    lines = [line.strip() for line in text.split("\n")]
    paragraphs, start = [], 0
    for end, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        if not _wraps(line, following):
            paragraphs += paragraph_at(start + 1, "\n".join(lines[start:end]))
            start = end
    return Document(paragraphs)


def read_subtitles(text: str) -> Document:
    """SRT or WebVTT: a paragraph for each cue, without its number, times or styling."""
    lines = text.split("\n")
    times = [at for at, line in enumerate(lines) if _CUE_TIMES.match(line)]
    if not times and text.strip() and not text.startswith("WEBVTT"):
        raise InputError("holds no subtitles: no line gives times, as in 00:00:01,000 --> 00:00:02,000.")
    paragraphs = []
    for start, end in pairwise([*times, len(lines)]):
        # Only an empty line ends a cue. YouTube puts a line of one space before the words.
        cue = list(takewhile(bool, lines[start + 1 : end]))
        if cue and start + 1 + len(cue) == end < len(lines) and cue[-1].strip().isdecimal():
            cue.pop()  # the next cue's number
        words = _HUGE_REFERENCE.sub("", _CUE_TAG.sub("", "\n".join(cue)))
        paragraphs += paragraph_at(start + 2, html.unescape(words))
    return Document(paragraphs)


def read_markdown(text: str) -> Document:
    """The prose, without front matter, code blocks or the addresses of links."""
    from markdown_it import MarkdownIt

    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    paragraphs: list[Paragraph] = []
    title, line, previous = "", 1, ""
    parser = MarkdownIt("commonmark", {"maxNesting": MAX_NESTING}).enable(["table", "strikethrough"])
    for block in parser.parse(text):
        line = block.map[0] + 1 if block.map else line
        if block.level >= MAX_NESTING - 1:  # from here the parser drops text without a word
            raise InputError(f"has lists or quotations nested too deeply, at line {line}. Flatten them.")
        if block.type == "html_block":
            paragraphs += [Paragraph(line + at - 1, words) for at, words in read_html(block.content).paragraphs]
        elif block.type == "inline":
            parts = (part for part in block.children or () if part.type != "html_inline")
            words = "".join("\n" if part.type.endswith("break") else part.content for part in parts)
            paragraphs += paragraph_at(line, words)
            title = title or (words if previous == "h1" else "")
        previous = block.tag
    return Document(paragraphs, title)


class _HtmlText(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.paragraphs: list[Paragraph] = []
        self.title = self.url = ""
        self._parts: list[str] = []
        self._line = 1
        self._unseen = 0

    def end_paragraph(self) -> None:
        self.paragraphs += paragraph_at(self._line, "".join(self._parts))
        self._parts = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._unseen += tag in _UNSEEN
        if tag in _BLOCKS:
            self.end_paragraph()
        elif tag == "link" and ("rel", "canonical") in attrs:
            address = dict(attrs).get("href") or ""
            self.url = address if address.startswith(("http://", "https://")) else ""

    def handle_endtag(self, tag: str) -> None:
        self._unseen = max(0, self._unseen - (tag in _UNSEEN))
        if tag == "title" and not self._unseen:
            self.title, self._parts = " ".join("".join(self._parts).split()), []
        elif tag in _BLOCKS:
            self.end_paragraph()

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self._line = self._line if self._parts else self.getpos()[0]
            self._parts.append(data)


def read_html(text: str) -> Document:
    """What a browser shows, less the menus."""
    parser = _HtmlText()
    # The parser raises on a marked section that it does not know. It is never closed, since that takes quadratic
    # time over tags that have no end, which browsers drop; the line feed makes it give up the last of the text.
    parser.feed(_HUGE_REFERENCE.sub("", text).replace("<![", "<! [") + "\n")
    parser.end_paragraph()
    return Document(parser.paragraphs, parser.title, parser.url)

"""The articles of a MediaWiki XML dump."""

from collections.abc import Iterator
from pathlib import Path
from urllib.parse import quote

from oovtrans.corpus.pages import Page
from oovtrans.errors import InputError, MissingExtraError
from oovtrans.files import MAX_RECORD, MB, open_bytes

MAX_DEPTH = 50  # a dump's elements nest 5 deep


def read_wiki_pages(path: Path) -> Iterator[Page]:
    """The last revision of each article, without redirects or the pages of other namespaces."""
    try:
        from oovtrans.corpus.dumps.wikitext import prose
    except ImportError as error:
        raise MissingExtraError.needed("Reading a MediaWiki dump", "dumps") from error

    for url, title, wikitext in _articles(path):
        yield Page(id=title, url=url, title=title, text=prose(wikitext))


def _articles(path: Path) -> Iterator[tuple[str, str, str]]:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import ParseError, XMLParser

    dump = _Dump(path)
    parser = XMLParser(target=dump)
    with open_bytes(path) as stream:
        try:
            while block := stream.read(MB):
                dump.unfinished += len(block)
                if dump.unfinished > MAX_RECORD:
                    raise InputError.at(path, f"has a page of over {MAX_RECORD // MB} MB, which no wiki allows.")
                parser.feed(block)
                yield from dump.take()
            parser.close()
            yield from dump.take()
        except DefusedXmlException as error:
            raise InputError.at(path, "declares XML entities, which no dump does. They are never loaded.") from error
        except (ParseError, LookupError, ValueError) as error:
            raise InputError.at(path, f"is not a whole XML dump ({error}). Download it again.") from error


class _Dump:
    """The parser's target. No tree is built, so a page with a long history takes no more memory than its last text."""

    def __init__(self, path: Path) -> None:
        self.unfinished = 0  # bytes read since a revision last ended
        self._path, self._site, self._depth = path, "", 0
        self._text: list[str] = []
        self._page: dict[str, str] = {}
        self._articles: list[tuple[str, str, str]] = []

    def take(self) -> list[tuple[str, str, str]]:
        """The address, title and wikitext of each article that has ended since the last call."""
        articles, self._articles = self._articles, []
        return articles

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if not self._depth and tag.rpartition("}")[2] != "mediawiki":
            raise InputError.at(self._path, "is XML but not a MediaWiki dump. Convert it to text or JSON Lines.")
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise InputError.at(self._path, f"nests more than {MAX_DEPTH} elements deep, which no dump does.")
        self._text.clear()

    def data(self, text: str) -> None:
        self._text.append(text)

    def end(self, tag: str) -> None:
        self._depth -= 1
        name = tag.rpartition("}")[2]
        # A revision's further slots have a <text> too, one level down.
        if name in ("title", "ns", "redirect", "text") and self._depth <= 3:
            self._page[name] = "".join(self._text)
        elif name == "base":  # the address of the main page
            base = "".join(self._text)
            self._site = base[: max(base.rfind("/"), base.rfind("=")) + 1]
        elif name in ("revision", "logitem"):
            self.unfinished = 0
        elif name == "page":
            page, self._page = self._page, {}
            if page.get("ns") == "0" and page.get("text") and "redirect" not in page:
                title = page.get("title", "")
                url = self._site and self._site + quote(title.replace(" ", "_"))
                self._articles.append((url, title, page["text"]))

"""Files and folders as pages, whatever their format."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from oovtrans.corpus import books, dumps, markup
from oovtrans.corpus.pages import Document, Page, Paragraph
from oovtrans.errors import InputError
from oovtrans.files import Source, read_text, suffix

_TEXTS: dict[str, Callable[[str], Document]] = {
    ".txt": markup.read_plain,
    **dict.fromkeys((".md", ".markdown"), markup.read_markdown),
    **dict.fromkeys((".html", ".htm", ".xhtml"), markup.read_html),
    **dict.fromkeys((".srt", ".vtt"), markup.read_subtitles),
}
_BOOKS: dict[str, Callable[[Source], Document]] = {
    ".docx": books.read_docx,
    ".epub": books.read_epub,
    ".pdf": books.read_pdf,
}
_COLLECTIONS: dict[str, Callable[[Path], Iterator[Page]]] = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), dumps.read_json_pages),
    **dict.fromkeys((".warc", ".wet"), dumps.read_crawl_pages),
    ".xml": dumps.read_wiki_pages,
}
# Most .json and .xml files in a folder hold something else, so those are read only when they are named.
_IN_FOLDERS = {*_TEXTS, *_BOOKS, *_COLLECTIONS} - {".json", ".xml"}


def find_documents(paths: Iterable[Source]) -> list[Path]:
    """Each file once: the named ones, and those of a known format under the named folders, hidden ones aside."""
    found: dict[Path, Path] = {}
    for path in map(Path, paths):
        if not path.exists() and str(path) != "-":
            raise InputError.at(path, "there is no such file or folder. Check its name.")
        files = sorted(_walk(path)) if path.is_dir() else [path]
        if not files:
            raise InputError.at(path, f"holds no document. Those that are read end in {' '.join(sorted(_IN_FOLDERS))}.")
        for file in files:
            found.setdefault(file.resolve(), file)
    return list(found.values())


def _walk(top: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:  # or a folder that cannot be read would pass for an empty one
        raise error

    for folder, folders, names in os.walk(top, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in names:
            # "~$" starts the lock file that Word keeps beside an open document.
            if suffix(name) in _IN_FOLDERS and not name.startswith((".", "~$")) and Path(folder, name).is_file():
                yield Path(folder, name)


def read_document(path: Source) -> Document:
    """One file as paragraphs. A file of no known format is read as plain text."""
    kind = suffix(path)
    if kind in _COLLECTIONS:
        lines = (line for page in _COLLECTIONS[kind](Path(path)) for line in page.text.split("\n") if line.strip())
        return Document([Paragraph(number, line) for number, line in enumerate(lines, 1)])
    if kind in _BOOKS:
        return _BOOKS[kind](path)
    text = read_text(path)
    try:
        return _TEXTS.get(kind, markup.read_plain)(text)
    except InputError as error:
        raise InputError.at(path, str(error)) from error


def read_pages(paths: Iterable[Source]) -> Iterator[Page]:
    """The pages of files and folders, one at a time. A file that is one document has its path as its id."""
    for path in find_documents(paths):
        if reader := _COLLECTIONS.get(suffix(path)):
            yield from reader(path)
        else:
            document = read_document(path)
            name = os.fsencode(path.resolve()).decode(errors="replace")
            url = document.url or path.resolve().as_uri()
            yield Page(id=name, url=url, title=document.title or Path(name).name, text=document.text)

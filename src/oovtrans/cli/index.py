"""`oovtrans index`: keep your own documents as a source."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from oovtrans.cli.console import note, progress
from oovtrans.cli.options import index_option

if TYPE_CHECKING:
    from oovtrans.corpus import Index

_paths = click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path))


def _open(folder: Path | None) -> "Index":
    from oovtrans.corpus import Index
    from oovtrans.settings import Settings

    return Index(folder or Settings.load().index)


@click.group()
def index() -> None:
    """Keep your own documents, Chinese or English, as a source. Nothing leaves the machine.

    \b
    Example:
      oovtrans index add clippings/
      oovtrans translate --source index "Federal Reserve Board"
    """


@index.command()
@_paths
@index_option
def add(paths: tuple[Path, ...], index: Path | None) -> None:
    """Index files and folders. Adding a file again replaces it.

    Reads text, Markdown, HTML, subtitles, DOCX, EPUB, PDF, MediaWiki dumps, WARC and WET, and JSON Lines
    with "text" and optionally "id" or "_id", "url" and "title". Any of them may be compressed.

    \b
    Example:
      oovtrans index add news.jsonl.xz clippings/
    """
    store = _open(index)
    added = store.add(paths, watch=lambda pages: progress(pages, "Indexing"))
    note(f"Pages added: {added:,}. The index in {store.path} now holds {sum(store.list().values()):,}.")


@index.command("list")
@index_option
def list_files(index: Path | None) -> None:
    """Show each indexed file and its number of pages, separated by a tab.

    \b
    Example:
      oovtrans index list
    """
    from oovtrans.text import printable

    store = _open(index)
    files = store.list() if index or store.exists() else {}
    for name, pages in files.items():
        click.echo(f"{printable(name)}\t{pages}")
    if not files:
        note("The index is empty. Fill it with: oovtrans index add FILES")


@index.command()
@_paths
@index_option
def remove(paths: tuple[Path, ...], index: Path | None) -> None:
    """Take files, or all that is under folders, out of the index. The files themselves stay.

    \b
    Example:
      oovtrans index remove clippings/2019
    """
    removed = _open(index).remove(paths)
    note(f"Pages removed: {sum(removed.values()):,}.")

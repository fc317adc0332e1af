"""The documents that `search` found, in each of its formats."""

from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import TextIO

from oovtrans.cli.console import output, write_records
from oovtrans.retrieval.runs import trec_lines
from oovtrans.retrieval.searching import Found, Hit
from oovtrans.text import printable

_INDENT = 3


def write(results: Iterable[tuple[str, Found]], format: str, top: int, path: Path | None, headed: bool = False) -> None:
    """`results` are by the query's id. If `headed`, text names each query above its documents."""
    if format == "jsonl":
        write_records(({"_id": name, "text": found.query.text, "hits": found.hits} for name, found in results), path)
        return
    with output(path) as stream:
        for name, found in results:
            if format == "trec":
                stream.write(trec_lines(name, found.ids[:top], found.scores[:top]))
                continue
            if headed:
                print(printable(f"{name}: {found.query.text}"), file=stream)
            (_in_colour if stream.isatty() else _with_stars)(found.hits, stream)


def _heading(hit: Hit) -> str:
    """A file's id is its path, which its address and often its title only repeat."""
    title, url = "" if hit.id.endswith(hit.title) else hit.title, "" if hit.url.startswith("file:") else hit.url
    names = "  ".join(dict.fromkeys(filter(None, [title, hit.id, url])))
    return printable(f"{hit.rank}. {names}  ({hit.score:.2f})")


def _with_stars(hits: Iterable[Hit], stream: TextIO) -> None:
    for hit in hits:
        cuts = [0, *(edge for mark in hit.marks for edge in mark), None]
        passage = "**".join(hit.passage[start:end] for start, end in pairwise(cuts))
        print(_heading(hit), " " * _INDENT + printable(passage), sep="\n", file=stream)


def _in_colour(hits: Iterable[Hit], stream: TextIO) -> None:
    """Marks are underlined too, for want of colour. A heading is not wrapped, so that its link stays whole."""
    from rich.console import Console
    from rich.padding import Padding
    from rich.text import Text

    console = Console(file=stream)
    for hit in hits:
        passage = Text(printable(hit.passage))
        for mark in hit.marks:
            passage.stylize("underline red", *mark)
        console.print(Text(_heading(hit), "bold"), soft_wrap=True)
        console.print(Padding(passage, (0, 0, 0, _INDENT)))

"""What every command writes in the same way: notes and progress to stderr, data to stdout or a file."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO, TypeVar

import click

T = TypeVar("T")


def note(message: str) -> None:
    from oovtrans.text import printable

    click.echo(printable(message), file=sys.stderr)


def progress(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    """Pass the items through, with a bar if stderr is a terminal."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = label, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        yield from bar.track(items, total=total)


@contextmanager
def output(path: Path | None) -> Iterator[TextIO]:
    """Standard output, or a file that replaces the old one only once it is whole."""
    if path is None or str(path) == "-":
        yield sys.stdout
        return
    from oovtrans.drafts import replacing

    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        yield stream


def as_json(record: object) -> str:
    import msgspec

    return msgspec.json.encode(record).decode()


def wants_records(format: str | None, path: Path | None) -> bool:
    """Whether JSON Lines were asked for, by --format or else by the file's suffix."""
    return format == "jsonl" if format else path is not None and path.suffix.lower() == ".jsonl"


def write_records(records: Iterable[object], path: Path | None) -> None:
    """JSON Lines. Each is passed on as it comes, for a program that waits on the pipe."""
    with output(path) as stream:
        for record in records:
            print(as_json(record), file=stream, flush=True)

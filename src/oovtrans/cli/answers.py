"""Answers in each output format."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TextIO

import click

from oovtrans.cli.console import note, output, write_records
from oovtrans.records import Answer
from oovtrans.tables.writing import inert
from oovtrans.text import MAX_TERM_LENGTH, has_han, printable

if TYPE_CHECKING:
    from oovtrans.answers.choice import Chooser

SOURCE_FAILED = 3
_BY_SUFFIX = {".jsonl": "jsonl", ".csv": "sheet", ".xlsx": "sheet"}


class Layout(NamedTuple):
    format: str
    top: int
    path: Path | None

    @classmethod
    def chosen(cls, format: str | None, top: int | None, path: Path | None, explain: bool) -> "Layout":
        format = format or _BY_SUFFIX.get(path.suffix.lower() if path else "")
        if explain and format not in (None, "table", "jsonl"):
            raise click.UsageError("--explain needs --format table or jsonl.")
        format = format or ("table" if explain or (path is None and sys.stdout.isatty()) else "tsv")
        return cls(format, top or {"table": 3, "jsonl": 5, "sheet": 5}.get(format, 1), path)


def _write_tsv(answer: Answer, stream: TextIO) -> None:
    failed = answer.status == "failed"
    rows = [[c.text, "failed" if failed else c.status, f"{c.confidence:.2f}"] for c in answer.candidates]
    cells = [[*map(printable, (answer.term, *row))] for row in rows or [["", answer.status, ""]]]
    lines = ["\t".join(map(inert, row)) for row in cells]
    stream.write("\n".join(lines if answer.term.strip() else []) + "\n")


def _write_plain(answer: Answer, stream: TextIO) -> None:
    stream.write("\t".join(printable(c.text) for c in answer.candidates if c.status != "guessed") + "\n")


def _noted(answers: Iterable[Answer], chooser: "Chooser", failed: list[str]) -> Iterator[Answer]:
    """The answers, with a note of each term that was not looked up."""
    for answer in answers:
        if answer.status == "failed":
            failed.append(answer.term)
        if len(answer.term) > MAX_TERM_LENGTH:
            note(f'"{answer.term[:30]}…" was not looked up: a term has at most {MAX_TERM_LENGTH} characters.')
        elif chooser.to and answer.term.strip() and has_han(answer.term) != (chooser.to == "en"):
            note(f'"{answer.term}" was not looked up: it is already in the language of --to {chooser.to}.')
        yield answer


def _write_lines(answers: Iterable[Answer], layout: Layout, chooser: "Chooser") -> None:
    with output(layout.path) as stream:
        for answer in answers:
            if layout.format == "table":
                from oovtrans.cli.table import write_table

                write_table(answer, stream, chooser)
            else:
                (_write_tsv if layout.format == "tsv" else _write_plain)(answer, stream)
            stream.flush()


def write_answers(answers: Iterable[Answer], layout: Layout, chooser: "Chooser") -> None:
    """Write each answer as it comes. Exits with 3 if a term failed."""
    failed: list[str] = []
    answers = _noted(answers, chooser, failed)
    if layout.format == "jsonl":
        write_records(answers, layout.path)
    elif layout.format == "sheet" and layout.path:
        from oovtrans.glossary import sheet

        sheet.write_answers((answer for answer in answers if answer.term.strip()), layout.path)
    else:
        _write_lines(answers, layout, chooser)
    if failed:
        note(f"{len(failed)} failed because a source did not answer. Run again later, or use --offline.")
        raise click.exceptions.Exit(SOURCE_FAILED)

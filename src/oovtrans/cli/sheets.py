"""Where and in what form the glossary commands write their rows."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from oovtrans.cli.console import output

if TYPE_CHECKING:
    from oovtrans.glossary.sheet import Item

TABLES = "csv", "tsv", "xlsx"
FORMATS = "table", *TABLES, "html", "jsonl"
_SUFFIXES = {".txt": "tsv", ".htm": "html"}

format_option = click.option(
    "--format", type=click.Choice(FORMATS), help="html is a review page.  [default: by -o, else table or tsv]"
)
column_option = click.option("--column", help="The glossary's column of terms, where that is not clear.")


class Target(NamedTuple):
    format: str
    path: Path | None

    @classmethod
    def chosen(cls, format: str | None, path: Path | None, formats: Sequence[str]) -> "Target":
        """The format that is named, else the one of the file's suffix, else a table or TSV for standard output."""
        path = None if str(path) == "-" else path
        if format is None and path:
            format = _SUFFIXES.get(path.suffix.lower(), path.suffix.lower()[1:])
            if format not in formats:
                raise click.UsageError(f"The name {path.name} does not say which format. Give --format.")
        if format == "xlsx" and path is None:
            raise click.UsageError("--format xlsx needs a file: add -o FILE.xlsx.")
        return cls(format or ("table" if sys.stdout.isatty() else "tsv"), path)

    def write(self, items: Sequence["Item"], columns: Sequence[str], shown: Sequence[str] = ()) -> None:
        """`shown` are the columns that fit in a terminal."""
        from oovtrans.glossary.sheet import write_cells

        if self.format in TABLES:
            write_cells((item.cells for item in items), columns, self.path or sys.stdout, self.format)
            return
        with output(self.path) as stream:
            if self.format == "html":
                from oovtrans.glossary.review import review_page

                stream.write(review_page(items, columns, f"{self.path.stem if self.path else 'glossary'}-reviewed"))
                return
            from rich.console import Console
            from rich.table import Column, Table
            from rich.text import Text

            from oovtrans.text import printable

            table = Table(*(Column(name, overflow="fold") for name in shown), box=None, pad_edge=False)
            for item in items:
                style = "yellow" if item.status == "guessed" or item.cells.get("verdict") == "contradicted" else None
                table.add_row(*(Text(printable(item.cells.get(name, ""))) for name in shown), style=style)
            Console(file=stream).print(table)

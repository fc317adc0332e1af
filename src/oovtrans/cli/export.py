"""`oovtrans export`: a glossary for another tool."""

import sys
from pathlib import Path

import click

from oovtrans.cli import options
from oovtrans.cli.console import note
from oovtrans.cli.sheets import TABLES, Target, column_option

FORMATS = *TABLES, "tbx", "omegat", "deepl", "babeldoc", "jieba", "synonyms", "html"


@click.command()
@click.argument("glossary", type=options.FILE)
@click.option("--format", type=click.Choice(FORMATS), help="html is a review page.  [default: by the suffix of -o]")
@options.output_option
@click.option("--guesses", is_flag=True, help="Keep the rows that are only guesses.")
@click.option(
    "--to", type=click.Choice(["zh-CN", "zh-TW", "zh-HK"]), default="zh-CN", help="The language code to put in TBX."
)
@column_option
@click.option("--offline", is_flag=True, expose_value=False, help="Changes nothing: export never opens a connection.")
def export(glossary: Path, format: str | None, output: Path | None, guesses: bool, to: str, column: str | None) -> None:
    """Write a glossary for a CAT tool, an MT service, a segmenter or a search engine.

    Each row that the format cannot carry is reported, with the reason.

    \b
    Examples:
      oovtrans export data/glossary.csv --format deepl
      oovtrans export data/glossary.csv -o terms.tbx
    """
    if format is None and (output is None or str(output) == "-"):
        raise click.UsageError(f"Give --format, one of: {', '.join(FORMATS)}.")
    target = Target.chosen(format, output, FORMATS)

    from oovtrans.glossary.exports import export_pairs
    from oovtrans.glossary.sheet import columns_of, items_of
    from oovtrans.lexicon.entries import read_pairs

    pairs = read_pairs(glossary, column)
    if target.format == "html":
        items = items_of(pairs)
        target.write(items, columns_of(items))
        return
    report = export_pairs(pairs, target.format, target.path or sys.stdout, guesses=guesses, language=to)
    for verb, remarks in ("dropped", report.dropped), ("kept", report.warnings):
        for pair, reason in remarks:
            row = " = ".join(filter(None, (pair.term[:60], pair.translation[:60])))
            note(f'{glossary}:{pair.row.line}: {verb} "{row}": {reason}')
    note(f"Exported {len(pairs) - len(report.dropped)}, dropped {len(report.dropped)}.")

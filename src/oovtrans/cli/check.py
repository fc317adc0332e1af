"""`oovtrans check`: where a translation departs from a glossary."""

from pathlib import Path

import click

from oovtrans.cli import options
from oovtrans.cli.console import note, output, write_records
from oovtrans.cli.sheets import column_option


@click.command()
@click.argument("source", type=options.FILE)
@click.argument("translation", type=options.FILE)
@click.option("--glossary", type=options.FILE, required=True, help="The glossary to hold the translation to.")
@column_option
@click.option("--format", type=click.Choice(["text", "jsonl"]), default="text", help="[default: text]")
@options.output_option
@click.option("--offline", is_flag=True, expose_value=False, help="Changes nothing: check never opens a connection.")
def check(
    source: Path, translation: Path, glossary: Path, column: str | None, format: str, **where: Path | None
) -> None:
    """Report terms left out, forbidden renderings and names rendered two ways, by file and line.

    Exits with 1 if there are any, so that it can guard a build.

    \b
    Example:
      oovtrans check data/article.md data/article.zh.md --glossary data/glossary.csv
    """
    from oovtrans.glossary.checking import check_translation
    from oovtrans.lexicon.entries import Glossary, read_pairs
    from oovtrans.text import printable

    rules = Glossary(read_pairs(glossary, column))
    faults = check_translation(source, translation, rules)
    if format == "jsonl":
        write_records(faults, where["output"])
    else:
        with output(where["output"]) as stream:
            stream.writelines(printable(f"{f.file}:{f.line}: {f.kind}: {f.message}") + "\n" for f in faults)
    if guesses := sum(pair.status == "guessed" for pair in rules.pairs):
        note(f"Rows not enforced, being guesses: {guesses}.")
    unreviewed = sum(not rules.approved(fault.term) and fault.kind == "missing" for fault in faults)
    note(f"Faults: {len(faults)}." + f" Against rows that nobody has approved: {unreviewed}." * bool(unreviewed))
    if faults:
        raise click.exceptions.Exit(1)

"""`oovtrans verify`: each row of a glossary against the evidence."""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from oovtrans.cli import options
from oovtrans.cli.console import note, progress, write_records
from oovtrans.cli.sheets import FORMATS, Target, column_option, format_option

_SHOWN = "term", "translation", "verdict", "in_use"


@click.command()
@click.argument("glossary", type=options.FILE)
@format_option
@options.output_option
@column_option
@options.model_option
@options.source_options
def verify(glossary: Path, format: str | None, column: str | None, **settings: Any) -> None:
    """Test each row of a glossary, perhaps a language model's, against what writers use.

    A row is attested (they use it, if only a minority), contradicted (they use something else, which is shown,
    and it is unlikely to be a synonym) or unattested. Exits with 1 if a row is contradicted. Nothing leaves the machine
    unless you name an online --source.

    \b
    Example:
      oovtrans verify data/glossary.csv
    """
    target = Target.chosen(format, settings.pop("output"), FORMATS)

    from oovtrans.cli.answers import SOURCE_FAILED
    from oovtrans.glossary.sheet import columns_of
    from oovtrans.glossary.verifying import TOP, verify_pairs
    from oovtrans.lexicon.entries import read_pairs

    pairs = read_pairs(glossary, column)
    with options.translator_for(private=True, top=TOP, **settings) as translator:
        judged = verify_pairs([(pair.term, pair.translation) for pair in pairs], translator)
        verdicts = list(progress(judged, "Verifying", len(pairs)))
    if target.format == "jsonl":
        write_records(verdicts, target.path)
    else:
        items = [verdict.beside(pair) for pair, verdict in zip(pairs, verdicts, strict=True)]
        target.write(items, columns_of(items), _SHOWN)

    counts = Counter(verdict.verdict for verdict in verdicts)
    note("Rows: " + ", ".join(f"{count} {verdict}" for verdict, count in sorted(counts.items())) + ".")
    if any(v.verdict == "contradicted" and p.status != "forbidden" for p, v in zip(pairs, verdicts, strict=True)):
        raise click.exceptions.Exit(1)
    if any(verdict.failed_sources and verdict.verdict == "unattested" for verdict in verdicts):
        raise click.exceptions.Exit(SOURCE_FAILED)

"""`oovtrans train`: fit the Ranking SVM to the user's own pairs."""

from pathlib import Path
from typing import Any

import click

from oovtrans.cli import options
from oovtrans.cli.console import note, progress
from oovtrans.cli.sparing import sparing_inputs

FEW_TERMS = 300


@click.command()
@options.data_option
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default="oovtrans.model",
    show_default=True,
    help="The model file to write.",
)
@sparing_inputs
@options.method_option
@options.source_options
def train(data: Path, output: Path, method: str | None, **settings: Any) -> None:
    """Fit the Ranking SVM and its confidence to terms whose translations you know.

    The data is a table of terms and their translations, such as a glossary.
    Snippets come from --snippets, from NAME.snippets.jsonl beside the data, or else from the sources.

    \b
    Example:
      oovtrans train --data data/conll.tsv
    """
    from oovtrans.cli.answers import SOURCE_FAILED
    from oovtrans.drafts import replacing
    from oovtrans.evaluation.labelled import examples_of, read_labelled
    from oovtrans.methods import method_named
    from oovtrans.ranking.training import FOLDS, fit

    rows, chosen = read_labelled(data), method_named(method or "best")
    with replacing(output) as draft:  # a place that cannot be written is found before the long work
        with options.translator_for(**options.labelled_sources(data, settings), findings=False) as translator:
            results = list(progress(translator.fetch([row.term for row in rows]), "Searching", len(rows)))
        if failed := sum(bool(found.failed_sources) and not found.snippets for found in results):
            note(f"A source failed and left {failed} terms without snippets. Run again later, or use --offline.")
            raise click.exceptions.Exit(SOURCE_FAILED)
        examples = list(progress(examples_of(rows, results, chosen, translator.jobs), "Measuring", len(rows)))
        model, hits = fit(examples, chosen)
        model.save(draft)

    usable, answerable = sum(example.usable for example in examples), sum(bool(row.translation) for row in rows)
    click.echo(f"{usable} of {len(rows)} terms were usable: they have both a right and a wrong candidate.")
    click.echo(f"Held-out top-1 accuracy: {hits / answerable:.1%} of {answerable} terms, in {FOLDS} folds.")
    if usable < FEW_TERMS:
        click.echo(f"With under {FEW_TERMS} usable terms, the shipped model is likely to rank and calibrate better.")
    name = f'"{output}"' if " " in str(output) else output  # single quotes would not do on Windows
    click.echo(f"Use it with: oovtrans translate --model {name} TERM")

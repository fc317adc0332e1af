"""`oovtrans translate`: the main job."""

from pathlib import Path
from typing import Any

import click

from oovtrans.cli import options
from oovtrans.cli.console import progress


@click.command()
@options.term_options
@options.answer_options
@options.method_option
@options.source_options
def translate(
    terms: tuple[str, ...],
    listed: Path | None,
    column: str | None,
    context: str,
    top: int | None,
    format: str | None,
    output: Path | None,
    **settings: Any,
) -> None:
    """Find the Chinese for English terms, or the English for Chinese ones, with quotations.

    This is a web search: a term that nothing on this machine settles is sent to the online sources,
    unless you give --offline.

    \b
    Examples:
      oovtrans translate "Federal Reserve Board"
      oovtrans translate --to zh-TW -i terms.txt > terms.tsv
    """
    given = options.terms_given(terms, listed, column, context)
    from oovtrans.cli.answers import Layout, write_answers

    layout = Layout.chosen(format, top, output, settings["explain"])
    with options.translator_for(top=layout.top, **settings) as translator:
        answers = translator.translate_many(given)
        if isinstance(given, list) and len(given) > 1:
            answers = progress(answers, "Translating", len(given))
        write_answers(answers, layout, translator.flow.chooser)

"""`oovtrans glossary`: an English document's terms, translated."""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from oovtrans.cli import options
from oovtrans.cli.console import note, progress, write_records
from oovtrans.cli.sheets import FORMATS, TABLES, Target, column_option, format_option
from oovtrans.cli.sparing import is_among, spare

_SHOWN = "term", "translation", "status", "confidence", "count", "rivals"


@click.command()
@click.argument(
    "documents", metavar="DOC...", nargs=-1, required=True, type=click.Path(allow_dash=True, path_type=Path)
)
@click.option("--min-count", type=click.IntRange(1), default=1, help="Leave out terms that occur fewer times.")
@format_option
@options.updated_option
@options.to_option
@options.glossary_option
@column_option
@options.model_option
@options.source_options
def glossary(
    documents: tuple[Path, ...],
    min_count: int,
    format: str | None,
    glossary: Path | None,
    column: str | None,
    **settings: Any,
) -> None:
    """Find the names, acronyms and terms of art in English documents, and translate them.

    Reads text, Markdown, HTML, DOCX, PDF, EPUB and subtitles. If -o names a glossary that exists, it is
    brought up to date: your decisions, corrections and columns stay. Nothing leaves the machine unless you
    name an online --source.

    \b
    Examples:
      oovtrans glossary data/article.md -o terms.csv
      oovtrans glossary data/article.md --glossary terms.csv -o review.html
    """
    target = Target.chosen(format, settings.pop("output"), FORMATS)
    spare([*documents, *([] if target.format in TABLES else [glossary])], target.path)
    if settings["to"] == "en":
        raise click.UsageError("glossary reads English documents. For Chinese ones, use: oovtrans mine")

    import msgspec

    from oovtrans.cli.answers import SOURCE_FAILED
    from oovtrans.corpus import read_pages
    from oovtrans.glossary.merging import merge, merged_columns
    from oovtrans.glossary.sheet import items_of
    from oovtrans.glossary.spotting import spot_terms
    from oovtrans.glossary.updating import read_for_update, update
    from oovtrans.lexicon.entries import DECIDED, Glossary, pairs_of
    from oovtrans.tables import read_table

    updated = target.path if target.format in TABLES else None
    updated_column = None if glossary and not is_among(target.path, [glossary]) else column
    given = [*pairs_of(read_table(glossary, column), glossary)] if glossary else []
    pairs = given + (read_for_update(updated, updated_column) if updated else [])
    paragraphs = (line for page in read_pages(documents) for line in page.text.split("\n"))
    terms = [term for term in spot_terms(paragraphs) if term.count >= min_count]
    decisions = Glossary(pair for pair in pairs if pair.status in DECIDED)
    with options.translator_for(private=True, glossary=decisions, **settings) as translator:
        answers = translator.translate_many([(term.term, term.context) for term in terms])
        found = list(zip(terms, progress(answers, "Translating", len(terms)), strict=True))

    if target.format == "jsonl":
        records = (msgspec.to_builtins(answer) | {"count": t.count, "context": t.context} for t, answer in found)
        write_records(records, target.path)
    elif not updated:
        old = items_of(given) if target.format == "html" else []  # a review page carries the whole of --glossary
        target.write(merge(old, found), merged_columns(old), _SHOWN)
    elif copy := update(updated, target.format, found, updated_column):
        note(f"{updated} is now a plain table. What it was, with its titles, comments or formatting, is in {copy}.")

    statuses = Counter(answer.status for _, answer in found)
    tally = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
    note(f"Terms in the text: {tally}." if found else "No English names or terms were found.")
    if statuses["failed"]:
        raise click.exceptions.Exit(SOURCE_FAILED)

"""`oovtrans glossary`: an English document's terms, translated."""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from oovtrans.cli import options
from oovtrans.cli.console import note, output, progress
from oovtrans.cli.sheets import TABLES, Target, column_option

FORMATS = "table", *TABLES, "html", "jsonl"
_SHOWN = "term", "translation", "status", "confidence", "count", "rivals"


@click.command()
@click.argument(
    "documents", metavar="DOC...", nargs=-1, required=True, type=click.Path(allow_dash=True, path_type=Path)
)
@click.option("--min-count", type=click.IntRange(1), default=1, help="Leave out terms that occur fewer times.")
@click.option(
    "--format", type=click.Choice(FORMATS), help="html is a review page.  [default: by -o, else table or tsv]"
)
@options.output_option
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
    target.refuse([*documents, *([] if target.format in TABLES else [glossary])])
    if settings["to"] == "en":
        raise click.UsageError("glossary reads English documents. For Chinese ones, use: oovtrans mine")

    import msgspec

    from oovtrans.cli.answers import SOURCE_FAILED
    from oovtrans.corpus import read_pages
    from oovtrans.glossary.entries import Glossary, pairs_of
    from oovtrans.glossary.spotting import spot_terms
    from oovtrans.glossary.updating import DOCUMENT_COLUMNS, items_of, merge, read_for_update
    from oovtrans.tables import read_table

    updated = target.path if target.format in TABLES else None
    given = read_table(glossary, column) if glossary else []
    pairs = [*pairs_of(given, glossary or "")]
    if updated:
        pairs += pairs_of(read_for_update(updated, None if glossary else column), updated)
    paragraphs = (line for page in read_pages(documents) for line in page.text.split("\n"))
    terms = [term for term in spot_terms(paragraphs) if term.count >= min_count]
    with options.translator_for(private=True, glossary=Glossary(pairs), **settings) as translator:
        answers = translator.translate_many([(term.term, term.context) for term in terms])
        found = list(zip(terms, progress(answers, "Translating", len(terms)), strict=True))

    if target.format == "jsonl":
        with output(target.path) as stream:
            for term, answer in found:
                record = msgspec.to_builtins(answer) | {"count": term.count, "context": term.context}
                stream.write(msgspec.json.encode(record).decode() + "\n")
    else:
        # Read again, for a person may have edited it meanwhile. A review page carries the whole of --glossary.
        old = items_of(read_for_update(updated, None if glossary else column), updated) if updated else []
        old = items_of(given, glossary or "") if target.format == "html" else old
        columns = [*dict.fromkeys([*(old[0].cells if old else ()), *DOCUMENT_COLUMNS])]
        target.write(merge(old, found), columns, _SHOWN)

    statuses = Counter(answer.status for _, answer in found)
    tally = ", ".join(f"{count} {status}" for status, count in statuses.most_common())
    note(f"Terms in the text: {tally}." if found else "No English names or terms were found.")
    if statuses["failed"]:
        raise click.exceptions.Exit(SOURCE_FAILED)

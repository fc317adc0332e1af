"""`oovtrans mine`: the glossary that a body of Chinese documents implies."""

import sys
from pathlib import Path
from typing import Any

import click

from oovtrans.cli import options
from oovtrans.cli.console import note, progress
from oovtrans.cli.console import output as opened


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(exists=True, path_type=Path))
@options.index_option
@options.to_option
@options.glossary_option
@options.model_option
@click.option("--min-confidence", type=click.FloatRange(0, 1), default=0.8, show_default=True)
@click.option(
    "--format", type=click.Choice(["tsv", "csv", "xlsx", "jsonl"]), help="[default: by -o's suffix, else tsv]"
)
@options.output_option
@options.jobs_option
def mine(
    paths: tuple[Path, ...],
    index: Path | None,
    glossary: Path | None,
    model: Path | None,
    format: str | None,
    output: Path | None,
    jobs: int | None,
    **wishes: Any,
) -> None:
    """Collect the term pairs in Chinese documents, or in the index, as a glossary. Nothing leaves the machine.

    \b
    Example:
      oovtrans mine old-translations/ -o house-glossary.csv
    """
    import msgspec

    from oovtrans.answers.choice import Chooser
    from oovtrans.corpus import Index, mining, read_pages
    from oovtrans.flow import Flow
    from oovtrans.glossary import Glossary, write_answers
    from oovtrans.ranking.model import choose_model
    from oovtrans.settings import Settings

    if paths and index:
        raise click.UsageError("Give files or --index, not both.")
    if wishes["to"] == "en":
        raise click.UsageError("A mined glossary is English to Chinese; translate --glossary reads it either way.")
    if format == "xlsx" and not output:
        raise click.UsageError("--format xlsx needs -o FILE.")
    settings = Settings.load()
    pages = read_pages(paths) if paths else Index(index or settings.index).pages()
    own = Glossary.load(glossary) if glossary else None
    flow = Flow(Chooser(choose_model(model, None), glossary=own, evidence_only=True, **wishes))
    answers = mining.mine(
        progress(pages, "Reading"), flow, jobs or settings.jobs, lambda terms, total: progress(terms, "Mining", total)
    )
    if format == "jsonl" or (not format and output and output.suffix.lower() == ".jsonl"):
        with opened(output) as stream:
            stream.writelines(msgspec.json.encode(answer).decode() + "\n" for answer in answers)
    else:
        write_answers(answers, output or sys.stdout, format)
    if output:
        note(f"Wrote {output}.")

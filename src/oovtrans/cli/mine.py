"""`oovtrans mine`: the glossary that a body of Chinese documents implies."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from oovtrans.cli import options
from oovtrans.cli.console import note, progress, wants_records, write_records

if TYPE_CHECKING:
    from oovtrans.mining import Spread
    from oovtrans.settings import Settings


@contextmanager
def _spread(scheduler: str | None, jobs: int | None, settings: "Settings") -> Iterator["Spread"]:
    from oovtrans.parallel import hand_out, map_batches

    if scheduler is None:
        yield partial(map_batches, jobs=jobs or settings.jobs)
        return
    from oovtrans.cluster import Cluster

    with Cluster(scheduler, settings.offline) as cluster:
        yield partial(hand_out, workers=cluster)


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(exists=True, path_type=Path))
@options.index_option
@options.to_option
@options.glossary_option
@options.model_option
@click.option(
    "--min-confidence",
    metavar="P",
    type=click.FloatRange(0, 1),
    default=0.8,
    show_default=True,
    help="Leave out what is less likely.",
)
@click.option(
    "--format", type=click.Choice(["tsv", "csv", "xlsx", "jsonl"]), help="[default: by -o's suffix, else tsv]"
)
@options.output_option
@options.jobs_option
@click.option("--scheduler", metavar="ADDRESS", help="Send the documents to this Dask cluster, and do the work there.")
def mine(
    paths: tuple[Path, ...],
    index: Path | None,
    glossary: Path | None,
    model: Path | None,
    format: str | None,
    output: Path | None,
    jobs: int | None,
    scheduler: str | None,
    **wishes: Any,
) -> None:
    """Collect the term pairs in Chinese documents, or in the index, as a glossary.

    Nothing leaves the machine, unless you give --scheduler.

    \b
    Examples:
      oovtrans mine old-translations/ -o house-glossary.csv
      oovtrans mine crawl/ --scheduler tcp://head:8786 -o web.tsv
    """
    if paths and index:
        raise click.UsageError("Give files or --index, not both.")
    if wishes["to"] == "en":
        raise click.UsageError("A mined glossary is English to Chinese; translate --glossary reads it either way.")
    if format == "xlsx" and not output:
        raise click.UsageError("--format xlsx needs -o FILE.")
    from oovtrans import mining
    from oovtrans.answers.choice import Chooser
    from oovtrans.corpus import Index, read_pages
    from oovtrans.flow import Flow
    from oovtrans.glossary.sheet import write_answers
    from oovtrans.lexicon.entries import Glossary
    from oovtrans.ranking.model import choose_model
    from oovtrans.settings import Settings

    settings = Settings.load()
    pages = read_pages(paths) if paths else Index(index or settings.index).pages()
    own = Glossary.load(glossary) if glossary else None
    flow = Flow(Chooser(choose_model(model, None), glossary=own, evidence_only=True, **wishes))
    with _spread(scheduler, jobs, settings) as spread:
        answers = mining.mine(
            progress(pages, "Reading"), flow, spread, lambda terms, total: progress(terms, "Mining", total)
        )
        if wants_records(format, output):
            write_records(answers, output)
        else:
            write_answers(answers, output or sys.stdout, format)
    if output:
        note(f"Wrote {output}.")

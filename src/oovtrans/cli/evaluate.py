"""`oovtrans evaluate`: measure the answers, and repeat the paper's experiments."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from oovtrans.cli import options
from oovtrans.cli.console import as_json, note, progress, wants_records
from oovtrans.cli.console import output as opened

if TYPE_CHECKING:
    from oovtrans.evaluation.metrics import Table
    from oovtrans.tables import Row
    from oovtrans.translator import Translator


def _shown(table: "Table") -> str:
    from oovtrans.text import printable

    lines = [[table.title, "terms", *table.columns]]
    for name, (count, rates) in table.rows.items():
        cells = [f"{r.value:.1%} ({r.low * 100:.0f}-{r.high * 100:.0f})" if r else "-" for r in rates]
        lines.append([printable(name), str(count), *cells])
    first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    return "".join("  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) + "\n" for name, *cells in lines)


def _records(table: "Table") -> Iterator[dict[str, object]]:
    for name, (count, rates) in table.rows.items():
        cells = {column: rate and rate._asdict() for column, rate in zip(table.columns, rates, strict=True)}
        yield {"table": table.title, "row": name, "terms": count, **cells}


def _experiments(
    translator: "Translator", rows: list["Row"], compare: bool, ablate: bool, sweep: bool
) -> Iterator["Table"]:
    from functools import cache

    from oovtrans.evaluation import experiments
    from oovtrans.evaluation.labelled import examples_of
    from oovtrans.methods import METHODS

    rows = [row for row in rows if row.translation]
    results, method = list(translator.fetch([row.term for row in rows])), METHODS[translator.flow.chooser.model.method]
    examples_under = cache(lambda varied: list(examples_of(rows, results, varied, translator.jobs)))
    if compare:
        yield experiments.compare(examples_under(method), method)
    if ablate:
        yield experiments.ablate(examples_under(method), method)
    if sweep:
        yield from experiments.sweep(examples_under, method)


@click.command()
@options.data_option
@click.option("--compare", is_flag=True, help="Set a plain SVM and maximum entropy beside the Ranking SVM.")
@click.option("--ablate", is_flag=True, help="Leave out each feature in turn.")
@click.option("--sweep", is_flag=True, help="Vary the cohesion threshold, the initial ranking and the snippet count.")
@click.option("--plot", type=click.Path(dir_okay=False, path_type=Path), help="Draw it all: PNG, SVG or PDF.")
@click.option("--format", type=click.Choice(["table", "jsonl"]), help="[default: by -o's suffix, else table]")
@options.output_option
@options.to_option
@options.model_option
@options.method_option
@options.source_options
def evaluate(
    data: Path,
    compare: bool,
    ablate: bool,
    sweep: bool,
    plot: Path | None,
    format: str | None,
    output: Path | None,
    **settings: Any,
) -> None:
    """Measure top-N inclusion rates by type, with 95% bootstrap intervals.

    Snippets come from --snippets, from NAME.snippets.jsonl beside the data, or else from the sources.
    The experiments (--compare, --ablate, --sweep) train rankers of their own on the data, by cross-validation.

    \b
    Example:
      oovtrans evaluate --data data/conll.tsv
      oovtrans evaluate --data data/conll.tsv --compare --plot evaluation.png
    """
    from importlib.metadata import version

    from oovtrans.cli.answers import SOURCE_FAILED
    from oovtrans.evaluation import metrics
    from oovtrans.evaluation.labelled import read_labelled

    if plot:
        from oovtrans.evaluation import plots

        plots.check_format(plot)
    rows, settings = read_labelled(data), options.labelled_sources(data, settings)
    with opened(output) as stream, options.translator_for(top=max(metrics.TOPS), **settings) as translator:
        terms = [(row.term, row.cells.get("context", "")) for row in rows]
        answers = list(progress(translator.translate_many(terms), "Translating", len(rows)))
        outcomes = list(map(metrics.Outcome.of, rows, answers))
        tables = [metrics.inclusion(outcomes), metrics.trust(outcomes)]
        if compare or ablate or sweep:
            tables += progress(_experiments(translator, rows, compare, ablate, sweep), "Experiments")

        ranker = f"method {translator.flow.chooser.model.method}, model {settings['model'] or 'shipped'}"
        evidence = settings["snippets"] or ", ".join(settings["sources"]) or settings["index"] or "default sources"
        signature = options.typed(
            f"oovtrans {version('oovtrans')}, {ranker}, {data} against {evidence}, script and dots folded"
        )
        if wants_records(format, output):
            records = (record | {"signature": signature} for table in tables for record in _records(table))
            print(*map(as_json, records), sep="\n", file=stream)
        else:
            print(*map(_shown, tables), signature, sep="\n", file=stream)
    if plot:
        plots.plot(outcomes, [tables[0], *tables[2:]], plot)
    if failed := sum(answer.status == "failed" for answer in answers):
        note(f"{failed} terms failed because a source did not answer, so these rates are too low.")
        raise click.exceptions.Exit(SOURCE_FAILED)

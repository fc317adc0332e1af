"""`oovtrans search`: documents in one language, found with a query in the other."""

from collections import deque
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from oovtrans.cli.console import note, progress
from oovtrans.cli.options import FILE, jobs_option, output_option, typed
from oovtrans.cli.query import (
    NO_WORDS,
    note_untranslated,
    plot_option,
    query_translator,
    searcher_for,
    translation_options,
)

if TYPE_CHECKING:
    from oovtrans.network.languages import Language
    from oovtrans.retrieval.judging import Judgments, Run
    from oovtrans.retrieval.searching import Found

_NO_MATCH = "No document matches. To see how the query was translated, run: oovtrans query TEXT"

Results = Iterator[tuple[str, "Found"]]  # by the query's id


@click.command()
@click.argument("words", metavar="[TEXT]", nargs=-1, type=typed)
@click.option("-i", "--input", "listed", type=FILE, help='JSON Lines of queries, with "_id" and "text"; - for stdin.')
@translation_options
@click.option(
    "--top", metavar="N", type=click.IntRange(1), help="Documents for each query.  [default: 10, or 1000 in a run]"
)
@click.option("--format", type=click.Choice(["text", "jsonl", "trec"]), help="[default: text, or trec with -i]")
@click.option("--qrels", type=FILE, help="Relevance judgments. Reports MAP; a run is written only if it is asked for.")
@plot_option("With --qrels, draw precision against recall beside the dictionary's")
@jobs_option
@output_option
def search(
    words: tuple[str, ...],
    listed: Path | None,
    language: "Language | None",
    top: int | None,
    format: str | None,
    qrels: Path | None,
    plot: Path | None,
    jobs: int | None,
    **options: Any,
) -> None:
    """Search your index with a query in the other language. Nothing leaves the machine unless --source says so.

    \b
    Example:
      oovtrans index add data/library.zh.jsonl
      oovtrans search "bank interest rates"
      oovtrans search -i data/queries.en.jsonl --qrels data/qrels.tsv
    """
    if bool(words) == bool(listed):
        raise click.UsageError("Give either a query, or a file of them with -i.")
    if (qrels and not listed) or (plot and not qrels):
        raise click.UsageError("--plot needs --qrels, and --qrels needs a file of queries with -i.")

    from dataclasses import replace

    from oovtrans.cli.hits import write
    from oovtrans.retrieval.judging import DEPTH, read_judgments, read_queries
    from oovtrans.retrieval.searching import Request
    from oovtrans.settings import Settings
    from oovtrans.sources.local import NAMES

    queries = read_queries(listed) if listed else {}
    judgments = _judged(read_judgments(qrels), queries) if qrels else {}
    path, settings = options.pop("output"), Settings.load()
    is_written = bool(format or path or not qrels)
    format = format or ("trec" if listed else "text")
    top = top or (DEPTH if format == "trec" else 10)
    options["index"] = options["index"] or settings.index
    jobs = jobs or settings.jobs if {*options["sources"]} <= {*NAMES} else 1  # a service's limits are for one client

    runs: dict[str, Run] = {}
    with query_translator(**options) as translator:
        searcher = searcher_for(options["index"])
        request = Request(translator, language, max(top, DEPTH) if qrels else top, 0 if format == "trec" else top)
        if not listed:
            found = searcher.search(request, " ".join(words))
            note_untranslated(found.query, translator.method)
            if not found.ids:
                note(_NO_MATCH if found.query.clauses else NO_WORDS)
            write([("1", found)], format, top, path)
            return
        for method in dict.fromkeys([translator.method, "dictionary" if plot else translator.method]):
            request = replace(request, translator=replace(translator, method=method))
            each = searcher.search_many(request, [*queries.values()], jobs)
            results = _recorded(_with_notes(queries, each), judgments, runs.setdefault(method, {}))
            if is_written and method == translator.method:
                write(results, format, top, path, headed=True)
            else:
                deque(results, 0)
    if qrels:
        _report(runs, judgments, plot, beside_run=is_written and str(path or "-") == "-")


def _with_notes(names: Collection[str], each: Iterator["Found"]) -> Results:
    empty = []
    for name, found in zip(names, progress(each, "Searching", len(names)), strict=True):
        if found.refusal:
            note(f"Query {name} was not run: {found.refusal}")
        elif not found.ids:
            empty.append(name)
        yield name, found
    if empty:
        note(f"Queries that found nothing: {len(empty):,}, the first being {empty[0]}.")


def _recorded(results: Results, judgments: "Judgments", run: "Run") -> Results:
    from oovtrans.retrieval.runs import trec_id

    for name, found in results:
        if trec_id(name) in judgments:
            run[trec_id(name)] = found.ids
        yield name, found


def _judged(judgments: "Judgments", queries: dict[str, str]) -> "Judgments":
    from oovtrans.retrieval.runs import trec_id

    asked = {name: judgments[name] for name in map(trec_id, queries) if name in judgments}
    if not asked:
        raise click.UsageError("No query's id is in --qrels. Check that the two files belong together.")
    if len(asked) < len(judgments):
        note(f"Judged queries that are not in the input, and so not in the mean: {len(judgments) - len(asked):,}.")
    return asked


def _report(runs: dict[str, "Run"], judgments: "Judgments", plot: Path | None, beside_run: bool) -> None:
    from oovtrans.retrieval.judging import measure

    measures = {method: measure(run, judgments) for method, run in runs.items()}
    for method, found in measures.items():
        click.echo(f"MAP {found.mean_average_precision:.4f}  ({method}, queries: {len(judgments):,})", err=beside_run)
    if plot:
        from oovtrans.retrieval.curves import draw

        draw(measures, plot)

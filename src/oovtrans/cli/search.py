"""`oovtrans search`: documents in one language, found with a query in the other."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import click

from oovtrans.cli.console import note, output, progress
from oovtrans.cli.options import FILE, output_option
from oovtrans.cli.query import plot_option, query_translator, translation_options

if TYPE_CHECKING:
    from oovtrans.network.languages import Language
    from oovtrans.retrieval.collection import Collection
    from oovtrans.retrieval.judging import Judgments
    from oovtrans.retrieval.query import Query
    from oovtrans.retrieval.ranking import Hit


@click.command()
@click.argument("words", metavar="[TEXT]", nargs=-1)
@click.option("-i", "--input", "listed", type=FILE, help='JSON Lines of queries, with "_id" and "text"; - for stdin.')
@translation_options
@click.option("--top", type=click.IntRange(1), help="Documents for each query.  [default: 10, or 1000 in a run]")
@click.option("--format", type=click.Choice(["text", "jsonl", "trec"]), help="[default: text, or trec with -i]")
@click.option("--qrels", type=FILE, help="Relevance judgments. Reports MAP; a run is written only if it is asked for.")
@plot_option("With --qrels, draw precision against recall beside the dictionary's")
@output_option
def search(
    words: tuple[str, ...],
    listed: Path | None,
    language: "Language | None",
    top: int | None,
    format: str | None,
    qrels: Path | None,
    plot: Path | None,
    **options: Any,
) -> None:
    """Search your index with a query in the other language. Nothing leaves the machine unless --source says so.

    \b
    Example:
      oovtrans index add data/library.zh.jsonl
      oovtrans search "bank interest rates"
      oovtrans search -i data/queries.en.jsonl --qrels data/qrels.tsv
    """
    from dataclasses import replace

    from oovtrans.retrieval.judging import DEPTH, read_judgments, read_queries
    from oovtrans.retrieval.ranking import rank
    from oovtrans.settings import Settings

    if bool(words) == bool(listed):
        raise click.UsageError("Give either a query, or a file of them with -i.")
    if (qrels and not listed) or (plot and not qrels):
        raise click.UsageError("--plot needs --qrels, and --qrels needs a file of queries with -i.")
    queries = read_queries(listed) if listed else {"1": " ".join(words).encode(errors="replace").decode()}
    judgments = _judged(read_judgments(qrels), queries) if qrels else {}
    path = options.pop("output")
    shown = bool(format or path or not qrels)
    format = format or ("trec" if listed else "text")
    top = top or (DEPTH if format == "trec" else 10)
    options["index"] = options["index"] or Settings.load().index

    runs: dict[str, dict[str, list[str]]] = {}
    with query_translator(**options) as (chosen, collection), output(path) as stream:
        assert collection
        for method in dict.fromkeys([chosen.method, "dictionary" if plot else chosen.method]):
            translator, run = replace(chosen, method=method), runs.setdefault(method, {})
            for name in progress(queries, "Searching", len(queries)) if listed else queries:
                query = translator.translate(queries[name], language)
                hits = rank(collection, query, max(top, DEPTH) if qrels else top, translator.parts)
                if name in judgments:
                    run[name] = [collection.ids[hit.document] for hit in hits]
                if shown and method == chosen.method:
                    _WRITERS[format](stream, collection, name if listed or format != "text" else "", query, hits[:top])
                if not (hits or listed):
                    note("No document matches. To see how the query was translated, run: oovtrans query TEXT")
    if qrels:
        _report(runs, judgments, plot, beside_run=shown and str(path or "-") == "-")


def _judged(judgments: "Judgments", queries: dict[str, str]) -> "Judgments":
    asked = {name: relevant for name, relevant in judgments.items() if name in queries}
    if not asked:
        raise click.UsageError("No query's id is in --qrels. Check that the two files belong together.")
    if len(asked) < len(judgments):
        note(f"Judged queries that are not in the input, and so not in the mean: {len(judgments) - len(asked):,}.")
    return asked


def _report(runs: dict[str, dict[str, list[str]]], judgments: "Judgments", plot: Path | None, beside_run: bool) -> None:
    from oovtrans.retrieval.judging import measure

    measures = {method: measure(run, judgments) for method, run in runs.items()}
    for method, found in measures.items():
        click.echo(f"MAP {found.mean_average_precision:.4f}  ({method}, queries: {len(judgments):,})", err=beside_run)
    if plot:
        from oovtrans.retrieval.curves import draw

        draw(measures, plot)


def _trec(stream: TextIO, collection: "Collection", name: str, query: "Query", hits: list["Hit"]) -> None:
    from oovtrans.retrieval.judging import trec_id

    name = trec_id(name)
    for place, (document, score) in enumerate(hits, 1):
        stream.write(f"{name} Q0 {trec_id(collection.ids[document])} {place} {score:.6f} oovtrans\n")


def _found(collection: "Collection", query: "Query", hits: list["Hit"]) -> Iterator[dict[str, Any]]:
    from oovtrans.retrieval.highlights import highlight

    for place, (document, score) in enumerate(hits, 1):
        page = collection.page(document)
        passage, marks = highlight(page, query)
        about = {"id": page.id, "url": page.url, "title": page.title}
        yield {"rank": place, "score": round(score, 4), **about, "passage": passage, "marks": marks}


def _jsonl(stream: TextIO, collection: "Collection", name: str, query: "Query", hits: list["Hit"]) -> None:
    import msgspec

    record = {"_id": name, "text": query.text, "hits": list(_found(collection, query, hits))}
    print(msgspec.json.encode(record).decode(), file=stream)


def _text(stream: TextIO, collection: "Collection", name: str, query: "Query", hits: list["Hit"]) -> None:
    """Matches are in colour in a terminal, and between ** elsewhere."""
    from rich.console import Console
    from rich.text import Text

    from oovtrans.text import printable

    console = Console(file=stream, soft_wrap=True)
    if name:
        console.print(Text(printable(f"{name}: {query.text}"), "underline"))
    for hit in _found(collection, query, hits):
        passage = Text(printable(hit["passage"]))
        for start, end in reversed(hit["marks"]):
            passage.stylize("bold red", start, end)
            if not console.is_terminal:
                passage = Text("**").join(passage.divide([start, end]))
        heading = "  ".join(dict.fromkeys(filter(None, [hit["title"], hit["id"], hit["url"]])))
        console.print(Text(printable(f"{hit['rank']}. {heading}  ({hit['score']:.2f})"), "bold"))
        console.print(Text("   ") + passage)


_WRITERS = {"text": _text, "jsonl": _jsonl, "trec": _trec}

"""`oovtrans query`, and the options that it shares with `search`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

from oovtrans.cli.console import note, output, progress
from oovtrans.cli.options import (
    F,
    glossary_option,
    index_option,
    output_option,
    source_option,
    together,
    translator_for,
    typed,
)
from oovtrans.retrieval.switches import PARTS, Method, Part

if TYPE_CHECKING:
    from oovtrans.network.languages import Language
    from oovtrans.retrieval.query import Query
    from oovtrans.retrieval.searching import Searcher
    from oovtrans.retrieval.translation import QueryTranslator

NO_WORDS = "The query has no words to search for: common ones such as 'the' are left out."

network_option = click.option(
    "--network",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A network made by oovtrans network build, in place of the shipped one.",
)


def plot_option(purpose: str) -> Callable[[F], F]:
    def checked(ctx: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
        if path:
            from oovtrans.evaluation.plots import check_format

            check_format(path)
        return path

    kind = click.Path(dir_okay=False, path_type=Path)
    return click.option("--plot", type=kind, callback=checked, help=f"{purpose}, to a .png, .svg or .pdf file.")


translation_options = together(
    click.option(
        "--from",
        "language",
        type=click.Choice(["en", "zh"]),
        help="The query's language.  [default: by script]",
    ),
    click.option(
        "--translator",
        "method",
        type=click.Choice(get_args(Method)),
        default="network",
        show_default=True,
        help="How to translate. With none, the query is taken as it is.",
    ),
    click.option(
        "--without",
        multiple=True,
        type=click.Choice(get_args(Part)),
        metavar="PART",
        help=f"Switch a part off; repeatable: {', '.join(get_args(Part))}.",
    ),
    glossary_option,
    network_option,
    index_option,
    source_option("Look unknown words up in this source; repeatable. No online one is used unless named here."),
    click.option("--offline", is_flag=True, help="Open no connection."),
)


@contextmanager
def query_translator(
    method: Method, without: tuple[Part, ...], network: Path | None, glossary: Path | None, **options: Any
) -> Iterator["QueryTranslator"]:
    """The translator that the options describe."""
    from oovtrans.network import storage
    from oovtrans.network.graph import Graph
    from oovtrans.retrieval.translation import QueryTranslator

    chosen, listed = QueryTranslator(Graph(storage.read(network)), method=method, parts=PARTS - {*without}), None
    if glossary:
        from oovtrans.lexicon.entries import Glossary
        from oovtrans.retrieval.rulings import Rulings

        chosen.rulings = Rulings(listed := Glossary.load(glossary))
    with translator_for(jobs=1, private=True, glossary=listed, **options) as chosen.translator:
        yield chosen


def searcher_for(index: Path) -> "Searcher":
    from oovtrans.retrieval.searching import Searcher

    return Searcher(index, watch=lambda pages: progress(pages, "Preparing the index, once"))


def note_untranslated(query: "Query", method: Method) -> None:
    if method != "none" and (missing := dict.fromkeys(query.untranslated())):
        note(f"No translation was found for: {', '.join(missing)}")


@click.command()
@click.argument("words", metavar="TEXT", nargs=-1, required=True, type=typed)
@translation_options
@click.option(
    "--format", type=click.Choice(["text", "json", "lucene", "opensearch"]), default="text", show_default=True
)
@click.option("--field", default="text", show_default=True, help="The field that an OpenSearch query looks in.")
@output_option
def query(words: tuple[str, ...], language: "Language | None", format: str, field: str, **options: Any) -> None:
    """Translate a search query from English to Chinese or back, with a weight for each translation.

    With --index, names are also matched by sound against that index's documents.

    \b
    Example:
      oovtrans query "World Trade Organization membership"
      oovtrans query 加密设备出口 --format lucene
    """
    from oovtrans.retrieval import formats

    path = options.pop("output")
    with query_translator(**options) as translator:
        if options["index"]:
            from oovtrans.retrieval.searching import Request

            translated = searcher_for(options["index"]).search(Request(translator, language), " ".join(words)).query
        else:
            translated = translator.translate(" ".join(words), language)
    if not translated.clauses:
        raise click.UsageError(NO_WORDS)
    note_untranslated(translated, translator.method)
    writers = {"text": formats.readable, "json": formats.as_json, "lucene": formats.lucene}
    with output(path) as stream:
        print(writers[format](translated) if format in writers else formats.opensearch(translated, field), file=stream)

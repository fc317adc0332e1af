"""The options that mean the same in every command, and the Translator that they describe."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from oovtrans.cli.console import note
from oovtrans.cli.sparing import sparing_inputs

if TYPE_CHECKING:
    from oovtrans.translator import Term, Translator

F = TypeVar("F", bound=Callable[..., Any])
FILE = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)


def together(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def typed(text: str) -> str:
    """An argument as text. Where the locale cannot read its bytes, Python hands them over as lone surrogates."""
    return text.encode(errors="surrogateescape").decode(errors="replace")


def _source_names(ctx: click.Context, param: click.Parameter, begun: str) -> list[str]:
    from oovtrans.translator import SOURCES

    return [name for name in SOURCES if name.startswith(begun)]


def source_option(purpose: str) -> Callable[[F], F]:
    return click.option(
        "--source", "sources", multiple=True, metavar="NAME", shell_complete=_source_names, help=purpose
    )


updated_option = click.option(
    "-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file, not to stdout."
)
output_option = together(updated_option, sparing_inputs)
data_option = click.option(
    "--data", required=True, type=FILE, help="A table of terms and translations, alternatives joined by |."
)
method_option = click.option(
    "--method", type=click.Choice(["best", "paper"]), help="best (the default), or exactly the paper's method."
)
model_option = click.option("--model", type=click.Path(path_type=Path), help="A ranker made by oovtrans train.")
jobs_option = click.option(
    "--jobs", metavar="N", type=click.IntRange(1), help="How many processes to use.  [default: all cores]"
)
index_option = click.option(
    "--index", type=click.Path(file_okay=False, path_type=Path), help="The index's folder, if not the default."
)
to_option = click.option(
    "--to",
    type=click.Choice(["zh-CN", "zh-TW", "zh-HK", "en"], case_sensitive=False),
    metavar="[zh-CN|zh-TW|zh-HK|en]",
    help="Whose wording and script to give.  [default: zh-CN, or en for a Chinese term]",
)
glossary_option = click.option("--glossary", type=FILE, help="Your own glossary. Its rows win.")
source_options = together(
    source_option("Use this source in place of the defaults; repeatable. oovtrans sources lists them."),
    index_option,
    click.option("--snippets", type=FILE, help="Use these saved search results, and no source."),
    click.option("--offline", is_flag=True, help="Open no connection. Cached replies are still used."),
    click.option("--refresh", is_flag=True, help="Ask the web again, whatever is cached."),
    jobs_option,
)
term_options = together(
    click.argument("terms", metavar="[TERM]...", nargs=-1, type=typed),
    click.option("-i", "--input", "listed", type=FILE, help="A term on each line, or a table; - for stdin."),
    click.option("--column", help="The table's column of terms, where that is not clear."),
    click.option(
        "--context",
        default="",
        type=typed,
        metavar="TEXT",
        help="A sentence or a few words, to choose among a term's senses.",
    ),
)
answer_options = together(
    click.option(
        "--top",
        metavar="N",
        type=click.IntRange(1),
        help="Renderings for each term.  [default: table 3, jsonl 5, else 1]",
    ),
    to_option,
    glossary_option,
    model_option,
    click.option(
        "--min-confidence", metavar="P", type=click.FloatRange(0, 1), default=0.0, help="Leave out what is less likely."
    ),
    click.option("--explain", is_flag=True, help="Show the features behind each rank."),
    click.option(
        "--format",
        type=click.Choice(["table", "tsv", "plain", "jsonl"]),
        help="[default: table in a terminal, else by -o's suffix, else tsv]",
    ),
    output_option,
)


def terms_given(terms: tuple[str, ...], listed: Path | None, column: str | None, context: str) -> Iterable["Term"]:
    """The terms on the command line and then the file's. With neither, those piped in."""
    if not terms and listed is None:
        if sys.stdin.isatty():
            raise click.UsageError("Give a term, or a list with -i FILE.")
        listed = Path("-")
    named = [(term, context) for term in terms]
    if listed is None:
        return named
    from oovtrans.tables import read_terms

    rows = ((term, own or context) for term, own in read_terms(listed, column))
    return chain(named, rows) if str(listed) == "-" else [*named, *rows]


@contextmanager
def translator_for(jobs: int | None = None, **options: Any) -> Iterator["Translator"]:
    """A Translator for a command's options. Afterwards, says which sources failed and why."""
    from oovtrans.settings import Settings
    from oovtrans.translator import Translator

    settings = Settings.load()
    with Translator(jobs=jobs or settings.jobs, **options) as translator:
        told = settings.home / "told-of-web-search"
        if translator.online_sources and not told.exists():
            services = ", ".join(translator.online_sources)
            note(f"Terms that this machine cannot settle are sent to: {services}. --offline keeps them here.")
            if not settings.contact and {"wikipedia", "wikidata"} & {*translator.online_sources}:
                note("For long lists, set OOVTRANS_CONTACT to your e-mail address: Wikimedia limits the nameless.")
            with suppress(OSError):
                told.parent.mkdir(parents=True, exist_ok=True)
                told.touch()
        try:
            yield translator
        finally:
            for problem in translator.problems.values():
                note(problem)


def labelled_sources(data: Path, settings: dict[str, Any]) -> dict[str, Any]:
    """The source options of train and evaluate: saved snippets beside the data serve unless a source is named."""
    from oovtrans.evaluation.labelled import snippets_beside

    if not (settings["snippets"] or settings["sources"] or settings["index"]) and (beside := snippets_beside(data)):
        note(f"Using the snippets in {beside}.")
        return settings | {"snippets": beside}
    return settings

"""The command line. A command's module is imported only when it runs, to keep start-up short."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from oovtrans.errors import OovtransError

# Each command is the function of its name in the module given here.
COMMANDS = {
    "translate": ("translate", "Find the translation of terms, with quotations."),
    "mine": ("mine", "Collect every term pair in Chinese documents."),
    "glossary": ("glossary", "Translate the terms of an English document."),
    "verify": ("verify", "Test each row of a glossary against the evidence."),
    "check": ("check", "Find where a translation departs from a glossary."),
    "export": ("export", "Write a glossary for another tool."),
    "index": ("index", "Keep your own documents as a source."),
    "sources": ("sources", "Show which sources are set up and whether they answer."),
    "train": ("train", "Fit the ranker to your own term pairs."),
    "evaluate": ("evaluate", "Measure the answers against known translations."),
    "query": ("query", "Translate a search query, with weights."),
    "search": ("search", "Search documents in one language with a query in the other."),
    "network": ("network", "Build and inspect the semantic network behind query and search."),
    "fetch": ("stages", "Stage 1 of translate: terms to snippets."),
    "extract": ("stages", "Stage 2: snippets to candidates."),
    "features": ("stages", "Stage 3: candidates to features."),
    "rank": ("stages", "Stage 4: features to answers."),
}
GARBAGE = 100_000  # objects between searches for cycles. We make many objects and few cycles.


class BadInput(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return getattr(import_module(f"oovtrans.cli.{COMMANDS[cmd_name][0]}"), cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        # Our matrices are small and our parallelism is by process, where numpy's own threads only get in the way.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        gc.set_threshold(GARBAGE)
        for stream in sys.stdout, sys.stderr:
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly on a closed pipe
        except (OovtransError, OSError) as error:
            from oovtrans.text import printable

            named = isinstance(error, OSError) and error.filename
            message = f"{error.filename}: {error.strerror}" if named else str(error)  # type: ignore[union-attr]
            raise BadInput(printable(message)) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="oovtrans")
def main() -> None:
    """Find the Chinese for English names and terms that no dictionary has, with quotations as proof.

    \b
    Example:
      oovtrans translate "Federal Reserve Board"
    """

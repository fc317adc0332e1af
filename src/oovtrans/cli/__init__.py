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
INTERRUPTED, PIPE_CLOSED = 130, 141  # a shell's codes for those signals; 1 would say that faults were found
GARBAGE = 100_000  # objects between searches for cycles. We make many objects and few cycles.


class BadInput(click.ClickException):
    exit_code = 2


def _encoding_for(stream: io.TextIOWrapper) -> str:
    """UTF-8, but for a terminal that shows Chinese in an encoding of its own, such as GBK."""
    return stream.encoding if stream.isatty() and "文".encode(stream.encoding, "ignore") else "utf-8"


def _message(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return "there is not enough memory. Split the input, or try fewer --jobs."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return str(error)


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

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            from difflib import get_close_matches

            meant = get_close_matches(args[0], COMMANDS, 1, 0.75)
            hint = f"Did you mean {meant[0]}?" if meant else "To look a term up: oovtrans translate TERM"
            ctx.fail(f"No such command {args[0]!r}. {hint}")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        # Our matrices are small and our parallelism is by process, where numpy's own threads only get in the way.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        gc.set_threshold(GARBAGE)
        for stream in sys.stdout, sys.stderr:
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding=_encoding_for(stream), errors="replace")
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
            return result
        except KeyboardInterrupt:
            ctx.exit(INTERRUPTED)
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more at its end
            ctx.exit(PIPE_CLOSED)
        except (OovtransError, OSError, MemoryError) as error:
            from oovtrans.text import printable

            raise BadInput(printable(_message(error))) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="oovtrans")
def main() -> None:
    """Find the Chinese for English names and terms that no dictionary has, with quotations as proof.

    \b
    Example:
      oovtrans translate "Federal Reserve Board"

    For a command's options and examples: oovtrans COMMAND --help
    """

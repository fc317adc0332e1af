"""Writes docs/commands.md from the commands' own help. The tests fail when that page lags behind.

python scripts/reference.py
"""

from collections.abc import Iterator
from pathlib import Path

import click

from oovtrans.cli import main

PAGE = Path(__file__).parent.parent / "docs/commands.md"
HEAD = "# Commands\n\nEach command's `--help`. `python scripts/reference.py` writes this page.\n"


def contexts(command: click.Command, name: str, parent: click.Context | None = None) -> Iterator[click.Context]:
    yield (context := click.Context(command, parent, name, terminal_width=100, **command.context_settings))
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            yield from contexts(command.get_command(context, name), name, context)


def reference() -> str:
    sections = (f"\n## {c.command_path}\n\n```text\n{c.get_help()}\n```\n" for c in contexts(main, "oovtrans"))
    return HEAD + "".join(sections)


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")

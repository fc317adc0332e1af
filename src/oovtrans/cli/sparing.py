"""Keeping a command's output from taking the place of one of its inputs."""

from collections.abc import Callable, Iterable
from functools import wraps
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar, cast

import click

F = TypeVar("F", bound=Callable[..., Any])


def is_among(path: Path | None, others: Iterable[object]) -> bool:
    files = (other for other in others if isinstance(other, Path) and other.is_file())
    return path is not None and path.is_file() and any(map(path.samefile, files))


def spare(inputs: Iterable[object], output: Path | None) -> None:
    if is_among(output, inputs):
        raise click.UsageError(f"{output} is also an input, and would be lost. Give -o another name.")


def sparing_inputs(command: F) -> F:
    """Refuse an --output that would take the place of a file that the command reads."""

    @wraps(command)
    def checked(*, output: Path | None, **others: Any) -> Any:
        spare(chain.from_iterable(value if isinstance(value, tuple) else [value] for value in others.values()), output)
        return command(output=output, **others)

    return cast(F, checked)

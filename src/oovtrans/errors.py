"""The errors that the library raises. Only the command line turns them into messages and exit codes."""

from os import PathLike


class OovtransError(Exception):
    """Something that the user can put right; the message says how."""


class InputError(OovtransError):
    """A file or value that cannot be used."""

    @classmethod
    def at(cls, path: str | PathLike[str], problem: str, line: int | None = None) -> "InputError":
        """The error for a place in a file. `problem` names the cause and the remedy."""
        name = "standard input" if str(path) == "-" else path
        return cls(f"{name}, line {line}: {problem}" if line else f"{name}: {problem}")


class SourceError(OovtransError):
    """A source did not answer, which is not the same as finding nothing."""


class MissingExtraError(OovtransError):
    """An optional package is not installed."""

    @classmethod
    def needed(cls, purpose: str, extra: str) -> "MissingExtraError":
        return cls(f'{purpose} needs the "{extra}" extra. In your clone of oovtrans, run: pip install ".[{extra}]"')

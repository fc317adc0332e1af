"""Finds the Chinese for English names and terms that no dictionary has, and proves it with quotations."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from oovtrans.errors import InputError, OovtransError
    from oovtrans.records import Answer, Candidate, Evidence
    from oovtrans.translator import Translator

__all__ = ["Answer", "Candidate", "Evidence", "InputError", "OovtransError", "Translator"]


def __getattr__(name: str) -> Any:
    """Import on first use, so that `oovtrans --help` does not wait for numpy."""
    if name not in __all__:
        raise AttributeError(name)
    module = "translator" if name == "Translator" else "errors" if name.endswith("Error") else "records"
    return getattr(import_module(f"oovtrans.{module}"), name)

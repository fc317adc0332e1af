"""The user's own documents: reading them, indexing them and mining them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from oovtrans.corpus.documents import read_pages
    from oovtrans.corpus.excerpts import excerpt
    from oovtrans.corpus.index import Index
    from oovtrans.corpus.pages import Page

__all__ = ["Index", "Page", "excerpt", "read_pages"]
_MODULES = {"Index": "index", "Page": "pages", "excerpt": "excerpts", "read_pages": "documents"}


def __getattr__(name: str) -> Any:
    """Import on first use, so that a look-up does not wait for the document readers."""
    if name not in _MODULES:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)

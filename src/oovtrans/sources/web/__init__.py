"""The online sources. Nothing here imports an HTTP or HTML library until a request is really made."""

from oovtrans.sources.web.search import NAMES, Web

__all__ = ["NAMES", "Web"]

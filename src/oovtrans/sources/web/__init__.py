"""The online sources. The clients are imported only when one is asked, and HTTP only when a request is really made."""

from oovtrans.sources.web.search import NAMES, Web

__all__ = ["NAMES", "Web"]

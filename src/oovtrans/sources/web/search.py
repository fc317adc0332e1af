"""The way in to the online sources. Most runs never ask one, so this module costs nothing to import or to set up."""

import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from oovtrans.errors import InputError
from oovtrans.records import Results
from oovtrans.settings import Settings

if TYPE_CHECKING:
    from oovtrans.sources.web.gathering import Gatherer

NAMES = "wikipedia", "wikidata", "opensearch", "searxng", "baidu", "serper", "bocha"
MAX_SNIPPETS = 200
_PAID = "serper", "bocha"


def missing_setting(name: str, settings: Settings) -> str:
    """What the user must still set before a source can be used, if anything."""
    if not settings.addresses.get(name):
        return f"{name} has no address: set OOVTRANS_{name.upper()}_URL"
    if name in _PAID and not settings.keys.get(name):
        return f"{name} has no key: set OOVTRANS_{name.upper()}_KEY"
    return ""


class Web:
    """The named online sources. `problems` has, for each one that has failed, a line with the cause and remedy."""

    def __init__(self, names: Sequence[str], settings: Settings) -> None:
        for name in names:
            if name not in NAMES:
                raise InputError(f"there is no online source {name!r}; choose from {', '.join(NAMES)}")
            if missing := missing_setting(name, settings):
                raise InputError(missing)
        self.problems: dict[str, str] = {}
        self.may_answer = not settings.offline or os.path.exists(settings.cache)
        self._names, self._settings = list(dict.fromkeys(names)), settings
        self._gatherer: Gatherer | None = None

    def search(
        self, terms: Sequence[str], hints: Mapping[str, Sequence[str]] | None = None, limit: int = MAX_SNIPPETS
    ) -> list[Results]:
        """One Results a term, with up to `limit` snippets a source. A service's failure is recorded, never raised.

        With `hints` this is a second try: snippet searches only, and only for the terms that have hint words.
        """
        if not (terms and self.may_answer):
            return [Results(term, []) for term in terms]
        from oovtrans.sources.web.gathering import Gatherer

        self._gatherer = self._gatherer or Gatherer(self._names, self._settings, self.problems)
        return self._gatherer.search(terms, hints, limit)

    def close(self) -> None:
        if self._gatherer:
            self._gatherer.close()

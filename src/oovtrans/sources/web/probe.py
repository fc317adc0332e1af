"""Finding out whether the online sources answer."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from typing import Literal, NamedTuple

from oovtrans.errors import InputError
from oovtrans.settings import Settings
from oovtrans.sources.web.search import SOURCES, Web

TERM = "Forrest Gump"


class Report(NamedTuple):
    state: Literal["ready", "answers", "failed", "not set up", "not asked"]
    note: str


def probe(names: Sequence[str], settings: Settings) -> dict[str, Report]:
    """Ask each source for one page about a fixed term, whatever the cache holds and even if it was down."""
    reports = {}
    for name in names:
        try:
            Web([name], replace(settings, offline=True)).close()
        except InputError as error:
            reports[name] = Report("not set up", str(error))
    ready = [name for name in names if name not in reports]
    if settings.offline:
        return reports | {name: Report("not asked", "Set up, but offline only its cache answers.") for name in ready}
    with closing(Web(ready, replace(settings, refresh=True))) as web:
        web.search([TERM], limit=1)
    for name in ready:
        problem = web.problems.get(name)
        reports[name] = Report("failed", problem) if problem else Report("answers", SOURCES[name].about)
    return reports

"""Finding out whether the online sources answer."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from typing import Literal, NamedTuple

from oovtrans.settings import Settings
from oovtrans.sources.web.gathering import SOURCES
from oovtrans.sources.web.search import Web, missing_setting

TERM = "Forrest Gump"


class Report(NamedTuple):
    state: Literal["ready", "answers", "failed", "not set up", "not asked"]
    note: str


def probe(names: Sequence[str], settings: Settings) -> dict[str, Report]:
    """Ask each source for one page about a fixed term, whatever the cache holds and even if it was down."""
    reports = {name: Report("not set up", note) for name in names if (note := missing_setting(name, settings))}
    ready = [name for name in names if name not in reports]
    if settings.offline:
        return reports | {name: Report("not asked", "Set up, but not asked while offline.") for name in ready}
    with closing(Web(ready, replace(settings, refresh=True))) as web:
        web.search([TERM], limit=1)
    for name in ready:
        problem = web.problems.get(name)
        reports[name] = Report("failed", problem) if problem else Report("answers", SOURCES[name].about)
    return reports

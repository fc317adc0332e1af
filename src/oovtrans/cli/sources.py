"""`oovtrans sources`: what is set up, what answers, and what to do about the rest."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from oovtrans.cli.console import note
from oovtrans.errors import InputError

if TYPE_CHECKING:
    from oovtrans.settings import Settings


@click.command()
@click.option("--source", "named", multiple=True, metavar="NAME", help="Test only this source; repeatable.")
@click.option("--offline", is_flag=True, help="Show what is set up, and open no connection.")
@click.option("--clear-cache", is_flag=True, help="Delete all that the online sources have answered, and stop.")
def sources(named: tuple[str, ...], offline: bool, clear_cache: bool) -> None:
    """Show which sources are set up and whether they answer.

    Each online source that is set up is asked about one fixed term, which costs a paid one a credit.
    A service that was being left alone after a failure is tried again.

    \b
    Examples:
      oovtrans sources
      OOVTRANS_OPENSEARCH_URL=http://localhost:9200/pages oovtrans sources --source opensearch
      oovtrans sources --clear-cache
    """
    from dataclasses import replace

    from oovtrans.settings import Settings
    from oovtrans.sources.web.store import Store

    settings = Settings.load()
    cache = Store(settings.cache)
    megabytes = cache.size() / 1e6
    if clear_cache:
        cache.clear()
        note(f"Cleared {megabytes:.1f} MB from {settings.cache}.")
        return
    _show(named, replace(settings, offline=settings.offline or offline))
    note(f"Settings: {settings.config}{'' if settings.config.exists() else ' (no such file yet)'}")
    note(f"Cache: {settings.cache} ({megabytes:.1f} MB)")
    if not settings.contact and (not named or {"wikipedia", "wikidata"} & set(named)):
        note("Set OOVTRANS_CONTACT to your e-mail address: Wikimedia then allows 200 requests a minute, not 10.")


def _show(named: tuple[str, ...], settings: "Settings") -> None:
    from oovtrans.sources import web
    from oovtrans.sources.web.probe import probe
    from oovtrans.text import printable
    from oovtrans.translator import DEFAULT_SOURCES, SOURCES

    in_use = settings.sources or DEFAULT_SOURCES
    for place, names in ("--source", named), ("the sources setting", in_use):
        if unknown := [name for name in names if name not in SOURCES]:
            raise InputError(f"{place} names {unknown[0]!r}; choose from {', '.join(SOURCES)}")
    shown = dict.fromkeys(named or SOURCES)
    asked = [name for name in shown if name in web.NAMES and (name != "baidu" or name in (*named, *in_use))]
    reports = {
        "index": _index(settings.index),
        "bundled": ("ready", "Findings that ship with oovtrans."),
        "baidu": ("not asked", "Unofficial, so it is asked only when named: oovtrans sources --source baidu"),
        **probe(asked, settings),
    }
    click.echo(f"{'source':<11}{'default':<9}{'state':<12}note")
    for name in shown:
        state, remark = reports[name]
        click.echo(printable(f"{name:<11}{'yes' if name in in_use else 'no':<9}{state:<12}{remark}"))


def _index(folder: Path) -> tuple[str, str]:
    from oovtrans.corpus.index import Index

    index = Index(folder)
    if not index.exists():
        return "not set up", "Add your own documents with: oovtrans index add FILES"
    try:
        return "ready", f"Pages in {folder}: {sum(index.list().values()):,}"
    except InputError as error:
        return "failed", str(error)

"""`oovtrans sources`: what is set up, what answers, and what to do about the rest."""

from dataclasses import replace
from pathlib import Path

import click

from oovtrans.cli.console import note
from oovtrans.errors import InputError
from oovtrans.settings import Settings
from oovtrans.sources import local, web
from oovtrans.sources.web.probe import Report, probe
from oovtrans.sources.web.store import Store
from oovtrans.text import printable
from oovtrans.translator import DEFAULT_SOURCES

_ALL = (*local.NAMES, *web.NAMES)
_BY_NAME_ONLY = Report("not asked", "Unofficial, so it is asked only when named: oovtrans sources --source baidu")


@click.command()
@click.option("--source", "named", multiple=True, type=click.Choice(_ALL), help="Test only this source.")
@click.option("--offline", is_flag=True, help="Show what is set up, and open no connection.")
@click.option("--clear-cache", is_flag=True, help="Delete all that the online sources have answered, and stop.")
def sources(named: tuple[str, ...], offline: bool, clear_cache: bool) -> None:
    """Show which sources are set up and whether they answer.

    Each online source that is set up is asked about one fixed term, which costs a paid one a credit.
    A service that was being left alone after a failure is tried again.

    \b
    Examples:
      oovtrans sources
      oovtrans sources --source searxng
      oovtrans sources --clear-cache
    """
    settings = Settings.load()
    cache = Store(settings.cache)
    megabytes = cache.size() / 1e6
    if clear_cache:
        cache.clear()
        note(f"Cleared {megabytes:.1f} MB from {settings.cache}.")
        return
    settings = replace(settings, offline=settings.offline or offline)
    in_use = settings.sources or DEFAULT_SOURCES
    if unknown := [name for name in in_use if name not in _ALL]:
        raise InputError(f"the sources setting names {unknown[0]!r}; choose from {', '.join(_ALL)}")
    shown = dict.fromkeys(named or _ALL)
    asked = [name for name in shown if name in web.NAMES and (name != "baidu" or name in (*named, *in_use))]
    reports = {"index": _index(settings.index), "bundled": Report("ready", "Findings that ship with oovtrans.")}
    reports |= {"baidu": _BY_NAME_ONLY} | probe(asked, settings)
    click.echo(f"{'source':<11}{'default':<9}{'state':<12}note")
    for name in shown:
        default = "yes" if name in in_use else "no"
        click.echo(printable(f"{name:<11}{default:<9}{reports[name].state:<12}{reports[name].note}"))
    note(f"Settings: {settings.config}{'' if settings.config.exists() else ' (no such file yet)'}")
    note(f"Cache: {settings.cache} ({megabytes:.1f} MB)")
    if not settings.contact and {"wikipedia", "wikidata"} & set(shown):
        note("Set OOVTRANS_CONTACT to your e-mail address: Wikimedia then allows 200 requests a minute, not 10.")


def _index(folder: Path) -> Report:
    from oovtrans.corpus.index import Index

    index = Index(folder)
    if not index.exists():
        return Report("not set up", "Add your own documents with: oovtrans index add FILES")
    try:
        return Report("ready", f"Pages in {folder}: {sum(index.list().values()):,}")
    except InputError as error:
        return Report("failed", str(error))

"""Every test here is online, with every address on loopback and the waits cut short."""

import os
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest
from fake_web import FakeWeb

from oovtrans.settings import Settings
from oovtrans.sources.web import Web, client, reply
from oovtrans.sources.web.gathering import SOURCES


@pytest.fixture
def server(monkeypatch, tmp_path):
    fake = FakeWeb()
    for name in list(os.environ):
        if name.startswith("OOVTRANS_") or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    for name, value in {**fake.environment(), "OOVTRANS_HOME": str(tmp_path / "home"), "no_proxy": "*"}.items():
        monkeypatch.setenv(name, value)
    for source in SOURCES.values():
        monkeypatch.setattr(source, "gap", 0)
    monkeypatch.setattr(client, "BACKOFF", (0.01, 0.01))
    monkeypatch.setattr(reply, "DEFAULT_PAUSE", 0.01)
    yield fake
    fake.stop()


@pytest.fixture
def web(server):
    """Opens a Web, as a new process would: with nothing but the files that earlier ones left."""
    with ExitStack() as opened:
        yield lambda *names, **changes: opened.enter_context(closing(Web(names, replace(Settings.load(), **changes))))

"""The cache: what it saves, when it is passed over, and how it survives a bad disk."""

import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from oovtrans.settings import Settings
from oovtrans.sources.web import NAMES
from oovtrans.sources.web.store import Store

TERM = "Forrest Gump"
CACHED = [name for name in NAMES if name != "opensearch"]


@pytest.fixture
def film(server):
    server.texts[TERM] = [f"阿甘正传（{TERM}）"]
    server.links[TERM] = "阿甘正传"
    server.add_item("film", {"en": TERM, "zh": "阿甘正传"})


def test_a_rerun_sends_nothing(server, web, film):
    first = web(*CACHED).search([TERM, "unknown"])
    server.requests.clear()
    assert web(*CACHED).search([TERM, "unknown"]) == first
    assert not server.requests


def test_offline_answers_from_the_cache_without_a_socket(web, film, monkeypatch):
    [online] = web(*CACHED).search([TERM])
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("a socket was opened"))
    unknown, known = web(*CACHED, offline=True, refresh=True).search(["unknown", TERM])
    assert known == online
    assert (unknown.snippets, unknown.failed_sources) == ([], [])


@pytest.mark.parametrize(("offline", "terms"), [(True, [TERM]), (False, [])])
def test_with_nothing_to_ask_or_recall_no_client_is_loaded_and_nothing_written(server, offline, terms):
    program = f"""
import dataclasses, sys
from oovtrans.settings import Settings
from oovtrans.sources.web import NAMES, Web
Web(NAMES, dataclasses.replace(Settings.load(), offline={offline})).search({terms!r})
print({{"requests", "bs4", "sqlite3"}} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
    assert not Settings.load().home.exists()


def test_refresh_asks_again_once_and_replaces_the_old_answer(server, web, film):
    web("bocha").search([TERM])
    server.texts[TERM] = ["新"]
    fresh = web("bocha", refresh=True)
    found = fresh.search([TERM]) + fresh.search([TERM]) + web("bocha").search([TERM])
    assert [results.snippets[0].text for results in found] == ["新"] * 3
    assert len(server.requests) == 2


@pytest.mark.parametrize(("days", "requests"), [(29, 1), (31, 2), (-1, 2)])
def test_answers_last_30_days_on_a_sound_clock(server, web, monkeypatch, days, requests):
    web("bocha").search([TERM])
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + days * 86_400)
    web("bocha").search([TERM])
    assert len(server.requests) == requests


def test_another_address_has_its_own_answers(server, web, monkeypatch):
    web("wikidata").search([TERM])
    monkeypatch.setenv("OOVTRANS_WIKIDATA_URL", f"http://127.0.0.1:{server.port}/data/api.php?mirror=1")
    web("wikidata").search([TERM])
    assert len(server.requests) == 2


def test_a_home_that_cannot_be_written_still_answers(server, web, film, tmp_path):
    (tmp_path / "file").touch()
    homeless = web("wikipedia", home=tmp_path / "file" / "home")
    assert homeless.search([TERM, "other"]) == homeless.search([TERM, "other"])
    assert homeless.search([TERM])[0].entries
    assert len(server.requests) == 4


def test_a_damaged_file_is_started_afresh(server, web, film):
    cache = Store(Settings.load().cache)
    cache.path.parent.mkdir(parents=True)
    cache.path.write_bytes(b"not a database" * 100)
    assert web("bocha").search([TERM]) == web("bocha").search([TERM])
    assert len(server.requests) == 1


def test_a_damaged_value_is_a_miss(tmp_path):
    with closing(Store(tmp_path)) as store:
        store.put(("key",), "value", 60)
        assert store.get(("key",), int) is None
        with closing(sqlite3.connect(store.path)) as connection, connection:
            connection.execute("UPDATE kept SET value = x'00'")
        assert store.get(("key",), str) is None


def test_two_processes_lose_none_of_each_others_writes(tmp_path):
    program = """
import pathlib, sys
from oovtrans.sources.web.store import Store
store = Store(pathlib.Path(sys.argv[1]))
for _ in range(300):
    with store.locked():
        store.put(("count",), (store.get(("count",), int) or 0) + 1, 60)"""
    writers = [subprocess.Popen([sys.executable, "-c", program, tmp_path]) for _ in range(2)]
    assert [writer.wait() for writer in writers] == [0, 0]
    with closing(Store(tmp_path)) as store:
        assert store.get(("count",), int) == 600

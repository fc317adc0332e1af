"""Settings from the environment and the config file."""

import os
from pathlib import Path

import pytest

from oovtrans.errors import InputError
from oovtrans.settings import Settings


@pytest.fixture
def home(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("OOVTRANS_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("OOVTRANS_HOME", str(tmp_path))
    return tmp_path


def test_the_defaults_need_no_home_and_create_none(home, monkeypatch):
    monkeypatch.setenv("OOVTRANS_HOME", str(home / "absent"))
    settings = Settings.load()
    assert (settings.index, settings.offline, settings.sources) == (home / "absent" / "index", False, None)
    assert settings.jobs >= 1
    assert not settings.home.exists()


def test_the_default_home_is_the_platforms(home, monkeypatch):
    monkeypatch.delenv("OOVTRANS_HOME")
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, appauthor: home / name)
    assert Settings.load().home == home / "oovtrans"


def test_the_environment_wins_over_the_file_unless_it_is_empty(home, monkeypatch):
    config = 'offline = true\njobs = 3\nsources = ["index", "baidu"]\nindex = "books"\ncontact = "a@example.org"'
    (home / "config.toml").write_text(config, encoding="utf-8-sig")
    monkeypatch.setenv("OOVTRANS_OFFLINE", "0")
    monkeypatch.setenv("OOVTRANS_JOBS", "")
    settings = Settings.load()
    assert (settings.offline, settings.jobs, settings.sources) == (False, 3, ("index", "baidu"))
    assert (settings.index, settings.contact) == (home / "books", "a@example.org")


def test_lists_and_paths_are_read_from_the_environment(home, monkeypatch):
    monkeypatch.setenv("OOVTRANS_SOURCES", "index, baidu,index")
    monkeypatch.setenv("OOVTRANS_INDEX", "~/books")
    settings = Settings.load()
    assert (settings.sources, settings.index) == (("index", "baidu"), Path.home() / "books")


def test_keys_and_addresses_are_kept_out_of_the_repr(home, monkeypatch):
    (home / "config.toml").write_text('bocha_key = "secret-1"', encoding="utf-8")
    monkeypatch.setenv("OOVTRANS_SEARXNG_URL", "http://me:secret-2@127.0.0.1")
    settings = Settings.load()
    assert (settings.keys, settings.addresses["searxng"]) == ({"bocha": "secret-1"}, "http://me:secret-2@127.0.0.1")
    assert "secret" not in repr(settings).replace(str(home), "")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("OFFLINE", "maybe"),
        ("JOBS", "-20"),
        ("JOBS", "000"),
        ("JOBS", "many"),
        ("SOURCES", ",,"),
        ("CONTACT", "张三"),
        ("SERPER_KEY", "secret\nX-Other: 1"),
        ("SEARXNG_URL", "localhost:8888"),
        ("SEARXNG_URL", "file:///tmp"),
        ("SEARXNG_URL", "http://me:secret@127.0.0.1:port"),
        ("OPENSEARCH_URL", "http://me:12/secret@127.0.0.1/pages"),
    ],
)
def test_a_bad_value_is_named_but_not_repeated(home, monkeypatch, name, value):
    monkeypatch.setenv(f"OOVTRANS_{name}", value)
    with pytest.raises(InputError, match=f"^OOVTRANS_{name} must be ") as raised:
        Settings.load()
    assert value not in str(raised.value)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"jobs = 2\nserper_key = secret", "line 2"),
        (b"ofline = true", "no setting 'ofline'; the settings are index, offline"),
        (b"jobs = " + b"9" * 5000, "write each setting"),
        (b"jobs = " + b"[" * 5000, "write each setting"),
        (b"jobs = [1]", "jobs must be a single value"),
        (b"jobs = true", "jobs must be a whole number"),
        ('contact = "张三"'.encode("gbk"), "not UTF-8"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(home, content, message):
    (home / "config.toml").write_bytes(content)
    with pytest.raises(InputError, match=rf"config\.toml.*{message}") as raised:
        Settings.load()
    assert "secret" not in str(raised.value)

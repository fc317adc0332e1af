import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from oovtrans.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(monkeypatch, tmp_path_factory):
    """No test sees the user's settings or reaches the network."""
    for name in [name for name in os.environ if name.startswith("OOVTRANS_") and "_TEST_" not in name]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("OOVTRANS_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("OOVTRANS_OFFLINE", "1")


@pytest.fixture
def samples():
    return Path(__file__).parent.parent / "data"


@pytest.fixture
def oovtrans():
    """Runs a command in this process, and checks its exit code."""

    def run(*arguments, stdin=None, code=0):
        result = CliRunner().invoke(main, [str(a) for a in arguments], input=stdin, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    return run

from pathlib import Path

import pytest
from click.testing import CliRunner

from oovtrans.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a command in an empty folder, after writing files there: run("check a b", {"a": "…"})."""
    monkeypatch.chdir(tmp_path)

    def run(command, files=None):
        for name, text in (files or {}).items():
            Path(name).write_text(text, encoding="utf-8")
        return CliRunner().invoke(main, command.split(), catch_exceptions=False)

    return run

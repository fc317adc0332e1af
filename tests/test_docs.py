"""The examples in the README and the guide work as written, with no network."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from oovtrans.cli import COMMANDS

ROOT = Path(__file__).parent.parent


def examples(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "docs/guide.md"])
def test_the_shell_examples_run(page, samples, tmp_path):
    shutil.copytree(samples, tmp_path / "data")
    lines = [line.split("&& ")[-1] for block in examples(page, "sh") for line in block.splitlines()]
    commands = [line for line in lines if line.startswith("oovtrans ")]
    environment = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    assert len(commands) > 5
    for command in commands:
        done = subprocess.run(command, shell=True, cwd=tmp_path, env=environment, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, (command, done.stderr)
        assert done.stdout or done.stderr, command


def test_the_python_example_runs():
    [example] = examples("docs/guide.md", "python")
    done = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", example], capture_output=True, encoding="utf-8", check=True
    )
    assert done.stdout.startswith("attested 雪梨\nNASA")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_has_an_example(oovtrans, command):
    assert "Example" in oovtrans(command, "--help").stdout

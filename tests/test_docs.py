"""The docs agree with the product: their examples run with no network, and their links lead somewhere."""

import os
import re
import runpy
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "data/README.md"]
REFERENCE = runpy.run_path(str(ROOT / "scripts/reference.py"))


def examples(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "README.zh.md", "docs/guide.md"])
def test_the_shell_examples_run(page, samples, tmp_path):
    shutil.copytree(samples, tmp_path / "data")
    lines = [line.split("&& ")[-1] for block in examples(page, "sh") for line in block.splitlines()]
    commands = [line for line in lines if re.match(r"(cat .*)?oovtrans ", line)]
    environment = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    assert commands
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


def test_the_command_reference_is_up_to_date():
    assert REFERENCE["PAGE"].read_text(encoding="utf-8") == REFERENCE["reference"](), "run: python scripts/reference.py"


def test_every_help_has_an_example():
    helps = examples("docs/commands.md", "text")
    assert len(helps) > 20
    assert [text.splitlines()[0] for text in helps if "Example" not in text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_and_module_names_lead_somewhere(page):
    text = re.sub("(?s)```.*?```", "", page.read_text(encoding="utf-8"))
    for name, anchor in re.findall(r"]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall("(?m)^#+ (.*)", target.read_text(encoding="utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
    for module in re.findall(r"`(\w+/[\w/]+\.py)`", text):
        assert (ROOT / module).exists() or (ROOT / "src/oovtrans" / module).exists(), module


def test_imports_run_down_the_layers_of_the_architecture():
    rows = re.findall(r"(?m)^\| (\d+) \| (.*?) \|", (ROOT / "docs/architecture.md").read_text(encoding="utf-8"))
    layers = {name: int(layer) for layer, names in rows for name in re.findall(r"`(\w+)", names)}
    for path in (package := ROOT / "src/oovtrans").rglob("*.py"):
        own = path.relative_to(package).parts[0].removesuffix(".py")
        imported = re.findall(r"from oovtrans(?:\.| import )([a-z]\w+)", path.read_text(encoding="utf-8"))
        assert [name for name in imported if name != own and layers[name] >= layers[own]] == [], path

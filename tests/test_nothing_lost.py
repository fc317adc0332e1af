"""A run that is killed, fills the disk or meets another leaves the old file whole, and no litter that grows."""

import os
import signal
import subprocess
import sys

import pytest

from oovtrans.drafts import replacing
from oovtrans.errors import InputError

posix = pytest.mark.skipif(os.name != "posix", reason="signals, resource limits, links and modes")

# Each program runs a command that meets its end at a set point, so that nothing depends on timing.
SIGNALLED = "import os; os.fsync = lambda descriptor: os.kill(os.getpid(), {number}); "
DISK_FULL = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (300, 300)); "
COMMANDS = {
    "train": ("my.model", "train --data {0}/conll.tsv --jobs 1"),
    "mine": ("terms.csv", "mine {0}/pages.jsonl --jobs 1"),
    "network build": ("my.network", "network build {0}/parallel.tsv"),
    "glossary update": ("terms.csv", "glossary {0}/article.md --jobs 1"),
}
OLD = "term,translation\nFed,联储\n".encode()


@pytest.fixture
def run_over_old_file(tmp_path, samples):
    def run(command, first):
        name, line = COMMANDS[command]
        (tmp_path / name).write_bytes(OLD)
        arguments = [*(word.format(samples) for word in line.split()), "-o", name]
        program = [sys.executable, "-B", "-c", first + "from oovtrans.cli import main; main()"]
        result = subprocess.run([*program, *arguments], cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert (tmp_path / name).read_bytes() == OLD
        assert "Traceback" not in result.stderr
        return name, result

    return run


@posix
@pytest.mark.parametrize("command", COMMANDS)
def test_a_full_disk(tmp_path, run_over_old_file, command):
    name, result = run_over_old_file(command, DISK_FULL)
    assert result.returncode == 2
    is_named = f"{name}: cannot be written (File too large), and was not changed" in result.stderr
    assert is_named or (command == "mine" and "TMPDIR" in result.stderr)  # its working files are the first to fail
    assert os.listdir(tmp_path) == [name]


@posix
@pytest.mark.parametrize("command", COMMANDS)
def test_a_kill_leaves_one_draft_until_the_next_write(tmp_path, run_over_old_file, command):
    name, result = run_over_old_file(command, SIGNALLED.format(number=int(signal.SIGKILL)))
    assert (result.returncode, len(os.listdir(tmp_path))) == (-signal.SIGKILL, 2)
    with replacing(tmp_path / name) as draft:
        draft.write_text("new")
    assert os.listdir(tmp_path) == [name]


@posix
def test_a_full_disk_under_a_workbook(tmp_path, samples):
    program = DISK_FULL + "from oovtrans.cli import main; main()"
    command = [sys.executable, "-B", "-c", program, "glossary", samples / "article.md", "-o", "a.xlsx"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (result.returncode, len(result.stderr.splitlines()), os.listdir(tmp_path)) == (2, 1, [])


def test_an_interrupted_write_leaves_only_the_old_file(tmp_path):
    (path := tmp_path / "a.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("a.csv", "old")]


def test_of_two_writers_the_last_to_finish_wins_whole(tmp_path):
    path = tmp_path / "a.csv"
    with replacing(path) as slow, slow.open("w") as stream:
        print("slow", end=" ", file=stream, flush=True)
        with replacing(path) as quick:
            quick.write_text("quick")
        assert path.read_text() == "quick"
        print("and whole", end="", file=stream)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("a.csv", "slow and whole")]


def test_a_file_that_another_program_holds_is_named(tmp_path, monkeypatch):
    def as_windows_does(draft, target):
        raise PermissionError(13, "Access is denied", str(draft), None, str(target))

    monkeypatch.setattr("pathlib.Path.replace", as_windows_does)
    with pytest.raises(InputError, match=r"a\.csv: cannot be written .* Close it"), replacing(tmp_path / "a.csv"):
        pass


def test_a_missing_folder_is_found_before_the_work(tmp_path):
    with pytest.raises(InputError, match=r"a\.csv: cannot be written"), replacing(tmp_path / "none" / "a.csv"):
        pytest.fail("the work began")


@posix
def test_replacing_follows_a_link_and_keeps_the_mode(tmp_path):
    (real := tmp_path / "real").write_text("old")
    real.chmod(0o600)
    (link := tmp_path / "link").symlink_to(real)
    with replacing(link) as draft:
        draft.write_text("new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o600)

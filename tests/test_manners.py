"""How the installed program behaves in a shell."""

import csv
import json
import os
import shutil
import signal
import subprocess
import sysconfig

import pytest

PROGRAM = shutil.which("oovtrans", path=sysconfig.get_path("scripts"))
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and a pseudo-terminal")


def started(*arguments, **environment):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([PROGRAM, *arguments], env=os.environ | environment, **pipes)


def answering(*arguments):
    """A run that has given one answer and waits for more terms."""
    process = started("translate", *arguments)
    process.stdin.write(b"Sydney\n")
    process.stdin.flush()
    assert "悉尼" in process.stdout.readline().decode()
    return process


@posix
def test_a_closed_pipe_ends_the_run_quietly():
    with answering() as process:
        process.stdout.close()
        process.stdin.write(b"NASA\n")
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@posix
def test_ctrl_c_ends_the_run_quietly_and_stops_a_shells_loop():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it ignored
    with answering() as process:
        signal.signal(signal.SIGINT, before)
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == (b"", -signal.SIGINT)


@posix
def test_a_locale_that_is_not_utf8():
    with started("translate", "布鲁金斯学会", LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0") as process:
        assert process.stdout.read().decode().startswith("布鲁金斯学会\tBrookings")


@posix
@pytest.mark.parametrize(("environment", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_a_narrow_terminal_gets_the_whole_answer(environment, coloured):
    reader, terminal = os.openpty()
    environment = {k: v for k, v in os.environ.items() if k != "NO_COLOR"} | {"TERM": "xterm", **environment}
    subprocess.run([PROGRAM, "translate", "NASA"], stdout=terminal, env=environment | {"COLUMNS": "20"}, check=True)
    shown = os.read(reader, 1 << 16).decode()
    os.close(reader), os.close(terminal)
    assert "美国国家航空航天局" in shown and ("\x1b[32m" in shown) == coloured


def test_a_home_that_cannot_be_written(oovtrans, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("OOVTRANS_HOME", str(tmp_path / "file/home"))
    assert "悉尼" in oovtrans("translate", "Sydney").stdout
    assert "悉尼" in oovtrans("query", "Sydney").stdout


@pytest.mark.parametrize(("words", "wanted"), [("gl", "glossary"), ("translate --source bu", "bundled")])
def test_the_shell_completes(words, wanted):
    asked = {"COMP_WORDS": f"oovtrans {words}", "COMP_CWORD": str(len(words.split()))}
    with started(_OOVTRANS_COMPLETE="bash_complete", **asked) as process:
        assert process.stdout.read().decode().split() == [f"plain,{wanted}"]


@pytest.mark.parametrize(("word", "hint"), [("translat", "Did you mean translate?"), ("Sydney", "translate TERM")])
def test_an_unknown_command_gets_a_hint(oovtrans, word, hint):
    assert hint in oovtrans(word, code=2).stderr


@pytest.mark.parametrize("command", ["translate -i", "translate NASA --glossary", "fetch -i", "mine"])
def test_the_output_never_replaces_an_input(oovtrans, tmp_path, command):
    (path := tmp_path / "terms.csv").write_text(rows := "term,translation,note\nNASA,航天局,mine\n", encoding="utf-8")
    assert "also an input" in oovtrans(*command.split(), path, "-o", path, code=2).stderr
    assert path.read_text(encoding="utf-8") == rows


def test_the_outputs_suffix_gives_its_format(oovtrans, tmp_path):
    for name in "a.csv", "a.jsonl", "a.tsv":
        oovtrans("translate", "Sydney", "-o", tmp_path / name)
    [row] = csv.DictReader((tmp_path / "a.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (row["term"], row["translation"], row["status"]) == ("Sydney", "悉尼", "attested")
    assert json.loads((tmp_path / "a.jsonl").read_bytes())["term"] == "Sydney"
    assert (tmp_path / "a.tsv").read_text(encoding="utf-8").startswith("Sydney\t悉尼\t")

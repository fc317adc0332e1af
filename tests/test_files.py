import gzip
import io
import lzma
import os
import sys

import pytest

from oovtrans import files
from oovtrans.errors import InputError
from oovtrans.files import read_lines, read_records, read_text, replacing, suffix
from oovtrans.records import Snippet


def piped(monkeypatch, data):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("", "utf-8"),
        ("a", "utf-8"),
        ("★☆§ 魑魅魍魉 𠮷", "utf-8"),
        ("Obama,奥巴马\n", "utf-8-sig"),
        ("Obama,奥巴马\n", "utf-16"),
        ("Obama,奥巴马\n", "gbk"),
        ("苹果\n", "gbk"),
        ("Forrest Gump,阿甘正傳\nkernel,核心\n", "big5"),
        ("Café de Flore\nMoody’s\n", "cp1252"),
    ],
)
def test_small_files_in_each_encoding(tmp_path, text, encoding):
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "a.txt") == text


def test_binary_is_refused(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81")
    with pytest.raises(InputError, match="is not text"):
        read_text(tmp_path / "a.txt")


@pytest.mark.parametrize(("name", "pack"), [("a.txt", bytes), ("a.txt.gz", gzip.compress), ("a.TXT.xz", lzma.compress)])
def test_lines_keep_blanks_and_lose_their_endings(tmp_path, name, pack):
    (tmp_path / name).write_bytes(pack("one\r\n\r\ntwo\u2028too\rthree\n".encode()))
    assert list(read_lines(tmp_path / name)) == ["one", "", "two\u2028too", "three"]
    assert suffix(name) == ".txt"


def test_a_cut_off_archive_is_named(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"line\n" * 1000)[:-12])
    with pytest.raises(InputError, match=r"a\.gz: cannot be unpacked"):
        read_text(tmp_path / "a.gz")


def test_what_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_WHOLE_FILE", files.MB)
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"x" * 3 * files.MB))
    with pytest.raises(InputError, match="larger than 1 MB"):
        read_text(tmp_path / "a.gz")


def test_standard_input_gives_a_line_before_the_next_arrives(monkeypatch):
    reading, writing = os.pipe()
    with open(reading, encoding="utf-8") as stdin, open(writing, "wb", buffering=0) as pipe:
        monkeypatch.setattr(sys, "stdin", stdin)
        pipe.write("\ufeff内核\r\n".encode())
        assert next(read_lines("-")) == "内核"


@pytest.mark.parametrize(
    ("line", "problem"), [(b"x" * (files.MB + 1), "longer than 1 MB"), (b"\xff", "not UTF-8")], ids=["long", "binary"]
)
def test_a_bad_line_on_standard_input_is_numbered(monkeypatch, line, problem):
    piped(monkeypatch, b"good\n" + line + b"\n")
    lines = read_lines("-")
    assert next(lines) == "good"
    with pytest.raises(InputError, match=f"standard input, line 2: .*{problem}"):
        next(lines)


@pytest.mark.parametrize(("line", "problem"), [('{"url": "x"}', "field `text`"), ('{"text": ', "one JSON object")])
def test_records_stream_until_a_bad_one(monkeypatch, line, problem):
    piped(monkeypatch, f'{{"text": "{"x" * 2 * files.MB}"}}\n\n{line}\n'.encode())
    records = read_records("-", Snippet)
    assert len(next(records).text) == 2 * files.MB
    with pytest.raises(InputError, match=f"line 3: .*{problem}"):
        next(records)


def test_a_failed_replacement_leaves_only_the_old_file(tmp_path):
    (path := tmp_path / "a.csv").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("a.csv", "old")]


@pytest.mark.skipif(os.name != "posix", reason="links and modes")
def test_replacing_follows_a_link_and_keeps_the_mode(tmp_path):
    (real := tmp_path / "real").write_text("old")
    real.chmod(0o600)
    (link := tmp_path / "link").symlink_to(real)
    with replacing(link) as draft:
        draft.write_text("new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o600)

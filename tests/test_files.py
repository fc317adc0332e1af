import bz2
import gzip
import io
import lzma
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oovtrans import files
from oovtrans.errors import InputError
from oovtrans.files import read_lines, read_records, read_text, suffix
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


ENGLISH = "The committee met again in the spring and agreed on nothing at all, as usual.\n" * 40


@pytest.mark.parametrize(
    ("middle", "encoding"),
    [
        ("The bank’s chairman said that the world’s markets had reason to doubt the nation’s promises.\n", "cp1252"),
        ("<p>經典電影《阿甘正傳》（Forrest Gump）下月重映，導演是勞勃·辛密克斯。</p>\n", "cp950"),
        ("<p>导演罗伯特·泽米吉斯（Robert Zemeckis）也因此片获奖。</p>\n", "gbk"),
    ],
)
def test_one_line_among_many_in_ascii_tells_the_encoding(tmp_path, middle, encoding):
    text = ENGLISH + middle + 3 * ENGLISH
    (tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "a.txt") == text


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        ("Zarqa,扎尔卡".encode()[:-1], "line 1: .*cut off"),
        ("内核\n".encode() + b"Caf\xe9\n", "line 2: is not text"),
        ("kernel\n".encode("utf-16-le"), "UTF-16 without a byte-order mark"),
    ],
)
def test_what_cannot_be_read_for_sure_is_not_guessed(tmp_path, data, problem):
    (tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(InputError, match=problem):
        read_text(tmp_path / "a.txt")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_streams_in_each_encoding(tmp_path, monkeypatch, encoding):
    terms = ["Forrest Gump", "", "布鲁金斯学会", "罗伯特·泽米吉斯"] * 9000  # past the buffer that is looked at
    for ending in "\r\n", "\r":
        piped(monkeypatch, "".join(term + ending for term in terms).encode(encoding))
        assert list(read_lines("-")) == terms
    records = "".join(f'{{"text": "{term}"}}\r\n' for term in terms).encode(encoding)
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(records))
    assert [record.text for record in read_records(tmp_path / "a.jsonl.gz", Snippet)] == terms


def test_binary_is_refused(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81")
    with pytest.raises(InputError, match=r"is binary|is not text"):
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


@pytest.mark.parametrize(("packing", "pack"), [("gz", gzip.compress), ("xz", lzma.compress), ("bz2", bz2.compress)])
def test_a_stream_that_expands_too_far_is_refused(tmp_path, packing, pack):
    (path := tmp_path / f"a.jsonl.{packing}").write_bytes(pack(b" " * files.MB + b"\n") * 50)
    with pytest.raises(InputError, match="times its size"):
        list(read_records(path, Snippet))


def test_too_many_lines_are_refused(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"\n" * (files.MAX_LINES + 1))
    with pytest.raises(InputError, match="more than 5,000,000 lines"):
        read_text(tmp_path / "a.txt")


def test_a_plain_list_loads_no_reader_that_it_does_not_need(tmp_path):
    (tmp_path / "a.txt").write_text("内核", encoding="utf-8")
    program = (
        "import sys, msgspec; before = set(sys.modules); import oovtrans.tables.writing;"
        "list(oovtrans.tables.read_terms('a.txt')); print(*set(sys.modules) - before)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True).split())
    assert "oovtrans.files" in loaded
    assert not loaded & {"csv", "gzip", "openpyxl", "xml"}


def test_standard_input_gives_a_line_before_the_next_arrives(monkeypatch):
    reading, writing = os.pipe()
    with open(reading, encoding="utf-8") as stdin, open(writing, "wb", buffering=0) as pipe:
        monkeypatch.setattr(sys, "stdin", stdin)
        pipe.write("\ufeff内核\r\n".encode())
        assert next(read_lines("-")) == "内核"


@pytest.mark.parametrize(
    ("line", "problem"),
    [(b"x" * (files.MB + 1), "longer than 1 MB"), (b"\xff", "not text"), (b"a\0", "not text")],
    ids=["long", "damaged", "binary"],
)
def test_a_bad_line_on_standard_input_is_numbered(monkeypatch, line, problem):
    piped(monkeypatch, "布鲁金斯学会的报告\n".encode() + line + b"\n")
    lines = read_lines("-")
    assert next(lines) == "布鲁金斯学会的报告"
    with pytest.raises(InputError, match=f"standard input, line 2: .*{problem}"):
        next(lines)


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ('{"url": "x"}', "field `text`"),
        ('{"text": ', "one JSON object"),
        ('[{"text": ""}]', "JSON array"),
        ('{"a": ' + "[" * 100_000, "nested too deeply"),
    ],
    ids=["field", "cut", "array", "deep"],
)
def test_records_stream_until_a_bad_one(monkeypatch, line, problem):
    piped(monkeypatch, f'{{"text": "{"x" * 2 * files.MB}"}}\n\n{line}\n'.encode())
    records = read_records("-", Snippet)
    assert len(next(records).text) == 2 * files.MB
    with pytest.raises(InputError, match=f"line 3: .*{problem}"):
        next(records)


@given(
    st.lists(st.sampled_from([*"é’中體 \n,a\x1b😀Ã©", "~{", "<meta charset=gbk>", "%PDF-"]), max_size=12).map("".join)
)
def test_utf8_is_never_taken_for_another_encoding(text):
    assert files.decode(text.encode(), "a.txt") == text

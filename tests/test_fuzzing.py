"""Whatever a file holds, a reader gives a result or an InputError that names the file."""

import gzip
import io
import lzma
import zipfile

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from oovtrans.corpus.documents import read_document
from oovtrans.errors import InputError
from oovtrans.tables import read_table, read_terms
from oovtrans.tables.writing import write_table


def joined(*pieces):
    return st.lists(st.sampled_from(pieces) | st.characters(codec="utf-8"), max_size=30).map("".join)


TABLE = joined(
    *("term", "translation", "English", "中文", "status", "type", "person", "guessed", "Apple", " Inc.", "苹果", "7"),
    *(",", ",", ";", "\t", "\t", "\n", "\n", "\n", "\r", '"', "'", "=", "# ", "|", "|-|\n", "```\n", "sep=", " "),
)
MARKUP = joined(
    *("<", ">", "</", "<p>", "<title>", "<script>", "<!--", "<![", "<!", "<?", "&", "&#", "&#x", "9" * 5000, ";", "="),
    *("<link rel=canonical href>", "\n", "\n\n", "---\n", "# ", "- ", "> ", "|", "[", "](", "*", "`", "    ", "1"),
    *("00:01,000 --> 00:02,000\n", "WEBVTT\n", "{\\", "Oslo ", "内核"),
)
TERMS = joined(
    *('<termEntry><langSet xml:lang="en">', '</langSet><langSet xml:lang="zh">', "</langSet></termEntry>"),
    *("<tig><term>内核</term></tig>", "<tig><term/></tig>", "<tig><term>a<hi>b</hi></term><note/></tig>", "<tig/>"),
)


@pytest.fixture(scope="module")
def outcome(tmp_path_factory):
    """What a reader makes of these bytes; None if it refuses them properly."""
    folder = tmp_path_factory.mktemp("fuzzing")

    def read(reader, name, data, *options):
        (folder / name).write_bytes(data)
        try:
            return list(reader(folder / name, *options))
        except InputError as error:
            assert name in str(error)
            return None

    return read


@pytest.mark.parametrize("name", ["a.csv", "a.tsv"])
@given(text=TABLE, column=st.sampled_from([None, None, "2", "term"]))
def test_any_table(outcome, name, text, column):
    rows = outcome(read_table, name, text.encode(), column) or []
    assert [row.line for row in rows] == sorted({row.line for row in rows})
    assert len({tuple(row.cells) for row in rows}) <= 1


@given(text=TERMS)
def test_any_termbase(outcome, text):
    rows = outcome(read_table, "a.tbx", f"<martif>{text}</martif>".encode()) or []
    assert all(row.term for row in rows)


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.srt"])
@given(text=MARKUP)
@example(text="00:01,000 --> 00:02,000\n<p>&#" + "9" * 5000)  # more digits than int() takes
def test_any_markup(outcome, name, text):
    paragraphs, *_ = outcome(read_document, name, text.encode()) or [[]]
    assert all(words.strip() and line >= 1 for line, words in paragraphs)


@given(data=st.binary(max_size=40), start=st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b'{"text": "']))
def test_any_bytes(outcome, data, start):
    terms = outcome(read_terms, "a.txt", start + data) or []
    assert not any({"\0", "\r", "\n"} & set(term) for term, _ in terms)
    outcome(read_document, "a.jsonl", start + data)


@pytest.fixture(scope="module")
def containers(tmp_path_factory):
    write_table([("kernel", "内核")], workbook := tmp_path_factory.mktemp("containers") / "a.xlsx")
    with zipfile.ZipFile(document := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo("word/document.xml"), "<p><t>kernel</t></p>", zipfile.ZIP_DEFLATED)
    return {
        "a.xlsx": (read_table, workbook.read_bytes()),
        "a.docx": (read_document, document.getvalue()),
        "a.jsonl.gz": (read_document, gzip.compress(b'{"text": "kernel"}\n', mtime=0)),
        "a.txt.xz": (read_terms, lzma.compress(b"kernel\n")),
    }


@pytest.mark.parametrize("name", ["a.xlsx", "a.docx", "a.jsonl.gz", "a.txt.xz"])
@given(place=st.floats(0, 1, exclude_max=True), byte=st.none() | st.integers(0, 255))
def test_a_damaged_container_is_read_right_or_refused(outcome, containers, name, place, byte):
    reader, whole = containers[name]
    at = max(1, int(place * len(whole)))
    damaged = whole[:at] if byte is None else whole[:at] + bytes([byte]) + whole[at + 1 :]
    assert outcome(reader, name, damaged) in (None, outcome(reader, name, whole))

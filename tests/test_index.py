import json
import pickle
import random
import subprocess
import sys

import pytest
from click.testing import CliRunner

from oovtrans.cli import main
from oovtrans.corpus import Index, excerpt
from oovtrans.errors import InputError
from oovtrans.sources.index import IndexSource
from oovtrans.text import find_term, level


def write_pages(path, texts):
    pages = ({"id": at, "url": f"https://{path.stem}.example/{at}", "text": text} for at, text in enumerate(texts))
    path.write_text("".join(json.dumps(page) + "\n" for page in pages))
    return path


@pytest.fixture
def index(tmp_path):
    return Index(tmp_path / "index")


def found(index, term):
    return sorted(snippet.text for snippet in IndexSource(index.path).search(term))


TEXTS = [
    "使用Support Vector-Machine进行分类",
    "支持向量機很好",
    "用C写",
    "用C++写",
    "用C#写",
    "ＧＰＵs很快",
    "Pelé进球",
    "said",
]


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    folder = tmp_path_factory.mktemp("small")
    (index := Index(folder / "index")).add([write_pages(folder / "a.jsonl", TEXTS)])
    return index


@pytest.mark.parametrize(
    ("term", "page"),
    [("support vector machine", 0), ("向量机", 1), ("C", 2), ("C++", 3), ("C#", 4), ("GPU", 5), ("Pele", 6)],
)
def test_a_term_finds_its_own_page_only(small, term, page):
    assert found(small, term) == [TEXTS[page]]


@pytest.mark.parametrize("term", ["AI", "machine support", "", "?!", 'a:"b'])
def test_terms_that_are_on_no_page(small, term):
    assert found(small, term) == []


def test_a_source_can_be_sent_to_another_process(small):
    (source := IndexSource(small.path)).search("C")
    assert pickle.loads(pickle.dumps(source)).search("C") == source.search("C")


def test_long_pages_give_what_reading_them_whole_would(tmp_path, index):
    chance = random.Random(1)
    pieces = {"甲乙丙丁": 200, "。": 20, "\n": 5, "，": 20, " word ": 20, "（Red Hat）": 1, " red hat ": 1}
    texts = ["".join(chance.choices([*pieces], [*pieces.values()], k=chance.randrange(900))) for _ in range(150)]
    index.add([write_pages(tmp_path / "a.jsonl", texts)])
    assert sorted(page.text for page in index.pages()) == sorted(texts)
    mentions = {text: list(find_term("Red Hat", level(text))) for text in texts}
    few = {excerpt(text, spans) for text, spans in mentions.items() if 0 < len(spans) <= 3}
    snippets = found(index, "Red Hat")
    assert len(snippets) == sum(map(bool, mentions.values()))
    assert len(few) > 30 and few <= set(snippets)


def test_bracketed_mentions_are_preferred(tmp_path, index):
    long_page = ("kernel" + "文" * 300 + "。") * 9 + "核心（kernel）"
    index.add([write_pages(tmp_path / "a.jsonl", ["见 kernel 文档"] * 600 + ["内核（kernel）"] * 5 + [long_page])])
    snippets = found(index, "kernel")
    assert (len(snippets), sum("（kernel）" in text for text in snippets)) == (200, 6)


def test_excerpt_joins_near_mentions_and_parts_far_ones():
    text = "甲" * 100 + "ab\nab" + "乙" * 200 + "ab"
    assert excerpt(text, find_term("ab", text)) == "甲" * 60 + "ab ab" + "乙" * 60 + " ... " + "乙" * 60 + "ab"


def test_adding_again_replaces(tmp_path, index):
    (folder := tmp_path / "docs").mkdir()
    pages = write_pages(folder / "a.jsonl", ["old one", "old two"])
    (folder / "b.txt").write_text("old note")
    index.add([folder])
    write_pages(pages, ["new one"])
    (folder / "b.txt").unlink()
    index.add([folder])
    assert (index.list(), found(index, "old")) == ({str(pages.resolve()): 1}, [])
    moved = pages.rename(tmp_path / "a.jsonl")
    index.add([moved])
    assert index.list() == {str(moved.resolve()): 1}


def test_a_bad_line_leaves_the_index_as_it_was(tmp_path, index):
    index.add([pages := write_pages(tmp_path / "a.jsonl", ["old"])])
    pages.write_text('{"text": "new"}\n{"body": "x"}\n')
    with pytest.raises(InputError, match="line 2"):
        index.add([pages])
    assert [page.text for page in index.pages()] == ["old"]


def test_a_run_that_dies_leaves_the_index_whole_and_unlocked(tmp_path, index):
    index.add([pages := write_pages(tmp_path / "a.jsonl", ["old"])])
    write_pages(pages, ["new"] * 50)
    script = """if True:
        import os, sys
        from oovtrans.corpus import Index
        def dying(pages):
            yield from pages
            os._exit(9)
        Index(sys.argv[1]).add([sys.argv[2]], dying)"""
    assert subprocess.run([sys.executable, "-c", script, index.path, pages], check=False).returncode == 9
    assert found(index, "old") == ["old"]
    assert index.add([pages]) == 50


def test_a_second_writer_is_told_to_wait(tmp_path, index):
    def meddling(pages):
        with pytest.raises(InputError, match="another run"):
            Index(index.path).add([tmp_path / "a.jsonl"])
        return pages

    assert index.add([write_pages(tmp_path / "a.jsonl", ["one"])], meddling) == 1


@pytest.mark.parametrize(
    ("pattern", "content", "problem"),
    [
        ("oovtrans-index.json", '{"format": 99}', "Upgrade oovtrans"),
        ("oovtrans-index.json", "{", "damaged"),
        ("meta.json", "{", "damaged"),
        ("*.store", "x", "damaged"),
        ("*.term", "", "damaged"),
    ],
)
def test_a_damaged_or_newer_index_is_refused(tmp_path, index, pattern, content, problem):
    index.add([write_pages(tmp_path / "a.jsonl", ["one"])])
    for file in index.path.glob(pattern):
        file.write_text(content)
    with pytest.raises(InputError, match=problem):
        found(index, "one")


def test_a_missing_index_and_a_folder_of_other_files(tmp_path, index):
    with pytest.raises(InputError, match="no index here"):
        found(index, "one")
    with pytest.raises(InputError, match="holds other files"):
        Index(tmp_path).add([write_pages(tmp_path / "a.jsonl", ["one"])])


def test_the_commands(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(main, ["index", *map(str, arguments), "--index", str(tmp_path / "index")])

    pages = write_pages(tmp_path / "a.jsonl", ["one", "two"]).resolve()
    assert "Pages added: 2" in run("add", pages).stderr
    assert run("list").stdout == f"{pages}\t2\n"
    assert run("remove", tmp_path / "b.jsonl").exit_code == 2
    assert "Pages removed: 2" in run("remove", tmp_path).stderr
    assert run("list").stdout == ""

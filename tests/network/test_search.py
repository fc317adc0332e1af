import json
import os
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oovtrans.corpus import Index, Page
from oovtrans.errors import InputError
from oovtrans.network import storage
from oovtrans.retrieval import collection as collections
from oovtrans.retrieval.collection import Collection
from oovtrans.retrieval.highlights import highlight
from oovtrans.retrieval.judging import measure, read_judgments, read_queries
from oovtrans.retrieval.ranking import Ranker
from oovtrans.retrieval.stream import arrays_of
from oovtrans.retrieval.switches import PARTS
from oovtrans.retrieval.translation import QueryTranslator

READ_ONCE = cache(storage.read)


@pytest.fixture(autouse=True)
def network_read_once(monkeypatch):
    monkeypatch.setattr(storage, "read", READ_ONCE)


@pytest.fixture
def library(oovtrans, samples):
    oovtrans("index", "add", samples / "library.zh.jsonl")


def collection_of(*texts):
    return Collection(arrays_of(Page(id=str(at), text=text) for at, text in enumerate(texts)))


def found(graph, text, collection, parts=PARTS, method="none"):
    query = QueryTranslator(graph, None, collection.names, method, parts).translate(text)
    return Ranker(collection).rank(query, 10, parts).documents


@given(
    st.lists(st.text("银行的河岸", max_size=12), min_size=1, max_size=5), st.text("银行的河岸", min_size=1, max_size=3)
)
def test_a_term_is_found_wherever_it_stands(texts, term):
    expected = [number for number, text in enumerate(texts) for at in range(len(text)) if text.startswith(term, at)]
    assert collection_of(*texts).find(term).documents.tolist() == expected


def test_words_that_stand_together_rank_higher(small):
    collection = collection_of("steam red green blue black engine", "red green blue black steam engine", "tea")
    assert found(small, "steam engine", collection) == [1, 0]
    assert found(small, "steam engine", collection, PARTS - {"proximity"}) == [0, 1]


def test_feedback_finds_documents_like_the_best(small):
    collection = collection_of("kelp grows in cold seas", "tea", "forests of the cold seas")
    assert found(small, "kelp", collection) == [0, 2]
    assert found(small, "kelp", collection, PARTS - {"feedback"}) == [0]


def test_both_sides_of_an_or_count_for_less_than_two_words(small):
    collection, plain = collection_of("tea coffee", "tea milk", "coffee milk"), PARTS - {"feedback", "proximity"}
    assert found(small, "tea coffee milk", collection, plain) == [0, 1, 2]
    assert found(small, "tea or coffee milk", collection, plain) == [1, 2, 0]


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("Brandovsky", ["马尔科维奇来了", "钢琴家布兰多夫斯基来了"]),
        ("布兰多夫斯基", ["Markovich came", "The pianist Brandovsky came"]),
    ],
)
def test_a_name_is_matched_by_sound(small, name, texts):
    collection = collection_of(*texts)
    assert found(small, name, collection, method="network")[0] == 1
    assert not found(small, name, collection, PARTS - {"sounds"}, "network")


@pytest.mark.parametrize(("source", "target"), [("en", "zh"), ("zh", "en")])
def test_the_sample_queries_find_their_documents(oovtrans, samples, tmp_path, source, target):
    oovtrans("index", "add", samples / f"library.{target}.jsonl")
    judged = "-i", samples / f"queries.{source}.jsonl", "--qrels", samples / "qrels.tsv"
    ours, dictionary = oovtrans("search", *judged, "--plot", tmp_path / "curves.svg").stdout.splitlines()
    assert ours == "MAP 1.0000  (network, queries: 9)"
    assert "(dictionary, " in dictionary
    assert "network, MAP 1.000" in (tmp_path / "curves.svg").read_text(encoding="utf-8")


def test_a_run_holds_nothing_but_trec_lines(oovtrans, samples, library):
    judged = "-i", samples / "queries.en.jsonl", "--qrels", samples / "qrels.tsv"
    result = oovtrans("search", *judged, "--format", "trec", "--top", 1)
    rows = [line.split() for line in result.stdout.splitlines()]
    assert rows[0][:4] == ["q1", "Q0", "rates", "1"]
    assert [len(row) for row in rows] == [6] * 9
    assert "MAP 1.0000" in result.stderr


def test_passages_are_marked_as_they_were_written(oovtrans, library):
    assert "**有機蔬菜**" in oovtrans("search", "organic vegetables", "--top", 1).stdout
    (hit,) = json.loads(oovtrans("search", "vegetables", "--top", 1, "--format", "jsonl").stdout)["hits"]
    assert [hit["passage"][start:end] for start, end in hit["marks"]] == ["蔬菜"]


def test_the_passage_of_a_long_document_is_where_the_query_is(small):
    page = Page(id="a", text="steam " + "filler " * 200 + "a steam engine " + "filler " * 200)
    text, marks = highlight(page, QueryTranslator(small, method="none").translate("steam engines"))
    assert [text[start:end] for start, end in marks] == ["steam", "engine"]
    assert text.startswith("…filler")


def test_documents_cannot_drive_the_terminal_or_break_a_run(oovtrans, tmp_path):
    record = {"_id": "a b\x1b[2J", "title": "[bold]x", "text": "银行\x1b[2J[red]"}
    (tmp_path / "a.jsonl").write_text(json.dumps(record))
    oovtrans("index", "add", tmp_path / "a.jsonl")
    shown, run = oovtrans("search", "bank").stdout, oovtrans("search", "bank", "--format", "trec").stdout
    assert "[bold]x" in shown
    assert "\x1b" not in shown + run
    assert len(run.split()) == 6


def test_statistics_are_kept_until_the_index_changes(samples, tmp_path, monkeypatch):
    index = Index(tmp_path / "index")
    index.add([samples / "library.zh.jsonl"])
    assert len(Collection.of(index).ids) == 10
    with monkeypatch.context() as patch:
        patch.setattr(Index, "pages", None)
        assert len(Collection.of(index).ids) == 10
    index.add([samples / "library.en.jsonl"])
    assert len(Collection.of(index).ids) == 20
    (index.path / collections.FILE).write_bytes(b"damaged")
    assert len(Collection.of(index).ids) == 20


def test_a_read_only_index_is_searched_and_left_alone(oovtrans, samples, tmp_path, monkeypatch):
    folder = tmp_path / "index"
    oovtrans("index", "add", "--index", folder, samples / "library.zh.jsonl")
    before = set(folder.iterdir())
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK)  # the superuser may write anywhere
    assert "rates" in oovtrans("search", "interest rates", "--index", folder, "--top", 1).stdout
    assert set(folder.iterdir()) == before


def test_average_precision_and_its_curve():
    measures = measure({"a": ["x", "1", "1", "y", "2"]}, {"a": {"1", "2", "3", "4"}, "unanswered": {"1"}})
    assert measures.mean_average_precision == pytest.approx((1 / 2 + 2 / 4) / 4 / 2)
    assert measures.precisions.tolist() == [0.25] * 6 + [0] * 5


@pytest.mark.parametrize("text", ["query-id\tcorpus-id\tscore\nq\td\t1\nq\te\t0\n", "q 0 d 2\n\nq 0 e -1\n"])
def test_judgments_are_read_in_both_formats(tmp_path, text):
    (tmp_path / "qrels").write_text(text)
    assert read_judgments(tmp_path / "qrels") == {"q": {"d"}}


@pytest.mark.parametrize(
    ("reader", "text", "message"),
    [
        (read_judgments, "q\td\t1\nq\td\n", "line 2: this is not a judgment"),
        (read_judgments, "q\td\t0\n", "names no relevant document"),
        (read_queries, '{"_id": 1, "text": "a"}\n{"_id": "1", "text": "b"}', "line 2: an earlier query"),
        (read_queries, '{"_id": 1}', "line 1: .*text"),
    ],
)
def test_bad_files_are_refused_with_their_line(tmp_path, reader, text, message):
    (tmp_path / "file").write_text(text)
    with pytest.raises(InputError, match=message):
        reader(tmp_path / "file")


def test_misuse_is_explained(oovtrans, samples):
    assert "oovtrans index add" in oovtrans("search", "bank", code=2).stderr
    assert "either a query" in oovtrans("search", code=2).stderr
    assert "needs a file of queries" in oovtrans("search", "bank", "--qrels", samples / "qrels.tsv", code=2).stderr

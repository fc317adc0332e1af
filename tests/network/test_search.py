import json
import os
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oovtrans import Translator, parallel
from oovtrans.corpus import Index, Page
from oovtrans.corpus.index import DERIVED
from oovtrans.errors import InputError
from oovtrans.network import storage
from oovtrans.network.terms import written
from oovtrans.retrieval import shortlist
from oovtrans.retrieval.cache import kept
from oovtrans.retrieval.collection import Collection
from oovtrans.retrieval.highlights import highlight
from oovtrans.retrieval.judging import measure, read_judgments, read_queries
from oovtrans.retrieval.ranking import Ranker
from oovtrans.retrieval.runs import trec_lines
from oovtrans.retrieval.searching import Request, Searcher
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
    (index.path / DERIVED).write_bytes(b"damaged")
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
        (read_judgments, "q1\td\tyes\nq2\td\t1", "line 1: this is not a judgment"),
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


def test_a_chinese_query_also_finds_chinese_documents(oovtrans, library):
    assert "**利率**" in oovtrans("search", "利率", "--top", 1).stdout


def test_a_file_is_named_once(oovtrans, tmp_path):
    (tmp_path / "notes.txt").write_text("银行提高了利率。", encoding="utf-8")
    oovtrans("index", "add", tmp_path / "notes.txt")
    assert oovtrans("search", "bank").stdout.count("notes.txt") == 1
    assert "no words to search for" in oovtrans("search", "the").stderr


def test_search_obeys_the_glossary(oovtrans, library, tmp_path):
    (tmp_path / "terms.csv").write_text("term,translation\nbank,钢琴家\n", encoding="utf-8")
    assert "**钢琴家**" in oovtrans("search", "bank", "--glossary", tmp_path / "terms.csv", "--top", 1).stdout


def test_a_query_that_cannot_be_run_does_not_lose_the_others(oovtrans, library):
    texts = "rates", "long " * 2000, "", "vegetables"
    lines = "\n".join(json.dumps({"_id": f"q{at}", "text": text}) for at, text in enumerate(texts))
    result = oovtrans("search", "-i", "-", "--format", "jsonl", stdin=lines)
    assert [bool(json.loads(line)["hits"]) for line in result.stdout.splitlines()] == [True, False, False, True]
    assert "Query q1 was not run" in result.stderr
    assert "found nothing: 1, the first being q2" in result.stderr


def test_other_processes_give_the_same_run(oovtrans, samples, library, small_file, monkeypatch):
    monkeypatch.setattr(parallel, "FEW", 1)
    options = "-i", samples / "queries.en.jsonl", "--network", small_file, "--glossary", samples / "glossary.csv"
    assert oovtrans("search", *options, "--jobs", 2).stdout == oovtrans("search", *options, "--jobs", 1).stdout != ""


@pytest.mark.parametrize(("source", "target"), [("en", "zh"), ("zh", "en")])
def test_a_large_index_is_ranked_from_a_shortlist(shipped, samples, tmp_path, source, target):
    Index(tmp_path).add([samples / f"library.{target}.jsonl"])
    searcher, request = (
        Searcher(tmp_path, whole=0),
        Request(QueryTranslator(shipped, Translator(private=True)), None, 5, 1),
    )
    queries = read_queries(samples / f"queries.{source}.jsonl")
    run = {name: searcher.search(request, text).ids for name, text in queries.items()}
    assert measure(run, read_judgments(samples / "qrels.tsv")).mean_average_precision > 0.85
    assert not any(searcher.search(request, text).ids for text in ("", "the", "zzyzx", "C++ 3.5 𠮷"))
    assert not (tmp_path / DERIVED).exists()


def test_a_shortlist_knows_how_rare_its_words_are_in_the_whole_index(small, tmp_path, monkeypatch):
    monkeypatch.setattr(shortlist, "PASSAGES", 3)
    texts = ["kelps and weeds", "kelp or sand", "tea", *["tea with cake and milk and sugar"] * 50]
    (tmp_path / "a.jsonl").write_text("\n".join(json.dumps({"id": str(at), "text": t}) for at, t in enumerate(texts)))
    Index(tmp_path / "index").add([tmp_path / "a.jsonl"])
    request = Request(QueryTranslator(small, method="none"), depth=2)
    assert sorted(Searcher(tmp_path / "index", whole=0).search(request, "kelp tea").ids) == ["0", "1"]


def test_what_is_kept_is_not_older_than_the_state_it_is_kept_for(samples, tmp_path):
    early = Index(tmp_path)
    early.add([samples / "library.zh.jsonl"])
    assert len([*early.pages()]) == 10
    Index(tmp_path).add([samples / "library.en.jsonl"])
    assert len(Collection.of(early).ids) == len(Collection.of(Index(tmp_path)).ids) == 20


@given(
    st.lists(st.text(st.sampled_from("银行的 ，\nBank's-1.5") | st.characters(codec="utf-8"), max_size=30), max_size=4)
)
def test_any_documents_are_kept_and_read_back(tmp_path_factory, texts):
    path, arrays = tmp_path_factory.mktemp("kept") / "a", arrays_of(Page(id="", text=text) for text in texts)
    kept(path, b"state", lambda: arrays)
    again = kept(path, b"state", dict)
    assert all(np.array_equal(again[name], values) and again[name].flags.aligned for name, values in arrays.items())
    collection = Collection(again)
    for number, text in enumerate(texts):
        assert all(number in collection.find(term).documents for term, _, _ in written(text))


@given(
    st.lists(
        st.tuples(st.sampled_from(["a", "a b", "a_b", "c", "d", "e"]), st.sampled_from([0.5, 300.00001, 300.00002]))
    )
)
def test_a_run_sorted_by_score_keeps_its_order_and_has_each_id_once(hits):
    hits.sort(key=lambda hit: -hit[1])
    rows = [line.split() for line in trec_lines("q 1", [h[0] for h in hits], [h[1] for h in hits]).splitlines()]
    assert [row[2] for row in rows] == [*dict.fromkeys(name.replace(" ", "_") for name, _ in hits)]
    assert (np.diff(np.array([row[4] for row in rows], np.float32)) < 0).all()


def test_a_judged_query_with_no_relevant_document_scores_zero(tmp_path):
    (tmp_path / "qrels.csv").write_text(
        "score,corpus-id,query-id,note\n1,caf\u00e9 a,q1,\n0,b,q2,x\n", encoding="utf-8"
    )
    assert measure({"q1": ["cafe\u0301 a"], "q2": ["b"]}, read_judgments(tmp_path / "qrels.csv"))[0] == 0.5


@given(st.text('q1 0\t\n,"-.'), st.sampled_from(["qrels", "qrels.tsv"]))
def test_any_text_is_read_as_judgments_or_refused(tmp_path_factory, text, name):
    (path := tmp_path_factory.mktemp("judged") / name).write_text(text)
    try:
        assert measure({}, read_judgments(path)).mean_average_precision == 0
    except InputError as error:
        assert name in str(error)

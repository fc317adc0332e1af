"""The source, the query formats and the synonyms file against a real OpenSearch, which `source .ci/servers` starts."""

import json
import os

import pytest
import requests

from oovtrans.retrieval import formats
from oovtrans.retrieval.query import Clause, Query, Translation

ADDRESS = os.environ.get("REAL_OPENSEARCH")
pytestmark = pytest.mark.skipif(not ADDRESS, reason="needs `source .ci/servers`, with micromamba installed")

TERM, CHINESE = "Zorvath F. Quillen", "佐尔瓦特·奎伦"
GLOSS = f"据报道，作家{CHINESE}（{TERM}）表示，新书明年出版。"
PAGES = {
    "trade": "中国加入世界贸易组织以后，成员资格带来了更多出口。",
    "health": "世界卫生组织发表了关于疫苗的报告。",
    "bank": "中央银行宣布提高利率，以抑制通货膨胀。",
    "trade-en": "Membership of the World Trade Organization brought more exports.",
    "health-en": "The World Health Organization published a report on vaccines.",
    "bank-en": "The central bank raised interest rates to curb inflation.",
}


def call(method, path, **request):
    response = requests.request(method, f"{ADDRESS}/{path}", timeout=60, **request)
    assert response.ok, response.text
    return response.json()


def add(documents):
    lines = "".join(f"{json.dumps({'index': {'_id': key}})}\n{json.dumps(page)}\n" for key, page in documents.items())
    reply = call("POST", "test/_bulk?refresh=true", data=lines, headers={"Content-Type": "application/x-ndjson"})
    assert not reply["errors"], reply


def best(body):
    return [hit["_id"] for hit in call("POST", "test/_search", json=body)["hits"]["hits"]]


@pytest.fixture
def index(server, monkeypatch):
    """Makes the index that the source is set to."""
    monkeypatch.setenv("OOVTRANS_OPENSEARCH_URL", f"{ADDRESS}/test")
    monkeypatch.delenv("OOVTRANS_OPENSEARCH_KEY")

    def make(documents, **definition):
        call("PUT", "test", json=definition)
        add(documents)

    yield make
    call("DELETE", "test?ignore_unavailable=true")


def test_translate_quotes_the_index_in_both_directions(index, oovtrans):
    index({"1": {"link": "https://news.test/1", "headline": "新书", "story": {"body": GLOSS}, "year": 2020}})
    done = oovtrans("translate", TERM, CHINESE, "--source", "opensearch", "--format", "jsonl", "--jobs", 1)
    found = [json.loads(line)["candidates"][0] for line in done.stdout.splitlines()]
    assert [(one["text"], one["status"]) for one in found] == [(CHINESE, "attested"), (TERM, "attested")]
    for [evidence] in (one["evidence"] for one in found):
        assert (evidence["url"], evidence["title"]) == ("https://news.test/1", "新书")
        assert evidence["quote"] in GLOSS


@pytest.mark.parametrize("analyzer", ["standard", "cjk", "english"])
def test_nested_fields_are_searched_under_any_analyzer_and_in_either_script(index, web, analyzer):
    notes = {"type": "nested", "properties": {"words": {"type": "text", "analyzer": analyzer}}}
    mappings = {"properties": {"parts": {"type": "nested", "properties": {"notes": notes}}}}
    index({"a b": {"parts": [{"notes": [{"words": "无关"}, {"words": GLOSS}]}], "vector": [0.5]}}, mappings=mappings)
    for results in web("opensearch").search([TERM, CHINESE, "佐爾瓦特·奎倫"]):
        [snippet] = results.snippets
        assert (snippet.text, call("GET", snippet.url.removeprefix(f"{ADDRESS}/"))["_id"]) == (GLOSS, "a b")


@pytest.mark.parametrize("term", [TERM, CHINESE])
def test_the_one_gloss_of_a_common_term_comes_first(index, web, term):
    plain = {str(n): {"text": f"{term}的书是{term}写的。"} for n in range(1500)}
    index(plain | {"last": {"text": "别的话。" * 200 + GLOSS}}, settings={"number_of_shards": 2})
    [results] = web("opensearch").search([term])
    assert (GLOSS in results.snippets[0].text, len(results.snippets), results.failed_sources) == (True, 200, [])


def test_a_term_stays_text(index, web):
    terms = ["C++", "C#", "a OR b", 'say "hi\\', "text:x*", "AT&T (x", "{{x}} 1~2"]
    index({term: {"text": f"所谓 {term} 者"} for term in [*terms, "C", "a", "xy"]})
    found = web("opensearch").search(terms)
    assert [[snippet.text for snippet in results.snippets] for results in found] == [[f"所谓 {t} 者"] for t in terms]


def test_a_plural_is_a_mention_and_a_new_document_is_seen_at_once(index, web):
    index({"1": {"text": "无关"}})
    source = web("opensearch")
    [results] = source.search(["mutex lock"])
    assert (results.snippets, results.failed_sources) == ([], [])
    add({"2": {"text": "互斥锁（mutex locks）"}})
    assert len(source.search(["mutex lock"])[0].snippets) == 1


@pytest.mark.parametrize(
    ("name", "mappings", "message"),
    [
        ("absent", {}, "no index of that name"),
        ("absent-*", {}, "no open index"),
        ("test", {"properties": {"text": {"type": "keyword"}}}, "no searchable field of type text"),
        ("test", {"_source": {"enabled": False}}, "no _source"),
        ("test", {"properties": {"text": {"type": "text", "index_options": "freqs"}}}, "without position data"),
    ],
)
def test_an_index_that_cannot_be_quoted_is_a_failure(index, oovtrans, monkeypatch, name, mappings, message):
    index({"1": {"text": GLOSS}}, mappings=mappings)
    monkeypatch.setenv("OOVTRANS_OPENSEARCH_URL", f"{ADDRESS}/{name}".replace("//", "//me:hunter2@"))
    done = oovtrans("translate", TERM, "--source", "opensearch", code=3)
    assert message in done.stderr and "hunter2" not in done.output


def test_an_index_with_shards_missing_is_a_failure(index, web, monkeypatch):
    index({"1": {"text": GLOSS}})
    nowhere = {"settings": {"index.routing.allocation.require._name": "nowhere"}}
    call("PUT", "test-lost?wait_for_active_shards=0", json=nowhere)
    monkeypatch.setenv("OOVTRANS_OPENSEARCH_URL", f"{ADDRESS}/test*")
    source = web("opensearch")
    [results] = source.search([TERM])
    call("DELETE", "test-lost")
    assert len(results.snippets) == 1
    assert "only 1 of 2 shards" in source.problems["opensearch"]


@pytest.mark.parametrize("format", ["opensearch", "lucene"])
@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("World Trade Organization membership", "trade"),
        ('vaccine report "a\\ (b: [c] /d/ && e^', "health"),
        ("中央银行提高利率", "bank-en"),
        ("世界卫生组织", "health-en"),
    ],
)
def test_a_translated_query_ranks_the_right_page_first(index, oovtrans, format, text, wanted):
    index({key: {"text": page} for key, page in PAGES.items() if key.endswith("-en") == wanted.endswith("-en")})
    query = oovtrans("query", text, "--format", format, "--offline").stdout
    body = json.loads(query) if format == "opensearch" else {"query": {"query_string": {"query": query}}}
    assert best(body)[0] == wanted


def test_a_long_query_stays_within_the_servers_limit_on_clauses(index):
    index({"1": {"text": "w299x0"}})
    words = [[Translation(f"w{n}x{place}", 0.5, "network", "") for place in range(8)] for n in range(300)]
    query = Query("", "en", [Clause("", "word", 1, translations) for translations in words])
    assert best(json.loads(formats.opensearch(query))) == ["1"]
    assert best({"query": {"query_string": {"query": formats.lucene(query), "default_field": "text"}}}) == ["1"]


def test_exported_synonyms_load_and_match_in_both_directions(index, oovtrans, tmp_path):
    rows = ["World Trade Organization\t世界贸易组织", "central bank\t中央银行", "a, b => c\t甲乙", "#tag\t标签"]
    (tmp_path / "terms.tsv").write_text("\n".join(["term\ttranslation", *rows]), encoding="utf-8")
    rules = oovtrans("export", tmp_path / "terms.tsv", "--format", "synonyms").stdout.splitlines()
    analysis = {
        "filter": {"terms": {"type": "synonym_graph", "synonyms": rules}},
        "analyzer": {"default_search": {"tokenizer": "standard", "filter": ["lowercase", "terms"]}},
    }
    pages = PAGES | {"comma": "甲乙", "hash": "标签"}
    index({key: {"text": page} for key, page in pages.items()}, settings={"analysis": analysis})
    wanted = {"world trade organization": "trade", "中央银行": "bank-en", "a, b => c": "comma", "#tag": "hash"}
    assert all(page in best({"query": {"match_phrase": {"text": text}}}) for text, page in wanted.items())

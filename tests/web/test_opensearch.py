"""The OpenSearch source against scripted replies. test_real_opensearch.py has what only a real server can show."""

import base64

import pytest
from fake_web import KEYS, Answer, opensearch_reply

from oovtrans.records import Snippet
from oovtrans.settings import Settings
from oovtrans.sources.web import client, opensearch
from oovtrans.sources.web.hits import mention_in

TERM = "Forrest Gump"
GLOSS = f"电影《阿甘正传》（{TERM}）获奖。"


def answer_searches(server, body):
    server.script = lambda request: Answer(body) if "query" in request.params else None


def sizes(server):
    return [request.params["size"] for request in server.requests if "size" in request.params]


@pytest.mark.parametrize(
    ("document", "url", "title"),
    [
        ({"body": GLOSS}, "fallback", ""),
        ({"pageUrl": "http://a.test/", "Headline": "影评", "x": {"y": ["", GLOSS]}}, "http://a.test/", "影评"),
        ({"metadata": {"source": "http://a.test/", "title": "影评"}, "chunk": GLOSS}, "http://a.test/", "影评"),
        ({"网址": "http://a.test/", "标题": "影评", "正文": GLOSS, "copy": GLOSS}, "http://a.test/", "影评"),
        ({"source": "新华社", "image_url": "http://a.test/1.png", "text": GLOSS}, "fallback", ""),
        ({"author": {"url": "http://a.test/me", "title": "博士"}, "text": GLOSS}, "fallback", ""),
        ({"parts": [{"url": "http://a.test/other", "title": "其他", "text": GLOSS}], "n": None}, "fallback", ""),
        ({"url": "javascript:alert(1)", "title": TERM, "text": GLOSS}, "fallback", TERM),
        ({"title": GLOSS, "text": "无关"}, "fallback", GLOSS),
    ],
)
def test_a_document_of_any_shape_is_quoted_under_its_own_address_and_title(document, url, title):
    assert mention_in(document, TERM, "fallback") == (Snippet(url=url, title=title, text=GLOSS), True)


def test_a_quotation_does_not_run_from_one_field_into_the_next():
    mention = mention_in({"a": "阿甘正传", "b": f"({TERM}) is a film", "c": f"看{TERM}"}, TERM, "")
    assert (mention.snippet.text, mention.glossed) == (f"({TERM}) is a film ... 看{TERM}", False)


def test_a_hit_that_only_the_analyzer_takes_for_the_term_is_dropped():
    assert mention_in({"text": "C语言（C）", "url": "http://a.test/C++"}, "C++", "") is None


def test_a_gloss_is_found_behind_many_plain_mentions(server, web):
    server.texts[TERM] = [f"第{n}次提到{TERM}。" for n in range(700)] + [GLOSS]
    [results] = web("opensearch").search([TERM])
    assert (results.snippets[0].text, len(results.snippets)) == (GLOSS, 200)


def test_reading_stops_at_enough_glosses(server, web):
    server.texts[TERM] = [GLOSS] * 700
    web("opensearch").search([TERM])
    assert opensearch.ENOUGH <= sum(sizes(server)) < 200


def test_reading_stays_within_the_servers_window(server, web, monkeypatch):
    monkeypatch.setattr(opensearch, "MAX_HITS", 300)
    server.texts[TERM] = [TERM] * 700
    assert not web("opensearch").search([TERM])[0].failed_sources
    assert sum(sizes(server)) == 300


def test_long_documents_are_read_a_few_at_a_time_and_not_without_end(server, web, monkeypatch):
    monkeypatch.setattr(opensearch, "MAX_READ", 14 << 20)
    server.texts[TERM] = [TERM + " " * (1 << 20)] * 40
    assert not web("opensearch").search([TERM])[0].failed_sources
    assert sizes(server) == [10, 2, 2]


@pytest.mark.parametrize(
    ("partial", "message"),
    [
        ({"timed_out": True}, "stopped before"),
        ({"_shards": {"total": 2, "successful": 1, "failed": 1}}, "only 1 of 2 shards"),
        ({"_shards": {"total": 2, "successful": 1, "failed": 0}}, "only 1 of 2 shards"),
        ({"_clusters": {"total": 2, "successful": 1, "skipped": 1}}, "remote cluster"),
    ],
)
@pytest.mark.parametrize("found", [0, 1])
def test_partial_results_are_used_and_are_a_failure(server, web, partial, message, found):
    answer_searches(server, opensearch_reply([{"body": GLOSS}] * found, **partial))
    source = web("opensearch")
    [results] = source.search([TERM])
    assert (len(results.snippets), results.failed_sources) == (found, ["opensearch"])
    assert message in source.problems["opensearch"]


def test_nothing_is_cached_or_written_and_offline_sends_nothing(server, web):
    source = web("opensearch")
    assert not source.search([TERM])[0].snippets
    server.texts[TERM] = [GLOSS]
    assert source.search([TERM])[0].snippets
    assert not Settings.load().home.exists()
    Settings.load().cache.mkdir(parents=True)
    server.requests.clear()
    [results] = web("opensearch", offline=True).search([TERM])
    assert (results.snippets, results.failed_sources, server.requests) == ([], [], [])


def test_a_hung_server_costs_one_wait_and_is_asked_again_by_the_next_run(server, web, monkeypatch):
    monkeypatch.setattr(client, "PATIENCE", 0.3)
    server.script = server.hang
    assert all(results.failed_sources for results in web("opensearch").search([TERM, "other"]))
    monkeypatch.setattr(client, "PATIENCE", 7)
    server.first()
    assert not web("opensearch").search([TERM])[0].failed_sources
    assert len(server.requests) == 3


def test_a_second_try_with_hints_sends_nothing(server, web):
    web("opensearch").search([TERM], {TERM: ["电影"]})
    assert not server.requests


def test_a_key_is_sent_as_an_api_key(server, web):
    web("opensearch").search([TERM])
    assert [request.headers["Authorization"] for request in server.requests] == [f"ApiKey {KEYS['opensearch']}"] * 2


@pytest.mark.parametrize("ending", ["", "/", "/_search", "/_search?token=t0ken"])
def test_a_password_is_sent_as_utf_8_and_stays_out_of_the_evidence(server, web, monkeypatch, ending):
    monkeypatch.setenv("OOVTRANS_OPENSEARCH_URL", f"http://me:密%2F码@127.0.0.1:{server.port}/os/pages{ending}")
    answer_searches(server, opensearch_reply([{"body": GLOSS}]))
    [results] = web("opensearch", keys={}).search([TERM])
    assert results.snippets[0].url == f"http://127.0.0.1:{server.port}/os/pages/_doc/a%2F0"
    assert server.requests[0].headers["Authorization"] == "Basic " + base64.b64encode("me:密/码".encode()).decode()

"""A failure is reported, is never cached, and costs a bounded wait."""

import gzip
import time
from email.utils import formatdate
from itertools import pairwise

import pytest
from fake_web import KEYS, Answer

from oovtrans.sources.web import NAMES, client
from oovtrans.sources.web.reply import Reply

TERM = "Forrest Gump"
MANY = [f"term {n}" for n in range(20)]


def api_error(code, **headers):
    return Answer({"error": {"code": code, "info": "Something went wrong."}}, headers=headers)


def bocha_error(code):
    return Answer({"code": str(code), "message": "no", "log_id": "1"}, code)


CAPTCHAS = [
    Answer("", 302, {"Location": "http://127.0.0.1:1/static/captcha/tuxing.html"}),
    Answer("<html><head><title>百度安全验证</title></head></html>"),
    Answer({"antiFlag": 1, "message": "Forbid spider access"}),
]
FAILURES = [
    ("wikipedia", api_error("maxlag"), "OOVTRANS_CONTACT"),
    ("wikipedia", api_error("ratelimited"), "is limiting requests"),
    ("wikipedia", api_error("cirrussearch-too-busy-error"), "too busy"),
    ("wikipedia", api_error("cirrussearch-backend-error"), "too busy"),
    ("wikipedia", api_error("cirrussearch-query-too-long"), "query-too-long"),
    ("wikipedia", api_error("cirrussearch-offset-too-large"), "offset-too-large"),
    ("wikipedia", api_error("missingparam\x1b[2J"), "(missingparam [2J)"),
    ("wikipedia", Answer("You are making too many requests.", 429), "is limiting requests"),
    ("wikipedia", Answer({"warnings": {"search": {"warnings": "It timed out."}}, "query": {"search": []}}), "partial"),
    ("wikipedia", Answer("", 503), "HTTP 503"),
    ("wikipedia", Answer("", 403), "HTTP 403"),
    ("wikidata", api_error("no-such-entity"), "no-such-entity"),
    ("wikidata", Answer("", 404), "check its address"),
    ("wikidata", Answer("", 301, {"Location": "http://127.0.0.1:1/"}), "redirects"),
    ("wikidata", Answer('{"search": [{"id": "Q'), "unknown shape"),
    ("wikidata", Answer("[" * 100_000), "unknown shape"),
    ("wikidata", Answer(gzip.compress(b" " * (9 << 20)), headers={"Content-Encoding": "gzip"}), "more than 8 MB"),
    ("opensearch", Answer("Unauthorized", 401), "OOVTRANS_OPENSEARCH_KEY"),
    ("opensearch", Answer({"error": {"type": "security_exception"}, "status": 403}, 403), "read privilege"),
    ("opensearch", Answer({"error": {"type": "index_not_found_exception"}, "status": 404}, 404), "no index"),
    ("opensearch", Answer({"indices": [], "fields": {}}), "no open index"),
    ("opensearch", Answer({"indices": ["a"], "fields": {"n": {"long": {"searchable": True}}}}), "of type text"),
    ("opensearch", Answer({"error": {"type": "bad", "reason": "it\nis\x1b"}, "status": 400}, 400), "(bad: it is)"),
    ("opensearch", Answer({"error": {"type": "circuit_breaking_exception"}}, 429), "is limiting requests"),
    ("searxng", Answer({"results": [], "unresponsive_engines": [["bing", "Suspended: CAPTCHA"]]}), "from bing"),
    ("searxng", Answer("<h1>Forbidden</h1>", 403), "search.formats"),
    ("searxng", Answer({"error": "No query"}, 400), "HTTP 400"),
    ("searxng", Answer("Too Many Requests", 429), "is limiting requests"),
    ("searxng", Answer({"results": [{"url": 1, "content": []}]}), "unknown shape"),
    *(("baidu", captcha, "captcha") for captcha in CAPTCHAS),
    ("serper", Answer({"message": "Unauthorized.", "statusCode": 401}, 401), "OOVTRANS_SERPER_KEY"),
    ("serper", Answer({"message": "Unauthorized.", "statusCode": 403}, 403), "OOVTRANS_SERPER_KEY"),
    ("serper", Answer({"message": "Not enough credits", "statusCode": 400}, 400), "no credits"),
    ("serper", Answer({"message": "Query pattern not allowed for free accounts"}, 400), "free account"),
    ("serper", Answer({"message": "Too many requests", "statusCode": 429}, 429), "is limiting requests"),
    ("bocha", bocha_error(400), "HTTP 400"),
    ("bocha", bocha_error(401), "OOVTRANS_BOCHA_KEY"),
    ("bocha", bocha_error(403), "no balance"),
    ("bocha", bocha_error(429), "is limiting requests"),
    ("bocha", bocha_error(500), "HTTP 500"),
    ("bocha", Answer({"code": "403", "message": "no"}), "no balance"),
    *((name, Answer(body), "") for name in NAMES for body in ("", {}, [], "<p>Sign in to this network</p>")),
]


@pytest.mark.parametrize(("name", "answer", "message"), FAILURES)
def test_a_failure_is_named_and_leaves_nothing_in_the_cache(server, web, name, answer, message):
    server.texts[TERM] = [f"阿甘正传（{TERM}）"]
    server.add_item("film", {"en": TERM, "zh": "阿甘正传"})
    server.always(answer)
    first = web(name)
    assert first.search([TERM])[0].failed_sources == [name]
    assert first.problems[name].startswith(f"{name} ")
    assert message in first.problems[name]

    server.first()
    web(name, refresh=True).search([""])  # forgets that the service is down
    [results] = web(name).search([TERM])
    assert (len(results.snippets + results.entries), results.failed_sources) == (1, [])


@pytest.mark.parametrize(
    "answer", [Answer("", 429), Answer("", 502), api_error("maxlag"), api_error("cirrussearch-too-busy-error")]
)
def test_a_passing_fault_is_retried(server, web, answer):
    server.first(answer, answer)
    assert web("wikidata").search([TERM])[0].failed_sources == []
    assert len(server.requests) == 3


def test_a_missing_certificate_file_is_named(server, web, monkeypatch, tmp_path):
    monkeypatch.setenv("OOVTRANS_BOCHA_URL", f"https://127.0.0.1:{server.port}/")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "absent.pem"))
    bocha = web("bocha")
    bocha.search([TERM])
    assert "REQUESTS_CA_BUNDLE names no file" in bocha.problems["bocha"]


def test_a_refused_request_is_not_retried(server, web):
    server.always(api_error("missingparam"))
    web("wikidata").search([TERM])
    assert len(server.requests) == 1


def test_a_reply_that_breaks_off_is_asked_for_again(server, web):
    server.first(Answer(iter([b"{"]), headers={"Content-Length": "99"}))
    assert web("wikidata").search([TERM])[0].failed_sources == []


@pytest.mark.parametrize("status", [429, 503])
def test_retry_after_is_honoured(server, web, status):
    server.first(Answer("", status, {"Retry-After": "0.3"}))
    assert web("wikidata").search([TERM])[0].failed_sources == []
    assert server.requests[1].at - server.requests[0].at >= 0.29


def test_a_pause_holds_for_every_service_on_the_budget(server, web):
    server.first(Answer("", 429, {"Retry-After": "3600"}))
    web("wikidata").search([TERM])
    assert web("wikipedia").search([TERM])[0].failed_sources == ["wikipedia"]
    assert len(server.requests) == 1


def test_a_long_pause_is_waited_out_only_for_a_service_that_has_been_answering(server, web, monkeypatch):
    monkeypatch.setattr(client, "PATIENCE", 1.0)
    web("bocha").search(["earlier"])
    for name, failed in ("serper", ["serper"]), ("bocha", []):
        server.first(Answer("", 429, {"Retry-After": "1.1"}))
        assert web(name).search([TERM])[0].failed_sources == failed


@pytest.mark.parametrize(
    ("value", "seconds"),
    [("7", 7), ("-1", 5), ("nan", 5), ("soon", 5), ("", 5), ("9" * 400, 86_400), (60, 60), (-9, 0)],
)
def test_retry_after_is_a_number_or_a_date(value, seconds):
    header = formatdate(time.time() + value, usegmt=True) if isinstance(value, int) else value
    assert Reply(429, {"retry-after": header}, b"").pause() == pytest.approx(seconds, abs=1.5)


@pytest.mark.parametrize("captcha", CAPTCHAS)
def test_baidu_is_left_alone_after_one_captcha(server, web, captcha):
    server.first(captcha)
    found = web("baidu").search(MANY) + web("baidu").search([TERM])
    assert all(results.failed_sources == ["baidu"] for results in found)
    assert len(server.requests) == 1


def test_a_partly_blocked_searxng_gives_what_it_has_and_is_asked_again(server, web):
    server.always(Answer({"results": [{"content": "阿甘正传"}], "unresponsive_engines": [["bing", "timeout"]]}))
    for asked in 1, 2:
        [results] = web("searxng").search([TERM])
        assert (len(results.snippets), results.failed_sources, len(server.requests)) == (1, ["searxng"], asked)


def test_a_failure_on_a_later_page_keeps_the_earlier_ones(server, web):
    server.texts[TERM] = [f"{n} {TERM}" for n in range(25)]
    server.script = lambda request: Answer("", 400) if request.params["page"] == 2 else None
    [results] = web("serper").search([TERM])
    assert (len(results.snippets), results.failed_sources) == (10, ["serper"])
    server.first()
    assert len(web("serper").search([TERM])[0].snippets) == 25
    assert [request.params["page"] for request in server.requests] == [1, 2, 2, 3, 4]


def test_one_term_that_upsets_a_service_does_not_take_it_down(server, web):
    server.script = lambda request: Answer("", 500) if request.params["query"] == MANY[0] else None
    assert [results.term for results in web("bocha").search(MANY) if results.failed_sources] == MANY[:1]


def test_a_service_that_keeps_failing_is_left_alone(server, web):
    server.always(Answer("", 500))
    found = web("bocha").search(MANY) + web("bocha").search([TERM])
    assert all(results.failed_sources for results in found)
    assert len(server.requests) == 3 + 1 + 1


def test_a_mended_key_or_restarted_server_works_at_once(server, web):
    server.first(bocha_error(401))
    assert all(results.failed_sources for results in web("bocha").search(MANY))
    assert len(server.requests) == 1
    server.stop()
    unreachable = web("bocha")
    unreachable.search([TERM])
    assert unreachable.problems == {
        "bocha": "bocha cannot be reached; check its address and the network, or use --offline"
    }
    server.start()
    assert web("bocha").search([TERM])[0].failed_sources == []


@pytest.mark.parametrize("trickles", [False, True])
def test_a_hung_service_costs_one_wait_and_spares_the_others(server, web, monkeypatch, trickles):
    def trickle():
        while not server.stopped.wait(0.05):
            yield b" "

    def hang(request):
        if request.service == "bocha":
            return Answer(trickle()) if trickles else server.hang(request)
        return None

    monkeypatch.setattr(client, "PATIENCE", 1.0)
    server.script = hang
    found = web("bocha", "wikidata").search(MANY) + web("bocha").search([TERM])
    assert all(results.failed_sources == ["bocha"] for results in found)
    [hung] = [request for request in server.requests if request.service == "bocha"]
    assert min(request.at for request in server.requests if request is not hung) < hung.at + 1


def test_a_reply_that_takes_too_long_to_read_is_given_up_on(server, web, monkeypatch):
    monkeypatch.setattr(client, "PATIENCE", 1.0)
    monkeypatch.setattr("oovtrans.sources.web.baidu._read", lambda reply: server.stopped.wait())
    baidu = web("baidu")
    assert all(results.failed_sources for results in baidu.search(MANY))
    assert "could not be read in 1 s" in baidu.problems["baidu"] and len(server.requests) == 1


def test_wikimedias_services_share_one_budget(server, web, monkeypatch):
    for source in "wikipedia.Wikipedia", "wikidata.Wikidata":
        monkeypatch.setattr(f"oovtrans.sources.web.{source}.gap", 0.1)
    for term in MANY[:2]:
        web("wikipedia", "wikidata").search([term])
    assert len(server.requests) == 6
    assert min(later.at - earlier.at for earlier, later in pairwise(server.requests)) >= 0.099


@pytest.mark.parametrize("status", [200, 400, 401, 500])
def test_a_key_that_a_service_echoes_is_not_passed_on(server, web, status):
    hit = {"link": f"http://site.test/?k={KEYS['serper']}", "title": KEYS["serper"], "snippet": "x"}
    server.always(Answer({"message": KEYS["serper"], "organic": [hit]}, status))
    serper = web("serper")
    shown = repr((serper.search([TERM]), serper.problems, web("serper", offline=True).search([TERM])))
    assert KEYS["serper"] not in shown

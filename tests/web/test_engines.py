"""What each search engine is asked, and how its replies are read."""

import pytest
from fake_web import KEYS, Answer

from oovtrans.errors import InputError
from oovtrans.records import Snippet
from oovtrans.settings import ADDRESSES

TERM = "Forrest Gump"
ENGINES = ["wikipedia", "searxng", "baidu", "serper", "bocha"]


def texts(count):
    return [f"第{n}篇 <{n}> & 阿甘正传（{TERM}）" for n in range(count)]


@pytest.mark.parametrize(
    ("name", "snippets", "calls"),
    [("wikipedia", 200, 1), ("searxng", 200, 14), ("baidu", 200, 4), ("serper", 200, 20), ("bocha", 50, 1)],
)
def test_up_to_200_snippets_come_in_order(server, web, name, snippets, calls):
    server.texts[TERM] = texts(260)
    [results] = web(name).search([TERM])
    assert [snippet.text for snippet in results.snippets] == texts(snippets)
    assert sum(request.service == name for request in server.requests) == calls


@pytest.mark.parametrize("name", [*ENGINES, "wikidata", "opensearch"])
def test_finding_nothing_is_no_failure(web, name):
    [results] = web(name).search([TERM])
    assert (results.snippets, results.entries, results.failed_sources) == ([], [], [])


def test_no_credit_is_spent_once_pages_stop_mentioning_the_term(server, web):
    server.texts[TERM] = texts(10) + [f"无关{n}" for n in range(100)]
    web("serper").search([TERM])
    assert len(server.requests) == 2


def test_an_engine_that_repeats_its_page_is_not_paged_on(server, web):
    server.always(Answer({"results": [{"url": "http://site.test/", "title": "", "content": TERM}]}))
    [results] = web("searxng").search([TERM])
    assert (len(results.snippets), len(server.requests)) == (1, 2)


@pytest.mark.parametrize("name", ENGINES)
def test_the_second_try_is_one_search_with_the_hint_words(server, web, name):
    server.texts[f"{TERM} 森林 电影"] = ["无关"]
    found = web(name, "wikidata").search([TERM, "no hints"], {TERM: ["森林", "!电影"]})
    assert [len(results.snippets) for results in found] == [1, 0]
    assert [request.service for request in server.requests] == [name]


def test_results_keep_the_order_of_the_terms_and_each_is_asked_once(server, web):
    server.texts[TERM] = texts(1)
    terms = [TERM, "", "***", "x" * 201, TERM]
    found = web("bocha").search(terms)
    assert [(results.term, len(results.snippets)) for results in found] == list(
        zip(terms, [1, 0, 0, 0, 1], strict=True)
    )
    assert len(server.requests) == 1


@pytest.mark.parametrize("name", ["wikipedia", "searxng", "opensearch", "serper", "bocha"])
def test_control_characters_and_broken_unicode_are_removed(server, web, name):
    server.texts[TERM] = [f"\x1b[2J阿甘\u202e正传\x07\ud800\n{TERM}"]
    assert web(name).search([TERM])[0].snippets[0].text == f"[2J阿甘 正传 ? {TERM}"


def test_wikipedias_highlights_and_entities_are_undone(server, web):
    marked = '阿<span class="searchmatch">甘</span>（<span class="searchmatch">AT&amp;T</span>&#27;&lt;b&gt;）'
    reply = Answer({"query": {"search": [{"title": "甲 乙?", "snippet": marked}]}})
    server.script = lambda request: reply if request.service == "wikipedia" else None
    [snippet] = web("wikipedia").search(["AT&T"])[0].snippets
    assert snippet.text == "阿甘（AT&T<b>）"
    assert snippet.url.endswith("/zh/index.php?title=%E7%94%B2_%E4%B9%99%3F")


def test_baidus_old_and_new_markup_are_read_and_its_other_cards_are_not(server, web):
    server.first(
        Answer("""<title>百度安全验证_百度搜索</title><div id="content_left">
        <div class="c-container" tpl="fy_fanyi"><h3>百度翻译</h3><p>森林甘普</p></div>
        <div class="c-container" mu="http://new.test/"><h3><a href="/link">新</a></h3>
          <div data-module="abstract"><!--s-text-->阿<em>甘</em>正传</div></div>
        <div class="c-container"><h3><a href="http://old.test/">旧</a></h3><div class="c-abstract">福雷斯特</div></div>
        <div class="c-container" tpl="bk_polysemy" mu="http://baike.test/"><h3>百科</h3> <p>电影</p></div>
        <div class="c-container" tpl="recommend_list">其他人还在搜</div></div>""")
    )
    assert web("baidu").search([TERM])[0].snippets == [
        Snippet(url="http://new.test/", title="新", text="阿甘正传"),
        Snippet(url="http://old.test/", title="旧", text="福雷斯特"),
        Snippet(url="http://baike.test/", title="百科", text="百科 电影"),
    ]


def test_serper_drops_the_quotes_once_a_free_account_refuses_them(server, web):
    server.texts[TERM] = texts(3)
    refusal = Answer({"message": "Query pattern not allowed for free accounts", "statusCode": 400}, 400)
    server.script = lambda request: refusal if '"' in request.params["q"] else None
    assert len(web("serper").search([TERM, "other"])[0].snippets) == 3
    assert [request.params["q"] for request in server.requests] == [f'"{TERM}"', TERM, TERM, "other"]


def test_each_key_goes_to_its_own_service_and_the_contact_to_all(server, web):
    web("serper", "bocha", "wikidata", contact="me@example.org").search([TERM])
    headers = {request.service: request.headers for request in server.requests}
    assert {name: (sent["X-API-KEY"], sent["Authorization"]) for name, sent in headers.items()} == {
        "serper": (KEYS["serper"], None),
        "bocha": (None, f"Bearer {KEYS['bocha']}"),
        "wikidata": (None, None),
    }
    assert all(" (me@example.org) requests/" in sent["User-Agent"] for sent in headers.values())


def test_a_netrc_file_neither_replaces_a_key_nor_is_sent(server, web, monkeypatch, tmp_path):
    (tmp_path / "netrc").write_text("default login me password hunter2", encoding="utf-8")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    web("bocha", "wikidata").search([TERM])
    sent = {request.service: request.headers["Authorization"] for request in server.requests}
    assert sent == {"bocha": f"Bearer {KEYS['bocha']}", "wikidata": None}


def test_a_proxy_is_taken_from_the_environment(server, web, monkeypatch):
    monkeypatch.delenv("no_proxy")
    monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{server.port}")
    monkeypatch.setenv("OOVTRANS_SEARXNG_URL", f"http://localhost:{server.port}/searx/")
    monkeypatch.setattr("fake_web._Handler.log_request", lambda handler, *_: targets.append(handler.path))
    targets = []
    web("searxng").search([TERM])
    assert targets[0].startswith(f"http://localhost:{server.port}/searx/search?")  # the form that a proxy is sent


def test_a_password_in_an_address_stays_out_of_the_evidence(server, web, monkeypatch):
    monkeypatch.setenv("OOVTRANS_WIKIPEDIA_URL", f"http://me:hunter2@127.0.0.1:{server.port}/zh/api.php")
    server.texts[TERM] = texts(1)
    assert web("wikipedia").search([TERM])[0].snippets[0].url.startswith("http://127.0.0.1:")


@pytest.mark.parametrize(
    ("name", "remedy"),
    [("searxng", "OOVTRANS_SEARXNG_URL"), ("serper", "OOVTRANS_SERPER_KEY"), ("bing", "choose from wikipedia, ")],
)
def test_a_source_that_is_not_set_up_is_refused(web, name, remedy):
    with pytest.raises(InputError, match=remedy):
        web(name, offline=True, keys={}, addresses=ADDRESSES)

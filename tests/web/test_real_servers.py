"""The clients against a real MediaWiki and a real searx, which `source .ci/servers` starts."""

import json
import os
import subprocess
from contextlib import closing

import pytest
import requests
from fake_web import Answer, FakeWeb

from oovtrans.corpus import read_pages
from oovtrans.errors import SourceError
from oovtrans.settings import Settings
from oovtrans.sources.web import mediawiki
from oovtrans.sources.web.store import Store
from oovtrans.sources.web.wikipedia import Wikipedia

pytestmark = pytest.mark.skipif("REAL_SEARX" not in os.environ, reason="needs `source .ci/servers`")

CHINESE = {
    "自由软件": "自由软件（英语：free software）是可以修改的软件。[[en:Free software]]",
    "自由程式": "#REDIRECT [[自由软件]]",
    "FOSS": "#REDIRECT [[自由软件]]",
    "自由软件史": "#REDIRECT [[自由软件#历史]]",
    "许可证": "许多人把free software称为自由软件 & 开放软件。",
    "免费软件": "这种 software 是 free 的。",
    "阿甘正传 (电影)": "《阿甘正传》（Forrest Gump）是电影。[[en:Forrest Gump]]",
    "Python": "Python是编程语言。",
    "水星": "水星是行星。",
    "苹果": "__DISAMBIG__ 苹果可以指水果或公司。",
    "C语言": "C是编程语言。",
    "奎伦": "{{Box}}作家'''-{zh-cn:佐尔瓦特;zh-tw:佐瓦特}-·奎伦'''（{{lang-en|Zorvath Quillen}}）<ref>书</ref>。",
    "Talk:奎伦": "作家索瓦·昆仑（Zorvath Quillen）",
}
ENGLISH = {
    "Free software": "Software. [[zh:自由軟件]]",
    "Libre software": "#REDIRECT [[Free software]]",
    "Four freedoms": "#REDIRECT [[Free software#Freedoms]]",
    "Forrest Gump": "A film. [[zh:阿甘正传 (电影)]]",
    "Python": "A language. [[zh:Python]]",
    "Mercury": "__DISAMBIG__ [[zh:水星]]",
    "Apple": "A fruit. [[zh:苹果]]",
    "C": "A language. [[zh:C语言]]",
    "Category:Planets": "Planets. [[zh:水星]]",
}


@pytest.fixture(scope="module")
def articles():
    with requests.Session() as session:
        session.trust_env = False
        for variable, pages in ("REAL_ZH_WIKI", CHINESE), ("REAL_EN_WIKI", ENGLISH):
            for title, text in pages.items():
                edit = {"action": "edit", "title": title, "text": text, "token": "+\\", "format": "json"}
                assert session.post(os.environ[variable], data=edit, timeout=60).json()["edit"]["result"] == "Success"


@pytest.fixture
def wikipedia(articles, web, monkeypatch):
    monkeypatch.setenv("OOVTRANS_WIKIPEDIA_URL", os.environ["REAL_ZH_WIKI"])
    monkeypatch.setenv("OOVTRANS_EN_WIKIPEDIA_URL", os.environ["REAL_EN_WIKI"])
    return web("wikipedia")


@pytest.fixture
def engine(web, monkeypatch):
    """The one engine behind searx."""
    monkeypatch.setenv("OOVTRANS_SEARXNG_URL", os.environ["REAL_SEARX"])
    fake = FakeWeb(int(os.environ["REAL_SEARX_ENGINE_PORT"]))
    yield fake
    fake.stop()


def test_a_phrase_is_found_even_when_glued_to_chinese(wikipedia):
    [results] = wikipedia.search(["free software"])
    texts = {snippet.title: snippet.text for snippet in results.snippets}
    assert texts == {"自由软件": "自由软件（英语：free software）是可以修改的软件。", "许可证": CHINESE["许可证"]}
    assert "许多人把" in requests.get(results.snippets[1].url, timeout=60).text


@pytest.mark.parametrize("term", ["free software", "Free Software", "Libre software"])
def test_a_language_link_brings_regional_titles_and_redirects(wikipedia, term):
    [results] = wikipedia.search([term])
    assert [(entry.text, entry.region, entry.alias) for entry in results.entries] == [
        ("自由软件", None, False),
        ("自由软件", "zh-CN", False),
        ("自由軟體", "zh-TW", False),
        ("自由軟件", "zh-HK", False),
        ("自由程式", None, True),
    ]


def test_only_titles_that_translate_the_term_are_entries(wikipedia):
    unanswered = ["Python", "Mercury", "Apple", "Four freedoms", "C#", "C|Apple", "Category:Planets", "zh:水星", "Nil"]
    found = wikipedia.search(["Forrest Gump", "C", *unanswered])
    assert [results.entries[0].text for results in found[:2]] == ["阿甘正传", "C语言"]
    assert [results.term for results in found if not results.entries] == unanswered
    assert not wikipedia.problems


def test_a_chinese_term_in_either_script_gets_the_english_title(wikipedia):
    found = wikipedia.search(["自由軟件", "自由程式", "水星"])
    assert [[entry.text for entry in results.entries] for results in found] == [["Free software"]] * 2 + [[]]


@pytest.mark.parametrize("term", ["阿甘正传", "阿甘正傳"])
def test_a_chinese_term_in_either_script_finds_the_text_that_glosses_it(wikipedia, term):
    [results] = wikipedia.search([term])
    assert "《阿甘正传》（Forrest Gump）" in results.snippets[0].text


def test_query_syntax_in_a_term_does_not_break_the_search(wikipedia):
    terms = ['"free" software', "free software\\", "-free software*", "Talk:free", "it's 100% & more", "ü" * 200, "_x_"]
    found = wikipedia.search(terms)
    assert not wikipedia.problems
    assert all(results.snippets for results in found[:2])


def test_a_hint_word_narrows_the_search(wikipedia):
    [results] = wikipedia.search(["free software"], {"free software": ["人"]})
    assert [snippet.title for snippet in results.snippets] == ["许可证"]


@pytest.mark.parametrize(
    ("params", "message"), [({"maxlag": -2}, "is limiting requests"), ({"list": "search"}, "missingparam")]
)
def test_an_error_with_status_200_is_a_failure(wikipedia, monkeypatch, params, message):
    monkeypatch.setattr("oovtrans.sources.web.client.PATIENCE", 3)
    settings = Settings.load()
    store = Store(settings.cache)
    with closing(store), closing(Wikipedia(settings, store)) as source, pytest.raises(SourceError, match=message):
        mediawiki.call(source.service, dict, action="query", **params)


@pytest.mark.parametrize("revisions", ["--current", "--full"])
def test_the_wikis_own_dump_is_indexed_and_mined(articles, oovtrans, tmp_path, revisions):
    dump = tmp_path / "zhwiki-latest-pages-articles.xml.bz2"
    export = ["php", "/usr/share/mediawiki/maintenance/dumpBackup.php", revisions, "--quiet", f"--output=bzip2:{dump}"]
    subprocess.run(export, env=os.environ | {"MW_CONFIG_FILE": os.environ["REAL_ZH_WIKI_SETTINGS"]}, check=True)
    assert "佐尔瓦特·奎伦" in oovtrans("mine", dump).stdout
    oovtrans("index", "add", dump)
    answer = json.loads(oovtrans("translate", "Zorvath Quillen", "--source", "index", "--format", "jsonl").stdout)
    [evidence] = answer["candidates"][0]["evidence"]
    assert evidence["quote"] == "作家佐尔瓦特·奎伦（Zorvath Quillen）。"
    assert "<title>奎伦" in requests.get(evidence["url"], timeout=60).text
    articles = {title for title, text in CHINESE.items() if "#REDIRECT" not in text and "Talk:" not in title}
    assert {page.title for page in read_pages([dump])} == articles | {"首页"}


def test_searx_is_paged_to_the_end_with_the_phrase_intact(engine, web):
    engine.texts["Forrest Gump"] = [f"第{n}篇：阿甘正传（Forrest Gump）" for n in range(20)]
    [results] = web("searxng").search(["Forrest Gump"])
    assert [snippet.text for snippet in results.snippets] == engine.texts["Forrest Gump"]
    assert not results.failed_sources
    assert [request.params["q"] for request in engine.requests] == ['"Forrest Gump"'] * 3


def test_searx_takes_no_word_of_a_term_for_a_command(engine, web):
    web("searxng").search(["a !lb b :fr c <1 d ?lb e"])
    assert engine.requests[0].params["q"] == '"a lb b fr c 1 d lb e"'


def test_an_engine_that_fails_searx_is_a_failure(engine, web):
    engine.always(Answer("", 500))  # after a 429, searx would not ask it again for an hour
    searx = web("searxng")
    assert searx.search(["Forrest Gump"])[0].failed_sources == ["searxng"]
    assert "no answer from loopback" in searx.problems["searxng"]

import shutil

import pytest

from oovtrans.glossary.review import review_page
from oovtrans.glossary.sheet import COLUMNS, Item, cells_of
from oovtrans.lexicon.entries import read_pairs
from oovtrans.records import Answer, Candidate, Evidence

MARKUP = "</script><img src=x onerror=\"document.title='run'\">$script"


def item(term, status, confidence, *texts, url="https://news.example/1", after=""):
    candidates = [
        Candidate(text, status, confidence, 2, {}, [Evidence(url, "", f"𠮷说{text}（{term}）{after}")])
        for text in texts
    ]
    return Item(cells_of(Answer(term, status, [], candidates)) | {"Client": "A, B"}, status, candidates)


ITEMS = [
    item("=SUM", "attested", 0.99, "求和", url="javascript:alert(1)", after=MARKUP),
    item("Trump", "attested", 0.7, "川普", "特朗普"),
    item("Gump", "guessed", 0.2, "冈普"),
    item("Linux", "none", 0),
]


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=["--host-resolver-rules=MAP * ~NOTFOUND"])


@pytest.fixture
def page(browser, tmp_path):
    (tmp_path / "review.html").write_text(review_page(ITEMS, [*COLUMNS, "Client"], "terms"), encoding="utf-8")
    page = browser.new_page()
    problems = []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: problems.append(message.text))
    page.on("request", lambda request: request.url.startswith(("file:", "blob:")) or problems.append(request.url))
    page.goto((tmp_path / "review.html").as_uri())
    yield page
    page.close()
    assert problems == []


def downloaded(page):
    with page.expect_download() as download:
        page.keyboard.press("d")
    path = download.value.path()
    return read_pairs(path.rename(path.with_suffix(".csv")))


def test_least_sure_first_with_quotations_marked(page):
    assert page.locator("h2").all_text_contents() == ["Linux", "Gump", "Trump", "=SUM"]
    assert page.locator("article").nth(2).locator("mark").all_text_contents() == ["川普", "Trump"]


def test_quoted_text_stays_text(page):
    assert MARKUP in page.locator("blockquote").last.text_content()
    assert page.locator("img").count() == 0
    assert {link.get_attribute("href") for link in page.locator("a").all()} == {"https://news.example/1"}


def test_a_review_by_keyboard_comes_back_as_a_glossary(page):
    for key in "t", "e":
        page.keyboard.press(key)
    page.keyboard.insert_text('阿甘 "a"')
    for key in "Enter", "x", "2", "a":
        page.keyboard.press(key)
    assert page.locator("#tally").text_content() == "3 of 4 decided"
    pairs = downloaded(page)
    assert [pair[:3] for pair in pairs] == [
        ("Linux", "Linux", "keep"),
        ("Gump", '阿甘 "a"', "approved"),
        ("Trump", "特朗普", "approved"),
        ("Trump", "川普", "forbidden"),
        ("=SUM", "求和", "attested"),
    ]
    assert (pairs[2].row.cells["Client"], pairs[2].row.cells["quote"]) == ("A, B", "𠮷说特朗普（Trump）")


def test_undo_leaves_a_guess_a_guess(page):
    for key in "j", "a", "k", "u":
        page.keyboard.press(key)
    assert downloaded(page)[1][:3] == ("Gump", "冈普", "guessed")

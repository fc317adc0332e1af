"""What a fresh install answers with no index and no network."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oovtrans import Translator
from oovtrans.answers.choice import Chooser
from oovtrans.flow import Flow
from oovtrans.lexicon.dictionary import senses_of
from oovtrans.lexicon.guesses import guess
from oovtrans.lexicon.sounds import likeness
from oovtrans.lexicon.speller import spell
from oovtrans.ranking.model import shipped
from oovtrans.records import Entry, Results


def test_a_bundled_finding_has_an_address_and_counts_but_no_sentence():
    answer = Translator().translate("Federal Reserve Board")
    first = answer.candidates[0]
    assert answer.status == "attested"
    assert "储" in first.text or "准" in first.text
    assert first.pages >= sum(first.regions.values()) > 0
    assert first.evidence[0].url.startswith("http")
    assert first.evidence[0].quote is None


def test_saved_snippets_leave_the_bundled_findings_out(tmp_path):
    (saved := tmp_path / "none.jsonl").write_text("", encoding="utf-8")
    assert Translator().translate("Brookings Institution").status == "attested"
    assert Translator(snippets=saved).translate("Brookings Institution").status != "attested"


def test_a_surname_in_use_does_not_contradict_the_full_name(oovtrans, tmp_path):
    (path := tmp_path / "g.csv").write_text("Jerome Powell,杰隆·鲍威尔\nJerome Powell,杰隆·包威而\n", encoding="utf-8")
    lines = oovtrans("verify", path, "--format", "jsonl", code=1).stdout.splitlines()
    assert [json.loads(line)["verdict"] for line in lines] == ["unattested", "contradicted"]


def test_the_findings_answer_both_ways():
    assert Translator().translate("布魯金斯學會").candidates[0].text.startswith("Brookings")


@pytest.mark.parametrize("term", ["xqzt vvv", "zzzzzz", "12345", "", "   ", "?!", "QXZJV", "x" * 201])
def test_nonsense_gets_nothing(term):
    answer = Translator().translate(term)
    assert (answer.term, answer.status, answer.candidates) == (term, "none", [])


@pytest.mark.parametrize(
    ("term", "rendering"),
    [
        ("Peter Malinton", "彼得·马林顿"),
        ("Bank of Malinton", "马林顿银行"),
        ("Lake Malinton", "马林顿湖"),
        ("Malinton National Park", "马林顿国家公园"),
    ],
)
def test_an_unknown_term_is_guessed_from_its_parts(term, rendering):
    answer = Translator().translate(term)
    assert (answer.status, answer.candidates[0].text) == ("guessed", rendering)
    assert answer.candidates[0].confidence < 0.9


def test_a_gloss_that_only_mentions_a_term_does_not_translate_it():
    line = "某某 某某 [Mou3 mou3] /Jane Roe (1950-), economist, head of the Example Bank/"
    assert [sense.english for sense in senses_of(line)] == ["Jane Roe"]


def test_sound_tells_a_transliteration_from_its_neighbours():
    right, *wrong = likeness([("karatsev", text) for text in ("卡拉采夫", "网球选手", "卡拉采夫说过这些")])
    assert right > 0 > max(wrong)


@given(st.from_regex("[a-z]{1,14}", fullmatch=True))
def test_a_words_spellings_are_a_distribution(word):
    chances = list(spell(word).values())
    assert chances == sorted(chances, reverse=True)
    assert sum(chances) <= 1.001


@given(st.text(max_size=30) | st.from_regex("([A-Z][a-z]{0,7}|of|the|&|[0-9]|[.'-]| ){1,6}", fullmatch=True))
def test_any_term_can_be_guessed_at(term):
    assert all(0 <= chance <= 1.001 and not text.isascii() for text, chance in guess(term).items())


def first_of(term, entry, **wishes):
    return Flow(Chooser(shipped("best"), **wishes)).answer([Results(term, [], [entry])])[0].candidates[0]


def finding(text, **pages):
    regions = {f"zh-{name}": count for name, count in pages.items()}
    return Entry(text, "bundled", "https://example.cn/", confidence=0.99, pages=sum(pages.values()), regions=regions)


@pytest.mark.parametrize(
    ("term", "entry", "to", "sure"),
    [
        ("Peter Malinton", finding("彼得·马林顿", CN=1), None, True),
        ("Green Harbour", finding("无间道", CN=1), None, False),  # one writer, and nothing bears it out
        ("Green Harbour", finding("无间道", CN=3), None, True),
        ("Peter Malinton", finding("彼得·马林顿", TW=9), None, False),  # another region's
        ("Peter Malinton", finding("彼得·马林顿", TW=9), "zh-TW", True),
    ],
)
def test_a_bundled_finding_is_sure_only_where_it_is_likely_to_hold(term, entry, to, sure):
    first = first_of(term, entry, to=to)
    assert (first.status, first.confidence >= 0.9) == ("attested", sure)


def test_another_regions_wording_gives_way_to_the_dictionary():
    assert first_of("New Zealand", finding("纽国", TW=9)).text == "新西兰"
    assert first_of("New Zealand", finding("纽国", TW=9), to="zh-TW").text == "紐國"


def test_a_doubtful_longer_name_gives_way_to_the_dictionary():
    assert first_of("New Zealand", finding("新西兰队", TW=1)).text == "新西兰"


def test_a_name_is_read_from_a_gloss_that_goes_on_to_describe_it():
    line = "某病 某病 [mou3 bing4] /EXAMPLE-21, the disease first seen in 2021/Well, the usual/"
    assert [sense.english for sense in senses_of(line)] == ["EXAMPLE-21", "Well, the usual"]


def test_one_page_does_not_displace_the_usual_sense_of_an_everyday_word():
    assert first_of("chair", finding("讲座", CN=1)).text == "椅子"


@pytest.mark.parametrize("word", ["apple", "dog", "polish", "cricket", "water", "turkey"])
def test_the_dictionary_offers_no_lone_character_that_is_out_of_use(word):
    answer = Translator(top=10, findings=False).translate(word)
    assert {c.text for c in answer.candidates if len(c.text) == 1} <= set("狗犬水浇擦磨")


def test_a_chinese_term_that_both_the_findings_and_the_dictionary_have():
    assert "computer" in [c.text.lower() for c in Translator().translate("计算机").candidates]

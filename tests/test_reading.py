"""What the default method makes of the ways in which writers gloss a term."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oovtrans.answers.choice import Chooser
from oovtrans.flow import Flow
from oovtrans.ranking.model import shipped
from oovtrans.records import Entry, Results, Snippet
from oovtrans.text import find_term, fold, level


def answer(term, *texts, title="", entries=(), context="", **wishes):
    pairs = [text if isinstance(text, tuple) else (f"https://site{at}.example/", text) for at, text in enumerate(texts)]
    snippets = [Snippet(url=url, title=title, text=text) for url, text in pairs]
    return Flow(Chooser(shipped("best"), **wishes)).answer([Results(term, snippets, [*entries], [], context)])[0]


@pytest.mark.parametrize(
    ("term", "text", "rendering"),
    [
        ("Jim Jordan", "共和党众议员吉姆·乔丹（Jim Jordan）发言。", "吉姆·乔丹"),
        ("principal quantum number", "这个整数称为主量子数（principal quantum number）。", "主量子数"),
        ("suffix array", "我们先建立 suffix array（后缀数组），再做查询。", "后缀数组"),
        ("suffix array", "后缀数组（英语：suffix array）是一种数据结构。", "后缀数组"),
        ("suffix array", "这里的 suffix array 译为后缀数组，下同。", "后缀数组"),
        ("suffix array", "| 3 | 后缀数组 | suffix array | 字符串 |", "后缀数组"),
        ("suffix array", "下面比较两种后缀数组（suffix-arrays）的构造方法。", "后缀数组"),
        ("RSVM", "本文采用排序支持向量机（Ranking Support Vector Machine，RSVM）打分。", "排序支持向量机"),
        ("RSVM", "本文采用排序支持向量机 Ranking Support Vector Machine (RSVM) 打分。", "排序支持向量机"),
        ("Facebook Hacker Cup", "他参加了Facebook黑客杯（Facebook Hacker Cup）。", "Facebook黑客杯"),
        ("John F. Kennedy", "当时的总统约翰·F·肯尼迪（John F. Kennedy）说", "约翰·F·肯尼迪"),
        ("Robert Zemeckis", "電影導演勞勃‧辛密克斯（Robert Zemeckis）表示", "劳勃·辛密克斯"),
        ("Yuen-ren Chao", "语言学家赵元任（Yuen-ren Chao）写道", "赵元任"),
        ("Qian Xuesen", "火箭专家钱学森（Qian Xuesen）回国。", "钱学森"),
        ("Forrest Gump", "他主演了《阿甘正传》（Forrest Gump）。", "阿甘正传"),
    ],
)
def test_one_page_is_enough(term, text, rendering):
    assert answer(term, text, evidence_only=True).candidates[0].text == rendering


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("Thomson", "这种方法有明显的优势（Thomson, 1989）。"),
        ("Rohit Arora", "策略师Rohit Arora表示，市场仍然不稳。"),
        ("Quick Find", "从 Quick Find 开始，我们一步一步改进。"),
    ],
)
def test_what_only_stands_near_a_term_is_not_attested(term, text):
    assert answer(term, text).status != "attested"


def test_a_term_inside_a_longer_name_does_not_take_that_names_translation():
    got = answer("Blue Mountains", "我们到了蓝山国家公园（Blue Mountains National Park）。", evidence_only=True)
    assert "蓝山国家公园" not in [c.text for c in got.candidates if c.status == "attested"]


def test_case_tells_an_acronym_from_a_name():
    texts = (
        "银行通过“环球银行金融电信协会”（SWIFT）汇款。",
        "作家斯威夫特（Swift）写道",
        "讽刺作家斯威夫特 (Swift) 的小说",
    )
    assert answer("SWIFT", *texts).candidates[0].text == "环球银行金融电信协会"
    assert answer("Swift", *texts).candidates[0].text == "斯威夫特"


def test_spellings_in_either_script_are_one_candidate():
    got = answer("Jim Jordan", "众议员吉姆·乔丹（Jim Jordan）", "共和黨的吉姆‧喬丹(Jim Jordan)說")
    assert (got.candidates[0].text, got.candidates[0].pages) == ("吉姆·乔丹", 2)
    assert len({fold(c.text) for c in got.candidates}) == len(got.candidates)


def test_reprints_count_once():
    assert answer("Jim Jordan", *["他问了共和党的众议员吉姆·乔丹（Jim Jordan）这个问题。"] * 5).candidates[0].pages == 1


SYDNEY = (
    ("https://a.example.cn/", "最大的城市悉尼（Sydney）很美。"),
    ("https://b.example.tw/", "第一大城雪梨（Sydney）很熱鬧。"),
)


def test_each_region_gets_its_own_wording():
    assert answer("Sydney", *SYDNEY).candidates[0].text == "悉尼"
    assert answer("Sydney", *SYDNEY, to="zh-TW").candidates[0].text == "雪梨"


def test_a_name_is_written_in_the_regions_script_without_changing_its_sounds():
    assert answer("Harry Porter", "作家哈里·波尔特（Harry Porter）说", to="zh-TW").candidates[0].text == "哈里·波爾特"


@pytest.mark.parametrize(
    ("context", "rendering"),
    [("Serum and liver enzymes of the patients", "天冬氨酸转氨酶"), ("编译器解析源代码", "抽象语法树")],
)
def test_a_context_chooses_the_sense(context, rendering):
    texts = "编译器把代码解析成抽象语法树（AST），再生成指令。", "检测患者血清中的天冬氨酸转氨酶（AST）以评估肝功能。"
    got = answer("AST", *texts, context=context)
    assert [(c.text == rendering, c.sense) for c in got.candidates[:2]] == [(True, 1), (False, 2)]


def test_capitals_of_another_alphabet_are_read_as_a_word():
    assert answer("СССР", "当年的“苏联”（СССР）幅员辽阔。").candidates[0].text == "苏联"


def test_chinese_to_english():
    got = answer("支持向量机", "用 Python 训练支持向量机（Support Vector Machine）模型。")
    assert (got.status, got.candidates[0].text) == ("attested", "Support Vector Machine")


def test_a_label_is_a_dictionary_candidate_and_agreement_raises_it():
    label = Entry("泽米吉斯", "wikidata", "https://data.example/Q1")
    alone = answer("Zemeckis", entries=[label])
    agreed = answer("Zemeckis", "导演泽米吉斯（Zemeckis）说", entries=[label])
    assert (alone.status, agreed.status) == ("dictionary", "attested")
    assert agreed.candidates[0].confidence > alone.candidates[0].confidence


PIECES = st.sampled_from(
    [
        *"（）《》“”，。·： \n\x01",
        "Jim Jordan",
        "JIM JORDANS",
        "吉姆",
        "乔丹",
        "众议员",
        "英语",
        " ... ",
        "𠮷",
        "a",
        "1",
    ]
)
TEXTS = st.lists(PIECES, max_size=30).map("".join)


@given(st.lists(TEXTS, max_size=4), TEXTS, st.sampled_from(["Jim Jordan", "乔丹"]))
def test_quotes_are_verbatim_and_hold_both(texts, title, term):
    got = answer(term, *texts, title=title, evidence_only=True)
    for candidate in got.candidates:
        assert candidate.evidence or candidate.status == "guessed"
        for evidence in candidate.evidence:
            assert any(evidence.quote in text for text in [title, *texts])
            assert fold(candidate.text) in fold(evidence.quote)
            assert any(find_term(term, level(evidence.quote)))
    keys = [fold(candidate.text) for candidate in got.candidates[:3]]
    assert len(keys) < 3 or not any(all(key in whole for key in keys) for whole in keys)


@given(st.lists(TEXTS, min_size=1, max_size=5))
def test_an_answer_does_not_depend_on_its_batch(texts):
    flow = Flow(Chooser(shipped("best"), explain=True))
    batch = [Results("Jim Jordan", [Snippet(text=text)]) for text in texts]
    assert flow.answer(batch) == [flow.answer([results])[0] for results in batch]

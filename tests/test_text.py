import pytest
from hypothesis import given
from hypothesis import strategies as st

from oovtrans.text import find_term, fold, has_han, level, printable


def found(term, text):
    return [text[start:end] for start, end in find_term(term, level(text))]


@pytest.mark.parametrize(
    ("term", "text", "mentions"),
    [
        ("C", "C、C++ 和 C# 都源于 C语言", ["C", "C"]),
        ("C++", "C、C++ 和 C#", ["C++"]),
        ("API", "两种APIs，不是 rapid", ["APIs"]),
        ("William", "Williams 和 William", ["William"]),
        ("Estee Lauder", "雅诗兰黛（Estée Lauder）", ["Estée Lauder"]),
        ("hop by hop", "逐跳（Hop-by-Hop）", ["Hop-by-Hop"]),
        ("NASA", "（ＮＡＳＡ）", ["ＮＡＳＡ"]),
    ],
)
def test_a_term_is_found_as_whole_words(term, text, mentions):
    assert found(term, text) == mentions


def test_spellings_that_differ_in_script_width_or_dot_fold_together():
    assert len({fold(text) for text in ("約翰‧史密斯", "约翰·史密斯", "约翰•史密斯", "约翰 史密斯")}) == 1
    assert fold("Ｆacebook黑客杯") == fold("facebook 黑客杯") != fold("黑客杯")


def test_han_reaches_past_the_basic_plane_and_leaves_quotes_out():
    assert has_han("𠮷")
    assert not has_han("“”、かな")


@given(st.text())
def test_levelling_keeps_every_position(text):
    assert len(level(text)) == len(text)


@given(st.text())
def test_printable_text_is_one_line_without_escapes(text):
    assert len(printable(text).splitlines()) <= 1
    assert "\x1b" not in printable(text)

"""Text going to a service cannot act as a command, and text coming back cannot act on a terminal."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oovtrans.sources.web.wording import plain, query, rendering

quick = settings(derandomize=True, max_examples=150, deadline=None, database=None)
awkward = st.text(st.sampled_from('"“\\*?~:!<- \t\n\x1b\ud800a中') | st.characters(), max_size=200)


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("C++", '"C++"'),
        ("Yahoo! Japan", '"Yahoo! Japan"'),
        ('Dwayne "The Rock" Johnson', '"Dwayne The Rock Johnson"'),
        ("a insource:/b*/ !!g c", '"a insource /b / g c"'),
    ],
)
def test_a_term_becomes_one_phrase(term, expected):
    assert query(term) == expected


@quick
@given(awkward, st.lists(awkward, max_size=5))
def test_a_query_has_one_phrase_no_command_and_a_bounded_length(term, hints):
    text = query(term, hints)
    assert text.startswith('"') and text.count('"') == 2
    assert not any(word.startswith(tuple("!:<?")) for word in text.split())
    assert not set(text) & set("\\*~")
    assert len(text) <= 300


@quick
@given(awkward)
def test_plain_text_has_no_control_characters(text):
    assert not {unicodedata.category(char) for char in plain(text)} & {"Cc", "Cs", "Zl", "Zp"}


@pytest.mark.parametrize(
    ("term", "title", "expected"),
    [
        ("Titanic", "泰坦尼克号 (1997年电影)", "泰坦尼克号"),
        ("Titanic", "泰坦尼克号（电影）", "泰坦尼克号"),
        ("Titanic", "泰坦尼克号(电影)", "泰坦尼克号"),
        ("Python", "Python (编程语言)", ""),
        ("Java", "JAVA", ""),
        ("iron(III) oxide", "氧化铁", "氧化铁"),
        ("三价铁", "Iron(III)", "Iron(III)"),
        ("微信", "微信", ""),
    ],
)
def test_a_title_loses_its_qualifier_and_must_be_translated(term, title, expected):
    assert rendering(term, title) == expected

from hypothesis import given
from hypothesis import strategies as st

from oovtrans.codes import Vocabulary
from oovtrans.corpus.passages import words, words_of
from oovtrans.text import level

LETTERS = "中文字a \U00020000"


@given(
    st.lists(st.text(LETTERS, max_size=5), max_size=12, unique=True).map(lambda strings: [*{*strings, "文字"}]),
    st.lists(st.text(LETTERS, max_size=30), min_size=1, max_size=4),
)
def test_a_vocabulary_finds_what_a_plain_search_does(strings, texts):
    owners, rows = Vocabulary(strings).found_in(texts)
    assert sorted(zip(owners.tolist(), rows.tolist(), strict=True)) == [
        (number, row)
        for number, text in enumerate(texts)
        for row, string in enumerate(strings)
        if string in text and 4 <= len(string.encode("utf-16-le")) <= 8
    ]


@given(st.text(st.characters(), min_size=1, max_size=20))
def test_a_long_text_is_levelled_as_its_parts_are(text):
    assert level(f"體{text}" * 200) == level(f"體{text}") * 200


def test_the_words_of_the_index():
    assert words("用C++和ＳＶＭ（支援向量機）, 2.0").split() == [*"用c++和", "svm", *"(支援向量机)20"]


@given(st.lists(st.text("ab 中(é", max_size=8), max_size=5))
def test_texts_have_the_same_words_together_as_alone(texts):
    assert [text.split() for text in words_of(texts)] == [words(text).split() for text in texts]

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oovtrans.errors import InputError
from oovtrans.network.pairs import read_pairs
from oovtrans.network.terms import pieces, term_of, tokens

PAIRS = [("The river is deep.", "河很深。"), ("He has no money.", "他没有钱。")]
TMX = """<?xml version="1.0"?><tmx version="1.4"><body>
<tu><tuv xml:lang="zh-CN"><seg>河很深。</seg></tuv><tuv xml:lang="fr"><seg>La rivière est profonde.</seg></tuv>
<tuv xml:lang="EN-US">
<seg>The <bpt i="1">&lt;a title="<sub>Map</sub>"></bpt>river<ept i="1">&lt;/b></ept> is deep.</seg></tuv></tu>
<tu><tuv lang="en"><seg>He has <hi>no</hi> money.</seg></tuv><tuv lang="zh"><seg>他没有钱。</seg></tuv></tu>
<tu><tuv lang="en"><seg>Not translated.</seg></tuv></tu></body></tmx>"""


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("studies", "studied"),
        ("activities", "Activity"),
        ("世界貿易", "世界贸易"),
        ("1,000", "1000"),
        ("Go\u0308del", "Gödel"),
    ],
)
def test_forms_of_a_word_are_one_term(first, second):
    assert term_of(first) == term_of(second) != ""


@pytest.mark.parametrize(("first", "second"), [("AIDS", "aids"), ("C", "C++"), ("C", "C#"), ("WHO", "who")])
def test_case_and_symbols_keep_terms_apart(first, second):
    assert pieces(term_of(first)) != pieces(term_of(second))


def test_derivatives_are_translated_apart_and_matched_together():
    assert term_of("directive") != term_of("direct")
    assert pieces(term_of("directive")) == pieces(term_of("direct"))


@given(st.text(st.one_of(st.characters(), st.sampled_from("的银行𠮷 İß'-"))))
def test_tokens_lie_in_order_within_the_text(text):
    edges = [0, *(edge for _, start, end in tokens(text) for edge in (start, end)), len(text)]
    assert edges == sorted(edges)


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("a.tsv", "The river is deep.\t河很深。\nHe has no money.\t他没有钱。\n", "utf-8"),
        ("a.tsv", "id\tzh\ten\r\n1\t河很深。\tThe river is deep.\r\n\r\n2\t他没有钱。\tHe has no money.\r\n", "utf-16"),
        ("a.csv", "en;zh\nThe river is deep.;河很深。\nHe has no money.;他没有钱。\n", "gb18030"),
        ("a.tmx", TMX, "utf-8"),
    ],
)
def test_pairs_are_read_from_each_format(tmp_path, name, text, encoding):
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert list(read_pairs([tmp_path / name])) == PAIRS


def test_aligned_files_may_come_in_either_order(tmp_path):
    files = tmp_path / "corpus.en", tmp_path / "corpus.zh"
    for file, lines in zip(files, zip(*PAIRS, strict=True), strict=True):
        file.write_text("\n\n".join(lines), encoding="utf-8")
    assert list(read_pairs(files)) == list(read_pairs(files[::-1])) == PAIRS


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.en": "one\ntwo", "a.zh": "一"}, "has 2 lines and .* has 1"),
        ({"a.en": "one"}, "no file to be aligned with"),
        ({"a.tsv": "English\tFrench\none\tun\n"}, "holds no English-Chinese pairs"),
        ({"a.tsv": ""}, "holds no English-Chinese pairs"),
        ({"a.tmx": '<!DOCTYPE tmx [<!ENTITY e "x">]><tmx>&e;</tmx>'}, "entities"),
    ],
)
def test_bad_pairs_are_refused_with_the_cause(tmp_path, files, message):
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        list(read_pairs([tmp_path / name for name in files]))


def test_a_glossary_gives_its_settled_terms_and_not_their_contexts(tmp_path):
    rows = ["term,translation,status,context", "kelp,海带|昆布,approved,Kelp grows in all the cold seas"]
    rows += ["kelp,凯尔普,forbidden,", "Zorblax,佐布拉,guessed,Nobody knows what Zorblax is"]
    (tmp_path / "a.csv").write_text("\n".join(rows), encoding="utf-8")
    assert list(read_pairs([tmp_path / "a.csv"])) == [("kelp", "海带"), ("kelp", "昆布")]


def test_the_english_column_is_not_guessed(tmp_path):
    (tmp_path / "a.tsv").write_text("La rivière est profonde.\tThe river is deep.\t河很深。\n", encoding="utf-8")
    with pytest.raises(InputError, match="--column"):
        list(read_pairs([tmp_path / "a.tsv"]))
    assert list(read_pairs([tmp_path / "a.tsv"], "2")) == PAIRS[:1]

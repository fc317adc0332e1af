import pytest

from oovtrans.errors import InputError
from oovtrans.lexicon.entries import Glossary

TABLE = """term,translation,status,proposed
Federal Reserve,美聯儲|联储,,
Federal Reserve,聯邦 預備隊,禁用,
Turkey,土耳其,Approved,
turkey,火鸡,approved,
WHO,世卫组织,,
Apple,苹果公司,,
C++,,keep-in-English,
kernel,核心,attested,核心
Gump,冈普,guessed,冈普
Powell,鲍威尔,guessed,波维尔
Lagarde,拉加德,none,
Frankfurt,法兰克福,draft,
Oslo,,,
"""


@pytest.fixture
def glossary(tmp_path):
    (tmp_path / "g.csv").write_text(TABLE, encoding="utf-8")
    return Glossary.load(tmp_path / "g.csv")


@pytest.mark.parametrize(
    ("term", "approved"),
    [
        ("federal  reserve", ["美聯儲", "联储"]),
        ("美联储", ["Federal Reserve"]),
        ("Turkey", ["土耳其"]),
        ("turkey", ["火鸡"]),
        ("C++", ["C++"]),
        ("Powell", ["鲍威尔"]),
        ("Lagarde", ["拉加德"]),
        *((term, []) for term in ("who", "apple", "C", "kernel", "Gump", "Frankfurt", "Oslo", "联邦预备队", "")),
    ],
)
def test_only_a_persons_decision_is_approved(glossary, term, approved):
    assert glossary.approved(term) == approved


def test_forbidden_renderings_are_folded(glossary):
    assert glossary.forbidden("Federal Reserve") == {"联邦预备队"}


def test_a_mistyped_status_is_not_taken_for_approval(tmp_path):
    (tmp_path / "g.csv").write_text("term,translation,status\nTrump,川普,forbiden\n", encoding="utf-8")
    with pytest.raises(InputError, match='line 2: "forbiden" is not a status'):
        Glossary.load(tmp_path / "g.csv")

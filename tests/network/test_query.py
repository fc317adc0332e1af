import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oovtrans import Translator
from oovtrans.retrieval import formats
from oovtrans.retrieval.query import Clause, Query, Translation
from oovtrans.retrieval.switches import PARTS
from oovtrans.retrieval.translation import QueryTranslator

QUOTED = r'"(?:[^"\\]|\\.)*"'


def best(graph, text, **options):
    query = QueryTranslator(graph, **options).translate(text)
    return [clause.translations[0].text for clause in query.clauses if clause.kind != "expansion"]


def added(graph, text, **options):
    query = QueryTranslator(graph, **options).translate(text)
    return {clause.translations[0].text for clause in query.clauses if clause.kind == "expansion"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("human rights violations", "人权 (违反|侵犯)"),
        ("加密设备出口", "encrypt\\w* (device|equipment) exports?"),
        ("World Trade Organization membership", "世界贸易组织 (成员|会员).*"),
        ("混合燃料汽车", "hybrid fuel cars?"),
        ("AIDS in China", "艾滋病 中国"),
        ("新闻工作者风险", "journalists? risk"),
    ],
)
def test_the_papers_examples(shipped, text, expected):
    assert re.fullmatch(expected, " ".join(best(shipped, text)))


@pytest.mark.parametrize("part", ["splitting", "joint"])
def test_the_other_words_choose_the_sense(small, part):
    alone = PARTS - ({"splitting", "joint"} - {part})
    assert best(small, "剧院的出口", parts=alone)[-1] == "exit"
    assert best(small, "钢材的出口", parts=alone)[-1] == "exports"


def test_without_context_a_term_has_one_translation_everywhere(small):
    blind = PARTS - {"splitting", "joint"}
    assert best(small, "剧院的出口", parts=blind)[-1] == best(small, "钢材的出口", parts=blind)[-1]


def test_missing_terms_lie_between_the_querys_own(small):
    assert "发动机" in added(small, "driver fuel") | added(small, "car fuel")
    assert not added(small, "car fuel", parts=PARTS - {"expansion"})


def test_one_word_is_expanded_and_a_long_query_is_not(small):
    assert "燃料" in added(small, "car")
    assert not added(small, "car doctor river theatre")


@pytest.mark.parametrize("text", ["organic or natural foods", "有机或天然食品"])
def test_or_is_kept(shipped, text):
    first = QueryTranslator(shipped).translate(text).clauses[0]
    assert (first.kind, len(first.parts)) == ("or", 2)


def test_words_that_the_network_lacks_go_to_the_term_translator(small, tmp_path):
    glossary = tmp_path / "glossary.csv"
    glossary.write_text("term,translation\nZorblax,佐布拉\n", encoding="utf-8")
    translator = Translator(private=True, glossary=glossary)
    assert best(small, "Zorblax engine", translator=translator) == ["佐布拉", "发动机"]
    assert best(small, "Zorblax engine", translator=translator, parts=PARTS - {"oov"})[0] == "Zorblax"
    assert QueryTranslator(small).translate("Zorblax engine").untranslated() == ["Zorblax"]


WORDS = ["bank", "or", "或", "的", "出口", "World Trade Organization", "of", "AIDS", "7", "C++", "𠮷", ","]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3)))
def test_any_text_gives_weights_from_zero_to_one(small, words):
    query = QueryTranslator(small).translate(" ".join(words))
    assert all(0 <= item.weight <= 1 for clause in query.walk() for item in (clause, *clause.translations))


@given(st.text(st.sampled_from('ab中 "\\()^:*+-/~OR'), min_size=1))
def test_a_translation_stays_text_in_a_search_engines_syntax(text):
    query = Query("", "en", [Clause("x", "word", 1, [Translation(text, 0.5, "network", "x")])])
    quoted = re.fullmatch(rf"\(({QUOTED})\^0\.5\)", formats.lucene(query))[1]
    assert re.sub(r"\\(.)", r"\1", quoted[1:-1]) == text
    (clause,) = json.loads(formats.opensearch(query, "body"))["query"]["bool"]["should"]
    assert clause["dis_max"]["queries"] == [{"match_phrase": {"body": {"query": text, "boost": 0.5}}}]


def test_the_command_writes_each_format(oovtrans, small_file):
    def query(*arguments):
        return oovtrans("query", "World Trade Organization", "--network", small_file, *arguments).stdout

    assert query().startswith("World Trade Organization: 世界贸易组织 1.00")
    assert json.loads(query("--format", "json"))["clauses"][0]["kind"] == "phrase"
    assert query("--format", "lucene").startswith('("世界贸易组织"^1 OR ')
    assert '"match_phrase":{"body":' in query("--format", "opensearch", "--field", "body")
    assert query("--translator", "none").startswith("World: World 1.00 (kept)")


@pytest.mark.parametrize(("text", "message"), [("the of", "no words to search for"), ("a " * 3000, "Shorten it")])
def test_unusable_queries_are_refused(oovtrans, small_file, text, message):
    assert message in oovtrans("query", text, "--network", small_file, code=2).stderr


@pytest.fixture
def with_glossary(oovtrans, small_file, tmp_path):
    rows = ["bank,河畔,", "loan,贷款,forbidden", "loan,借款,", "engine,发动机,forbidden", "car,,keep"]
    rows += ["Bank for the River,护河银行,", "Zorblax,佐布拉,", "doctor,郎中,draft"]
    (tmp_path / "terms.csv").write_text("\n".join(["term,translation,status", *rows]), encoding="utf-8")

    def query(text):
        options = "--network", small_file, "--glossary", tmp_path / "terms.csv", "--format", "json"
        clauses = json.loads(oovtrans("query", text, *options).stdout)["clauses"]
        return {clause["source"]: [t["text"] for t in clause["translations"]] for clause in clauses if clause["source"]}

    return query


def test_an_approved_translation_is_the_only_one(with_glossary):
    assert with_glossary("banks and loans for cars") == {"banks": ["河畔"], "loans": ["借款"], "cars": ["car"]}
    assert with_glossary("the Bank for the River") == {"Bank for the River": ["护河银行"]}
    assert with_glossary("佐布拉的河畔") == {"佐布拉": ["Zorblax"], "河畔": ["bank"]}


def test_a_forbidden_translation_is_never_offered_and_a_draft_does_not_win(with_glossary, small):
    assert best(small, "engine") == ["发动机"]
    found = with_glossary("engine and doctor")
    assert "发动机" not in found["engine"]
    assert found["doctor"][0] == "医生"

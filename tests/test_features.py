import pytest
from hypothesis import given
from hypothesis import strategies as st

from oovtrans.features.describe import describe
from oovtrans.features.paper import chi_square, length_ratio, phonetic_and_semantic, phonetic_value
from oovtrans.methods import METHODS
from oovtrans.records import Proposal, Snippet
from oovtrans.snippets import Pages


def features(term, candidate, *texts):
    proposal = Proposal(candidate, [candidate], [], {})
    describe(Pages(term, [Snippet(text=text) for text in texts]), [proposal], METHODS["paper"])
    return proposal.features


def test_the_length_ratio_of_sars():
    assert length_ratio("SARS", "非典型肺炎") == pytest.approx(4 / 3)


def test_capitoline_museum():
    # The paper has 0.8 and 0.9, by spelling rules that it does not give. Ours give kptln against kptln.
    sound = phonetic_value("Capitoline", "卡比多里尼")
    assert sound == 1
    assert phonetic_and_semantic("Capitoline Museum", "卡比多里尼博物馆") == (1 + sound) / 2
    assert (
        phonetic_and_semantic("Capitoline Museum", "罗马博物馆") == (1 + phonetic_value("Capitoline", "罗马")) / 2 < 0.8
    )


def test_the_distance_of_aarp_is_that_of_the_nearest_pair():
    text = "《AARP杂志》读者很多，它属于美国退休者协会(AARP)。每期《AARP杂志》都寄给会员。"
    assert features("AARP", "美国退休者协会", text)["CO_Dist"] == 1


def test_counts_and_ranks():
    got = features("AARP", "协会", "只有 AARP", "协会(AARP)，协会", "另一个协会", "AARP是一个协会")
    expected = {"Len": 2, "Freq": 3, "TF": 4, "DF": 3, "CO_Freq": 2, "CO_Dist": 2, "T_Rank": 2, "A_Rank": 3}
    expected |= {"S_Rank": 8, "D_Rank": 6, "R_Rank": 0.25 + 0.75 * 4 / 3}
    assert {name: got[name] for name in expected} == pytest.approx(expected)
    assert len(got) == 19


@given(st.text("x协会，", max_size=40))
def test_the_nearest_pair_is_the_nearest_of_all(text):
    pages = Pages("x", [Snippet(text=text)])
    places = pages.places(["协会"])
    distances = [max(first - end, start - last) for start, end in places for first, last in pages.mentions]
    meeting = pages.meetings(places).get(0)
    assert (meeting and meeting.distance) == min(distances, default=None)


def test_chi_square():
    assert chi_square(10, 20, 30, 40) == pytest.approx(100 * (400 - 600) ** 2 / (30 * 40 * 60 * 70))


def test_chi_square_tells_a_rare_string_from_a_common_one_when_every_snippet_has_the_term():
    texts = ["我们看阿甘正传 Gump", "阿甘正传 Gump 我们"]
    assert features("Gump", "阿甘正传", *texts)["CV"] > 10 * features("Gump", "我们", *texts)["CV"] > 0


@pytest.mark.parametrize(
    ("text", "holding"),
    [
        ("协会（AARP）", "PD NR BNR SMW"),
        ("AARP (协会)", "PD NR BNR SMW"),
        ("协会 AARP", "PD NR"),
        ("AARP的全称是协会", "PD SMW"),
        ("AARP是一个协会", "PD"),
        ("AARP一二三四五六七八九十百协会", ""),
    ],
)
def test_boolean_features(text, holding):
    got = features("AARP", "协会", text)
    assert {name: got[name] for name in ("PD", "NR", "BNR", "SMW")} == {
        name: 1 if name in holding.split() else -1 for name in ("PD", "NR", "BNR", "SMW")
    }

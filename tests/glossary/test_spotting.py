import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oovtrans.glossary.spotting import spot_terms


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("Yesterday it rained. People stayed at home, and I didn't go out on Monday.", {}),
        ("President Joan Ferreira spoke. Ferreira's aide left with Dr. Ferreira.", {"Joan Ferreira": 3}),
        ("Anna Berg met Paul Berg. Then Berg left.", {"Anna Berg": 1, "Paul Berg": 1, "Berg": 1}),
        ("They saw William, and later Williams.", {"William": 1, "Williams": 1}),
        ("Neural networks grew. A neural network needs GPUs; one GPU is slow.", {"neural network": 2, "GPU": 2}),
        ("She left the Bank of England for Procter & Gamble.", {"Bank of England": 1, "Procter & Gamble": 1}),
        ("We use C, C++ and C# in the U.S. now.", {"C": 1, "C++": 1, "C#": 1, "U.S.": 1}),
        ('He sang "Return to the River" twice.', {"Return to the River": 1}),
        ("We sell a green door policy (GDP) here.", {"green door policy": 1, "GDP": 1}),
        ("Run getUserName from /usr/Local/Bin or see https://a.example/Big_Page today.", {}),
        ("How We Found a Better Way to Work", {}),
        ("THIS IS ALL THAT WE KNOW.", {}),
        ("They Said That The People Of Jakarta Had No Time.", {"Jakarta": 1}),
        ("7. Making Further Copies.", {}),
        ("It comes WITHOUT ANY PROMISE from NASA JPL.", {"NASA JPL": 1}),
        ("WE SAW JAKARTA'S PORT AND/OR JAKARTA.", {"JAKARTA": 2}),
        ("A Shared Library is one of the Shared Libraries.", {"Shared Library": 2}),
        ("这是中文。", {}),
    ],
)
def test_terms_are_spotted_and_merged(text, counts):
    assert {term.term: term.count for term in spot_terms([text])} == counts


def test_the_context_is_the_sentence_of_the_first_mention():
    [term] = spot_terms(["It was late. We flew to Jakarta that night. We liked Jakarta."])
    assert term.context == "We flew to Jakarta that night"


WORDS = [
    "Bank",
    "of",
    "the",
    "Mr.",
    "King",
    "Oslo",
    "kernel",
    "NASA",
    "11",
    "&",
    '"',
    ".",
    "’s",
    "-",
    "(",
    "内核",
    "May",
]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS), max_size=14).map(" ".join) | st.text(max_size=30))
def test_every_form_is_in_the_text(text):
    assert all(form in text for term in spot_terms([text]) for form in term.forms)

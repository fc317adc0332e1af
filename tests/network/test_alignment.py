from collections import defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oovtrans.lexicon.alignment import NULL, align

sentences = st.lists(st.sampled_from("abcdef"), max_size=5)


def textbook_model_one(pairs, rounds):
    counts = {(s, t): 1.0 for left, right in pairs for s in left for t in right}
    for _ in range(rounds):
        totals = defaultdict(float)
        for (s, _), count in counts.items():
            totals[s] += count
        chances = {(s, t): count / totals[s] for (s, t), count in counts.items()}
        counts = dict.fromkeys(counts, 1e-12)
        for left, right in pairs:
            for t in right:
                for s in left:
                    counts[s, t] += chances[s, t] / (sum(chances[other, t] for other in left) + NULL)
    return counts


def as_table(links, values):
    ends = zip(links.source, links.target, values, strict=True)
    return {(links.source_words[s], links.target_words[t]): value for s, t, value in ends}


@given(st.lists(st.tuples(sentences, sentences), max_size=12))
def test_counts_are_those_of_the_textbook_algorithm(pairs):
    links = align(pairs, rounds=3)
    assert as_table(links, links.forward) == pytest.approx(textbook_model_one(pairs, 3), abs=1e-4)
    assert (links.agreed <= links.forward + 1e-6).all()


def test_words_find_their_translations():
    links = align([(["red", "car"], ["红", "车"]), (["red", "tea"], ["红", "茶"]), (["green", "tea"], ["绿", "茶"])])
    strong = {pair for pair, count in as_table(links, links.agreed).items() if count > 0.5}
    assert strong == {("red", "红"), ("car", "车"), ("tea", "茶"), ("green", "绿")}

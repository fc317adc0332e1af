import re
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from oovtrans.candidates.pat import LONGEST, key_terms
from oovtrans.candidates.proposals import shortlist
from oovtrans.methods import Method
from oovtrans.records import Snippet
from oovtrans.snippets import Pages

TEXT = st.text("信息检索𠮷·，a", max_size=80)


def by_counting(text, alpha):
    runs = re.findall("[信息检索𠮷]+(?:·[信息检索𠮷]+)*", text)
    counts = Counter(
        run[i:j] for run in runs for i in range(len(run)) for j in range(i + 2, min(len(run), i + LONGEST) + 1)
    )
    common = {string: n for string, n in counts.items() if n >= 2}

    def cohesion(string):
        longest = max((n for other, n in common.items() if string in (other[1:], other[:-1])), default=0)
        return (common[string] - longest) / common[string]

    return {string: n for string, n in common.items() if cohesion(string) >= alpha and string.strip("·") == string}


@settings(max_examples=300)
@given(TEXT, st.integers(1, 3), st.sampled_from([0, 0.4, 1]))
def test_the_tree_agrees_with_counting(text, copies, alpha):
    assert key_terms(text * copies, alpha) == by_counting(text * copies, alpha)


def test_the_papers_example():
    assert key_terms("中文信息抽取\n信息检索", 0.4) == {"信息": 2}


def test_cohesion_drops_fragments():
    assert key_terms("看阿甘正传，是阿甘正传，阿甘正传好", 0.4) == {"阿甘正传": 3}


def test_repetitive_text_gives_few_strings():
    assert len(key_terms("哈" * 100_000, 0)) == LONGEST - 1


@given(st.lists(TEXT, max_size=6))
def test_the_shortlist_is_the_top_by_d_rank(texts):
    pages = Pages("x", [Snippet(text=text) for text in texts])

    def d_rank(string):
        return len(string) * sum(string in text for text in texts)

    expected = sorted(map(d_rank, key_terms(pages.text, 0.4)), reverse=True)[:3]
    assert [d_rank(string) for string in shortlist(pages, Method("paper", False, 1, shortlist=3))] == expected


def test_each_initial_ranking_has_its_own_favourite():
    texts = ["x 信息，" * 9, "x 检索系统", "x 检索系统", "x " * 200 + "自然语言处理，自然语言处理"]
    pages = Pages("x", [Snippet(text=text) for text in texts])
    first = {
        name: shortlist(pages, Method("paper", False, 1, initial=name))[0] for name in ("S_Rank", "D_Rank", "R_Rank")
    }
    assert first == {"S_Rank": "信息", "D_Rank": "检索系统", "R_Rank": "自然语言处理"}

import json
from math import log

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oovtrans.errors import InputError
from oovtrans.network.building import grow, pruned
from oovtrans.network.graph import Graph
from oovtrans.network.links import strengths
from oovtrans.network.model import Network
from oovtrans.network.neighbourhood import neighbourhood
from oovtrans.network.sparse import row
from oovtrans.network.strength import FLAT, strength
from oovtrans.network.synonyms import clusters
from oovtrans.network.terms import term_of
from oovtrans.network.wordnet import WordNet


def about(graph, text):
    return neighbourhood(graph, text, 10)


@pytest.mark.parametrize(
    ("english", "chinese"), [("hospital", "医院"), ("loan", "贷款"), ("World Trade Organization", "世界贸易组织")]
)
def test_translations_are_learned_in_both_directions(small, english, chinese):
    assert next(iter(about(small, english).translations)) == chinese
    assert next(iter(about(small, chinese).translations)) == english


def test_link_strength_is_equation_one():
    theta = 10 / (30 + 78 - 10 + 2)
    flat = -theta / log(theta)
    assert strength(10, 30, 78, 4, 20) == pytest.approx(FLAT * flat - (1 - FLAT) * theta * log(4 / 40))
    assert strength(10, 30, 78, 0, 20) == pytest.approx(FLAT * flat)
    assert strength(10, 30, 78, 0, 0) == pytest.approx(flat)


def test_links_are_cut_at_the_threshold(network, pairs):
    strict = strengths(grow(Network(threshold=0.2), pairs))
    assert 0 < strict.nnz < network.together.nnz
    assert strict.data.min() >= 0.2


def test_wordnet_gives_distances_and_keeps_monosemous_words_whole(wordnet_folder, pairs):
    wordnet = WordNet(wordnet_folder)
    others = "automobile", "vehicle", "boat", "zebra"
    assert ([wordnet.distance("car", term_of(other)) for other in others], wordnet.depth) == ([1, 2, 3, 0], 3)
    stored = pruned(grow(Network(), pairs, wordnet)).stored()
    graph = Graph(stored)
    assert row(stored.tables["distances"], graph.find("car"))[graph.find("engin")] == 4
    assert about(graph, "car").synonyms == ["automobile"]

    (wordnet_folder / "index.noun").write_text("bank n 1 1 @ 1 0 00000001")
    assert not about(Graph(grow(Network(), pairs, WordNet(wordnet_folder)).stored()), "bank").senses


def test_a_super_term_sums_its_members_counts(small):
    car, engine = small.find("car"), small.find("engin")
    assert small.neighbours(car)[engine] == pytest.approx(strength(2 + 2, 4 + 4, 4, 0, 0))
    assert small.neighbours(car, False)[engine] == pytest.approx(strength(2, 4, 4, 0, 0))


@given(st.permutations(range(7)))
def test_min_max_cut_finds_planted_clusters(order):
    planted = np.array([0, 0, 0, 1, 1, 2, 2])[order]
    affinity = np.where(planted[:, None] == planted, 0.9, 0.02) + 0.1 * np.eye(7)
    assert sorted(planted[members].tolist() for members in clusters(affinity)) == [[0, 0, 0], [1, 1], [2, 2]]


def test_a_polysemous_term_is_split_and_each_sense_has_its_cues(small):
    cues = {sense.translations[0]: set(sense.cues) for sense in about(small, "bank").senses}
    assert "loan" in cues["银行"] - cues["岸边"]
    assert "river" in cues["岸边"] - cues["银行"]
    assert not about(small, "hospital").senses


def test_an_update_adds_to_what_was_known(small, network):
    new = [("The bank sells insurance.", "银行出售保险。"), ("Insurance is dear.", "保险很贵。")]
    grown = Graph(pruned(grow(network, new)).stored())
    assert next(iter(about(grown, "insurance").translations)) == "保险"
    assert about(grown, "bank").pairs == about(small, "bank").pairs + 1
    assert [sense.cues for sense in about(grown, "bank").senses] == [s.cues for s in about(small, "bank").senses]
    assert about(grown, "car").synonyms == ["automobile"]
    assert not small.find("insurance")


def test_an_update_mixes_old_and_new_models(network):
    new = [("The bank is muddy.", "岸边很泥泞。"), ("The bank has a vault.", "银行有金库。")] * 5
    cues = {s.translations[0]: set(s.cues) for s in about(Graph(grow(network, new).stored()), "bank").senses}
    assert {"loan", "vault"} <= cues["银行"]
    assert {"river", "muddy"} <= cues["岸边"]


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(
            *(
                st.lists(st.sampled_from(w.split()), max_size=4).map(" ".join)
                for w in ("bank the tea 7 .", "银行 的 茶 tea")
            )
        ),
        min_size=1,
        max_size=30,
    )
)
def test_any_pairs_give_a_network_that_can_grow(pairs):
    network = pruned(grow(pruned(grow(Network(), pairs)), pairs))
    assert network.pairs == 2 * len(pairs)
    assert all(np.isfinite(table.data).all() for table in network.tables.values())


def test_a_folder_without_all_of_wordnet_is_refused(tmp_path, wordnet_folder):
    data = wordnet_folder / "data.noun"
    data.write_text(data.read_text().rpartition("\n")[0])
    with pytest.raises(InputError, match="does not hold WordNet"):
        WordNet(wordnet_folder)
    with pytest.raises(InputError, match="does not hold WordNet"):
        WordNet(tmp_path)


def test_build_update_and_show(oovtrans, samples, tmp_path, wordnet_folder):
    file, more = tmp_path / "mine.network", tmp_path / "more.tsv"
    assert "co-occurrence alone" in oovtrans("network", "build", samples / "parallel.tsv", "-o", file).stderr
    more.write_text("kelp\t海带\n", encoding="utf-8")
    assert "alone" not in oovtrans("network", "update", more, "--network", file, "--wordnet", wordnet_folder).stderr
    shown = oovtrans("network", "show", "kelp", "--network", file, "--format", "json").stdout
    assert json.loads(shown)["translations"] == {"海带": 1}
    shown = oovtrans("network", "show", "出口", "--network", file, "--plot", tmp_path / "a.svg").stdout
    assert "sense 2: " in shown
    assert "楼梯" in (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert "has no term 'zebra'" in oovtrans("network", "show", "zebra", "--network", file, code=2).stderr


def test_a_failed_update_loses_nothing(oovtrans, small_file, tmp_path):
    before, bad = small_file.read_bytes(), tmp_path / "bad.tsv"
    bad.write_text("no Chinese\there\n")
    oovtrans("network", "update", bad, "--network", small_file, code=2)
    assert "also an input" in oovtrans("network", "build", bad, "-o", bad, code=2).stderr
    assert small_file.read_bytes() == before
    assert sorted(tmp_path.iterdir()) == [bad, small_file]

from pathlib import Path

import pytest

from oovtrans.network import storage
from oovtrans.network.building import grow, pruned
from oovtrans.network.graph import Graph
from oovtrans.network.model import Network
from oovtrans.network.pairs import read_pairs

NOUNS = {
    "entity": None,
    "vehicle": "entity",
    "car automobile": "vehicle",
    "boat": "vehicle",
    "engine": "entity",
    "doctor": "entity",
    "exit": "entity",
}


@pytest.fixture(scope="session")
def pairs():
    return list(read_pairs([Path(__file__).parents[2] / "data/parallel.tsv"]))


@pytest.fixture(scope="session")
def network(pairs):
    return pruned(grow(Network(), pairs))


@pytest.fixture(scope="session")
def small(network):
    return Graph(network.stored())


@pytest.fixture(scope="session")
def shipped():
    return Graph(storage.read())


@pytest.fixture
def small_file(network, tmp_path):
    storage.write(network.stored(), tmp_path / "small.network")
    return tmp_path / "small.network"


@pytest.fixture
def wordnet_folder(tmp_path):
    """A few nouns in WordNet's own format."""
    folder = tmp_path / "wordnet"
    folder.mkdir()
    offsets = {words: f"{number:08}" for number, words in enumerate(NOUNS, 1)}
    data, index = ["  1 a licence"], []
    for words, parent in NOUNS.items():
        members = " ".join(f"{word} 0" for word in words.split())
        pointers = f"001 @ {offsets[parent]} n 0000" if parent else "000"
        data.append(f"{offsets[words]} 03 n {len(words.split()):02} {members} {pointers} | a gloss with @ in it")
        index += [f"{word} n 1 1 @ 1 0 {offsets[words]}" for word in words.split()]
    for part in "noun", "verb", "adj", "adv":
        (folder / f"data.{part}").write_text("\n".join(data * (part == "noun")))
        (folder / f"index.{part}").write_text("\n".join(index * (part == "noun")))
    return folder

"""What a release stored must still open. The files in formats/ were written by the first release: never remake them."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

FORMATS = Path(__file__).parent / "formats"
NEWER = 999


@pytest.fixture
def index(tmp_path):
    """A copy, since opening an index leaves lock files in it. Its pages came from /docs, which is gone."""
    return shutil.copytree(FORMATS / "index-1", tmp_path / "index")


@pytest.fixture
def network(tmp_path):
    """Built from the 48 pairs of data/parallel.tsv."""
    return shutil.copy(FORMATS / "network-1.network", tmp_path / "my.network")


def quotations(oovtrans, index, term):
    found = json.loads(oovtrans("fetch", term, "--source", "index", "--index", index).stdout)
    return {snippet["url"]: snippet["text"] for snippet in found["snippets"]}


def test_an_index_of_format_1_opens_whole(oovtrans, index):
    assert oovtrans("index", "list", "--index", index).stdout == "/docs/note.txt\t1\n/docs/pages.jsonl\t2\n"
    # This mention is in the second passage of its page.
    assert "霧橋協定（Mistbridge" in quotations(oovtrans, index, "Mistbridge Protocol")["https://notes.example.tw/b"]
    assert list(quotations(oovtrans, index, "C#")) == ["https://notes.example.cn/a"]
    mined = oovtrans("mine", "--index", index, "--jobs", 1).stdout
    assert "Mistbridge Protocol\t雾桥协定" in mined and "Starraft Kernel\t星槎内核" in mined
    assert " /docs/note.txt 1 " in oovtrans("search", "贷款", "--index", index, "--format", "trec").stdout


def test_an_index_of_format_1_takes_more_pages_and_keeps_its_own(oovtrans, index, tmp_path):
    (tmp_path / "new.jsonl").write_text('{"url": "u", "text": "又见星槎内核（Starraft Kernel）。"}', encoding="utf-8")
    oovtrans("index", "add", tmp_path / "new.jsonl", "--index", index)
    assert set(quotations(oovtrans, index, "Starraft Kernel")) == {"https://notes.example.cn/a", "u"}


def test_a_newer_index_is_refused_and_left_alone(oovtrans, index, samples):
    (index / "oovtrans-index.json").write_text(json.dumps({"format": NEWER}))
    before = (index / "meta.json").read_bytes()
    for command in ["index", "list"], ["index", "add", samples / "pages.jsonl"], ["mine"], ["search", "贷款"]:
        message = oovtrans(*command, "--index", index, code=2).stderr
        assert f"format {NEWER}" in message and "Upgrade oovtrans" in message
    assert (index / "meta.json").read_bytes() == before


def test_a_network_of_format_1_opens_whole_and_grows(oovtrans, network, samples):
    def bank():
        return json.loads(oovtrans("network", "show", "bank", "--network", network, "--format", "json").stdout)

    stored = bank()
    assert stored["translations"] == pytest.approx({"银行": 0.63, "岸边": 0.37}, abs=0.01)
    assert ["loan" in sense["cues"] for sense in stored["senses"]] == [True, False]
    assert "fishing" in stored["neighbours"]
    assert oovtrans("query", "bank loan", "--network", network).stdout.startswith("bank: 银行 1.00")
    oovtrans("network", "update", samples / "parallel.tsv", "--network", network)
    assert bank()["pairs"] > stored["pairs"]


def test_a_newer_network_is_refused_and_left_alone(oovtrans, network, samples):
    with np.load(network) as stored:
        arrays = {**stored, "format": NEWER}
    with network.open("wb") as stream:
        np.savez(stream, **arrays)
    before = network.read_bytes()
    for command in ["network", "show", "bank"], ["network", "update", samples / "parallel.tsv"], ["query", "bank"]:
        message = oovtrans(*command, "--network", network, code=2).stderr
        assert f"format {NEWER}" in message and "Upgrade oovtrans" in message
    assert network.read_bytes() == before

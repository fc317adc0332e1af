import json
import os
import random
import socket
from functools import partial

import pytest
from distributed import LocalCluster

from oovtrans import cluster as clusters
from oovtrans import mining
from oovtrans.answers.choice import Chooser
from oovtrans.corpus import read_pages
from oovtrans.errors import OovtransError
from oovtrans.flow import Flow
from oovtrans.lexicon.guesses import guess
from oovtrans.parallel import hand_out
from oovtrans.ranking.model import shipped

FIRST = "Peter", "Maria", "David", "Helen", "Robert", "Linda", "Thomas", "Susan", "Martin", "Laura"
LAST = "Wilson", "Morris", "Keller", "Nelson", "Baker", "Foster", "Harris", "Miller", "Parker", "Turner"


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """Pages that gloss 1,000 names."""
    chinese = {name: next(iter(guess(name))) for name in FIRST + LAST}
    names = [(first, middle, last) for first in FIRST for middle in FIRST for last in LAST]
    random.Random(0).shuffle(names)
    path = tmp_path_factory.mktemp("corpus") / "pages.jsonl"
    with path.open("w", encoding="utf-8") as stream:
        for number, name in enumerate(names):
            text = f"昨天，{'·'.join(map(chinese.get, name))}（{' '.join(name)}）在会上发言。"
            print(json.dumps({"url": f"https://news.example.cn/{number}", "text": text}), file=stream)
    return path


@pytest.fixture(scope="module")
def dask():
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        yield cluster


def test_a_cluster_gives_the_glossary_of_a_local_run(oovtrans, dask, corpus, tmp_path):
    (tmp_path / "own.csv").write_text("term,translation\nPeter Maria Wilson,老威\n", encoding="utf-8")
    mine = partial(oovtrans, "mine", corpus, "--glossary", tmp_path / "own.csv")
    alone = mine("--jobs", 1).stdout
    assert len(alone.splitlines()) > 900 and "老威" in alone
    assert mine("--jobs", 2).stdout == alone
    assert mine("--scheduler", dask.scheduler_address).stdout == alone


def test_a_worker_that_is_killed_midway_loses_nothing(dask, corpus):
    flow = Flow(Chooser(shipped("best"), evidence_only=True))
    victim = dask.workers[0].process.process

    def killing(terms, total):
        for number, term in enumerate(terms):
            if number == total // 2:
                victim.kill()
            yield term

    with clusters.Cluster(dask.scheduler_address) as cluster:
        answers = list(mining.mine(read_pages([corpus]), flow, partial(hand_out, workers=cluster), killing))
    assert not victim.is_alive()
    assert answers == list(mining.mine(read_pages([corpus]), flow))


def test_another_version_on_a_worker_is_refused(dask, monkeypatch):
    monkeypatch.setattr(clusters, "version", lambda name: "0.0.1")
    with clusters.Cluster(dask.scheduler_address) as cluster, pytest.raises(OovtransError, match="the same oovtrans"):
        list(hand_out(sorted, [[2, 1]], cluster))


def test_a_scheduler_that_does_not_answer_leaves_the_old_glossary(oovtrans, corpus, tmp_path, monkeypatch):
    monkeypatch.setattr(clusters, "CONNECTING", 0.2)
    (old := tmp_path / "old.tsv").write_text("kept")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        assert "no Dask scheduler answers" in oovtrans("mine", corpus, "--scheduler", address, "-o", old, code=2).stderr
    assert old.read_text() == "kept"


def test_offline_keeps_documents_from_a_scheduler_elsewhere(oovtrans, corpus, monkeypatch):
    monkeypatch.setattr(clusters, "Client", None)
    assert os.environ["OOVTRANS_OFFLINE"]
    assert "not on this machine" in oovtrans("mine", corpus, "--scheduler", "head.invalid:8786", code=2).stderr


@pytest.mark.parametrize("address", ["localhost", "http://127.0.0.1:8787", "127.0.0.1:port", "tcp://:8786", "[", ""])
def test_what_is_no_address_is_refused_at_once(oovtrans, corpus, address):
    assert "not a scheduler's address" in oovtrans("mine", corpus, "--scheduler", address, code=2).stderr

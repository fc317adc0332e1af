import io
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from oovtrans.cli.network import update
from oovtrans.errors import InputError
from oovtrans.network import building, storage
from oovtrans.network.graph import Graph
from oovtrans.network.model import Network
from oovtrans.network.neighbourhood import neighbourhood
from oovtrans.network.sparse import ranks
from oovtrans.network.vocabulary import Vocabulary
from oovtrans.retrieval.translation import QueryTranslator


@pytest.fixture(scope="module")
def stored(network, tmp_path_factory):
    path = tmp_path_factory.mktemp("stored") / "small.network"
    storage.write(network.stored(), path)
    return path


def test_a_saved_network_reads_back(network, stored):
    loaded = Network.load(stored)
    assert (loaded.terms, loaded.labels) == (network.terms, network.labels)
    for name, table in network.tables.items():
        np.testing.assert_allclose(loaded.tables[name].toarray(), table.toarray(), rtol=0.05)


def test_a_row_of_more_than_255_entries_reads_back(tmp_path):
    pairs = [("thing", chr(0x4E00 + 40 * at) * 2) for at in range(300)]
    grown = building.grow(Network(), pairs)
    grown.translations = grown.translations.tolil()
    grown.translations[1, 2:] = 1
    grown.translations = grown.translations.tocsr()
    storage.write(grown.stored(), tmp_path / "wide")
    assert Network.load(tmp_path / "wide").translations[[1]].nnz == len(grown.terms) - 2 > 255


@given(st.lists(st.text("ab 银𠮷", min_size=1, max_size=12), unique=True))
def test_each_term_is_found_by_its_text(terms):
    terms = ["", *terms]
    vocabulary = Vocabulary.of(terms, [term.upper().replace(" ", "\t") for term in terms])
    assert [*map(vocabulary.number, terms)] == [*range(len(terms))]
    assert not any(vocabulary.number(term + "c") for term in terms)
    assert vocabulary.label(len(terms) - 1) == terms[-1].upper().replace(" ", "\t")


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(-2, 2))))
def test_ranks_count_the_larger_and_the_earlier_values(rows):
    expected = [
        sum(g == group and (v, -i) > (value, -at) for i, (g, v) in enumerate(rows))
        for at, (group, value) in enumerate(rows)
    ]
    assert ranks(*np.array(rows, np.int32).reshape(-1, 2).T).tolist() == expected


@given(st.integers(0, 10**6), st.binary(max_size=4), st.integers(0, 8), st.integers(-1, 19))
def test_a_damaged_network_is_refused_or_can_be_used(stored, place, junk, lost, member):
    def damaged(data):
        at = place % len(data)
        return data[:at] + junk + data[at + lost :]

    path, data = stored.with_name("damaged"), stored.read_bytes()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(path, "w") as copy:
        for at, name in enumerate(source.namelist()):
            copy.writestr(name, damaged(source.read(name)) if at == member else source.read(name))
    if member < 0:
        path.write_bytes(damaged(data))
    try:
        graph = Graph(storage.read(path))
    except InputError as error:
        assert "is damaged" in str(error) or "has format" in str(error)
        return
    with suppress(InputError):
        neighbourhood(graph, "bank", 10)
        assert QueryTranslator(graph).translate("bank loan").clauses


def test_a_file_that_unpacks_past_the_limit_is_refused(stored, monkeypatch):
    monkeypatch.setattr(storage, "MAX_UNPACKED", 1000)
    with pytest.raises(InputError, match="unpacks to more than"):
        storage.read(stored)


def test_two_updates_at_once_both_count(small_file, tmp_path, monkeypatch):
    grow, both = building.grow, Barrier(2)

    def slow(*arguments):
        with suppress(BrokenBarrierError):
            both.wait(0.3)  # if nothing keeps them apart, both have read the old file by now
        return grow(*arguments)

    def add(row):
        (pairs := tmp_path / f"{row[:3]}.tsv").write_text(row, encoding="utf-8")
        update.main([str(pairs), "--network", str(small_file)], standalone_mode=False)

    monkeypatch.setattr(building, "grow", slow)
    with ThreadPoolExecutor() as pool:
        list(pool.map(add, ["kelp\t海带", "zebra\t斑马"]))
    assert {"海带", "斑马"} <= {*Network.load(small_file).terms}


def test_a_build_that_keeps_nothing_does_not_replace_the_file(oovtrans, samples, small_file):
    before = small_file.read_bytes()
    result = oovtrans("network", "build", samples / "parallel.tsv", "--min-count", 999, "-o", small_file, code=2)
    assert "was not written" in result.stderr
    assert small_file.read_bytes() == before


def test_an_english_query_waits_for_no_library_that_it_does_not_need(stored):
    script = "import sys; from oovtrans.cli import main; main(standalone_mode=False); print(*sys.modules)"
    command = [sys.executable, "-c", script, "query", "bank loan", "--network", stored]
    modules = subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout.split()
    assert "银行" in modules
    assert not {"scipy", "sklearn", "rjieba", "rich"} & {*modules}

"""What holds for any text and any glossary."""

import csv
import io
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

from oovtrans.glossary.checking import check_translation
from oovtrans.glossary.exports import export_pairs
from oovtrans.glossary.mentions import TermFinder, Text
from oovtrans.glossary.review import review_page
from oovtrans.glossary.sheet import items_of
from oovtrans.lexicon.entries import Glossary, pairs_of
from oovtrans.tables import Row
from oovtrans.text import find_term, fold

seeded = settings(max_examples=150, derandomize=True, deadline=None, database=None)
ENGLISH = st.lists(
    st.sampled_from([*["New", "York", "api", "API", "s", "C", "++", ".", "-", "#", "é", "3", "Ann"], " ", " "]),
    max_size=6,
).map("".join)
CHINESE = st.text("纽约紐安娜·《 。A𠮷", max_size=5)
ODD = st.text(st.characters(exclude_categories=["Cs", "Cc"]), max_size=3)
CELLS = (ENGLISH | CHINESE | ODD).map(str.strip)
STATUSES = st.sampled_from(["", "forbidden", "keep", "attested", "draft"])
ROWS = st.builds(Row, st.just(2), CELLS, CELLS, st.fixed_dictionaries({"status": STATUSES, "rivals": CELLS}))
PAIRS = st.lists(ROWS, max_size=5).map(lambda rows: list(pairs_of(rows, "g.csv")))


@seeded
@given(ENGLISH.filter(fold), ENGLISH, ENGLISH)
def test_the_finder_misses_nothing_that_a_plain_search_finds(term, before, after):
    text = Text(f"{before} {term} {after}")
    assert set(find_term(term, text.levelled)) <= {span for span, _ in TermFinder([term], any_case=True).find(text)}


@seeded
@given(CHINESE, st.text("纽约安娜", min_size=3, max_size=4))
def test_misspellings_are_those_that_a_plain_search_finds(start, name):
    text = Text(start + name[0] + "紐" + name[2:] + start)
    cuts = {at: text.levelled[at : at + len(name)] for at in range(len(text.text) - len(name) + 1)}
    changes = {at: [a for a, b in zip(cut, name, strict=True) if a != b] for at, cut in cuts.items()}
    expected = [at for at, changed in changes.items() if len(changed) == 1 and changed[0] in "纽约安娜𠮷"]
    assert [start for start, _ in text.misspellings(name)] == expected


@seeded
@given(PAIRS, st.data())
def test_every_fault_is_on_a_line_of_its_file(pairs, data):
    pieces = st.sampled_from(["\n", "\n\n", " ", *(text for pair in pairs for text in pair[:2])]) | CELLS
    with TemporaryDirectory() as folder:
        files = {str(Path(folder, name)): "".join(data.draw(st.lists(pieces, max_size=12))) for name in ("a", "b")}
        for name, text in files.items():
            Path(name).write_text(text, encoding="utf-8")
        for fault in check_translation(*files, Glossary(pairs)):
            assert files[fault.file].split("\n")[fault.line - 1].strip()


@seeded
@given(PAIRS)
def test_every_pair_is_exported_or_reported(pairs):
    for format, read in ("deepl", str.splitlines), ("babeldoc", lambda text: [*csv.reader(io.StringIO(text))][1:]):
        report = export_pairs(pairs, format, stream := io.StringIO())
        assert len(read(stream.getvalue())) + len(report.dropped) == len(pairs)


@seeded
@given(PAIRS)
def test_any_row_can_be_reviewed(pairs):
    assert review_page(items_of(pairs), ["term", "translation"], "g").count('"choices": ') == len(items_of(pairs))

import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oovtrans.errors import InputError
from oovtrans.tables import read_table, read_terms
from oovtrans.tables.writing import storable, write_table

PAIRS = [("Apple, Inc.", "苹果公司"), ("kernel", "内核"), ("Forrest Gump", "阿甘正传")]


@pytest.fixture
def saved(tmp_path):
    def save(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


def pairs(path, column=None):
    return [(row.term, row.translation) for row in read_table(path, column)]


@pytest.mark.parametrize(
    ("name", "top", "row", "encoding"),
    [
        ("a.csv", "term,translation\n", '"{0}",{1}\n', "utf-8-sig"),
        ("a.csv", "", "{0},{1}\n", "utf-8"),
        ("a.csv", "term,translation\n", "{0},{1}\n", "utf-8"),
        ("a.csv", "", '{1},"{0}"\r\n', "gbk"),
        ("a.csv", "中文;英文\n", "{1};{0}\n", "gbk"),
        ("a.csv", "sep=;\nSource;Target\n", "{0};{1}\n", "utf-8"),
        ("a.csv", "Client glossary,,\n,,\n序号,English Term,Chinese (Simplified)\n", '7,"{0}",{1}\n,,\n', "utf-8"),
        ("a.csv", "source,English,zh-CN\n", 'a book,"{0}",{1}\n', "utf-8"),
        ("a.csv", "Our glossary\n\n", '"{0}",{1}\n', "utf-8"),
        ("a.csv", "```csv\n", 'org,{1},"{0}"\n', "utf-8"),
        ("a.md", "Here it is:\n\n| English | Chinese |\n|---|:--|\n", "| {0} | {1} |\n", "utf-8"),
        ("a.md", "|English|Chinese|\n|-|-|\n", "|{0}|{1}|\n", "utf-8"),
        ("a.csv", '"term", "translation"\n', '"{0}", "{1}"\n', "utf-8"),
        ("a.tsv", "原文\t譯文\n", "{0}\t{1}\n", "utf-8"),
        ("a.txt", "", '"{0}"\t{1}\r\n', "utf-16"),
        ("a.txt", "# -*- coding: utf-8 -*-\n", "{0}\t{1}\tseen in chapter 2\n", "utf-8"),
    ],
)
def test_the_ways_that_people_save_a_glossary(saved, name, top, row, encoding):
    assert pairs(saved(name, top + "".join(row.format(*pair) for pair in PAIRS), encoding)) == PAIRS


@pytest.mark.parametrize("first", [("source", "来源"), ("English", "英语"), ("term", "术语"), ("status", "状态")])
def test_a_row_that_looks_like_a_header_is_kept(saved, first):
    assert pairs(saved("a.csv", f"{first[0]},{first[1]}\nkernel,内核\n")) == [first, ("kernel", "内核")]


@pytest.mark.parametrize("first", [("English", "英语"), ("bit", ""), ("AI", "AI")])
def test_a_type_is_not_taken_for_a_header(saved, first):
    path = saved("a.tsv", f"{first[0]}\t{first[1]}\tterm\nOslo\t奥斯陆\tplace\n")
    assert pairs(path) == [first, ("Oslo", "奥斯陆")]


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_a_row_with_a_note_is_not_a_split_term(saved, name):
    text = "Oslo,奥斯陆\nbit,位\nIMF,IMF,保留英文\n".replace(",", "," if name == "a.csv" else "\t")
    assert pairs(saved(name, text))[-1] == ("IMF", "IMF")


def test_other_columns_and_line_numbers(saved):
    first, second = read_table(saved("a.csv", 'Term,译文,状态,Client\nFed,美联储|联准会,禁用,"A\nB"\n\nC#\n'))
    assert (first.line, first.cells) == (2, {"status": "禁用", "Client": "A\nB"})
    assert first.translations == ["美联储", "联准会"]
    assert (second.line, second.term, second.translation) == (5, "C#", "")


@pytest.mark.parametrize(
    ("rest", "cells"),
    [
        ("person", {"type": "person"}),
        ("as the client wrote it", {"note": "as the client wrote it"}),
        ("guessed\t0.31", {"status": "guessed", "confidence": "0.31"}),
    ],
)
def test_columns_without_a_header(saved, rest, cells):
    assert read_table(saved("a.tsv", f"Obama\t奥巴马\t{rest}\n"))[0].cells == cells


def test_tsv_may_hold_bare_quotation_marks(saved):
    assert pairs(saved("a.tsv", '"Weird Al" Yankovic\t怪人奥尔\n12" single\t\n')) == [
        ('"Weird Al" Yankovic', "怪人奥尔"),
        ('12" single', ""),
    ]


def test_column_settles_what_is_ambiguous(saved):
    path = saved("a.csv", "Company,City\nNokia,Espoo\nVolvo,Gothenburg\n")
    with pytest.raises(InputError, match="Say which with --column"):
        read_table(path)
    assert pairs(path, "city") == [("Espoo", ""), ("Gothenburg", "")]
    with pytest.raises(InputError, match='no column "Town"'):
        read_table(path, "Town")


def test_an_unclosed_quotation_mark_is_placed(saved):
    with pytest.raises(InputError, match=r"a\.csv, line 2: the row cannot be read"):
        read_table(saved("a.csv", 'Fed,美联储\n"kernel,内核\nbit,位\n'))


def test_tagged_tokens_are_told_from_training_data(saved):
    with pytest.raises(InputError, match="a term and a translation column"):
        read_table(saved("conll.tsv", "-DOCSTART- -X- -X- O\n\nOslo NNP B-NP B-LOC\nvotes VBZ B-VP O\n. . O O\n"))


def test_a_list_is_literal_and_a_table_is_not(saved):
    text = 'term\n\n"Washington, D.C."\n'
    assert [term for term, _ in read_terms(saved("a.txt", text))] == ["term", "", '"Washington, D.C."']
    assert list(read_terms(saved("a.csv", text))) == [("Washington, D.C.", "")]
    assert list(read_terms(saved("b.csv", "术语,语境\n苹果,一种水果\n"))) == [("苹果", "一种水果")]


def test_tbx_3_is_read_by_language(saved):
    tbx = """<!DOCTYPE tbx SYSTEM "absent.dtd"><tbx xmlns="urn:iso:std:iso:30042:ed-2"><text><body>
      <conceptEntry id="1">
        <langSec xml:lang="zh-CN">
          <termSec><term>核心</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></termSec>
          <termSec><term>内核</term><termNote type="administrativeStatus">preferredTerm-admn-sts</termNote></termSec>
        </langSec>
        <langSec xml:lang="en-US"><termSec><term>kernel</term></termSec></langSec>
      </conceptEntry>
      <conceptEntry id="2"><langSec xml:lang="de"><termSec><term>Kern</term></termSec></langSec></conceptEntry>
    </body></text></tbx>"""
    rows = [(row.term, row.translation, row.cells["status"]) for row in read_table(saved("a.tbx", tbx))]
    assert rows == [("kernel", "内核", ""), ("kernel", "核心", "forbidden")]


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("a.tbx", '<!DOCTYPE martif [<!ENTITY a "b">]><martif>&a;</martif>', "declares XML entities"),
        ("a.tbx", "<martif><text>", "not well-formed"),
        ("a.tbx", "<html/>", "not TBX"),
        pytest.param("a.tbx", "<martif>" * 300, "nested more than 256 deep", id="deep"),
        pytest.param("a.csv", "Fed,美联储\n" + "a," * 1001, "line 2: has more than 1,000 columns", id="wide"),
        pytest.param("a.tsv", "a\t" * 1000 + "\n" + "a\n" * 20_000, "20,000,000 cells", id="sparse"),
        pytest.param("a.csv", "a," * 600_000, "longer than 1 MB", id="long"),
        ("a.xlsx", "term,translation\n", "not what its suffix says"),
    ],
)
def test_wrongly_shaped_files(saved, name, text, problem):
    with pytest.raises(InputError, match=problem):
        read_table(saved(name, text))


def test_markdown_cells_may_be_empty_or_hold_a_bar(saved):
    path = saved("a.md", "|id|term|translation|\n|-|-|-|\n||Fed|美联储\\|联准会|\n")
    assert pairs(path) == [("Fed", "美联储|联准会")]


def workbook(path, *sheets, **edits):
    """Saves sheets of rows, with each text in `edits` changed in their XML."""
    book = openpyxl.Workbook(write_only=True)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(path)
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in parts.items():
            for old, new in edits.items() if "worksheets/" in name else ():
                text = text.replace(old, new)
            archive.writestr(name, text)
    return path


def test_cells_as_excel_stores_them(tmp_path):
    path = workbook(tmp_path / "a.xlsx", [[1984, "一九八四"], ["Fed", "美联储_x000D_\n"]])
    assert pairs(path) == [("1984", "一九八四"), ("Fed", "美联储")]


def test_a_sheet_of_notes_is_not_taken_for_the_terms(tmp_path):
    notes, terms = [["Checked in May"]], [("term", "translation"), *PAIRS]
    assert pairs(workbook(tmp_path / "a.xlsx", terms, notes)) == PAIRS
    with pytest.raises(InputError, match="first sheet has no header"):
        read_table(workbook(tmp_path / "b.xlsx", notes, terms))


@pytest.mark.parametrize(
    ("edits", "problem"),
    [
        ({'<row r="1"': '<row r="9999999999"'}, "too many cells"),
        ({"<worksheet": '<!DOCTYPE a [<!ENTITY a "b">]><worksheet'}, "EntitiesForbidden"),
    ],
)
def test_workbooks_that_stand_for_more_than_they_hold(tmp_path, monkeypatch, edits, problem):
    monkeypatch.setattr("oovtrans.tables.grid.MAX_SHEET_ROWS", 100)
    with pytest.raises(InputError, match=problem):
        read_table(workbook(tmp_path / "a.xlsx", PAIRS, **edits))


def test_a_workbook_that_excel_would_not_open_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr("oovtrans.tables.writing.MAX_SHEET_ROWS", 2)
    with pytest.raises(InputError, match="Excel opens at most"):
        write_table(PAIRS, tmp_path / "a.xlsx")
    assert not list(tmp_path.iterdir())


CELL = st.text("ab=+-@'\",;\t\n #|内核0", max_size=8).map(storable)


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.xlsx"])
@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(rows=st.lists(st.tuples(CELL.filter(bool), CELL, CELL), min_size=1, max_size=4))
def test_what_is_written_is_read_back(tmp_path_factory, name, rows):
    path = tmp_path_factory.mktemp("table") / name
    write_table([("term", "translation", "note"), *rows], path)
    assert [(row.term, row.translation, row.cells["note"]) for row in read_table(path)] == rows

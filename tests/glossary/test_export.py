import csv
import io
from pathlib import Path

import openpyxl
import pytest
from translate.storage.tbx import tbxfile

from oovtrans.lexicon.entries import read_pairs

FILES = {
    "g.csv": """term,translation,status,Client
Trump,川普,forbidden,
Trump,特朗普|特郎普,,A
"Apple, Inc.",苹果<公司>&,attested,
Anna Smith,安娜·史密斯,dictionary,
=SUM(1),求和,,@x
#MeToo,我也是运动,,
Gump,冈普,guessed,
Oslo,,none,
"""
}


def pairs(path):
    return {(pair.term, pair.translation, pair.status) for pair in read_pairs(path)}


@pytest.mark.parametrize("format", ["csv", "tsv", "xlsx", "tbx"])
def test_full_formats_read_back_the_same(run, format):
    result = run(f"export g.csv -o out.{format} --guesses", FILES)
    assert pairs(f"out.{format}") == pairs("g.csv") - {("Oslo", "", "none")}
    assert 'g.csv:9: dropped "Oslo"' in result.stderr


@pytest.mark.parametrize("format", ["csv", "tsv", "tbx", "omegat", "deepl", "babeldoc", "jieba", "synonyms"])
def test_guesses_stay_out_unless_asked_for(run, format):
    result = run(f"export g.csv --format {format}", FILES)
    assert "冈普" not in result.stdout and 'g.csv:8: dropped "Gump = 冈普": it is a guess' in result.stderr
    assert "冈普" in run(f"export g.csv --format {format} --guesses").stdout


def test_no_cell_is_a_formula(run):
    run("export g.csv -o out.xlsx", FILES)
    assert {cell.data_type for row in openpyxl.load_workbook("out.xlsx").active for cell in row if cell.value} == {"s"}
    assert ["'=SUM(1)", "求和", "", "'@x"] in csv.reader(io.StringIO(run("export g.csv --format csv").stdout))


def test_another_reader_takes_the_tbx(run):
    run("export g.csv -o out.tbx --to zh-TW", FILES)
    store = tbxfile.parsestring(Path("out.tbx").read_bytes())
    assert [(unit.source, unit.gettarget("zh-TW")) for unit in store.units][:2] == [
        ("Trump", "特朗普"),
        ("Apple, Inc.", "苹果<公司>&"),
    ]


@pytest.mark.parametrize(
    ("format", "lines", "dropped"),
    [
        (
            "deepl",
            "Trump\t特朗普\nApple, Inc.\t苹果<公司>&\nAnna Smith\t安娜·史密斯\n#MeToo\t我也是运动",
            [2, 3, 6, 8, 9],
        ),
        (
            "omegat",
            "# -*- coding: utf-8 -*-\nTrump\t特朗普\nTrump\t特郎普\nApple, Inc.\t苹果<公司>&\nAnna Smith\t安娜·史密斯",
            [2, 6, 7, 8, 9],
        ),
        (
            "babeldoc",
            '\ufeffsource,target,tgt_lng\nTrump,特朗普,\n"Apple, Inc.",苹果<公司>&,\n'
            "Anna Smith,安娜·史密斯,\n#MeToo,我也是运动,",
            [2, 3, 6, 8, 9],
        ),
        ("jieba", "特朗普\n特郎普\n安娜\n史密斯\n求和\n我也是运动", [2, 4, 8, 9]),
        (
            "synonyms",
            "Trump, 特朗普, 特郎普\nApple\\, Inc., 苹果<公司>&\nAnna Smith, 安娜·史密斯\n"
            "\\=SUM(1), 求和\n\\#MeToo, 我也是运动",
            [2, 8, 9],
        ),
    ],
)
def test_each_target_has_its_rules(run, format, lines, dropped):
    result = run(f"export g.csv --format {format} -o out", FILES)
    assert sorted(Path("out").read_bytes().decode().splitlines()) == sorted(lines.splitlines())
    assert sorted(int(line.split(":")[1]) for line in result.stderr.splitlines() if ': dropped "' in line) == dropped


def test_what_another_row_forbids_is_not_exported(run):
    result = run("export h.csv --format deepl", {"h.csv": "Trump,川普,attested\nTrump,川普,forbidden\n"})
    assert (result.stdout, "another row forbids it" in result.stderr) == ("", True)


def test_a_synonym_of_symbols_alone_is_dropped(run):
    assert (
        run("export h.csv --format synonyms", {"h.csv": "en,zh\nOslo,奥斯陆\n&&,逻辑与\n"}).stdout == "Oslo, 奥斯陆\n"
    )


def test_omegat_gets_the_note_under_any_usual_header(run):
    assert run("export h.csv --format omegat", {"h.csv": "en,zh,Notes\nOslo,奥斯陆,city\n"}).stdout.endswith("\tcity\n")


def test_deepl_takes_no_long_or_broken_term(run):
    result = run("export h.csv --format deepl", {"h.csv": f'long,{"长" * 342}\n"two\nlines",两行\nfine,好\n'})
    assert (result.stdout, result.stderr.splitlines()[-1]) == ("fine\t好\n", "Exported 1, dropped 2.")


def test_the_glossary_is_not_exported_over_itself(run):
    assert run("export g.csv -o g.csv", FILES).exit_code == 2
    assert Path("g.csv").read_text(encoding="utf-8") == FILES["g.csv"]

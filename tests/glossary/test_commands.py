"""`glossary` and `verify`, through the real flow."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import openpyxl
import pytest

from oovtrans.glossary import updating
from oovtrans.glossary.doubt import is_contradicted
from oovtrans.glossary.spotting import Spotted
from oovtrans.glossary.verifying import Rule
from oovtrans.records import Answer, Candidate
from oovtrans.tables import read_table

PAGES = {
    "Dalvin Morrow": [
        "公司发言人达尔文·莫罗（Dalvin Morrow）周二表示，工厂将会重开。",
        "据报道，达尔文·莫罗（Dalvin Morrow）已经会见了市长卡特琳娜（Katrina Voss）。",
        "分析师达尔文·莫罗（Dalvin Morrow）说，销量还会上升。",
        "对此，达尔文·莫罗（Dalvin Morrow）没有回应。",
        "該公司發言人戴文·莫洛（Dalvin Morrow）指出，工廠將重新開張。",
    ],
    "Port Kelvara": ["货船抵达凯尔瓦拉港（Port Kelvara）之后开始卸货。", "他们在凯尔瓦拉港（Port Kelvara）住了三年。"],
}
SNIPPETS = "".join(
    json.dumps({"term": term, "snippets": [{"url": f"https://s{n}.example/", "text": t} for n, t in enumerate(texts)]})
    + "\n"
    for term, texts in PAGES.items()
)
FILES = {
    "s.jsonl": SNIPPETS,
    "one.txt": "We met Dalvin Morrow in Port Kelvara. Morrow's boat was late, and we left for Brenholt.",
    "two.txt": "Later we heard from Dalvin Morrow.",
}
MAKE = "glossary one.txt --snippets s.jsonl -o "


def rows(name):
    return [(row.term, row.translation, row.cells["status"]) for row in read_table(name)]


def test_a_document_becomes_a_glossary(run):
    assert run(MAKE + "g.csv", FILES).exit_code == 0
    first, second, third = read_table("g.csv")
    assert (first.term, first.translation, first.cells["status"]) == ("Dalvin Morrow", "达尔文·莫罗", "attested")
    assert (first.cells["count"], first.cells["variants"]) == ("2", "Morrow")
    assert "达尔文·莫罗（Dalvin Morrow" in first.cells["quote"] and first.cells["url"].startswith("https://s")
    assert (second.term, third.term) == ("Port Kelvara", "Brenholt")
    assert third.cells["status"] in ("guessed", "none")


def test_min_count(run):
    result = run("glossary one.txt --snippets s.jsonl --min-count 2 --format jsonl", FILES)
    assert [(line["term"], line["count"]) for line in map(json.loads, result.stdout.splitlines())] == [
        ("Dalvin Morrow", 2)
    ]


def test_a_rerun_keeps_decisions_and_columns(run):
    old = "英文,中文,状态,Client\nDalvin Morrow,达尔文·莫罗,禁用,no\n"
    old += "Brenholt,,keep,=A1\nport kelvara,开港,,B\nOslo,奥斯陆,,C\n"
    run(MAKE + "g.csv", FILES | {"g.csv": old})
    assert rows("g.csv")[:4] == [
        ("Dalvin Morrow", "达尔文·莫罗", "禁用"),
        ("Brenholt", "", "keep"),
        ("port kelvara", "开港", ""),
        ("Oslo", "奥斯陆", ""),
    ]
    [(term, translation, _)] = rows("g.csv")[4:]
    assert term == "Dalvin Morrow" and translation != "达尔文·莫罗"
    assert [row.cells["Client"] for row in read_table("g.csv")] == ["no", "=A1", "B", "C", ""]
    once = Path("g.csv").read_bytes()
    run(MAKE + "g.csv")
    assert Path("g.csv").read_bytes() == once


def test_a_correction_carries_over_to_the_next_chapter(run):
    run(MAKE + "g.tsv", FILES)
    edited = Path("g.tsv").read_text(encoding="utf-8").replace("达尔文·莫罗", "莫达文", 1)
    run("glossary two.txt --snippets s.jsonl -o g.tsv", {"g.tsv": edited})
    assert rows("g.tsv")[:2] == [("Dalvin Morrow", "莫达文", "approved"), ("Port Kelvara", "凯尔瓦拉港", "attested")]
    assert "Dalvin Morrow\t莫达文\tapproved" in run("glossary two.txt --glossary g.tsv").stdout


def test_a_rerun_improves_on_a_guess_but_never_falls_back_to_one(run):
    run("glossary one.txt -o g.xlsx", FILES)
    assert rows("g.xlsx")[0][2] != "attested"
    for command in MAKE + "g.xlsx", "glossary one.txt -o g.xlsx":
        run(command)
        assert rows("g.xlsx")[0] == ("Dalvin Morrow", "达尔文·莫罗", "attested")


def test_a_workbook_with_other_sheets_is_left_alone(run):
    book = openpyxl.Workbook()
    book.active.append(["Oslo", "奥斯陆"])
    book.create_sheet().append(["Invoice"])
    book.save("g.xlsx")
    before = Path("g.xlsx").read_bytes()
    result = run(MAKE + "g.xlsx", FILES)
    assert (result.exit_code, "other sheets" in result.stderr, Path("g.xlsx").read_bytes()) == (2, True, before)


def test_a_row_marked_as_a_draft_stays_one(run):
    run(MAKE + "g.tsv", FILES)
    edited = Path("g.tsv").read_text(encoding="utf-8").replace("attested", "draft").replace("凯尔瓦拉港", "开港", 1)
    run(MAKE + "g.tsv", {"g.tsv": edited})
    assert rows("g.tsv")[:2] == [("Dalvin Morrow", "达尔文·莫罗", "draft"), ("Port Kelvara", "开港", "draft")]


@pytest.mark.parametrize("old", ["Client A\n\nterm,translation\nOslo,奥斯陆\n", "Oslo,奥斯陆\n# ask the client\n"])
def test_titles_and_comments_are_kept_in_a_copy(run, old):
    assert "g.before-1.csv" in run(MAKE + "g.csv", FILES | {"g.csv": old}).stderr
    run(MAKE + "g.csv")
    assert [path.read_text(encoding="utf-8") for path in Path().glob("g.*.csv")] == [old]


def test_a_formatted_workbook_is_kept_in_a_copy(run):
    run(MAKE + "g.xlsx", FILES)
    run(MAKE + "g.xlsx")
    book = openpyxl.load_workbook("g.xlsx")
    book.active["B2"].font = openpyxl.styles.Font(bold=True)
    book.save("g.xlsx")
    before = Path("g.xlsx").read_bytes()
    run(MAKE + "g.xlsx")
    assert [path.read_bytes() for path in Path().glob("g.*.xlsx")] == [before]


def test_a_save_during_an_update_is_not_lost(run, monkeypatch):
    edits = ["Dalvin Morrow,达尔文·莫罗,forbidden\n"]
    write = updating.write_cells

    def write_while_the_user_saves(*arguments):
        write(*arguments)
        if edits:
            Path("g.csv").write_text("term,translation,status\n" + edits.pop(), encoding="utf-8")

    monkeypatch.setattr(updating, "write_cells", write_while_the_user_saves)
    run(MAKE + "g.csv", FILES)
    assert [row[1:] for row in rows("g.csv") if row[1] == "达尔文·莫罗"] == [("达尔文·莫罗", "forbidden")]
    assert len(rows("g.csv")) == 4


def test_updates_at_once_lose_no_row(tmp_path):
    def add(name):
        updating.update(tmp_path / "g.csv", "csv", [(Spotted("", True, term=name), Answer(name, "none", [], []))])

    names = [f"Term {number}" for number in range(24)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(add, names))
    assert sorted(row.term for row in read_table(tmp_path / "g.csv")) == sorted(names)


@pytest.mark.parametrize("target", ["one.txt", "two.txt", "g.docx"])
def test_a_file_that_is_no_glossary_is_not_overwritten(run, target):
    assert run(MAKE + target, FILES).exit_code == 2
    assert [Path(name).read_text(encoding="utf-8") for name in FILES] == list(FILES.values())


@pytest.mark.parametrize(
    ("row", "verdict"),
    [
        ("Dalvin Morrow,達爾文•莫羅", "attested"),
        ("Dalvin Morrow,戴文·莫洛", "attested"),
        ("Dalvin Morrow,尔文·莫罗", "contradicted"),
        ("Dalvin Morrow,人达尔文·莫罗", "contradicted"),
        ("Dalvin Morrow,卡特琳娜", "contradicted"),
        ("Brenholt,布伦霍尔特", "unattested"),
        ("Port Kelvara,凯尔瓦拉港口", "unattested"),
        ("Port Kelvara,克尔瓦拉港", "unattested"),
        ("Dalvin Morrow,莫罗", "unattested"),
        ("Port Kelvara,Port Kelvara", "unattested"),
        ("凯尔瓦拉港,Port Kelvara", "attested"),
    ],
)
def test_verdicts(run, row, verdict):
    result = run("verify g.csv --snippets s.jsonl --format jsonl", FILES | {"g.csv": f"term,translation\n{row}\n"})
    record = json.loads(result.stdout)
    assert (f"{record['term']},{record['translation']}", record["verdict"]) == (row, verdict)
    assert result.exit_code == (verdict == "contradicted")


@pytest.mark.parametrize(
    ("term", "rendering", "pages", "expected"),
    [
        ("Wall Street", "墙街", 2, False),
        ("Wall Street", "墙街", 30, True),
        ("Wall Street", "香蕉", 1, True),
        ("WS", "香蕉", 2, False),
        ("WS", "香蕉", 30, True),
        ("street", "香蕉", 2, False),
        ("street", "香蕉", 30, True),
        ("street", "街道", 30, False),
    ],
)
def test_a_possible_synonym_is_contradicted_only_by_settled_usage(term, rendering, pages, expected):
    rival = Candidate("华尔街", "attested", 0.99, pages, {}, [])
    assert is_contradicted(term, rendering, [rival], Rule().room, Rule().kin) == expected


def test_a_contradiction_shows_what_is_used_and_a_forbidden_row_is_no_fault(run):
    glossary = "term,translation,status,Client\nPort Kelvara,开港,forbidden,A\n"
    assert run("verify g.csv --snippets s.jsonl -o v.csv", FILES | {"g.csv": glossary}).exit_code == 0
    cells = read_table("v.csv")[0].cells
    assert (cells["verdict"], cells["in_use"], cells["Client"]) == ("contradicted", "凯尔瓦拉港", "A")
    assert "凯尔瓦拉港（Port Kelvara" in cells["evidence"]


@pytest.fixture
def reached(monkeypatch):
    """The addresses that are looked up, with the web among the default sources. None is connected to."""
    addresses = []

    def refuse(*arguments, **options):
        addresses.append(arguments)
        raise ConnectionRefusedError

    monkeypatch.setenv("OOVTRANS_OFFLINE", "0")
    monkeypatch.setenv("OOVTRANS_SOURCES", "wikipedia,wikidata")
    for service in "WIKIPEDIA", "EN_WIKIPEDIA", "WIKIDATA":
        monkeypatch.setenv(f"OOVTRANS_{service}_URL", "http://127.0.0.1:9/api.php")
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    return addresses


@pytest.mark.parametrize(
    "command",
    ["glossary one.txt", "verify g.csv", "check one.txt two.txt --glossary g.csv", "export g.csv --format tbx"],
)
def test_nothing_leaves_the_machine(run, reached, command):
    assert run(command, FILES | {"g.csv": "Brenholt,布伦霍尔特\n"}).stdout
    assert reached == []


def test_unless_an_online_source_is_named(run, reached):
    assert run("glossary two.txt --source wikipedia", FILES).exit_code == 3
    assert reached

"""translate, the four stages, train, evaluate and mine, as users call them."""

import json
import shutil
import subprocess
import sys

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from oovtrans.answers.choice import Chooser
from oovtrans.flow import Flow
from oovtrans.ranking.model import shipped
from oovtrans.records import Results, Snippet
from oovtrans.text import printable

COMMAND = [sys.executable, "-m", "oovtrans"]


@pytest.fixture
def saved(samples):
    return "--snippets", samples / "conll.snippets.jsonl"


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_a_pipe_gets_a_line_for_each_line(oovtrans, saved):
    lines = oovtrans("translate", *saved, stdin="Sarajevo\n\nxqzt vvv\nSarajevo\n").stdout.split("\n")
    assert [line.split("\t")[:3] for line in lines] == [
        ["Sarajevo", "萨拉热窝", "attested"], [""], ["xqzt vvv", "", "none"], ["Sarajevo", "萨拉热窝", "attested"], [""]
    ]  # fmt: skip


def test_plain_output_never_shows_a_guess(oovtrans, saved):
    assert oovtrans("translate", "Sarajevo", "Peter Malinton", *saved, "--format", "plain").stdout == "萨拉热窝\n\n"


def test_the_table_quotes_and_explains(oovtrans, saved):
    shown = oovtrans("translate", "Sarajevo", *saved, "--explain").stdout
    assert all(
        part in shown for part in ("attested", "萨拉热窝（Sarajevo）", "https://sample1.example/sarajevo", "BNR=1")
    )


def test_the_table_says_when_the_wording_is_another_regions(oovtrans, saved):
    shown = oovtrans("translate", "Grozny", *saved, "--to", "zh-TW", "--format", "table").stdout
    assert "格羅茲尼" in shown
    assert "Found only as zh-CN wording" in shown


def test_text_stays_text(oovtrans, tmp_path):
    snippet = {"url": "https://a.example/\x1b[2J", "text": "[red]\x1b]0;x\x07首都萨拉热窝（Sarajevo）"}
    (path := tmp_path / "s.jsonl").write_text(json.dumps({"term": "Sarajevo", "snippets": [snippet]}), encoding="utf-8")
    shown = oovtrans("translate", "Sarajevo", "--snippets", path, "--format", "table").stdout
    assert "[red]" in shown
    assert "\x1b" not in shown
    assert oovtrans("translate", "=cmd|x\ty").stdout.startswith("'=cmd|x y\t")


def test_the_glossary_wins_as_written_and_forbids(oovtrans, saved, tmp_path):
    (path := tmp_path / "g.csv").write_text(
        "term,translation,status\nSarajevo,塞拉耶佛,\nRotterdam,鹿特丹,forbidden\n", "utf-8"
    )
    first, second = records(
        oovtrans("translate", "Sarajevo", "Rotterdam", *saved, "--glossary", path, "--format", "jsonl")
    )
    assert (first["status"], first["candidates"][0]["text"]) == ("approved", "塞拉耶佛")
    assert "鹿特丹" not in [candidate["text"] for candidate in second["candidates"]]


def test_min_confidence_leaves_out_the_unsure(oovtrans):
    assert oovtrans("translate", "Peter Malinton", "--min-confidence", "0.9").stdout == "Peter Malinton\t\tnone\t\n"


def test_an_overlong_term_gets_a_note_and_loses_no_other(oovtrans, saved):
    result = oovtrans("translate", "x" * 300, "Sarajevo", *saved)
    assert [line.split("\t")[2] for line in result.stdout.splitlines()] == ["none", "attested"]
    assert "at most 200 characters" in result.stderr


@pytest.mark.parametrize("method", ["best", "paper"])
def test_the_stages_give_what_translate_gives(oovtrans, samples, saved, method):
    terms = "-i", samples / "conll.tsv", "Peter Malinton", "", "萨拉热窝", *saved
    stream = oovtrans("fetch", *terms).stdout
    for stage in ["extract", "--method", method], ["features"], ["rank", "--format", "jsonl"]:
        stream = oovtrans(*stage, stdin=stream).stdout
    assert stream == oovtrans("translate", *terms, "--method", method, "--format", "jsonl").stdout


def test_a_stage_out_of_order_says_so(oovtrans, saved):
    fetched = oovtrans("fetch", "Sarajevo", *saved).stdout
    assert "standard input, line 1" in oovtrans("features", stdin=fetched, code=2).stderr
    assert "Run oovtrans features" in oovtrans("rank", stdin=oovtrans("extract", stdin=fetched).stdout, code=2).stderr


def test_several_processes_keep_the_order_and_the_answers(oovtrans, samples, saved, tmp_path):
    terms = [line.split("\t")[0] for line in (samples / "conll.tsv").read_text("utf-8").splitlines()[1:]] * 8
    (path := tmp_path / "terms.txt").write_text("\n".join(terms), encoding="utf-8")
    alone, shared = (oovtrans("translate", "-i", path, *saved, "--jobs", jobs).stdout for jobs in (1, 2))
    assert alone == shared
    assert [line.split("\t")[0] for line in shared.splitlines()] == terms


def test_each_answer_comes_before_the_next_term_is_given(saved):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "translate", *saved], encoding="utf-8", **pipes) as process:
        print("Sarajevo", file=process.stdin, flush=True)
        assert process.stdout.readline().startswith("Sarajevo\t萨拉热窝")
        process.stdout.close()  # as `| head -1` does
        print("Rotterdam", file=process.stdin, flush=True)
        process.wait(30)
        assert process.stderr.read() == ""


@pytest.mark.parametrize("method", ["best", "paper"])
def test_a_trained_model_can_be_used(oovtrans, samples, saved, tmp_path, method):
    model = tmp_path / "my.model"
    said = oovtrans("train", "--data", samples / "conll.tsv", "--method", method, "-o", model).stdout
    assert all(part in said for part in ("of 30 terms were usable", "Held-out top-1", f"--model {model}"))
    assert oovtrans("translate", "Boris Yeltsin", *saved, "--model", model).stdout.split("\t")[1].endswith("叶利钦")


def test_training_data_needs_no_header_or_type(oovtrans, samples, saved, tmp_path):
    rows = [line.rpartition("\t")[0] for line in (samples / "conll.tsv").read_text("utf-8").splitlines()[1:]]
    (path := tmp_path / "bare.tsv").write_text("\n".join(rows), encoding="utf-8")
    assert "of 30 terms" in oovtrans("train", "--data", path, *saved, "-o", tmp_path / "m").stdout


def test_training_without_snippets_says_what_is_needed_and_keeps_the_old_model(oovtrans, samples, tmp_path):
    (model := tmp_path / "old.model").write_text("old")
    data = shutil.copy(samples / "conll.tsv", tmp_path)
    assert "--snippets FILE" in oovtrans("train", "--data", data, "-o", model, code=2).stderr
    assert model.read_text() == "old"


def test_a_raw_conll_file_gets_a_message(oovtrans, tmp_path):
    (path := tmp_path / "conll.tsv").write_text("-DOCSTART- -X- -X- O\n\nOslo NNP B-NP B-LOC\nwins VBZ B-VP O\n")
    assert "translation" in oovtrans("train", "--data", path, code=2).stderr


def test_evaluate_counts_a_wrong_answer(oovtrans, saved, tmp_path):
    rows = "Sarajevo\t薩拉熱窩\tplace\nRotterdam\t阿姆斯特丹\tplace\nReuters\t路透社\torg\nxqzt\t某某\torg\n"
    (path := tmp_path / "gold.tsv").write_text(rows, encoding="utf-8")
    rates = {row["row"]: row for row in records(oovtrans("evaluate", "--data", path, *saved, "--format", "jsonl"))}
    assert rates["all"]["top-1"] == {"value": 0.5, "low": 0, "high": 1}
    assert (rates["type: place"]["terms"], rates["type: place"]["top-10"]["value"]) == (2, 0.5)


def test_the_papers_experiments_run_and_plot(oovtrans, samples, tmp_path):
    flags = "--method", "paper", "--compare", "--ablate", "--sweep", "--plot", tmp_path / "e.png"
    shown = oovtrans("evaluate", "--data", samples / "conll.tsv", *flags).stdout
    assert all(
        row in shown
        for row in ("Maximum entropy (PV+CV+NR+BNR)", "-P&S_IF", "Least cohesion", "R_Rank", "Snippets read")
    )
    assert (tmp_path / "e.png").read_bytes().startswith(b"\x89PNG")


def test_mining_files_and_mining_their_index_agree(oovtrans, samples):
    mined = oovtrans("mine", samples / "pages.jsonl").stdout
    oovtrans("index", "add", samples / "pages.jsonl")
    assert oovtrans("mine").stdout == mined
    rows = {cells[0]: cells for cells in (line.split("\t") for line in mined.splitlines())}
    assert rows["suffix array"][1:3] == ["后缀数组", "attested"]
    assert rows["Forrest Gump"][5] == "2"


def test_mining_leaves_out_citations_and_code(oovtrans, tmp_path):
    text = "这种方法有优势（Thomson, 1989），调用函数（x = f_1）即可，见后缀树（suffix tree）。"
    (path := tmp_path / "notes.txt").write_text(text, encoding="utf-8")
    assert [answer["term"] for answer in records(oovtrans("mine", path, "--format", "jsonl"))] == ["suffix tree"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--source", "bing"], "choose from index, bundled"),
        (["--model", "absent.model"], "absent.model: there is no such model"),
        (["--source", "index"], "index add"),
        (["--explain", "--format", "tsv"], "--explain needs"),
    ],
)
def test_bad_usage_names_the_remedy(oovtrans, arguments, message):
    assert message in oovtrans("translate", "Sarajevo", *arguments, code=2).stderr


def test_a_bad_snippet_line_is_named(oovtrans, tmp_path):
    (path := tmp_path / "s.jsonl").write_text('{"term": "a", "snippets": []}\n{"term": "b"}\n')
    assert "s.jsonl, line 2" in oovtrans("translate", "a", "--snippets", path, code=2).stderr


_DEBRIS = [
    *"中文悉尼·（）()《》“”「」，。: \n\x00\x01-'.İ\U00020000Ａ",
    "Foo",
    "FOO",
    "s",
    " of ",
    "简称",
    " ... ",
    "C++",
    "1999",
]
_NOISE = st.lists(st.sampled_from(_DEBRIS), max_size=12).map("".join)


@given(_NOISE, st.lists(st.tuples(_NOISE, _NOISE), max_size=3))
@example("Foo", [("「\x00阿甘《简称(", ")")])
def test_any_term_with_any_snippets_gets_an_answer_that_can_be_shown(term, surroundings):
    snippets = [Snippet(text=f"{before}（{term}）{after}") for before, after in surroundings]
    [answer] = Flow(Chooser(shipped("best"))).translate([Results(term, snippets)])
    assert all(c.text and c.text == printable(c.text) and 0 <= c.confidence <= 1 for c in answer.candidates)


def test_fetch_reports_a_failure_that_saved_snippets_record(oovtrans, tmp_path):
    (saved := tmp_path / "saved.jsonl").write_text('{"term": "Oslo", "snippets": [], "failed_sources": ["wikidata"]}')
    assert "wikidata" in oovtrans("fetch", "Oslo", "--snippets", saved, code=3).stdout

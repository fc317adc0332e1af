"""The data of train and evaluate."""

import json

from oovtrans.evaluation.labelled import read_labelled, snippets_beside


def test_a_glossary_teaches_only_what_it_approves(samples):
    labels = {row.term: row.translations for row in read_labelled(samples / "glossary.csv")}
    assert labels["Federal Reserve"] == ["美联储"]  # and not its forbidden rendering
    assert "IMF" not in labels and "Jackson Hole" not in labels  # kept in English, and a draft


def test_rows_of_one_term_are_its_alternatives(tmp_path):
    (path := tmp_path / "a.tsv").write_text("Sydney\t悉尼\nOslo\t\nSydney\t雪梨|悉尼\n", encoding="utf-8")
    assert [(row.term, row.translation) for row in read_labelled(path)] == [("Sydney", "悉尼|雪梨"), ("Oslo", "")]


def test_snippets_are_found_however_either_file_is_packed(tmp_path):
    (saved := tmp_path / "v1.2.snippets.jsonl.bz2").touch()
    assert snippets_beside(tmp_path / "v1.2.tsv.gz") == snippets_beside(tmp_path / "v1.2.tsv") == saved


def test_evaluate_groups_types_in_any_case_and_writes_by_suffix(oovtrans, tmp_path):
    (data := tmp_path / "a.tsv").write_text("Oslo\t奥斯陆\tplace\nSydney\t悉尼\tPlace\n", encoding="utf-8")
    oovtrans("evaluate", "--data", data, "-o", tmp_path / "a.jsonl")
    records = map(json.loads, (tmp_path / "a.jsonl").read_text(encoding="utf-8").splitlines())
    assert [(r["row"], r["terms"]) for r in records if "top-1" in r] == [("all", 2), ("type: place", 2)]


def test_train_does_not_write_over_its_data(oovtrans, tmp_path):
    (data := tmp_path / "a.tsv").write_text("Oslo\t奥斯陆\n", encoding="utf-8")
    assert "would be lost" in oovtrans("train", "--data", data, "-o", data, code=2).stderr

"""`oovtrans sources`."""

from click.testing import CliRunner
from fake_web import KEYS, Answer

from oovtrans.cli import main


def run(*arguments):
    result = CliRunner().invoke(main, ["sources", *arguments])
    assert result.exit_code == 0, result.output
    return result


def states(result):
    return {line.split()[0]: line[20:32].strip() for line in result.stdout.splitlines()[1:]}


def test_each_source_has_a_state_and_a_remedy(server, monkeypatch):
    monkeypatch.delenv("OOVTRANS_SEARXNG_URL")
    server.texts["Forrest Gump"] = [f"{n} Forrest Gump" for n in range(30)]
    server.script = lambda request: Answer(KEYS["bocha"], 401) if request.service == "bocha" else None
    result = run()
    assert states(result) == {
        "index": "not set up",
        "bundled": "ready",
        "wikipedia": "answers",
        "wikidata": "answers",
        "opensearch": "answers",
        "searxng": "not set up",
        "baidu": "not asked",
        "serper": "answers",
        "bocha": "failed",
    }
    for remedy in "index add", "OOVTRANS_SEARXNG_URL", "OOVTRANS_BOCHA_KEY", "OOVTRANS_CONTACT":
        assert remedy in result.output
    assert not any(key in result.output for key in KEYS.values())
    asked = [request.service for request in server.requests]
    assert (asked.count("serper"), asked.count("baidu")) == (1, 0)


def test_an_index_is_counted(server, tmp_path):
    (tmp_path / "page.txt").write_text("阿甘正传（Forrest Gump）", encoding="utf-8")
    CliRunner().invoke(main, ["index", "add", str(tmp_path / "page.txt")])
    result = run("--source", "index")
    assert states(result) == {"index": "ready"}
    assert result.stdout.endswith(": 1\n")


def test_offline_sends_nothing(server):
    assert states(run("--offline"))["wikipedia"] == "not asked"
    assert not server.requests


def test_a_service_that_answers_again_is_no_longer_left_alone(server, web):
    server.first(Answer("<title>百度安全验证</title>"))
    assert web("baidu").search(["term"])[0].failed_sources
    assert states(run("--source", "baidu")) == {"baidu": "answers"}
    assert not web("baidu").search(["term"])[0].failed_sources


def test_the_cache_can_be_cleared(server, web):
    web("bocha").search(["term"])
    assert "Cleared" in run("--clear-cache").stderr
    web("bocha").search(["term"])
    assert len(server.requests) == 2


def test_an_unknown_source_in_the_settings_is_bad_input(server):
    result = CliRunner().invoke(main, ["sources"], env={"OOVTRANS_SOURCES": "bing"})
    assert result.exit_code == 2
    assert "names 'bing'; choose from index, " in result.stderr

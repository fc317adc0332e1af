"""`oovtrans translate` against services on loopback, in processes of its own."""

import json
import signal
import subprocess
import sys
import threading
import time
import zlib
from collections import Counter
from contextlib import closing
from itertools import count, islice, product
from sqlite3 import connect

import pytest
from fake_web import KEYS, Answer

from oovtrans.settings import Settings
from oovtrans.sources.web.store import Store

# The real command, but for the gap between requests.
LAUNCHER = """
from oovtrans.cli import main
from oovtrans.sources.web.gathering import SOURCES
for source in SOURCES.values():
    source.gap = 0
main()"""
TERM, CHINESE = "Zorvath Quillen", "佐尔瓦特·奎伦"
TEXTS = [
    f"{before}{CHINESE}（{TERM}）{after}" for before, after in product(("据报道，", "作家", "他说，"), ("表示", "出席"))
]


def start(*arguments):
    command = [sys.executable, "-c", LAUNCHER, "translate", "--jobs", "1", "--format", "jsonl", *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8")


def translate(*arguments):
    """The exit code, the answers and the notes."""
    with start(*arguments) as process:
        out, notes = process.communicate()
    assert "Traceback" not in notes, notes
    return process.returncode, [json.loads(line) for line in out.splitlines()], notes


def best(answer):
    return answer["status"], answer["candidates"][0]["text"]


def test_snippets_attest_and_entries_are_dictionary_answers_also_offline(server):
    server.texts[TERM] = TEXTS
    server.add_item("town", {"en": "Brulvik", "zh-cn": "布吕尔维克"})
    code, answers, notes = translate(TERM, "Brulvik")
    assert (code, [best(answer) for answer in answers]) == (0, [("attested", CHINESE), ("dictionary", "布吕尔维克")])
    assert "wikipedia, wikidata" in notes
    server.requests.clear()
    assert translate("--offline", TERM, "Brulvik") == (0, answers, "")
    assert not server.requests


def test_a_term_with_nothing_attested_is_asked_again_with_hints(server):
    translate("--source", "bocha", "Zorvath University")
    first, second = (request.params["query"] for request in server.requests)
    assert first == "Zorvath University"
    assert second.startswith(first) and "大学" in second


def test_a_hung_service_costs_one_wait_over_all_terms_and_processes(server):
    server.script = server.hang
    code, answers, notes = translate(TERM, "Brulvik", "Quarnby")
    assert time.monotonic() - server.requests[0].at < 10 + 2  # and the time to answer from what is left
    assert (code, {answer["status"] for answer in answers}) == (3, {"failed"})
    assert answers[0]["failed_sources"] == ["wikipedia", "wikidata"]
    assert notes.count("wikidata did not answer") == 1

    server.first()
    server.texts[TERM] = TEXTS
    assert translate(TERM)[0] == 3
    assert len(server.requests) == 3  # one for each address
    code, [answer], _ = translate("--refresh", TERM)
    assert (code, best(answer)) == (0, ("attested", CHINESE))


def test_keys_reach_neither_the_output_nor_the_disk(server):
    def echo(request):
        key = KEYS[request.service]
        if request.service == "bocha":
            return Answer({"code": "401", "message": f"Invalid key {key}"}, 401)
        return Answer({"organic": [{"link": f"http://site.test/?{key}", "title": key, "snippet": TEXTS[0] + key}]})

    server.script = echo
    _, answers, notes = translate("--source", "serper", "--source", "bocha", "--explain", TERM)
    assert answers[0]["candidates"][0]["evidence"] and "OOVTRANS_BOCHA_KEY" in notes
    settings = Settings.load()
    with closing(connect(Store(settings.cache).path)) as cache:
        values = [zlib.decompress(value) for (value,) in cache.execute("SELECT value FROM kept")]
    files = [path.read_bytes() for path in settings.home.rglob("*") if path.is_file()]
    assert not any(key in repr((answers, notes, values, files)) for key in KEYS.values())


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_rerun_after_an_interruption_repeats_no_finished_request(server, ending):
    terms, stuck = [f"Brulvik{letter}" for letter in "abcde"], threading.Event()

    def stick_at_the_third(request):
        if len(server.requests) != 3:
            return None
        stuck.set()
        return server.hang(request)

    server.script = stick_at_the_third
    with start("--source", "bocha", *terms) as process:
        assert stuck.wait(60)
        process.send_signal(ending)
        assert "Traceback" not in process.communicate(timeout=5)[1]
    assert translate("--source", "bocha", *terms)[0] == 0
    assert [request.params["query"] for request in server.requests] == terms[:3] + terms[2:]


def test_1000_terms_survive_throttling_and_a_server_that_dies_halfway(server, tmp_path):
    syllables = dict(zip(("ba", "ke", "di", "lo", "mu", "na"), "巴克迪洛穆纳", strict=True))
    names = {
        "Zor" + "".join(parts): "佐尔" + "".join(syllables[part] for part in parts)
        for parts in islice(product(syllables, repeat=4), 1000)
    }
    server.links = names
    listed = tmp_path / "terms.txt"
    listed.write_text("\n".join(names), encoding="utf-8")
    numbers, answered = count(1), Counter()

    def throttle_and_die(request):
        if (number := next(numbers)) == 600:
            server.stop()
        elif number % 10 == 0:
            return Answer("Too many requests", 429, {"Retry-After": "0"})
        elif "srsearch" in request.params:
            answered[request.params["srsearch"]] += 1
        return None

    server.script = throttle_and_die
    code, answers, _ = translate("--source", "wikipedia", "-i", str(listed))
    statuses = Counter(answer["status"] for answer in answers)
    assert (code, [answer["term"] for answer in answers]) == (3, list(names))
    assert set(statuses) == {"dictionary", "failed"} and 400 < statuses["failed"] < 600

    server.start()
    code, answers, _ = translate("--source", "wikipedia", "-i", str(listed))
    assert (code, [best(answer) for answer in answers]) == (0, [("dictionary", name) for name in names.values()])
    assert not any(answer["failed_sources"] for answer in answers)
    assert len(answered) == 1000 and answered.total() <= 1001  # one may have been on its way when the server died

"""How time and memory grow: commands on an input, and on one ten times its size.

    python scripts/bench_growth.py DATA [--corpus]

DATA has terms/, parallel/ and corpus/. --corpus adds `index add` and `mine` on 3 GB, which takes half an hour
and 12 GB of disk. Memory is that of all of a command's processes together, less the files that they map.
"""

import json
import lzma
import random
import shlex
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import psutil
from timing import OOVTRANS, finish, run, scratch, start

Command = tuple[str | Path, ...]


def memory_of(process: psutil.Process) -> int:
    with suppress(psutil.Error):
        sizes = [member.memory_info() for member in (process, *process.children(recursive=True))]
        return sum(size.rss - getattr(size, "shared", 0) for size in sizes)
    return 0


def measure(command: Command) -> tuple[float, float]:
    """Seconds by the clock, and peak megabytes."""
    began, process, peak = time.perf_counter(), start(*command), 0
    watched = psutil.Process(process.pid)
    while process.poll() is None:
        peak = max(peak, memory_of(watched))
        time.sleep(min(0.02 + (time.perf_counter() - began) / 50, 0.5))
    finish(process)
    return time.perf_counter() - began, peak / 1e6


def compare(work: str, command: Callable[[int], Command], times: int = 10) -> None:
    (small, least), (large, most) = measure(command(1)), measure(command(times))
    print(f"{work:44} {small:7.1f} s {least:5.0f} MB  {large:7.1f} s {most:5.0f} MB  {large / small:4.1f}x", flush=True)


def records(path: Path) -> Iterator[dict]:
    with lzma.open(path) as lines:
        yield from map(json.loads, lines)


def saved(name: str, items: Iterable[dict | str]) -> Path:
    with scratch(name).open("w", encoding="utf-8") as stream:
        for item in items:
            print(item if isinstance(item, str) else json.dumps(item, ensure_ascii=False), file=stream)
    return scratch(name)


def moved(page: dict, copy: int) -> dict:
    return page | {name: f"{page[name]}#{copy}" for name in ("id", "url") if name in page}


def of_terms(data: Path) -> None:
    results = [*records(data / "terms/train.snippets.jsonl.xz")]
    random.Random(0).shuffle(results)
    rows = (data / "terms/train.tsv").read_text(encoding="utf-8").splitlines()

    def frozen(chosen: list[dict]) -> Command:
        return "-i", saved("terms.txt", (r["term"] for r in chosen)), "--snippets", saved("snippets.jsonl", chosen)

    def many(times: int) -> list[dict]:
        return [*islice(cycle(results), 2000 * times)]

    def deep(times: int) -> list[dict]:
        full = [result for result in results if len(result["snippets"]) == 200][:100]
        return [r | {"snippets": [moved(s, n) for n in range(times) for s in r["snippets"]]} for r in full]

    def staged(times: int) -> Command:
        ours, given = shlex.join(OOVTRANS), shlex.join(map(str, frozen(many(times))))
        return "sh", "-c", f"{ours} fetch {given} | {ours} extract | {ours} features | {ours} rank"

    def labelled(times: int) -> Command:
        table = saved("data.tsv", [rows[0], *random.Random(0).sample(rows[1:], 1000 * times)])
        return "--data", table, "--snippets", data / "terms/train.snippets.jsonl.xz"

    def repeated(times: int) -> Path:
        return saved("same.jsonl", [{"text": "支持向量机（Support Vector Machine）" * 50_000 * times}])

    compare("translate 2,000 terms, frozen", lambda n: (*OOVTRANS, "translate", *frozen(many(n))))
    compare("translate 2,000 terms, no snippets", lambda n: (*OOVTRANS, "translate", *frozen(many(n))[:2]))
    compare("translate 100 terms of 200 snippets", lambda n: (*OOVTRANS, "translate", *frozen(deep(n))))
    compare("the four stages, 2,000 terms", staged)
    compare("train on 1,000 terms", lambda n: (*OOVTRANS, "train", *labelled(n), "-o", scratch("model")))
    compare("evaluate 1,000 terms", lambda n: (*OOVTRANS, "evaluate", *labelled(n)))
    compare("mine one gloss, 50,000 times", lambda n: (*OOVTRANS, "mine", repeated(n)))
    compare("index add the same", lambda n: (*OOVTRANS, "index", "add", "--index", scratch(f"same{n}"), repeated(n)))


def of_others(data: Path) -> None:
    """The commands that no other benchmark times."""
    with lzma.open(data / "parallel/news.tsv.xz", "rt", encoding="utf-8") as lines:
        pairs = [line.rstrip("\n") for line in islice(lines, 22_000)]

    def network(times: int) -> Command:
        return "--network", scratch(f"network{times}")

    def build(times: int) -> Command:
        return *OOVTRANS, "network", "build", saved("pairs.tsv", pairs[: 2000 * times]), "-o", network(times)[1]

    def indexed(times: int) -> Command:
        folder, pages = scratch(f"few{times}"), ({"text": pair} for pair in pairs[: 2000 * times])
        run(*OOVTRANS, "index", "add", "--index", folder, saved("pages.jsonl", pages))
        return "--index", folder

    compare("network build, 2,000 pairs", build)
    compare("network show, in it", lambda n: (*OOVTRANS, "network", "show", "bank", *network(n)))
    more = saved("more.tsv", pairs[20_000:])
    compare("network update, with 2,000 more", lambda n: (*OOVTRANS, "network", "update", more, *network(n)))
    compare("index list, 2,000 pages", lambda n: (*OOVTRANS, "index", "list", *indexed(n)))
    compare("index remove", lambda n: (*OOVTRANS, "index", "remove", *indexed(n), scratch("pages.jsonl")))
    print(f"sources: {run(*OOVTRANS, 'sources'):.2f} s")


def of_corpus(data: Path) -> None:
    pages = [page for path in sorted(data.glob("corpus/*.xz")) for page in records(path)]
    corpus = {n: saved(f"{n}.jsonl", (moved(page, copy) for copy in range(n) for page in pages)) for n in (1, 11)}
    print("The corpus, and 11 copies:", *(f"{path.stat().st_size / 1e9:.2f} GB" for path in corpus.values()))
    dev = "translate", "-i", data / "terms/dev.tsv", "--source", "index"
    compare("index add", lambda n: (*OOVTRANS, "index", "add", "--index", scratch(f"index{n}"), corpus[n]), 11)
    compare("translate the dev terms from it", lambda n: (*OOVTRANS, *dev, "--index", scratch(f"index{n}")), 11)
    compare("mine", lambda n: (*OOVTRANS, "mine", corpus[n]), 11)


if __name__ == "__main__":
    of_terms(Path(sys.argv[1]))
    of_others(Path(sys.argv[1]))
    if "--corpus" in sys.argv:
        of_corpus(Path(sys.argv[1]))

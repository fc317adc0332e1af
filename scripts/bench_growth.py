"""How time and memory grow: the commands of the main flow on an input, and on one ten times its size.

    python scripts/bench_growth.py DATA [--corpus]

DATA has terms/ and corpus/. --corpus adds `index add` and `mine` on 3 GB, which takes half an hour and 12 GB of disk.
Memory is that of all of a command's processes together, less the files that they map, which the system can drop.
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
from timing import OOVTRANS, finish, scratch, start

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
    if "--corpus" in sys.argv:
        of_corpus(Path(sys.argv[1]))

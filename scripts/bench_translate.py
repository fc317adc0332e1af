"""Accuracy of `translate` on the dev terms, beside the peers.

    python scripts/bench_translate.py SHARED [--corpus]

SHARED has data/ and yardstick/, whose requirements must be installed. --corpus adds the index.
"""

import sys
from pathlib import Path

from timing import OOVTRANS, run, scratch


def main(shared: Path, with_corpus: bool) -> None:
    sys.path.insert(0, str(shared / "yardstick"))
    from files import read_jsonl, read_tsv
    from score import score

    dev, frozen = shared / "data/terms/dev.tsv", shared / "data/terms/dev.snippets.jsonl.xz"
    corpus, peer = sorted(shared.glob("data/corpus/*.xz")), (sys.executable, shared / "yardstick/peers.py")
    translate, gold = (*OOVTRANS, "translate", "-i", dev, "--format", "jsonl"), read_tsv(dev)
    runs = {f"peer: {name}": (*peer, name, frozen) for name in ("dictionary", "brackets", "paper")}
    runs["--method paper"] = (*translate, "--snippets", frozen, "--method", "paper")
    runs["default"] = (*translate, "--snippets", frozen)
    if with_corpus:
        run(*OOVTRANS, "index", "add", "--index", scratch("index"), *corpus)
        runs["default, index"] = (*translate, "--source", "index", "--index", scratch("index"))

    columns = "top-1", "top-3", "wild", "1 page", "CoNLL10+", "sure", "right", "attested", "right", "false"
    print(f"{'':20}", *(f"{name:>8}" for name in columns))
    for name, command in runs.items():
        run(*command, into=scratch("answers.jsonl"))
        answers = list(read_jsonl(scratch("answers.jsonl")))
        table = score(gold, answers)
        common = score([row for row in gold if row["set"] == "conll" and int(row["pages"]) >= 10], answers)
        for answer in answers:  # the scorer's "sure" then counts what is attested
            for candidate in answer["candidates"]:
                candidate["confidence"] = float(candidate.get("status") == "attested")
        overall, attested = table["all"], score(gold, answers)["all"]
        figures = [overall["top1"], overall["top3"], table["set: wild"]["top1"], table["pages: 1"]["top1"]]
        figures += [
            common["all"]["top1"],
            overall["sure"],
            overall["precision"],
            attested["sure"],
            attested["precision"],
        ]
        print(
            f"{name:20}",
            *(f"{x:8.1%}" for x in (*figures, overall["false_finds"])),
            flush=True,
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--corpus" in sys.argv)

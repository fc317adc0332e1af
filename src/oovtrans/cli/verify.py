"""`oovtrans verify`: each row of a glossary against the evidence."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from oovtrans.cli import options
from oovtrans.cli.console import note, output, progress
from oovtrans.cli.sheets import TABLES, Target, column_option

if TYPE_CHECKING:
    from oovtrans.glossary.entries import Pair
    from oovtrans.glossary.sheet import Item
    from oovtrans.glossary.verifying import Verdict

FORMATS = "table", *TABLES, "html", "jsonl"
_SHOWN = "term", "translation", "verdict", "in_use"


def _item(pair: "Pair", verdict: "Verdict") -> "Item":
    """The row with its verdict, the other renderings in use, and a quotation of its own rendering or else of theirs."""
    from oovtrans.glossary.entries import cells_with_status
    from oovtrans.glossary.sheet import Item

    candidates = [*filter(None, [verdict.support]), *verdict.rivals]
    evidence = min(candidates[0].evidence, key=lambda e: not e.quote, default=None) if candidates else None
    cells = {
        "term": pair.term,
        "translation": pair.translation,
        "verdict": verdict.verdict,
        "in_use": "|".join(rival.text for rival in verdict.rivals),
        "evidence_url": evidence.url if evidence else "",
        "evidence": evidence.quote or "" if evidence else "",
    }
    return Item(cells | cells_with_status(pair.row, pair.status) | cells, pair.status, candidates)


@click.command()
@click.argument("glossary", type=options.FILE)
@click.option(
    "--format", type=click.Choice(FORMATS), help="html is a review page.  [default: by -o, else table or tsv]"
)
@options.output_option
@column_option
@options.model_option
@options.source_options
def verify(glossary: Path, format: str | None, column: str | None, **settings: Any) -> None:
    """Test each row of a glossary, perhaps a language model's, against what writers use.

    A row is attested (they use it, if only a minority), contradicted (they use something else, which is shown)
    or unattested. Exits with 1 if a row is contradicted. Nothing leaves the machine unless you name an online
    --source.

    \b
    Example:
      oovtrans verify data/glossary.csv
    """
    target = Target.chosen(format, settings.pop("output"), FORMATS)
    target.refuse([glossary])

    import msgspec

    from oovtrans.cli.answers import SOURCE_FAILED
    from oovtrans.glossary.entries import read_pairs
    from oovtrans.glossary.verifying import TOP, verify_pairs

    pairs = read_pairs(glossary, column)
    with options.translator_for(private=True, top=TOP, **settings) as translator:
        judged = verify_pairs([(pair.term, pair.translation) for pair in pairs], translator)
        verdicts = list(progress(judged, "Verifying", len(pairs)))
    if target.format == "jsonl":
        with output(target.path) as stream:
            stream.writelines(msgspec.json.encode(verdict).decode() + "\n" for verdict in verdicts)
    else:
        items = list(map(_item, pairs, verdicts))
        target.write(items, list(items[0].cells), _SHOWN)

    counts = Counter(verdict.verdict for verdict in verdicts)
    note("Rows: " + ", ".join(f"{count} {verdict}" for verdict, count in sorted(counts.items())) + ".")
    if any(v.verdict == "contradicted" and p.status != "forbidden" for p, v in zip(pairs, verdicts, strict=True)):
        raise click.exceptions.Exit(1)
    if any(verdict.failed_sources and verdict.verdict == "unattested" for verdict in verdicts):
        raise click.exceptions.Exit(SOURCE_FAILED)

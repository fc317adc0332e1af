"""An answer as a person reads it."""

import re
import sys
from typing import TYPE_CHECKING, TextIO
from urllib.parse import unquote

from rich.console import Console
from rich.text import Text

from oovtrans.records import Answer, Candidate
from oovtrans.text import find_term, fold, has_han, level, printable

if TYPE_CHECKING:
    from oovtrans.answers.choice import Chooser

_CLUTTER = 0.1  # the confidence under which a rival to a finding is mostly a wrong cut of it
_STYLES = {"approved": "green", "attested": "green", "dictionary": "cyan", "guessed": "yellow"}


def _headline(candidate: Candidate) -> Text:
    counts = ", ".join(f"{region} {n}" if n else region for region, n in candidate.regions.items())
    pages = f"{candidate.pages} page{'s' * (candidate.pages > 1)}" if candidate.pages else ""
    facts = [f"sense {candidate.sense}" if candidate.sense else "", pages, f"({counts})" if counts else ""]
    verdict = f"{candidate.status} {min(candidate.confidence, 1 if candidate.status == 'approved' else 0.99):.0%}"
    parts = (printable(candidate.text), "bold"), "  ", (verdict, _STYLES[candidate.status])
    return Text.assemble(*parts, "".join(f"  {fact}" for fact in facts if fact))


def _quotation(quote: str, term: str, rendering: str) -> Text:
    text, levelled = Text(printable(quote)), level(quote)
    loosely = r"\W*".join(map(re.escape, fold(rendering)))
    for start, end in [*find_term(term, levelled), *(found.span() for found in re.finditer(loosely, levelled))]:
        text.stylize("underline", start, end)
    return text


def _explanation(features: dict[str, float], chooser: "Chooser") -> Text:
    added = chooser.model.contributions(features)
    parts = (f"{name}={features[name]:.3g}({added[name]:+.2f})" for name in sorted(added, key=lambda n: -abs(added[n])))
    return Text(f"score {sum(added.values()):.2f}: " + " ".join(parts), "dim")


def write_table(answer: Answer, stream: TextIO, chooser: "Chooser") -> None:
    if not answer.term.strip():
        return
    # While a progress bar runs, sys.stdout is its stand-in, which keeps lines clear of the bar.
    console = Console(file=sys.stdout if stream.isatty() else stream, highlight=False)

    def show(text: Text, indent: int) -> None:
        console.print(Text(" " * indent) + text, soft_wrap=True)  # rich would break Chinese only at its spaces

    console.print(Text(printable(answer.term), "bold"))
    least = 0 if chooser.explain or answer.status in ("guessed", "failed") else _CLUTTER
    for candidate in (candidate for candidate in answer.candidates if candidate.confidence >= least):
        show(_headline(candidate), 2)
        for evidence in candidate.evidence[:1]:
            if evidence.quote:
                show(_quotation(evidence.quote, answer.term, candidate.text), 4)
            show(Text(printable(unquote(evidence.url).replace(" ", "%20") or evidence.title), "dim"), 4)
        if candidate.features:
            show(_explanation(candidate.features, chooser), 4)

    region = chooser.to or "zh-CN"
    used = dict.fromkeys(name for c in answer.candidates if c.status != "guessed" for name in c.regions)
    if used and region not in used and not has_han(answer.term):
        show(Text(f"Found only as {' and '.join(used)} wording, not as {region}.", "yellow"), 2)
    if answer.failed_sources:
        show(Text(f"No answer from: {', '.join(answer.failed_sources)}.", "red"), 2)
    elif not answer.candidates:
        show(Text("Nothing found.", "dim"), 2)
    console.print()

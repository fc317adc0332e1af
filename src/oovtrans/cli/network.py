"""`oovtrans network`: build and inspect the semantic network."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from oovtrans.cli.console import as_json, note, output, progress
from oovtrans.cli.options import FILE, output_option, together, typed
from oovtrans.cli.query import network_option, plot_option
from oovtrans.cli.sparing import spare
from oovtrans.errors import InputError

if TYPE_CHECKING:
    from oovtrans.network.model import Network
    from oovtrans.network.neighbourhood import Neighbourhood

DEFAULT_FILE = "oovtrans.network"

_saved = click.Path(dir_okay=False, path_type=Path)
_learning_options = together(
    click.argument("pairs", metavar="PAIRS...", nargs=-1, required=True, type=FILE),
    click.option("--column", help="A table's English column, where that is not clear."),
    click.option(
        "--wordnet",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        help="The folder of WordNet's database, such as /usr/share/wordnet.",
    ),
    click.option(
        "--min-count",
        metavar="N",
        type=click.IntRange(1),
        default=1,
        show_default=True,
        help="Keep terms seen in this many pairs, and their translations.",
    ),
)


def _grow(
    start: Callable[[], "Network"],
    path: Path,
    pairs: tuple[Path, ...],
    column: str | None,
    wordnet: Path | None,
    min_count: int,
) -> None:
    """The network to `start` from is read once no other run is writing `path`, so that neither's pairs are lost."""
    from oovtrans.drafts import replacing, turn_at
    from oovtrans.network import storage
    from oovtrans.network.building import grow, pruned
    from oovtrans.network.pairs import read_pairs
    from oovtrans.network.wordnet import WordNet

    spare(pairs, path)
    turn = turn_at(path, lambda: note(f"Waiting for another run that is writing {path}."))
    with turn, replacing(path) as draft:  # a place that cannot be written is found before the long work
        old, lexicon = start(), WordNet(wordnet) if wordnet else None
        grown = pruned(grow(old, progress(read_pairs(pairs, column), "Reading pairs"), lexicon, note), min_count)
        if len(grown.terms) == 1:
            raise InputError(f"no translated term is in {min_count:,} pairs or more, so {path} was not written.")
        storage.write(grown.stored(), draft)
    if wordnet is None:
        note("No --wordnet was given, so new links and synonyms rest on co-occurrence alone.")
    note(f"Wrote {path}: {len(grown.terms) - 1:,} terms and {grown.together.nnz:,} links, from {grown.pairs:,} pairs.")
    note(f"To use it, give query or search: --network {path}")


@click.group()
def network() -> None:
    """Build and inspect the semantic network behind query and search. One ships with oovtrans.

    \b
    Example:
      oovtrans network show bank
    """


@network.command()
@_learning_options
@click.option("--threshold", type=click.FloatRange(0), help="The least strength of a link.  [default: 0.001]")
@click.option("-o", "--output", type=_saved, default=DEFAULT_FILE, show_default=True, help="The file to write.")
def build(threshold: float | None, output: Path, **options: Any) -> None:
    """Learn a network from English-Chinese sentence pairs and term lists.

    Reads tables (TSV, CSV, XLSX), TMX, and two text files that match line for line.

    \b
    Example:
      oovtrans network build data/parallel.tsv -o mine.network
    """
    from oovtrans.network.model import Network

    _grow(lambda: Network() if threshold is None else Network(threshold=threshold), output, **options)


@network.command()
@network_option
@_learning_options
@click.option("-o", "--output", type=_saved, help=f"The file to write.  [default: --network, else {DEFAULT_FILE}]")
def update(network: Path | None, output: Path | None, **options: Any) -> None:
    """Add pairs to a network, without the pairs that it was built from. The shipped one is copied, never changed.

    \b
    Example:
      oovtrans network update data/parallel.tsv -o mine.network
    """
    from oovtrans.network.model import Network
    from oovtrans.network.storage import SHIPPED

    def start() -> Network:
        if not (network or output) and Path(DEFAULT_FILE).exists():
            raise click.UsageError(f"{DEFAULT_FILE} is here already. Add to it with --network, or replace it with -o.")
        return Network.load(network or SHIPPED)

    _grow(start, output or network or Path(DEFAULT_FILE), **options)


@network.command()
@click.argument("words", metavar="TERM", nargs=-1, required=True, type=typed)
@network_option
@click.option("--top", metavar="N", type=click.IntRange(1), default=10, show_default=True, help="Entries in each list.")
@click.option("--format", type=click.Choice(["text", "json"]), default="text", show_default=True)
@plot_option("Draw the neighbourhood")
@output_option
def show(
    words: tuple[str, ...], network: Path | None, top: int, format: str, plot: Path | None, **to: Path | None
) -> None:
    """Print a term's translations, synonyms, senses and neighbours.

    \b
    Example:
      oovtrans network show 出口 --plot export.png
    """
    from oovtrans.network import storage
    from oovtrans.network.graph import Graph
    from oovtrans.network.neighbourhood import neighbourhood
    from oovtrans.text import printable

    found = neighbourhood(Graph(storage.read(network)), " ".join(words), top)
    if plot:
        from oovtrans.network.drawing import draw

        if not draw(found, plot):
            note("No font with Chinese characters was found. Install one, or draw to .svg, which uses the viewer's.")
    with output(to["output"]) as stream:
        for line in [as_json(found)] if format == "json" else map(printable, _lines(found)):
            print(line, file=stream)


def _lines(found: "Neighbourhood") -> Iterator[str]:
    def listed(weights: dict[str, float], digits: int = 4) -> str:
        return ", ".join(f"{text} {weight:.{digits}f}" for text, weight in weights.items()) or "none"

    yield f"{found.term}  (pairs: about {found.pairs:,})"
    yield f"translations: {listed(found.translations, 2)}"
    yield f"synonyms: {', '.join(found.synonyms) or 'none'}"
    yield f"neighbours: {listed(found.neighbours)}"
    for number, sense in enumerate(found.senses, 1):
        yield f"sense {number}: {', '.join(sense.translations)}  ({sense.share:.0%})"
        yield f"  cues: {listed(sense.cues, 2)}"
        yield f"  neighbours: {listed(sense.neighbours)}"

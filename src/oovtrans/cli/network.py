"""`oovtrans network`: build and inspect the semantic network."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from oovtrans.cli.console import note, output, progress
from oovtrans.cli.options import FILE, output_option
from oovtrans.cli.query import network_option, plot_option

if TYPE_CHECKING:
    from oovtrans.network.model import Network
    from oovtrans.network.neighbourhood import Neighbourhood

DEFAULT_FILE = "oovtrans.network"

_pairs = click.argument("pairs", metavar="PAIRS...", nargs=-1, required=True, type=FILE)
_wordnet = click.option(
    "--wordnet",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder of WordNet's database, such as /usr/share/wordnet.",
)
_min_count = click.option(
    "--min-count",
    type=click.IntRange(1),
    default=1,
    show_default=True,
    help="Keep terms seen in this many pairs, and their translations.",
)
_saved = click.Path(dir_okay=False, path_type=Path)


def _grow(old: "Network", pairs: tuple[Path, ...], wordnet: Path | None, min_count: int, path: Path) -> None:
    from oovtrans.files import replacing
    from oovtrans.network.building import grow, pruned
    from oovtrans.network.pairs import read_pairs
    from oovtrans.network.wordnet import WordNet

    if path.exists() and any(map(path.samefile, filter(Path.exists, pairs))):
        raise click.UsageError(f"{path} is one of the inputs. Give -o another name.")
    if wordnet is None:
        note("No --wordnet was given, so new links and synonyms rest on co-occurrence alone.")
    with replacing(path) as draft:  # a place that cannot be written is found before the long work, not after it
        read = progress(read_pairs(pairs), "Reading pairs")
        grown = pruned(grow(old, read, WordNet(wordnet) if wordnet else None, note), min_count)
        grown.save(draft)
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
@_pairs
@_wordnet
@_min_count
@click.option("--threshold", type=click.FloatRange(0), help="The least strength of a link.  [default: 0.001]")
@click.option("-o", "--output", type=_saved, default=DEFAULT_FILE, show_default=True, help="The file to write.")
def build(pairs: tuple[Path, ...], wordnet: Path | None, min_count: int, threshold: float | None, output: Path) -> None:
    """Learn a network from English-Chinese sentence pairs and term lists.

    Reads tables (TSV, CSV, XLSX), TMX, and two text files that match line for line.

    \b
    Example:
      oovtrans network build data/parallel.tsv -o mine.network
    """
    from oovtrans.network.model import Network

    _grow(Network() if threshold is None else Network(threshold=threshold), pairs, wordnet, min_count, output)


@network.command()
@_pairs
@network_option
@_wordnet
@_min_count
@click.option("-o", "--output", type=_saved, help=f"The file to write.  [default: --network, else {DEFAULT_FILE}]")
def update(
    pairs: tuple[Path, ...], network: Path | None, wordnet: Path | None, min_count: int, output: Path | None
) -> None:
    """Add pairs to a network, without the pairs that it was built from. The shipped one is copied, never changed.

    \b
    Example:
      oovtrans network update data/parallel.tsv -o mine.network
    """
    from oovtrans.network.model import Network

    if not (network or output) and Path(DEFAULT_FILE).exists():
        raise click.UsageError(f"{DEFAULT_FILE} is here already. Add to it with --network, or replace it with -o.")
    _grow(Network.load(network), pairs, wordnet, min_count, output or network or Path(DEFAULT_FILE))


@network.command()
@click.argument("term")
@network_option
@click.option("--top", type=click.IntRange(1), default=10, show_default=True, help="Entries in each list.")
@click.option("--format", type=click.Choice(["text", "json"]), default="text", show_default=True)
@plot_option("Draw the neighbourhood")
@output_option
def show(term: str, network: Path | None, top: int, format: str, plot: Path | None, **to: Path | None) -> None:
    """Print a term's translations, synonyms, senses and neighbours.

    \b
    Example:
      oovtrans network show 出口 --plot export.png
    """
    import msgspec

    from oovtrans.network.graph import Graph
    from oovtrans.network.model import Network
    from oovtrans.network.neighbourhood import neighbourhood
    from oovtrans.text import printable

    found = neighbourhood(Graph(Network.load(network)), term.encode(errors="replace").decode(), top)
    if plot:
        from oovtrans.network.drawing import draw

        if not draw(found, plot):
            note("No font with Chinese characters was found. Install one, or draw to .svg, which uses the viewer's.")
    with output(to["output"]) as stream:
        for line in [msgspec.json.encode(found).decode()] if format == "json" else map(printable, _lines(found)):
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

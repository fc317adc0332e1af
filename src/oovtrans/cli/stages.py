"""`fetch | extract | features | rank`: translate as four stages, with JSON Lines between them."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from oovtrans.cli import options
from oovtrans.cli.console import write_records
from oovtrans.errors import InputError

if TYPE_CHECKING:
    from oovtrans.methods import Method
    from oovtrans.records import Extracted, Results
    from oovtrans.snippets import Pages

_EXAMPLE = '\b\nExample:\n  oovtrans fetch "Forrest Gump" | oovtrans extract | oovtrans features | oovtrans rank'


def _read_extracted() -> Iterator[tuple["Extracted", "Pages", "Method"]]:
    from oovtrans import stages
    from oovtrans.files import read_numbered_records
    from oovtrans.methods import method_named
    from oovtrans.records import Extracted

    for line, record in read_numbered_records("-", Extracted):
        method = method_named(record.method)
        pages = stages.read(record, method)
        if not all(stages.stands_in(pages, proposal) for proposal in record.candidates):
            raise InputError.at("-", "a candidate is not in the snippets. Run oovtrans extract on them again.", line)
        yield record, pages, method


@click.command(epilog=_EXAMPLE)
@options.term_options
@options.source_options
@options.glossary_option
@options.output_option
def fetch(
    terms: tuple[str, ...], listed: Path | None, column: str | None, context: str, output: Path | None, **settings: Any
) -> None:
    """Search for terms, as translate does, and write their snippets. The result also serves as --snippets."""
    given = options.terms_given(terms, listed, column, context)
    failed: set[str] = set()

    def noted(results: "Results") -> "Results":
        failed.update(results.failed_sources)
        return results

    with options.translator_for(**settings) as translator:
        write_records(map(noted, translator.fetch(given)), output)
        if failed:
            from oovtrans.cli.answers import SOURCE_FAILED

            raise click.exceptions.Exit(SOURCE_FAILED)


@click.command(epilog=_EXAMPLE)
@options.method_option
@options.output_option
def extract(method: str | None, output: Path | None) -> None:
    """Read snippets on stdin, and add each term's candidates."""
    from msgspec.structs import asdict

    from oovtrans import stages
    from oovtrans.files import read_records
    from oovtrans.methods import method_named
    from oovtrans.parallel import batches
    from oovtrans.records import Extracted, Results

    chosen = method_named(method or "best")
    extracted = (
        Extracted(**asdict(results), method=chosen.name, candidates=candidates)
        for batch in batches(read_records("-", Results), 25, live=True)
        for results, candidates in zip(
            batch, stages.extract([stages.read(r, chosen) for r in batch], chosen), strict=True
        )
    )
    write_records(extracted, output)


@click.command(epilog=_EXAMPLE)
@options.output_option
def features(output: Path | None) -> None:
    """Read candidates on stdin, and add their features."""
    from msgspec.structs import replace

    from oovtrans import stages

    measured = (
        replace(record, candidates=stages.measure(pages, record.candidates, method))
        for record, pages, method in _read_extracted()
    )
    write_records(measured, output)


@click.command(epilog=_EXAMPLE)
@options.answer_options
def rank(
    top: int | None, format: str | None, output: Path | None, model: Path | None, glossary: Path | None, **wishes: Any
) -> None:
    """Read candidates with features on stdin, and write the answers."""
    from itertools import chain, islice

    from oovtrans.answers.choice import Chooser
    from oovtrans.cli.answers import Layout, write_answers
    from oovtrans.lexicon.entries import Glossary
    from oovtrans.ranking.model import choose_model
    from oovtrans.records import Answer

    layout = Layout.chosen(format, top, output, wishes["explain"])
    records = _read_extracted()
    first = list(islice(records, 1))
    ranker = choose_model(model, first[0][0].method if first else None)
    chooser = Chooser(ranker, top=layout.top, glossary=Glossary.load(glossary) if glossary else None, **wishes)

    def answers() -> Iterator[Answer]:
        for record, pages, _ in chain(first, records):
            if any(not proposal.features.keys() >= set(ranker.names) for proposal in record.candidates):
                raise InputError(f'the candidates of "{record.term}" lack features. Run oovtrans features before rank.')
            yield from chooser.answers([record], [(pages, record.candidates)])

    write_answers(answers(), layout, chooser)

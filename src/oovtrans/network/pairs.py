"""Reading sentence pairs: tables, TMX translation memories, and two files with the same number of lines."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from xml.etree.ElementTree import Element

from oovtrans.archives import parse_xml
from oovtrans.errors import InputError
from oovtrans.files import Source, read_lines, read_text, suffix
from oovtrans.lexicon.entries import CHOSEN, FOUND, status_of
from oovtrans.network.terms import HAN_RUN
from oovtrans.tables import is_table, read_table
from oovtrans.tables.tbx import LANGUAGE
from oovtrans.text import has_han

Pair = tuple[str, str]  # English, Chinese

_MARKUP = "bpt", "ept", "it", "ph", "ut"  # TMX elements that hold the original file's codes, not text


def read_pairs(paths: Sequence[Source], column: str | None = None) -> Iterator[Pair]:
    """The pairs of each file. A file that is neither a table nor TMX is aligned with the next such file.

    `column` names a table's English column, where that is not clear.
    """
    plain = [path for path in paths if not is_table(path) and suffix(path) != ".tmx"]
    if len(plain) % 2:
        remedy = "Give the English and the Chinese file one after the other, or one .tsv, .csv or .tmx file."
        raise InputError.at(plain[-1], f"has no file to be aligned with. {remedy}")
    for path in paths:
        if path not in plain:
            yield from _some(_from_table(path, column) if is_table(path) else _from_tmx(path), path)
    for first, second in zip(plain[::2], plain[1::2], strict=True):
        yield from _some(_from_aligned(first, second), first)


def _some(pairs: Iterable[tuple[str, str]], path: Source) -> Iterator[Pair]:
    """Those that have both languages, whichever came first."""
    found = False
    for first, second in pairs:
        english, chinese = (
            (second, first) if has_han(first) and _han_count(first) > _han_count(second) else (first, second)
        )
        if english.strip() and has_han(chinese):
            found = True
            yield english, chinese
    if not found:
        raise InputError.at(path, "holds no English-Chinese pairs. Each needs English text and its Chinese.")


def _han_count(text: str) -> int:
    return sum(map(len, HAN_RUN.findall(text)))


def _from_table(path: Source, column: str | None) -> Iterator[tuple[str, str]]:
    """A glossary's guesses and forbidden renderings are not learned."""
    for row in read_table(path, column):
        if "status" not in row.cells or status_of(row, path) in CHOSEN + FOUND:
            # A term list joins alternatives with "|". Where both sides have one, it is text: a shell's pipe.
            yield from ((row.term, other) for other in ([row.translation] if "|" in row.term else row.translations))


def _from_aligned(first: Source, second: Source) -> Iterator[tuple[str, str]]:
    left, right = list(read_lines(first)), list(read_lines(second))
    if len(left) != len(right):
        problem = f"has {len(left):,} lines and {second} has {len(right):,}. Aligned files must match line for line."
        raise InputError.at(first, problem)
    return zip(left, right, strict=True)


def _from_tmx(path: Source) -> Iterator[Pair]:
    for unit in parse_xml(read_text(path), path).iter("tu"):
        yield from product(_segments(unit, "en"), _segments(unit, "zh"))


def _segments(unit: Element, language: str) -> Iterator[str]:
    for variant in unit.iter("tuv"):
        if variant.get(LANGUAGE, variant.get("lang", "")).lower().startswith(language):
            yield from map(_text, variant.iter("seg"))


def _text(element: Element) -> str:
    return "" if element.tag in _MARKUP else (element.text or "") + "".join(_text(e) + (e.tail or "") for e in element)

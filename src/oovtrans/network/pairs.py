"""Reading sentence pairs: tables, TMX translation memories, and two files with the same number of lines."""

from collections.abc import Iterator, Sequence
from itertools import product
from xml.etree.ElementTree import Element

from oovtrans.archives import parse_xml
from oovtrans.errors import InputError
from oovtrans.files import Source, read_lines, read_text, suffix
from oovtrans.tables import is_table
from oovtrans.tables.grid import read_grid
from oovtrans.tables.tbx import LANGUAGE
from oovtrans.text import has_han

Pair = tuple[str, str]  # English, Chinese

_MARKUP = "bpt", "ept", "it", "ph", "ut"  # TMX elements that hold the original file's codes, not text
_SAMPLE = 1000


def read_pairs(paths: Sequence[Source]) -> Iterator[Pair]:
    """The pairs of each file. A file that is neither a table nor TMX is aligned with the next such file."""
    plain = [path for path in paths if not is_table(path) and suffix(path) != ".tmx"]
    if len(plain) % 2:
        remedy = "Give the English and the Chinese file one after the other, or one .tsv, .csv or .tmx file."
        raise InputError.at(plain[-1], f"has no file to be aligned with. {remedy}")
    for path in paths:
        if path not in plain:
            yield from _some(_from_table(path) if is_table(path) else _from_tmx(path), path)
    for first, second in zip(plain[::2], plain[1::2], strict=True):
        yield from _some(_from_aligned(first, second), first)


def _some(pairs: Iterator[Pair], path: Source) -> Iterator[Pair]:
    found = False
    for english, chinese in pairs:
        if english.strip() and has_han(chinese):
            found = True
            yield english, chinese
    if not found:
        raise InputError.at(path, "holds no English-Chinese pairs. Each needs English text and its Chinese.")


def _from_rows(rows: Sequence[Sequence[str]]) -> Iterator[Pair]:
    """The Chinese is the column that most often holds Han, and the English the wordiest of the others."""
    sample = rows[:: len(rows) // _SAMPLE + 1]
    columns = [[row[at] for row in sample if at < len(row)] for at in range(max(map(len, sample), default=0))]
    if len(columns) < 2:
        return
    chinese = max(range(len(columns)), key=lambda at: sum(map(has_han, columns[at])))
    english = max(
        (at for at in range(len(columns)) if at != chinese),
        key=lambda at: len(
            {word for cell in columns[at] for word in cell.split() if word.isalpha() and word.isascii()}
        ),
    )
    for row in rows:
        if len(row) > max(english, chinese):
            # A term list joins alternatives with "|". Where the English has one too, it is text: a shell's pipe.
            renderings = [row[chinese]] if "|" in row[english] else row[chinese].split("|")
            yield from ((row[english], rendering) for rendering in renderings)


def _from_table(path: Source) -> Iterator[Pair]:
    return _from_rows([line.cells for line in read_grid(path)])


def _from_aligned(first: Source, second: Source) -> Iterator[Pair]:
    left, right = list(read_lines(first)), list(read_lines(second))
    if len(left) != len(right):
        problem = f"has {len(left):,} lines and {second} has {len(right):,}. Aligned files must match line for line."
        raise InputError.at(first, problem)
    return _from_rows(list(zip(left, right, strict=True)))


def _from_tmx(path: Source) -> Iterator[Pair]:
    for unit in parse_xml(read_text(path), path).iter("tu"):
        yield from product(_segments(unit, "en"), _segments(unit, "zh"))


def _segments(unit: Element, language: str) -> Iterator[str]:
    for variant in unit.iter("tuv"):
        if variant.get(LANGUAGE, variant.get("lang", "")).lower().startswith(language):
            yield from map(_text, variant.iter("seg"))


def _text(segment: Element) -> str:
    for element in segment.iter():
        if element.tag in _MARKUP:
            element.text = None
    return "".join(segment.itertext())

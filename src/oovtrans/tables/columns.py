"""What a table's columns mean: from its header if it has one, and else from what they hold."""

import re
from collections.abc import Iterator
from typing import NamedTuple, get_args

from oovtrans.errors import InputError
from oovtrans.files import Source, suffix
from oovtrans.records import Status
from oovtrans.tables.grid import Line, read_grid, read_sheets
from oovtrans.text import fold, has_han

# Headers after folding, which removes case, spaces, punctuation and the difference of script.
_KIND = "(terms?|names?|text|words?|translations?|名称?|术语|译名|译文|翻译|原文|词汇?)?"
_HEADERS = {
    "term": (
        r"terms?|terminology|(source|src|original)(terms?|text|language)?|术语|原文|源文|源?词条|源语言|源术语|原词"
    ),
    "translation": (
        r"translations?|renderings?|(target|tgt|dst)(terms?|text|language)?|译文|译名|翻译|译法|目标(语言|术语)"
    ),
    "english": rf"{_KIND}(english|eng?|英文|英语)(en)?(us|gb|uk|unitedstates|unitedkingdom)?{_KIND}",
    "chinese": (
        rf"{_KIND}(simplified|traditional|简体|繁体)?(chinese|zh|cn|中文|汉语|简体|繁体)(zh)?"
        rf"(cn|tw|hk|hans|hant|prc|china|taiwan|simplified|traditional|简体|繁体)?{_KIND}"
    ),
    "context": r"context|sentence|example|上下文|语境|例句",
    "type": r"type|category|类型|类别|分类",
    "status": r"status|状态",
    "name": r"names?|words?|phrases?|keywords?|entity|名称|词汇|单词|词语",
    "other": (r"notes?|comments?|remarks?|definition|description|domain|id|no|备注|注释|说明|定义|领域|序号|编号"),
}
_VOCABULARIES = {
    "status": {*get_args(Status), "forbidden", "keep"},
    "type": {"person", "place", "org", "work", "term", "other", "PER", "LOC", "ORG", "MISC"},
}
_SERIAL = re.compile(r"[\d\W]*|[A-Za-z]{1,4}[-_]?\d{3,}")
_LABEL = re.compile(r"[\w-]{0,20}")
_SIDES = {"term", "translation", "english", "chinese", "name"}
_TITLE_LINES = 10
_CONLL_TAG = re.compile(r"\S+(\s+\S+)*\s+(O|[BIESLU]-[A-Za-z_]+)")


class Layout(NamedTuple):
    """Where the data starts, and the name of each column: "term", "translation", a known name or its own."""

    start: int
    names: list[str]
    width: int  # of the header, or of most rows


def read_named(path: Source, column: str | None) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row's number and its cells by name. `column` is the header or the number, from 1, of the terms."""
    lines = _first_sheet(path, column) if suffix(path) == ".xlsx" else read_grid(path)
    if not lines:
        return
    _refuse_tagged_tokens(lines, path)
    layout = _find_layout(lines, column, path)
    header = lines[layout.start - 1].cells if layout.start else None  # joined files repeat it
    body = [line for line in lines[layout.start :] if line.cells != header]
    if suffix(path) == ".csv":
        body = [Line(number, _mended(cells, layout)) for number, cells in body]
    names = layout.names[: max([layout.width, *(len(line.cells) for line in body)])]
    for number, cells in body:
        yield number, dict.fromkeys(names, "") | dict(zip(names, map(str.strip, cells), strict=False))


def _first_sheet(path: Source, column: str | None) -> list[Line]:
    first, *others = read_sheets(path) or [[]]
    may_be_notes = all(len(line.cells) == 1 for line in first) and _find_header(first, column) is None
    if may_be_notes and not column and any(_find_header(lines, None) is not None for lines in others):
        remedy = 'Move the sheet of terms to the front, or if it is there, give it the header "term".'
        raise InputError.at(path, f"its first sheet has no header, and a later one has. {remedy}")
    return first


def _mended(cells: list[str], layout: Layout) -> list[str]:
    """The cells with a term made whole again that an unquoted comma split, as in `Apple, Inc.,苹果公司`."""
    at, extra = layout.names.index("term"), len(cells) - layout.width
    pieces = cells[at : at + extra + 1]
    if extra < 1 or len(set(pieces)) < 2 or not all(piece.strip() and not has_han(piece) for piece in pieces):
        return cells
    whole = [*cells[:at], ",".join(pieces), *cells[at + extra + 1 :]]
    named = dict(zip(layout.names, whole, strict=False))
    return whole if has_han(named.get("translation", "")) or pieces[1].startswith(" ") else cells


def _refuse_tagged_tokens(lines: list[Line], path: Source) -> None:
    sample = [" ".join(line.cells)[:500] for line in lines[:200]]
    tags = [match[2] for line in sample if (match := _CONLL_TAG.fullmatch(line))]
    if "O" in tags and len(tags) > 0.8 * len(sample):
        raise InputError.at(
            path,
            "this is a CoNLL file of tagged tokens, which holds no translations. A table with a term and a "
            "translation column is needed: one name on each line, then a tab, then its Chinese.",
        )


def _role(header: str) -> str | None:
    key = fold(header)
    return next((role for role, pattern in _HEADERS.items() if re.fullmatch(pattern, key)), None)


def _role_by_content(values: list[str]) -> str | None:
    return next((role for role, words in _VOCABULARIES.items() if values and set(values) <= words), None)


def _find_header(lines: list[Line], column: str | None) -> int | None:
    """The line of the header, which titles may precede. "source,来源" and "English,英语" are rows, not headers."""
    top = [line.cells for line in lines[:_TITLE_LINES]]
    if column and not column.isdecimal():
        return next((at for at, cells in enumerate(top) if column.strip().casefold() in _plain(cells)), None)
    under_rows = False  # whether a line with several cells has been passed
    for at, cells in enumerate(top):
        filled = [cell for cell in cells if cell.strip()]
        roles = {_role(cell) for cell in filled} - {None}
        in_two_scripts = len({has_han(cell) for cell in filled}) > 1
        if roles & _SIDES and not _is_row(cells):
            if len(roles) > 1 and not (under_rows and at > 4):
                return at
            # One known header among unknown ones is weaker evidence, and in a list of terms it must be near the top.
            if not (under_rows or in_two_scripts) and (at < 3 or len(filled) > 1):
                return at
        under_rows |= len(filled) > 1
    return None


def _is_row(cells: list[str]) -> bool:
    """Whether "term" here is the type of a row in training data, not a header."""
    return cells[2:] == ["term"] and (has_han(cells[1]) != has_han(cells[0]) or cells[1] in ("", cells[0]))


def _count_titles(lines: list[Line]) -> int:
    """Without a header, a title is told from a term with no translation by the blank line under it."""
    first = next((at for at, line in enumerate(lines[:4]) if len(line.cells) > 1), 0)
    return first if first and lines[first].number > lines[first - 1].number + 1 else 0


def _plain(cells: list[str]) -> list[str]:
    return [cell.strip().casefold() for cell in cells]


def _find_layout(lines: list[Line], column: str | None, path: Source) -> Layout:
    at = _find_header(lines, column)
    header, start = ([], _count_titles(lines)) if at is None else ([cell.strip() for cell in lines[at].cells], at + 1)
    rows = [line.cells for line in lines[start:]]
    widths = sorted(map(len, rows))
    count = max(len(header), *widths[-1:], 1)
    values = [[cell for row in rows[:1000] if i < len(row) and (cell := row[i].strip())] for i in range(count)]
    roles = [_role(header[i]) if i < len(header) else None for i in range(count)]
    if not header:
        roles = [_role_by_content(held) if count > 2 else None for held in values]

    term = _chosen(column, header, count, path) if column else _term_column(roles, values, header, path)
    names = {term: "term"}
    if (translation := _translation_column(roles, values, term)) is not None:
        names[translation] = "translation"
    for role in "context", "type", "status":
        if role in roles:
            names.setdefault(roles.index(role), role)
    if not header and count > 2:
        names.setdefault(2, "type" if "type" not in roles and all(map(_LABEL.fullmatch, values[2])) else "note")
        if names[2] == "status":  # as `translate` writes it
            names.setdefault(3, "confidence")
    for i in range(count):
        own = header[i] if i < len(header) else ""
        taken = not own or own in {"term", "translation", *names.values()}
        names.setdefault(i, f"{own or 'column'} {i + 1}" if taken else own)
    return Layout(start, [names[i] for i in range(count)], len(header) or widths[(len(widths) - 1) // 2])


def _chosen(column: str, header: list[str], count: int, path: Source) -> int:
    if (name := column.strip().casefold()) in _plain(header):
        return _plain(header).index(name)
    if column.isdecimal() and 1 <= int(column) <= count:
        return int(column) - 1
    raise InputError.at(path, f'has no column "{column}". Give --column a header, or a number from 1 to {count}.')


def _is_chinese(values: list[str]) -> bool:
    return sum(map(has_han, values)) > len(values) / 4


def _is_english(values: list[str]) -> bool:
    return sum(not has_han(value) and not _SERIAL.fullmatch(value) for value in values) >= max(1, len(values) / 2)


def _term_column(roles: list[str | None], values: list[list[str]], header: list[str], path: Source) -> int:
    # Beside "term" or "English", a column headed "source" says where the row came from.
    named = [i for i, role in enumerate(roles) if role in ("term", "english")]
    if named:
        return min(named, key=lambda i: fold(header[i]) == "source")
    free = [i for i, role in enumerate(roles) if role in (None, "name", "chinese", "translation")]
    chinese = next((i for i in free if _is_chinese(values[i])), None)
    english = [i for i in free if roles[i] in (None, "name") and i != chinese and _is_english(values[i])]
    if chinese is not None:
        english = [i for i in english if i < chinese] or english[:1]
    english = [i for i in english if roles[i] == "name"] or english
    if len(english) > 1 and not set(values[english[1]]) <= set(values[english[0]]):
        choices = " or ".join(f'{i + 1} ("{values[i][0][:30]}")' for i in english[:4])
        raise InputError.at(path, f"the terms could be in column {choices}. Say which with --column.")
    return english[0] if english else chinese or 0


def _translation_column(roles: list[str | None], values: list[list[str]], term: int) -> int | None:
    others = [i for i in range(len(roles)) if i != term]
    from_chinese = roles[term] != "english" and _is_chinese(values[term])
    wanted = ("english", "translation", "term") if from_chinese else ("translation", "chinese")
    for role in wanted:
        if named := [i for i in others if roles[i] == role]:
            return named[0]
    in_other_script = _is_english if from_chinese else _is_chinese
    unnamed = [i for i in others if roles[i] in (None, "name", "term")]
    kept = (i for i in unnamed if i == term + 1 and set(values[i]) <= set(values[term]))  # empty, or left in English
    return next((i for i in unnamed if in_other_script(values[i])), next(kept, None))

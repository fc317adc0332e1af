"""What a glossary says about a term."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from oovtrans.errors import InputError
from oovtrans.files import Source
from oovtrans.text import fold, has_han, term_key

if TYPE_CHECKING:
    from oovtrans.tables import Row

# The statuses that are a person's decision. Any other was written by a command, which may write it again.
DECIDED = ("approved", "keep", "forbidden")
_SPELLINGS = {
    "approved": "approved preferred admitted accepted confirmed reviewed validated verified final active ok "
    "批准 已批准 已确认 首选",
    "keep": "keep keepenglish keepinenglish english donottranslate dnt untranslated 不译 不翻译 保留 保留英文 保留原文",
    "forbidden": "forbidden deprecated rejected banned obsolete superseded donotuse 禁用 禁止 弃用",
    "attested": "attested",
    "dictionary": "dictionary",
    "guessed": "guessed draft proposed pending unreviewed new todo 草稿 待定 待审 待审核 待确认",
    "none": "none",
    "failed": "failed",
}
_STATUSES = {"": "approved"} | {word: status for status, words in _SPELLINGS.items() for word in words.split()}


class Pair(NamedTuple):
    """One rendering of one term, from one row."""

    term: str
    translation: str
    status: str
    row: "Row"

    @property
    def is_settled(self) -> bool:
        """Whether it is to be used: decided on or found, and so neither forbidden nor a guess."""
        return self.status in ("approved", "keep", "attested", "dictionary")

    def reversed(self) -> "Pair":
        return self._replace(term=self.translation, translation=self.term)


def status_of(row: "Row", path: Source) -> str:
    """A row's status under its usual name. To change a translation that a command proposed is to approve it."""
    written = row.cells.get("status", "")
    if (status := _STATUSES.get(fold(written))) is None:
        remedy = "Write approved, forbidden, keep or draft, or leave it empty for approved."
        raise InputError.at(path, f'"{written}" is not a status. {remedy}', row.line)
    if not row.translation and status != "keep":
        return "failed" if status == "failed" else "none"
    corrected = row.cells.get("proposed", "") not in ("", row.translation) and status not in DECIDED
    if corrected or status in ("none", "failed"):
        status = "approved"
    return "keep" if status == "approved" and row.translation == row.term else status


def pairs_of(rows: Iterable["Row"], path: Source) -> Iterator[Pair]:
    """A pair for each alternative of each row; one with an empty translation for a row that has none."""
    for row in rows:
        status = status_of(row, path)
        for translation in [row.term] if status == "keep" else row.translations or [""]:
            yield Pair(row.term, translation, status, row)


def read_pairs(path: Source, column: str | None = None) -> list[Pair]:
    """The pairs of a glossary that is to be worked on, and so must have some."""
    from oovtrans.tables import read_table

    pairs = list(pairs_of(read_table(path, column), path))
    if not any(pair.term and pair.translation for pair in pairs):
        raise InputError.at(path, "holds no translations. It needs a column of terms and a column of translations.")
    return pairs


def cells_with_status(row: "Row", status: str) -> dict[str, str]:
    """A row's cells as they were written, but that a correction is now marked as approved."""
    cells = {"term": row.term, "translation": row.translation, **row.cells}
    if status in DECIDED and _STATUSES[fold(cells.get("status", ""))] not in DECIDED:
        cells["status"] = status
    return cells


def key_of(term: str) -> str:
    return fold(term) if has_han(term) else term_key(term)


def case_agrees(listed: str, met: str) -> bool:
    """Whether a spelling is the listed term, given that they are equal but for case.

    Case tells single words apart (Turkey, turkey; WHO, who), though any word may start a sentence.
    """
    if " " in term_key(listed) or has_han(listed):
        return True
    if listed.isupper():
        return met.removesuffix("s").isupper()
    if met.isupper() and len(met) <= 4:
        return False
    return not (listed[:1].isupper() and met.islower())


class Glossary:
    """A glossary's pairs, looked up from either language."""

    def __init__(self, pairs: Iterable[Pair] = ()) -> None:
        self.pairs = [pair for pair in pairs if pair.term and pair.translation]
        self._by_key: dict[str, list[Pair]] = defaultdict(list)
        for pair in self.pairs:
            self._by_key[key_of(pair.term)].append(pair)
        for pair in self.pairs:
            if has_han(pair.term) != has_han(pair.translation):
                self._by_key[key_of(pair.translation)].append(pair.reversed())

    @classmethod
    def load(cls, path: Source, column: str | None = None) -> "Glossary":
        from oovtrans.tables import read_table

        return cls(pairs_of(read_table(path, column), path))

    def lookup(self, term: str) -> list[Pair]:
        """The pairs for a term, in the glossary's order. Rows spelled exactly like it hide those in another case."""
        pairs = [pair for pair in self._by_key.get(key_of(term), ()) if case_agrees(pair.term, term)]
        exact = [pair for pair in pairs if pair.term == term.strip()]
        if has_han(term) or not any(pair.status in ("approved", "keep") for pair in exact):
            return pairs
        return [pair for pair in pairs if pair in exact or pair.status == "forbidden"]

    def approved(self, term: str) -> list[str]:
        """The approved renderings, exactly as written; the term itself if it is to stay in English."""
        return list(dict.fromkeys(p.translation for p in self.lookup(term) if p.status in ("approved", "keep")))

    def forbidden(self, term: str) -> set[str]:
        """The forbidden renderings, folded."""
        return {fold(pair.translation) for pair in self.lookup(term) if pair.status == "forbidden"}

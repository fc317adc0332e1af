"""What a glossary says about a term."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from oovtrans.errors import InputError
from oovtrans.files import Source
from oovtrans.text import case_of, fold, has_han, term_key

if TYPE_CHECKING:
    from oovtrans.tables import Row

# The statuses that are a person's decision, and those that a command writes, and so may write again.
CHOSEN = "approved", "keep"
DECIDED = *CHOSEN, "forbidden"
FOUND = "attested", "dictionary"
PROPOSED = *FOUND, "guessed", "none", "failed"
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
_NO_PAIRS = "holds no translations. It needs a column of terms and a column of translations."
_STATUSES = {"": "approved"} | {word: status for status, words in _SPELLINGS.items() for word in words.split()}


class Pair(NamedTuple):
    """One rendering of one term, from one row."""

    term: str
    translation: str
    status: str
    row: "Row"

    def reversed(self) -> "Pair":
        return Pair(self.translation, self.term, self.status, self.row)


def written_status(row: "Row") -> str | None:
    """The usual name for what a row's status cell says, if that is a status."""
    return _STATUSES.get(fold(row.cells.get("status", "")))


def status_of(row: "Row", path: Source) -> str:
    """What a row's status comes to. To change a translation that a command proposed is to approve it."""
    written = row.cells.get("status", "")
    if (status := written_status(row)) is None:
        remedy = "Write approved, forbidden, keep or draft, or leave it empty for approved."
        raise InputError.at(path, f'"{written}" is not a status. {remedy}', row.line)
    if not row.translation and status != "keep":
        return "failed" if status == "failed" else "none"
    corrected = row.cells.get("proposed", "") not in ("", row.translation) and fold(written) in PROPOSED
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
        raise InputError.at(path, _NO_PAIRS)
    return pairs


def entry_key(term: str) -> str:
    return fold(term) if has_han(term) else term_key(term)


def case_agrees(listed: str, met: str) -> bool:
    """Whether a spelling is the listed term, given that they are equal but for case.

    Case tells single words apart (Turkey, turkey; WHO, who), though any word may start a sentence.
    """
    if listed == met or has_han(listed) or not case_of(listed):
        return True
    if listed.isupper():
        return case_of(met) == "u"
    if met.isupper() and len(met) <= 4:
        return False
    return not (listed[:1].isupper() and met.islower())


class Glossary:
    """A glossary's pairs, looked up from either language."""

    def __init__(self, pairs: Iterable[Pair] = ()) -> None:
        self.pairs = [pair for pair in pairs if pair.term and pair.translation]
        self._by_key: dict[str, list[Pair]] = defaultdict(list)
        for pair in self.pairs:
            self._by_key[entry_key(pair.term)].append(pair)
        for pair in self.pairs:
            if has_han(pair.term) != has_han(pair.translation):
                self._by_key[entry_key(pair.translation)].append(pair.reversed())

    @classmethod
    def load(cls, path: Source, column: str | None = None) -> "Glossary":
        from oovtrans.tables import read_table

        pairs = [*pairs_of(read_table(path, column), path)]
        if pairs and not any(pair.translation or "status" in pair.row.cells for pair in pairs):
            raise InputError.at(path, _NO_PAIRS)
        return cls(pairs)

    def is_overruled(self, pair: Pair) -> bool:
        """Whether a person has forbidden, in another row, what this one proposes."""
        return pair.status not in DECIDED and fold(pair.translation) in self.forbidden(pair.term)

    def lookup(self, term: str) -> list[Pair]:
        """The pairs for a term, in the glossary's order. Rows spelled exactly like it hide those in another case."""
        pairs = [pair for pair in self._by_key.get(entry_key(term), ()) if case_agrees(pair.term, term)]
        term = term.strip()
        if has_han(term) or not any(pair.term == term and pair.status in CHOSEN for pair in pairs):
            return pairs
        return [pair for pair in pairs if pair.term == term or pair.status == "forbidden"]

    def approved(self, term: str) -> list[str]:
        """The approved renderings, exactly as written; the term itself if it is to stay in English."""
        return list(dict.fromkeys(p.translation for p in self.lookup(term) if p.status in CHOSEN))

    def forbidden(self, term: str) -> set[str]:
        """The forbidden renderings, folded."""
        return {fold(pair.translation) for pair in self.lookup(term) if pair.status == "forbidden"}

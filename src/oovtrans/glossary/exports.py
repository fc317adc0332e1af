"""A glossary in the forms that CAT tools, MT services, segmenters and search engines load."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TextIO
from xml.etree import ElementTree

from oovtrans.drafts import replacing
from oovtrans.files import MB
from oovtrans.glossary.sheet import columns_of, items_of, write_cells
from oovtrans.lexicon.entries import CHOSEN, Glossary, Pair
from oovtrans.tables.tbx import LANGUAGE, STATUS_NOTE
from oovtrans.tables.writing import FORMULA, inert, storable
from oovtrans.text import fold, has_han, printable

_TBX_STANDING = {"approved": "preferredTerm", "keep": "preferredTerm", "forbidden": "deprecatedTerm"}
_NOTE_HEADER = re.compile("notes?|comments?|remarks?|备注|注释|说明")
_JIEBA_WORD = re.compile(r"[\u4e00-\u9fd5A-Za-z0-9+#&._%-]+")


@dataclass
class Report:
    """What an export left out or warns of, as (row, reason), in the order of the reasons: the routine ones first."""

    dropped: list[tuple[Pair, str]] = field(default_factory=list)
    warnings: list[tuple[Pair, str]] = field(default_factory=list)

    def without(self, pairs: Iterable[Pair], is_unfit: Callable[[Pair], object], reason: str) -> list[Pair]:
        kept = []
        for pair in pairs:
            if is_unfit(pair):
                self.dropped.append((pair, reason))
            else:
                kept.append(pair)
        return kept


def _plain(pairs: list[Pair], report: Report) -> list[Pair]:
    """The pairs that a format with no status and no escapes can carry, a person's choices first."""
    pairs = report.without(pairs, lambda p: p.status == "forbidden", "the format cannot mark a rendering as forbidden")
    pairs = report.without(
        pairs, lambda p: printable(text := p.term + p.translation) != text, "it holds a line break or control character"
    )
    return sorted(pairs, key=lambda pair: pair.status not in CHOSEN)


def _inert(pairs: list[Pair], report: Report) -> list[Pair]:
    """An apostrophe would guard a formula in a spreadsheet, but the target would take it as part of the term."""
    reason = "a spreadsheet would run it as a formula, and the format has no way to prevent that"
    return report.without(
        _plain(pairs, report), lambda p: FORMULA.match(p.term) or FORMULA.match(p.translation), reason
    )


def _one_each(pairs: list[Pair], report: Report, key: Callable[[str], str] = str) -> list[Pair]:
    firsts: dict[str, Pair] = {}
    reason = "the format takes one translation for a term"
    return report.without(pairs, lambda pair: firsts.setdefault(key(pair.term), pair) is not pair, reason)


def _by_term(pairs: Iterable[Pair]) -> dict[str, list[Pair]]:
    groups = defaultdict(list)
    for pair in pairs:
        groups[pair.term].append(pair)
    return groups


def _note(pair: Pair) -> str:
    return next((text for name, text in pair.row.cells.items() if text and _NOTE_HEADER.fullmatch(fold(name))), "")


def _omegat(pairs: list[Pair], report: Report, language: str) -> Iterator[str]:
    yield "# -*- coding: utf-8 -*-"
    for pair in report.without(_inert(pairs, report), lambda p: p.term[0] == "#", "OmegaT would read it as a comment"):
        note = "guessed" if pair.status == "guessed" else printable(_note(pair))
        yield "\t".join(filter(None, (pair.term, pair.translation, inert(note))))


def _deepl(pairs: list[Pair], report: Report, language: str) -> Iterator[str]:
    def is_long(pair: Pair) -> bool:
        return max(len(pair.term.encode()), len(pair.translation.encode())) > 1024

    room = 10 * MB
    for pair in _one_each(report.without(_inert(pairs, report), is_long, "DeepL's limit is 1,024 bytes"), report):
        line = f"{pair.term}\t{pair.translation}"
        if (room := room - len(line.encode()) - 1) < 0:
            report.dropped.append((pair, "DeepL's limit is 10 MiB for a glossary"))
        else:
            yield line


def _babeldoc(pairs: list[Pair], report: Report, language: str) -> Iterator[str]:
    # The byte-order mark settles the encoding. A row whose tgt_lng is not the run's own is ignored, so it is empty.
    yield "\ufeffsource,target,tgt_lng"
    for pair in _one_each(_inert(pairs, report), report, lambda term: " ".join(term.lower().split())):
        if len(pair.term) <= 3 and not has_han(pair.term):
            report.warnings.append((pair, "BabelDOC will also match it inside longer words, in any case"))
        line = io.StringIO()
        csv.writer(line, lineterminator="").writerow((pair.term, pair.translation, ""))
        yield line.getvalue()


def _jieba(pairs: list[Pair], report: Report, language: str) -> Iterator[str]:
    """The Chinese words. jieba never joins across a dot or a space, so each part of a name is a word."""
    words: dict[str, None] = {}
    for pair in _plain(pairs, report):
        chinese = pair.translation if has_han(pair.translation) else pair.term
        parts = [part for part in re.split(r"[\s·•‧・．]", chinese.strip("《》“”")) if has_han(part)]
        if parts and all(_JIEBA_WORD.fullmatch(part) and not FORMULA.match(part) for part in parts):
            words.update(dict.fromkeys(parts))
        else:
            report.dropped.append((pair, "it has no Chinese that jieba can keep as one word"))
    yield from words


def _synonyms(pairs: list[Pair], report: Report, language: str) -> Iterator[str]:
    pairs = report.without(_plain(pairs, report), lambda pair: pair.term == pair.translation, "it has no other form")
    reason = "an analyser would leave nothing of it, and Lucene then refuses the whole file"
    pairs = report.without(pairs, lambda pair: not (fold(pair.term) and fold(pair.translation)), reason)
    for term, group in _by_term(pairs).items():
        forms = dict.fromkeys([term, *(pair.translation for pair in group)])
        yield ", ".join(re.sub(r"[\\,]|=(?=>)|^[#=+\-@]", r"\\\g<0>", form) for form in forms)


def _tbx(pairs: list[Pair], report: Report, language: str) -> Iterator[str]:
    """TBX 2008, which more tools read than its successor."""

    def add(parent: ElementTree.Element, path: str, text: str = "", **attributes: str) -> ElementTree.Element:
        for tag in path.split("/"):
            parent = ElementTree.SubElement(parent, tag)
        parent.text = storable(text) or None
        parent.attrib.update(attributes)
        return parent

    root = ElementTree.Element("martif", {"type": "TBX-Basic", LANGUAGE: "en"})
    add(header := add(root, "martifHeader"), "fileDesc/sourceDesc/p", "Exported by oovtrans")
    add(header, "encodingDesc/p", "TBXBasicXCSV02.xcs", type="XCSURI")
    body = add(root, "text/body")
    from_english = (p.reversed() if has_han(p.term) and not has_han(p.translation) else p for p in pairs)
    for number, (term, group) in enumerate(_by_term(from_english).items(), 1):
        entry = add(body, "termEntry", id=f"c{number}")
        add(add(entry, "langSet", **{LANGUAGE: "en"}), "tig/term", term)
        chinese = add(entry, "langSet", **{LANGUAGE: language})
        # Some tools read only the first term of a language, so that must be the one to use.
        for pair in sorted(group, key=lambda pair: (pair.status == "forbidden", pair.status not in CHOSEN)):
            add(tig := add(chinese, "tig"), "term", pair.translation)
            standing = _TBX_STANDING.get(pair.status, "admittedTerm")
            add(tig, "termNote", f"{standing}-admn-sts", type="administrativeStatus")
            if quote := pair.row.cells.get("quote"):
                add(evidence := add(tig, "descripGrp"), "descrip", quote, type="context")
                if url := pair.row.cells.get("url"):
                    add(evidence, "admin", url, type="source")
            if pair.status not in _TBX_STANDING:
                add(tig, "note", STATUS_NOTE + pair.status)
    ElementTree.indent(root)
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield ElementTree.tostring(root, encoding="unicode")


_LINES = {
    "tbx": _tbx,
    "omegat": _omegat,
    "deepl": _deepl,
    "babeldoc": _babeldoc,
    "jieba": _jieba,
    "synonyms": _synonyms,
}


def export_pairs(
    pairs: list[Pair], format: str, to: Path | TextIO, *, guesses: bool = False, language: str = "zh-CN"
) -> Report:
    """Write what the format can carry. "csv", "tsv" and "xlsx" keep every column. `language` is TBX's code."""
    report = Report()
    columns = columns_of(items_of(pairs[:1]))
    pairs = report.without(pairs, lambda pair: not (pair.term and pair.translation), "it has no term or no translation")
    if not guesses:
        pairs = report.without(pairs, lambda pair: pair.status == "guessed", "it is a guess; --guesses keeps those")
    banning = Glossary(pair for pair in pairs if pair.status == "forbidden")
    pairs = report.without(pairs, banning.is_overruled, "another row forbids it") if banning.pairs else pairs
    if format in _LINES:
        text = "".join(f"{line}\n" for line in _LINES[format](pairs, report, language))
        if isinstance(to, Path):
            with replacing(to) as draft:
                draft.write_bytes(text.encode())
        else:
            to.write(text)
    else:
        write_cells((item.cells for item in items_of(pairs)), columns, to, format)
    return report

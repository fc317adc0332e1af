"""A translated query as text to read, as JSON, and in the languages of search engines."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from oovtrans.errors import InputError
from oovtrans.retrieval.query import PHRASE, TIE, Clause, Query
from oovtrans.text import printable

MOST_PHRASES = 1000  # Lucene refuses a query of more than 1,024 clauses
_SHOWN = 6
_QUOTED = re.compile(r'["\\]')


def readable(query: Query) -> str:
    return "\n".join(printable(line) for clause in query.clauses for line in _lines(clause, ""))


def _lines(clause: Clause, indent: str) -> Iterator[str]:
    """What the network learned goes unmarked; anything else has its origin beside it."""
    shown = [
        f"{t.text} {t.weight * clause.weight:.2f}" + ("" if t.origin == "network" else f" ({t.origin})")
        for t in clause.translations[:_SHOWN]
    ]
    source = "+ related" if clause.kind == "expansion" else clause.source
    otherwise = {"or": "any of", "phrase": "part by part"}.get(clause.kind, "no translation")
    yield f"{indent}{source}: {', '.join(shown) or otherwise}"
    for part in clause.parts:
        yield from _lines(part, indent + "  ")


def as_json(query: Query) -> str:
    return msgspec.json.encode(query).decode()


def _within_limit(query: Query) -> list[Clause]:
    """The clauses that have something to match. Past the limit, every word's last translations go first."""
    counts = [len(clause.translations) for clause in query.walk()]
    each = max(most for most in range(max(counts, default=0) + 1) if sum(min(n, most) for n in counts) <= MOST_PHRASES)
    if any(counts) and not each:
        raise InputError(f"the query has more than the {MOST_PHRASES:,} words that a search engine takes. Shorten it.")

    def pruned(clauses: list[Clause]) -> list[Clause]:
        rest = (replace(c, translations=c.translations[:each], parts=pruned(c.parts)) for c in clauses)
        return [clause for clause in rest if clause.translations or clause.parts]

    return pruned(query.clauses)


def lucene(query: Query) -> str:
    """Every translation is a quoted phrase, in which only the quotation mark and the backslash mean anything."""
    return " ".join(map(_lucene, _within_limit(query)))


def _lucene(clause: Clause) -> str:
    quoted = [(_QUOTED.sub(r"\\\g<0>", printable(t.text)), t.weight) for t in clause.translations]
    options = [f'"{text}"^{weight:g}' for text, weight in quoted]
    if parts := [*map(_lucene, clause.parts)]:
        options += parts if clause.kind == "or" else [f"({' '.join(parts)})"]
    boost = "" if clause.weight == 1 else f"^{clause.weight:g}"
    return f"({' OR '.join(options)}){boost}"


def opensearch(query: Query, field: str = "text") -> str:
    """A request body, for Elasticsearch too. No query string is parsed, so JSON's own escaping is all it needs."""
    clauses = [_dsl(clause, field) for clause in _within_limit(query)]
    return msgspec.json.encode({"query": _any_of(clauses) if clauses else {"match_none": {}}}).decode()


def _any_of(queries: list[dict[str, Any]]) -> dict[str, Any]:
    return {"bool": {"should": queries}}


def _best_of(queries: list[dict[str, Any]], tie: float, boost: float) -> dict[str, Any]:
    return {"dis_max": {"queries": queries, "tie_breaker": tie, "boost": boost}}


def _dsl(clause: Clause, field: str) -> dict[str, Any]:
    parts = [_dsl(part, field) for part in clause.parts]
    if clause.kind == "or":
        return _best_of(parts, TIE, clause.weight)
    options = [{"match_phrase": {field: {"query": t.text, "boost": t.weight}}} for t in clause.translations]
    return _best_of([*options, _any_of(parts)] if parts else options, PHRASE if parts else 0, clause.weight)

"""The user's own OpenSearch or Elasticsearch index, whatever its fields are called.

Analyzers drop brackets, so no query can ask for a gloss, and highlighters cut "John F. Kennedy" at its full stop. So
the server finds the documents that have the phrase, and the mentions are found and quoted here.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote

from msgspec import Struct

from oovtrans.errors import SourceError
from oovtrans.records import Snippet
from oovtrans.settings import Settings
from oovtrans.sources.web import address
from oovtrans.sources.web.failures import SetupError
from oovtrans.sources.web.hits import Mention, mention_in
from oovtrans.sources.web.reply import Reply
from oovtrans.sources.web.source import Searcher
from oovtrans.sources.web.store import Store
from oovtrans.sources.web.wording import plain
from oovtrans.text import converter, has_han

ENOUGH = 50  # pages that gloss the term
MAX_HITS = 10_000  # the server's own limit, index.max_result_window
MAX_READ = 32 << 20  # bytes for one term
_FIRST_HITS, _MOST_HITS, _USUAL_BYTES, _MAX_BYTES = 10, 2000, 2 << 20, 64 << 20  # for one request
_FIELDS_LAST = 10.0  # seconds
_TEXT = {"text", "match_only_text", "annotated_text", "search_as_you_type"}
_BULKY = {"binary", "dense_vector", "float", "knn_vector", "rank_features", "sparse_vector"}


class Fields(Struct):
    texts: dict[str, list[str]]  # by the nested object that holds them, or by ""
    bulky: list[str]


class _Hits(NamedTuple):
    mentions: list[Mention]
    documents: int
    size: int  # in bytes
    fault: str


class Opensearch(Searcher):
    name = "opensearch"
    about = "Your own OpenSearch or Elasticsearch index."
    endpoint = "/_search"
    gap = 0.0

    def __init__(self, settings: Settings, store: Store) -> None:
        # The index changes, and its owner restarts it at will, so nothing about it outlives the run.
        super().__init__(settings, Store(None))
        self._headers = {"Authorization": f"ApiKey {self.key}"} if self.key else {}

    def search(self, term: str, hints: Sequence[str], limit: int) -> Iterator[Snippet]:
        """Read hits until enough of them gloss the term, and give those first. A second try would read the same."""
        if hints:
            return
        fields = self._fields()
        request = {"query": _query(plain(term), fields), "_source": {"excludes": fields.bulky}}
        found: list[Mention] = []
        first, count, read = 0, _FIRST_HITS, 0
        try:
            while count and read < MAX_READ and sum(mention.glossed for mention in found) < min(limit, ENOUGH):
                hits = self._hits(term, {**request, "from": first, "size": count})
                found += hits.mentions
                if hits.fault:
                    raise SourceError(hits.fault)
                if hits.documents < count:
                    break
                first, read = first + count, read + hits.size
                count = min(_USUAL_BYTES * first // read + 1, 10 * first, _MOST_HITS, MAX_HITS - first)
        except SourceError:
            yield from _glosses_first(found)
            raise
        yield from _glosses_first(found)

    def _fields(self) -> Fields:
        if not (fields := self._store.get(("fields",), Fields)):
            fields = self.service.ask(_read_fields, "/_field_caps", params={"fields": "*"}, headers=self._headers)
            self._store.put(("fields",), fields, _FIELDS_LAST)
        return fields

    def _hits(self, term: str, request: dict[str, Any]) -> _Hits:
        return self.service.ask(
            partial(self._read_hits, term),
            self.endpoint,
            params={"preference": "oovtrans"},  # the same replicas for each page, so that ties keep their order
            json={**request, "timeout": "5s", "track_total_hits": False},
            headers=self._headers,
            max_bytes=_MAX_BYTES,
        )

    def _read_hits(self, term: str, reply: Reply) -> _Hits:
        body = _checked(reply)
        hits = body["hits"]["hits"]
        if any("_source" not in hit for hit in hits):
            raise SetupError("keeps no _source in this index, so there is no text to quote; use another index")
        mentions = (mention_in(hit["_source"], term, self._document_url(hit)) for hit in hits)
        return _Hits([mention for mention in mentions if mention], len(hits), len(reply.body), _fault(body))

    def _document_url(self, hit: Any) -> str:
        url = address.public(self.service.address)
        index, name = (quote(hit[part], safe="") for part in ("_index", "_id"))
        return url._replace(path=f"{url.path.rpartition('/')[0]}/{index}/_doc/{name}").geturl()


def _glosses_first(mentions: list[Mention]) -> list[Snippet]:
    return [mention.snippet for mention in sorted(mentions, key=lambda mention: not mention.glossed)]


def _query(term: str, fields: Fields) -> dict[str, Any]:
    """No query string is parsed, so the term stays text. For an English term, Chinese pages come first."""

    def anywhere(texts: Sequence[str], kind: str) -> dict[str, Any]:
        options: list[dict[str, Any]] = []
        for path, names in fields.texts.items():
            matches = [{"multi_match": {"query": text, "type": kind, "fields": names}} for text in texts]
            match = {"dis_max": {"queries": matches}}
            options.append({"nested": {"path": path, "query": match, "ignore_unmapped": True}} if path else match)
        return {"dis_max": {"queries": options}}

    if has_han(term):
        spellings = [term, *(converter(script).convert(term) for script in ("t2s", "s2t", "s2tw", "s2hk"))]
        return anywhere(list(dict.fromkeys(spellings)), "phrase")
    chinese = {"constant_score": {"filter": anywhere(["的 是 在 了 和 一个 一個"], "best_fields"), "boost": 1000}}
    return {"bool": {"must": anywhere([term, term + "s"], "phrase"), "should": chinese}}


def _read_fields(reply: Reply) -> Fields:
    body = _checked(reply)
    if body.get("indices") == []:
        raise SetupError("has no open index of that name; check OOVTRANS_OPENSEARCH_URL")
    kinds = body["fields"]
    nested = sorted((name for name in kinds if "nested" in kinds[name]), key=len, reverse=True)
    texts = defaultdict(list)
    for name in sorted(kinds):
        if any(kind in _TEXT and about["searchable"] for kind, about in kinds[name].items()):
            texts[next((path for path in nested if name.startswith(f"{path}.")), "")].append(name)
    if not texts:
        raise SetupError("has no searchable field of type text in this index; check OOVTRANS_OPENSEARCH_URL")
    return Fields(dict(texts), [name for name in kinds if kinds[name].keys() <= _BULKY])


def _checked(reply: Reply) -> Any:
    if reply.status == 401:
        raise SetupError("wants a password in OOVTRANS_OPENSEARCH_URL or an OOVTRANS_OPENSEARCH_KEY that it accepts")
    if reply.status == 403:
        raise SetupError("does not let this user read the index; grant the read privilege")
    if reply.status == 404:
        raise SetupError("has no index of that name; check OOVTRANS_OPENSEARCH_URL")
    if reply.status == 400:
        error = reply.parsed()["error"]
        cause = (error.get("root_cause") or [error])[0]
        raise SourceError(f"refused the request ({plain(cause['type'] + ': ' + cause['reason'])[:200]})")
    return reply.json()


def _fault(body: Any) -> str:
    """Partial results come with status 200."""
    shards, clusters = body["_shards"], body.get("_clusters", {})
    if body["timed_out"] or body.get("terminated_early"):
        return "stopped before it had searched the whole index; try again when it is less busy"
    if shards["failed"] or shards["successful"] < shards["total"]:
        return f"searched only {shards['successful']:d} of {shards['total']:d} shards; check the cluster's health"
    if clusters.get("successful", 0) < clusters.get("total", 0):
        return "could not search a remote cluster; check the connection to it"
    return ""

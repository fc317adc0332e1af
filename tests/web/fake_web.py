"""A loopback server that answers in the documented shape of every service, or in any way that a test scripts."""

import json
import socket
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

PATHS = {
    "wikipedia": "/zh/api.php",
    "en_wikipedia": "/en/api.php",
    "wikidata": "/data/api.php",
    "opensearch": "/os/pages",
    "searxng": "/searx/search",
    "baidu": "/baidu/s",
    "serper": "/serper/search",
    "bocha": "/bocha/v1/web-search",
}
KEYS = {"opensearch": "opensearch-secret-42", "serper": "serper-secret-4711", "bocha": "bocha-secret-0815"}


@dataclass
class Request:
    service: str
    params: dict[str, Any]
    headers: Message
    at: float = field(default_factory=time.monotonic)


@dataclass
class Answer:
    """The body is JSON unless it is text, bytes, or an iterator of bytes that is sent as it comes."""

    body: Any = ""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


class FakeWeb:
    def __init__(self, port: int = 0) -> None:
        self.texts: dict[str, list[str]] = {}  # what each engine finds for a term
        self.links: dict[str, str] = {}  # English title to Chinese
        self.items: dict[str, dict[str, Any]] = {}
        self.script: Callable[[Request], Answer | None] = lambda request: None
        self.requests: list[Request] = []
        self.port = port
        self.start()

    def start(self) -> None:
        self.stopped = threading.Event()
        self._server = _Server(self)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self) -> None:
        """As if killed: the port closes and open connections break."""
        self.stopped.set()
        self._server.shutdown()
        self._server.server_close()
        for connection in list(self._server.connections):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def environment(self) -> dict[str, str]:
        addresses = {f"OOVTRANS_{name.upper()}_URL": f"http://127.0.0.1:{self.port}{at}" for name, at in PATHS.items()}
        return addresses | {f"OOVTRANS_{name.upper()}_KEY": key for name, key in KEYS.items()}

    def always(self, answer: Answer) -> None:
        self.script = lambda request: answer

    def first(self, *answers: Answer) -> None:
        """Give these, and then behave."""
        waiting = list(answers)
        self.script = lambda request: waiting.pop(0) if waiting else None

    def hang(self, request: Request) -> Answer:
        self.stopped.wait()
        return Answer()

    def add_item(self, description: str, labels: dict[str, str], aliases: dict[str, list[str]] | None = None) -> None:
        self.items[f"Q{len(self.items) + 1}"] = {
            "descriptions": {"en": {"language": "en", "value": description}},
            "labels": {code: {"language": code, "value": label} for code, label in labels.items()},
            "aliases": {code: [{"value": name} for name in names] for code, names in (aliases or {}).items()} or [],
        }

    def answer(self, request: Request) -> Answer:
        self.requests.append(request)
        return self.script(request) or Answer(getattr(self, f"_{request.service}")(request.params))

    def _hits(self, query: str, first: int, count: int) -> list[tuple[str, str, str]]:
        texts = self.texts.get(query.replace('"', ""), [])
        return [(f"http://site.test/{n}", f"网页{n}", text) for n, text in enumerate(texts)][first : first + count]

    def _wikipedia(self, params: dict[str, str]) -> Any:
        if "srsearch" in params:
            hits = self._hits(params["srsearch"], 0, int(params["srlimit"]))
            return {"query": {"search": [{"ns": 0, "title": t, "snippet": escape(text)} for _, t, text in hits]}}
        return _titles(params, {chinese: english for english, chinese in self.links.items()})

    def _en_wikipedia(self, params: dict[str, str]) -> Any:
        return _titles(params, self.links)

    def _wikidata(self, params: dict[str, str]) -> Any:
        if params["action"] == "wbgetentities":
            languages = {*params["languages"].split("|")}
            items = {item_id: dict(self.items[item_id]) for item_id in params["ids"].split("|")}
            for item in items.values():
                item["labels"] = {code: item["labels"][code] for code in {*item["labels"]} & languages}
            return {"entities": items, "success": 1}
        hits = []
        for item_id, item in self.items.items():
            names = [item["labels"].get(params["language"]), *dict(item["aliases"]).get(params["language"], ())]
            found = [name["value"] for name in names if name]
            found = [name for name in found if name.lower().startswith(params["search"].lower())]
            hits += [{"id": item_id, "match": {"type": "label", "text": name}} for name in found[:1]]
        return {"search": hits, "success": 1}

    def _opensearch(self, params: dict[str, Any]) -> Any:
        if "fields" in params:
            return {"indices": ["pages"], "fields": {"body": {"text": {"type": "text", "searchable": True}}}}
        query = json.dumps(params["query"], ensure_ascii=False)
        term = next((term for term in self.texts if json.dumps(term, ensure_ascii=False) in query), "")
        hits = self._hits(term, params["from"], params["size"])
        return opensearch_reply([{"url": url, "title": title, "body": text} for url, title, text in hits])

    def _searxng(self, params: dict[str, str]) -> Any:
        hits = self._hits(params["q"], (int(params["pageno"]) - 1) * 15, 15)
        return {"results": [{"url": u, "title": t, "content": text} for u, t, text in hits], "unresponsive_engines": []}

    def _baidu(self, params: dict[str, str]) -> Any:
        blocks = [
            f'<div class="result c-container" mu="{url}"><h3><a href="/link?url=x">{title}</a></h3>'
            f'<div data-module="abstract">{escape(text)}</div></div>'
            for url, title, text in self._hits(params["wd"], int(params["pn"]), int(params["rn"]))
        ]
        return f'<div id="content_left">{"".join(blocks)}</div>' if blocks else '<div class="nors">没有结果</div>'

    def _serper(self, params: dict[str, Any]) -> Any:
        hits = self._hits(params["q"], (params["page"] - 1) * 10, 10)
        organic = [{"link": url, "title": title, "snippet": text} for url, title, text in hits]
        return {"searchParameters": params} | ({"organic": organic} if organic else {})

    def _bocha(self, params: dict[str, Any]) -> Any:
        hits = self._hits(params["query"], 0, params["count"])
        value = [{"url": url, "name": title, "snippet": text, "summary": None} for url, title, text in hits]
        return {"code": 200, "msg": None, "data": {"webPages": {"value": value} if value else None}}


def opensearch_reply(documents: list[Any], **changes: Any) -> Any:
    hits = [{"_index": "pages", "_id": f"a/{n}", "_source": document} for n, document in enumerate(documents)]
    shards = {"total": 2, "successful": 2, "skipped": 0, "failed": 0}
    return {"timed_out": False, "_shards": shards, "hits": {"hits": hits}} | changes


def _titles(params: dict[str, str], links: dict[str, str]) -> Any:
    def page(title: str) -> dict[str, Any]:
        found = {"langlinks": [{"title": links[title]}]} if title in links else {"missing": True}
        return {"ns": 0, "title": title, **found}

    return {"batchcomplete": True, "query": {"pages": [page(title) for title in params["titles"].split("|")]}}


class _Server(ThreadingHTTPServer):
    def __init__(self, web: FakeWeb) -> None:
        self.web, self.connections = web, set()
        super().__init__(("127.0.0.1", web.port), _Handler)

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Clients that hang up are what many of the tests are about."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: _Server

    def do_GET(self) -> None:
        self._serve(dict(parse_qsl(urlsplit(self.path).query)))

    def do_POST(self) -> None:
        self._serve(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

    def log_message(self, *arguments: Any) -> None:
        """The requests are kept in FakeWeb.requests instead."""

    def _serve(self, params: dict[str, Any]) -> None:
        self.server.connections.add(self.connection)
        [service] = [name for name, path in PATHS.items() if path == urlsplit(self.path).path.partition("/_")[0]]
        answer = self.server.web.answer(Request(service, params, self.headers))
        body = json.dumps(answer.body) if isinstance(answer.body, dict | list) else answer.body
        body = body.encode() if isinstance(body, str) else body
        self.close_connection = not isinstance(body, bytes)
        chunks: Iterable[bytes] = body if self.close_connection else [body]
        length = {} if self.close_connection else {"Content-Length": str(len(body))}
        self.send_response(answer.status)
        for name, value in (length | answer.headers).items():
            self.send_header(name, value)
        self.end_headers()
        for chunk in chunks:
            self.wfile.write(chunk)

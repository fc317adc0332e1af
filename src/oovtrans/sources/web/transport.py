"""One HTTP exchange, bounded in time and size. The only module that opens sockets."""

from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

import requests

from oovtrans.errors import SourceError
from oovtrans.sources.web import background
from oovtrans.sources.web.failures import DownError, SetupError, UnreachableError
from oovtrans.sources.web.reply import Reply

MAX_BYTES = 8 << 20  # after decompression; Baidu's pages, the largest, reach 1 MB


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """No redirect is followed, or even read: it could carry a key to another host, or lead to a captcha."""


class Transport:
    def __init__(self, contact: str) -> None:
        self._session = _Session()
        who = f" ({contact})" if contact else ""
        self._session.headers["User-Agent"] = f"oovtrans/{version('oovtrans')}{who} requests/{requests.__version__}"

    def send(self, address: str, request: Mapping[str, Any], seconds: float) -> Reply:
        """A POST if the request has `json`, else a GET. Library errors are not passed on: they quote addresses."""
        try:
            # Socket time-outs bound neither a name look-up nor a reply that comes a byte at a time.
            return background.start(lambda: self._exchange(address, request, seconds + 1)).result(seconds)
        except (TimeoutError, requests.Timeout):
            raise DownError(f"did not answer in {seconds:.0f} s; check the network or set HTTPS_PROXY") from None
        except requests.exceptions.SSLError:
            raise SetupError("has no trusted TLS connection; check its address or set REQUESTS_CA_BUNDLE") from None
        except requests.exceptions.ProxyError:
            raise UnreachableError("cannot be reached through the proxy; check HTTPS_PROXY and HTTP_PROXY") from None
        except ValueError:
            raise SetupError("has an address or proxy that cannot be used; check both") from None
        except OSError:
            raise UnreachableError("cannot be reached; check the network, or use --offline") from None

    def close(self) -> None:
        self._session.close()

    def _exchange(self, address: str, request: Mapping[str, Any], seconds: float) -> Reply:
        method = "POST" if "json" in request else "GET"
        with self._session.request(method, address, timeout=seconds, stream=True, **request) as response:
            body = bytearray()
            for chunk in response.iter_content(1 << 16):
                body += chunk
                if len(body) > MAX_BYTES:
                    raise SourceError(f"sent more than {MAX_BYTES >> 20} MB; check its address")
            headers = {name.lower(): value for name, value in response.headers.items()}
            return Reply(response.status_code, headers, bytes(body))

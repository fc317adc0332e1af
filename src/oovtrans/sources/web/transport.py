"""One HTTP exchange, bounded in time and size. The only module that opens sockets."""

from importlib.metadata import version
from typing import Any

import requests
from requests.auth import HTTPBasicAuth

from oovtrans.errors import SourceError
from oovtrans.sources.web import background
from oovtrans.sources.web.address import credentials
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

    def send(self, url: str, seconds: float, max_bytes: int = MAX_BYTES, **request: Any) -> Reply:
        """Send `params`, `headers` and, in a POST, `json`. Library errors are not passed on: they quote addresses."""
        try:
            # Socket time-outs bound neither a name look-up nor a reply that comes a byte at a time.
            return background.start(lambda: self._exchange(url, seconds + 1, max_bytes, request)).result(seconds)
        except (TimeoutError, requests.Timeout):
            raise DownError(f"did not answer in {seconds:.0f} s; check the network or set HTTPS_PROXY") from None
        except requests.exceptions.SSLError:
            raise SetupError("has no trusted TLS connection; check its address or set REQUESTS_CA_BUNDLE") from None
        except requests.exceptions.ProxyError:
            raise UnreachableError("cannot be reached through the proxy; check HTTPS_PROXY and HTTP_PROXY") from None
        except ValueError:
            raise SetupError("has an address or proxy that cannot be used; check both") from None
        except requests.RequestException:
            raise UnreachableError("cannot be reached; check its address and the network, or use --offline") from None
        except OSError:
            raise SetupError("needs trusted certificates, and REQUESTS_CA_BUNDLE names no file; correct it") from None

    def close(self) -> None:
        self._session.close()

    def _exchange(self, url: str, seconds: float, max_bytes: int, request: dict[str, Any]) -> Reply:
        method = "POST" if "json" in request else "GET"
        # With no `auth`, requests sends what ~/.netrc has for the host, or for any host, in place of our own header.
        auth = HTTPBasicAuth(*given) if (given := credentials(url)) else lambda prepared: prepared
        with self._session.request(method, url, auth=auth, timeout=seconds, stream=True, **request) as response:
            body = bytearray()
            for chunk in response.iter_content(1 << 16):
                body += chunk
                if len(body) > max_bytes:
                    raise SourceError(f"sent more than {max_bytes >> 20} MB; check its address")
            headers = {name.lower(): value for name, value in response.headers.items()}
            return Reply(response.status_code, headers, bytes(body))

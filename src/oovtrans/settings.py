"""The user's settings, from the environment first and then from config.toml."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from oovtrans.errors import InputError

_GENERAL = ("index", "offline", "jobs", "contact", "sources")
_SWITCH = dict.fromkeys(("1", "true", "yes", "on"), True) | dict.fromkeys(("0", "false", "no", "off"), False)

ADDRESSES = {
    "wikipedia": "https://zh.wikipedia.org/w/api.php",
    "en_wikipedia": "https://en.wikipedia.org/w/api.php",
    "wikidata": "https://www.wikidata.org/w/api.php",
    "opensearch": "",
    "searxng": "",
    "baidu": "https://www.baidu.com/s",
    "serper": "https://google.serper.dev/search",
    "bocha": "https://api.bochaai.com/v1/web-search",
}
KEYED = ("opensearch", "serper", "bocha")
NAMES = (*_GENERAL, *(f"{name}_url" for name in ADDRESSES), *(f"{name}_key" for name in KEYED))


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Settings:
    """`addresses` and `keys` are by service. An address may hold a password, so neither is shown in a repr."""

    home: Path
    index: Path
    offline: bool = False
    jobs: int = field(default_factory=_usable_cores)
    contact: str = ""
    sources: tuple[str, ...] | None = None
    refresh: bool = False
    addresses: Mapping[str, str] = field(default_factory=ADDRESSES.copy, repr=False)
    keys: Mapping[str, str] = field(default_factory=dict, repr=False)

    @property
    def config(self) -> Path:
        return self.home / "config.toml"

    @property
    def cache(self) -> Path:
        return self.home / "cache"

    @classmethod
    def load(cls) -> "Settings":
        """Read OOVTRANS_NAME, or failing that `name` in the config file. Nothing is written."""
        home = _home()
        given = _from_file(home / "config.toml") | _from_environment()
        addresses = {name: given[f"{name}_url"].address() for name in ADDRESSES if f"{name}_url" in given}
        return cls(
            home=home,
            index=given["index"].path() if "index" in given else home / "index",
            offline="offline" in given and given["offline"].switch(),
            jobs=given["jobs"].count() if "jobs" in given else _usable_cores(),
            contact=given["contact"].header() if "contact" in given else "",
            sources=given["sources"].names() if "sources" in given else None,
            addresses=ADDRESSES | addresses,
            keys={name: given[f"{name}_key"].header() for name in KEYED if f"{name}_key" in given},
        )


class _Value:
    """A setting as it was written. Its errors say where, and never repeat the text, which may be a secret."""

    def __init__(self, text: str, place: str, folder: Path = Path()) -> None:
        self.text, self.place, self.folder = text, place, folder

    def _wrong(self, wanted: str) -> InputError:
        return InputError(f"{self.place} must be {wanted}")

    def path(self) -> Path:
        return self.folder / os.path.expanduser(self.text)

    def switch(self) -> bool:
        if self.text.lower() not in _SWITCH:
            raise self._wrong(f"one of {', '.join(_SWITCH)}")
        return _SWITCH[self.text.lower()]

    def count(self) -> int:
        if not self.text.isdecimal() or len(self.text) > 4 or int(self.text) < 1:
            raise self._wrong("a whole number from 1 to 9999")
        return int(self.text)

    def header(self) -> str:
        if not (self.text.isascii() and self.text.isprintable()):
            raise self._wrong("one line of ASCII text, because it is sent in an HTTP header")
        return self.text

    def names(self) -> tuple[str, ...]:
        if not (names := self.text.replace(",", " ").split()):
            raise self._wrong("names with commas between them, such as index,wikipedia")
        return tuple(dict.fromkeys(names))

    def address(self) -> str:
        try:
            url = urlsplit(self.text)
            sound = url.scheme in ("http", "https") and url.hostname and url.port != 0 and self.text.isprintable()
        except ValueError:
            sound = False
        # An "@" past the host is the end of a password that was cut short, and whose start is now taken for the host.
        if not sound or self.text.count("@") > url.netloc.count("@"):
            raise self._wrong("a full http:// or https:// address; in a password, write / ? # as %2F %3F %23")
        return self.text


def _home() -> Path:
    if home := os.environ.get("OOVTRANS_HOME"):
        return Path(os.path.expanduser(home))
    import platformdirs

    return platformdirs.user_data_path("oovtrans", appauthor=False)


def _from_environment() -> dict[str, _Value]:
    variables = {name: f"OOVTRANS_{name.upper()}" for name in NAMES}
    return {
        name: _Value(text, variable)
        for name, variable in variables.items()
        if (text := os.environ.get(variable, "").strip())
    }


def _from_file(path: Path) -> dict[str, _Value]:
    if not os.path.exists(path):
        return {}
    import tomllib

    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError.at(path, f"cannot be read: {error.strerror}") from error
    except UnicodeDecodeError:
        raise InputError.at(path, "is not UTF-8; save it in that encoding") from None
    except (ValueError, RecursionError) as error:
        raise InputError.at(path, f'{error}; write each setting as name = "value"') from None
    values = {}
    for name, value in table.items():
        if name not in NAMES:
            raise InputError.at(path, f"there is no setting {name!r}; the settings are {', '.join(NAMES)}")
        if name == "sources" and isinstance(value, list):
            value = ",".join(map(str, value))
        if not isinstance(value, str | int):
            raise InputError.at(path, f"{name} must be a single value")
        if text := str(value).strip():
            values[name] = _Value(text, f"{path}: {name}", path.parent)
    return values

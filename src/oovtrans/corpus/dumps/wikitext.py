"""The prose of a Chinese Wikipedia article, with the English that its templates hold.

mwparserfromhell finds the structure. Its tokens are read directly, as building its tree takes ten times as long.
"""

import html
import re
from collections.abc import Callable

from mwparserfromhell.parser import CTokenizer, tokens  # type: ignore[attr-defined]
from mwparserfromhell.parser.tokenizer import Tokenizer

from oovtrans.text import has_han

# Each mark that is never closed makes the tokenizer read to the end, so past this many they are taken as text.
_MOST_UNCLOSED = 20
_PAIRS = ("{{{", "}}}"), ("{{", "}}"), ("{|", "\n|}"), ("[", "]")
_EQUALS = "\0"  # between a parameter's name and its value; XML cannot hold it

_HIDDEN = re.compile(
    r"<!--.*?(?:-->|\Z)"
    r"|<(ref|references|gallery|imagemap|math|chem|score|source|syntaxhighlight|pre|timeline|graph|mapframe)\b[^<>]*"
    r"(?<!/)>[^<]*(?:<(?!/?\1\b)[^<]*)*</\1\s*>",
    re.DOTALL | re.IGNORECASE,
)
_BREAK = re.compile(r"</?(?:br|hr|p|div|li|d[dt]|t[dhr]|table|blockquote|center|h[1-6])\b[^<>]*>", re.IGNORECASE)
_STYLE = re.compile(r"</?[A-Za-z][^<>\n]*>|''+|__[A-Z]+__")
_VARIANTS = re.compile(r"-\{([^{}]*)\}-")
_VARIANT = re.compile(r"(?:^|;|=>)\s*(zh[a-z-]*)\s*:([^;]*)")
_EMPTIED = re.compile(r"（[ ，；、]*）|(?<=（)[ ，；、]+")
_NOT_SHOWN = re.compile(r"\s*(?i:file|image|category|文件|档案|檔案|图像|圖像|分类|分類)\s*:")
_OTHER_WIKI = re.compile(r"[a-z]{2,3}(?:-[a-z]+)*:")
_QUALIFIER = re.compile(r" ?\([^()]*\)$")

# Templates that show one parameter, and which.
_SHOWN = {"lang": 2, "langx": 2, "langwithname": 3, "transl": 2} | dict.fromkeys(
    ("en", "nihongo", "nowrap", "nobr", "small", "big", "abbr", "ruby"), 1
)


def prose(wikitext: str) -> str:
    """A line for each paragraph, heading, list item and table cell. Info boxes, notes and captions are left out."""
    text = _STYLE.sub("", _BREAK.sub("\n", _HIDDEN.sub("", wikitext))).replace("<", "&lt;")
    for opening, closing in _PAIRS:
        if text.count(opening) - text.count(closing) > _MOST_UNCLOSED:
            text = text.replace(opening, f"&#{ord(opening[0])};{opening[1:]}")
    text = _EMPTIED.sub("", _VARIANTS.sub(_variant, _rendered(text).replace(_EQUALS, "=")))
    return "\n".join(filter(None, map(str.strip, html.unescape(text).split("\n"))))


def _rendered(text: str) -> str:
    """Each construct is a list of parts, which its closing token turns into text."""
    parts: list[list[str]] = [[]]
    around: list[list[list[str]]] = []
    for token in (CTokenizer or Tokenizer)().tokenize(text, 0, True):
        kind = type(token)
        if kind is tokens.Text:
            parts[-1].append(token["text"])
        elif kind in _OPENS:
            around.append(parts)
            parts = [[]]
        elif kind in _CLOSES:
            shown = _CLOSES[kind](["".join(part) for part in parts])
            parts = around.pop()
            parts[-1].append(shown)
        elif kind in _SEPARATES:
            parts.append([])
        else:
            parts[-1].append(_LITERALS.get(kind, ""))
    return "".join(parts[0])


def _link(parts: list[str]) -> str:
    target = parts[0]
    if _NOT_SHOWN.match(target) or (len(parts) == 1 and _OTHER_WIKI.match(target)):
        return ""
    return parts[-1] or target if len(parts) > 1 else target.removeprefix(":")


def _template(parts: list[str]) -> str:
    name = parts[0].strip().lower()
    given = dict(enumerate((part.strip() for part in parts[1:] if _EQUALS not in part), 1))
    named = (part.partition(_EQUALS) for part in parts[1:] if _EQUALS in part)
    given |= {int(key): value.strip() for key, _, value in named if key.strip() in ("1", "2", "3", "4")}
    first, second, third, fourth = (given.get(place, "") for place in range(1, 5))
    if name in ("tsl", "translink"):
        return _foreign_link(first, second, third, fourth)
    if name in ("le", "lj") or name.startswith("link-"):
        return _foreign_link("en" if name == "le" else name.removeprefix("link-"), second, first, third)
    if name == "ill":  # the language comes first in its old form
        return _foreign_link(
            *((first, third, second) if _OTHER_WIKI.fullmatch(f"{first}:") else (second, third, first))
        )
    return first if name.startswith("lang-") else given.get(_SHOWN.get(name, 0), "")


def _foreign_link(language: str, foreign: str, title: str, label: str = "") -> str:
    """A link to an article that only another Wikipedia has. The English glosses its title, not any other label."""
    foreign, title = (_QUALIFIER.sub("", name.replace("_", " ")) for name in (foreign, title))
    shown = label or title or foreign
    names_it = shown == title or not has_han(title)
    is_english = language == "en" and foreign and "#" not in foreign and not has_han(foreign)
    return f"{shown}（{foreign}）" if is_english and names_it and has_han(shown) else shown


def _variant(markup: re.Match[str]) -> str:
    """-{zh-cn:内核;zh-tw:核心}- as mainland readers see it. With the flag H, T, D or - it is a rule, and unseen."""
    flags, _, rules = markup[1].rpartition("|")
    if {*flags.replace(" ", "").split(";")} & {*"HTD-"}:
        return ""
    forms = dict(_VARIANT.findall(rules))
    return (forms.get("zh-cn") or forms.get("zh-hans") or next(iter(forms.values()), rules)).strip()


_OPENS = {tokens.TemplateOpen, tokens.ArgumentOpen, tokens.WikilinkOpen, tokens.ExternalLinkOpen, tokens.TagOpenOpen}
_SEPARATES = {
    *(tokens.TemplateParamSeparator, tokens.WikilinkSeparator, tokens.ExternalLinkSeparator),
    *(tokens.TagCloseOpen, tokens.TagOpenClose),
}
# The tags that are left are those of tables and lists.
_CLOSES: dict[type, Callable[[list[str]], str]] = {
    tokens.TemplateClose: _template,
    tokens.WikilinkClose: _link,
    tokens.ExternalLinkClose: lambda parts: "".join(parts[1:]),
    tokens.TagCloseClose: lambda parts: f"\n{parts[1].removeprefix('+')}\n",  # "+" starts a table's caption
    tokens.TagCloseSelfclose: lambda parts: "\n",
    tokens.ArgumentClose: lambda parts: "",
}
_LITERALS = {
    tokens.TemplateParamEquals: _EQUALS,
    tokens.HTMLEntityStart: "&",
    tokens.HTMLEntityNumeric: "#",
    tokens.HTMLEntityHex: "x",
    tokens.HTMLEntityEnd: ";",
}

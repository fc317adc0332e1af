"""A term's neighbourhood as a picture. Importing this needs the "plot" extra."""

import warnings
from cmath import exp, pi
from pathlib import Path
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager, get_font

from oovtrans.drafts import replacing
from oovtrans.network.neighbourhood import Neighbourhood
from oovtrans.text import printable

_TRANSLATIONS = 4


def _chinese_fonts() -> list[str]:
    """A font that also has the unassigned U+0378 is one of placeholders."""
    glyphs = {font.name: get_font(font.fname).get_char_index for font in fontManager.ttflist}
    return sorted(name for name, index in glyphs.items() if index(ord("语")) and not index(0x378))


def draw(found: Neighbourhood, path: Path) -> bool:
    """Neighbours go on a circle, with heavier lines for stronger links. Returns whether Chinese can be read in it."""
    fonts = _chinese_fonts()
    places = {name: exp(2j * pi * at / len(found.neighbours)) for at, name in enumerate(found.neighbours)}
    strongest = max(found.neighbours.values(), default=1) or 1
    lines = [(places[first], places[second], strength, "lightgrey") for first, second, strength in found.links]
    lines += [(0j, places[name], strength, "steelblue") for name, strength in found.neighbours.items()]
    centre = f"{' / '.join([found.term, *found.synonyms])}\n{', '.join(list(found.translations)[:_TRANSLATIONS])}"
    style: Any = {"font.family": ["DejaVu Sans", *fonts[:1]], "svg.fonttype": "none", "text.parse_math": False}
    with rc_context(style), warnings.catch_warnings(action="ignore"):  # of each missing glyph; the caller says it once
        figure = Figure(figsize=(8, 8), layout="constrained")
        axes = figure.add_subplot(xlim=(-1.3, 1.3), ylim=(-1.3, 1.3))
        axes.set_axis_off()
        for start, end, strength, colour in lines:
            width = 0.5 + 4 * min(strength / strongest, 1)
            axes.plot([start.real, end.real], [start.imag, end.imag], color=colour, linewidth=width)
        for name, place in [*places.items(), (centre, 0j)]:
            box = {"boxstyle": "round", "facecolor": "white" if place else "lightyellow"}
            text = "\n".join(map(printable, name.split("\n")))
            axes.text(place.real, place.imag, text, ha="center", va="center", fontsize=12, bbox=box)
        with replacing(path) as draft:
            figure.savefig(draft, dpi=100)
    return bool(fonts) or path.suffix.lower() == ".svg"

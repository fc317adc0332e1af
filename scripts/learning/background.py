"""Counts in how many snippet-sized pieces of the corpus each character and each pair of characters stands."""

from itertools import islice

import numpy as np

from learning.material import Material
from oovtrans.codes import code_points
from oovtrans.corpus import read_pages
from oovtrans.lexicon import background
from oovtrans.text import level

PIECE = 160


def learn(material: Material) -> None:
    text = "\n".join(level(page.text[:2000]) for page in islice(read_pages(material.corpus), 0, None, 3))
    codes = code_points(text).astype(np.int64)
    piece = np.arange(len(codes) - 1) // PIECE
    counts = np.zeros(background.SLOTS)
    for second in codes[1:], 0:
        seen = np.sort(piece * background.SLOTS + background.slot(codes[:-1], second))
        counts += np.bincount(seen[np.diff(seen, prepend=-1) > 0] % background.SLOTS, minlength=background.SLOTS)
    counts = np.minimum(counts / piece[-1], 0.9) * background.SNIPPETS
    np.save(background.FILE, (np.log2(counts + 1) * background.STEPS).round().astype(np.uint8))

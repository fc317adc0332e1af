"""The learned files that ship in the package. scripts/rebuild.py makes them."""

from pathlib import Path
from typing import Any

import marisa_trie

FOLDER = Path(__file__).parent


def mapped(path: Path) -> marisa_trie.BytesTrie:
    """Open a trie without reading it: the system pages in what is looked up."""
    return marisa_trie.BytesTrie().mmap(str(path))


def load_arrays(path: Path) -> dict[str, Any]:
    """A file's arrays. Weights are stored in half precision, which numpy computes with slowly."""
    import numpy as np

    with np.load(path) as arrays:
        return {name: a.astype(np.float32) if a.dtype == np.float16 else a for name, a in arrays.items()}

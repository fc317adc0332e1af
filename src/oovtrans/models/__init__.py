"""The learned files that ship in the package. scripts/rebuild.py makes them."""

from pathlib import Path

import marisa_trie

FOLDER = Path(__file__).parent


def mapped(path: Path) -> marisa_trie.BytesTrie:
    """Open a trie without reading it: the system pages in what is looked up."""
    return marisa_trie.BytesTrie().mmap(str(path))

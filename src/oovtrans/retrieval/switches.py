"""The ways to translate a query, and the parts that can be switched off. `--help` imports this, so it stays light."""

from typing import Literal, get_args

Method = Literal["network", "dictionary+oov", "dictionary", "none"]
Part = Literal[
    "phrases", "links", "merging", "splitting", "joint", "expansion", "oov", "sounds", "proximity", "feedback"
]
PARTS: frozenset[Part] = frozenset(get_args(Part))

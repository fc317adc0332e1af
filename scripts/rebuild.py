"""Rebuilds every learned file in oovtrans/models, in about an hour and a half on two cores, with 8 GB of memory.

    pip install -e ".[rebuild]"
    python scripts/rebuild.py DATA WORK [STEP]...

DATA holds the public data listed in docs/credits.md. WORK is a folder for what one step hands to the next; start with
an empty one. Name steps to run only those.
"""

import os
import sys
import time
from importlib import import_module
from pathlib import Path

from learning.material import Material

# The corpus is mined twice. The first findings teach the word table; the second are the ones that ship.
ROUND = "words", "tagger", "rankers", "mined"
STEPS = "sounds", "speller", "background", "topics", "regions", *ROUND, *ROUND, "findings", "english", "semantic"

if __name__ == "__main__":
    os.environ |= {"OOVTRANS_OFFLINE": "1", "OPENBLAS_NUM_THREADS": "1"}
    data, work, *steps = sys.argv[1:]
    Path(work).mkdir(parents=True, exist_ok=True)
    material = Material(Path(data), Path(work))
    for step in steps or STEPS:
        start = time.perf_counter()
        import_module(f"learning.{step}").learn(material)
        print(f"{step}: {time.perf_counter() - start:.0f} s", flush=True)

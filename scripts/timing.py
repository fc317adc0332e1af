"""Running a command as a whole process, offline and with none of the user's settings, and timing it."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SCRATCH = tempfile.TemporaryDirectory()
OOVTRANS = sys.executable, "-m", "oovtrans"


def scratch(name: str) -> Path:
    return Path(SCRATCH.name, name)


def run(*command: str | Path, into: Path | None = None) -> float:
    """Seconds by the clock. What the command prints goes into a file."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("OOVTRANS_")}
    environment |= {"OOVTRANS_OFFLINE": "1", "OOVTRANS_HOME": str(scratch("home")), "PYTHONDONTWRITEBYTECODE": ""}
    with (into or scratch("printed")).open("wb") as stream:
        start = time.perf_counter()
        subprocess.run(command, stdout=stream, env=environment, check=True)
        return time.perf_counter() - start

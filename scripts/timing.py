"""Running a command as a whole process, offline and with none of the user's settings, and timing it."""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SCRATCH = tempfile.TemporaryDirectory()
OOVTRANS = sys.executable, "-m", "oovtrans"


def scratch(name: str) -> Path:
    return Path(SCRATCH.name, name)


def start(*command: str | Path, into: Path | None = None) -> subprocess.Popen[bytes]:
    """What the command prints goes into a file, and its notes into another."""
    environment = {name: value for name, value in os.environ.items() if not re.match("OOVTRANS_|.*_NUM_THREADS", name)}
    environment |= {"OOVTRANS_OFFLINE": "1", "OOVTRANS_HOME": str(scratch("home")), "PYTHONDONTWRITEBYTECODE": ""}
    with (into or scratch("printed")).open("wb") as printed, scratch("notes").open("wb") as notes:
        return subprocess.Popen(command, stdout=printed, stderr=notes, env=environment)


def finish(process: subprocess.Popen[bytes], code: int = 0) -> None:
    if process.wait() != code:
        error = subprocess.CalledProcessError(process.returncode, process.args)
        error.add_note(scratch("notes").read_text(errors="replace"))
        raise error


def run(*command: str | Path, into: Path | None = None, code: int = 0) -> float:
    """Seconds by the clock."""
    began = time.perf_counter()
    finish(start(*command, into=into), code)
    return time.perf_counter() - began

"""The program. It only sees to the ways in which a process starts and ends."""

import os
import signal
import sys
from types import TracebackType


def _report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    if kind is not KeyboardInterrupt:
        sys.__excepthook__(kind, error, trace)


def run() -> None:
    sys.excepthook = _report
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))  # so that drafts are removed
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: SIM115
    from oovtrans.cli import INTERRUPTED, main

    try:
        main(prog_name="oovtrans")
    except SystemExit as end:
        if end.code == INTERRUPTED:  # Python then ends by the signal, which is what stops a shell's loop
            raise KeyboardInterrupt from None
        raise


if __name__ == "__main__":
    run()

"""Runs the README's example and photographs what a terminal shows, as docs/terminal.png.

    python scripts/picture.py

It needs Chromium and the Noto Sans Mono CJK font.
"""

import io
import os
import shlex
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright
from rich.console import Console
from rich.terminal_theme import MONOKAI
from rich.text import Text
from timing import OOVTRANS, run, scratch

ROOT = Path(__file__).parent.parent
EXAMPLE = "translate", "Sydney", "Ranking SVM", "Peter Malinton", "--source", "index", "--top", "2"
PAGE = """<meta charset="utf-8"><pre style="display: inline-block; margin: 0; padding: 18px 24px; color: {foreground};
background: {background}; font: 15px/1.45 'Noto Sans Mono CJK SC'">{code}</pre>"""

if __name__ == "__main__":
    os.environ |= {"FORCE_COLOR": "1", "TERM": "xterm"}
    run(*OOVTRANS, "index", "add", ROOT / "data/pages.jsonl")
    run(*OOVTRANS, *EXAMPLE, "--format", "table", into=scratch("shown"))
    console = Console(record=True, file=io.StringIO(), width=200)
    console.print(Text(f"$ oovtrans {shlex.join(EXAMPLE)}\n"))
    console.print(Text.from_ansi(scratch("shown").read_text(encoding="utf-8").rstrip()))
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page(device_scale_factor=1.5)
        page.set_content(console.export_html(theme=MONOKAI, code_format=PAGE, inline_styles=True))
        page.locator("pre").screenshot(path=ROOT / "docs/terminal.png")

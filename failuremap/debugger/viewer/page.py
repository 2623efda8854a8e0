"""The viewer as one HTML file, which needs no kernel, server or network."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from pathlib import Path
from tempfile import mkdtemp

from failuremap.core.errors import InputError
from failuremap.core.outputs import write_output
from failuremap.debugger.masking import masked
from failuremap.debugger.recording.text import printable
from failuremap.debugger.sentences import to_text
from failuremap.debugger.viewer.content import MODULES, STYLE, Run, pack

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline' blob:">
<title>{title}</title>
<style>{style}</style>
<body class="fmd-page">
<main><noscript>This recording needs JavaScript.</noscript></main>
<footer>{caution}</footer>
<script type="application/octet-stream" id="recording">{packed}</script>
<script type="module">{script}
await showPage();
</script>
</html>
"""


def caution(mask: bool) -> str:
    masks = "Values under names such as password, and the environment's, are masked."
    return "A page holds the program's source and data, so look at it before you share it. " + (
        masks if mask else "Nothing is masked."
    )


def save_page(path: Path, run: Run, *, mask: bool) -> str:
    """Give what to tell the user. A run may be hard to repeat, so it is kept somewhere."""
    page = page_of([run], mask=mask)
    try:
        write_output(path, page)
        told = f"Wrote {path}"
    except InputError as refusal:
        try:
            write_output(spare := Path(mkdtemp(prefix="recording-"), path.name), page)
        except (InputError, OSError):
            return f"{refusal} The temporary folder could not take it either."
        told = f"{refusal}\nWrote {spare}"
    return f"{told}\n  {to_text(run.notes)}".rstrip()


def page_of(runs: Sequence[Run], *, mask: bool) -> str:
    runs = masked(runs) if mask else runs
    packed, _ = pack(runs, "difference" if len(runs) == 2 else "failure")
    return _PAGE.format(
        title=escape(printable(" and ".join(run.title for run in runs).replace("`", ""))),
        style=STYLE,
        caution=escape(caution(mask)),
        packed=b64encode(packed).decode(),
        script=MODULES["main.js"],
    )

"""Whether this machine can show the phones' page. It imports nothing that may be missing."""

from importlib.util import find_spec

from dev import find_browser


def why_no_browser():
    if not find_browser():
        return "no Chromium or Chrome was found (install one, or name it in BEACON_BROWSER)"
    if not find_spec("playwright"):
        return 'Playwright is not installed (pip install ".[browser]")'
    return None

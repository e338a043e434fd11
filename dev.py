"""Run Beacon TUI from a checkout, in a virtual environment that this script makes.

python3 dev.py demo [GAME]   play the demo (any other `beacon` arguments work too)
python3 dev.py test [ARGS]   run the tests
python3 dev.py test-windows  run them on Windows's Python, under Wine on Linux
python3 dev.py lint          ruff, mypy and import-linter
python3 dev.py screenshots   remake screenshots/
python3 dev.py docs          remake docs/commands.md
python3 dev.py benchmark     measure speed beside a hello-world Textual app
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / "python")
TASKS = {
    "test": ("test", [[PYTHON, "-m", "pytest", "-n", "auto", "-q"]]),
    "test-windows": ("test,windows", [[PYTHON, "-m", "tests.tools.windows"]]),
    "lint": (
        "test,lint",
        [
            [PYTHON, "-m", "ruff", "check"],
            [PYTHON, "-m", "ruff", "format", "--check"],
            [PYTHON, "-m", "mypy"],
            [str(BIN / "lint-imports")],
        ],
    ),
    "screenshots": ("test", [[PYTHON, "-m", "tests.tools.screenshots"]]),
    "docs": ("test", [[PYTHON, "-m", "tests.tools.reference"]]),
    "benchmark": ("test", [[PYTHON, "-m", "tests.benchmark"]]),
}

USE_A_BROWSER = ("test", "screenshots")
BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    os.path.expandvars(r"%ProgramFiles%\Google\Chrome\Application\chrome.exe"),
)


def find_browser() -> "str | None":
    """The Chromium or Chrome that shows the phones' page. BEACON_BROWSER names another."""
    named = os.environ.get("BEACON_BROWSER")
    return next(filter(None, map(shutil.which, [named] if named else BROWSERS)), None)


def run(command: list[str], **options: object) -> None:
    if code := subprocess.call(command, **options):
        sys.exit(code)


def install(extras: str) -> None:
    """Once for each set of extras, and again when pyproject.toml changes."""
    project, stamp = (ROOT / "pyproject.toml").read_bytes(), VENV / f"installed-{extras}"
    if stamp.exists() and stamp.read_bytes() == project:
        return
    print(f"Installing into {VENV} ...", flush=True)
    if not any(BIN.glob("pip*")):
        run([sys.executable, "-m", "venv", str(VENV)])
    target = f".[{extras}]" if extras else "."
    run(
        [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", target],
        cwd=ROOT,
    )
    stamp.write_bytes(project)


def main(arguments: list[str]) -> None:
    if sys.version_info[:2] < (3, 11):  # noqa: UP036 - any Python may be running this
        sys.exit("Beacon TUI needs Python 3.11 or later.")
    if arguments and arguments[0] in TASKS:
        extras, commands = TASKS[arguments[0]]
        if arguments[0] in USE_A_BROWSER and find_browser():
            extras += ",browser"
        install(extras)
        for command in commands:
            run([*command, *arguments[1:]], cwd=ROOT)
    else:
        install("")
        run([PYTHON, "-m", "beacon_tui", *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])

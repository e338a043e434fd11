"""Run Beacon TUI from a checkout, in a virtual environment that this script makes.

python3 dev.py demo [GAME]   play the demo (any other `beacon` arguments work too)
python3 dev.py test [ARGS]   run the tests
python3 dev.py test-windows  run them on Windows's Python, under Wine on Linux
python3 dev.py lint          ruff, mypy and import-linter
python3 dev.py screenshots   remake screenshots/
python3 dev.py docs          remake docs/commands.md
python3 dev.py benchmark     measure speed beside a hello-world Textual app

On Windows, type `py` for `python3`. Python 3.6 can read this file, to say that it is too old.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

OLDEST = (3, 11)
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


def run(command: "list[str]", **options: object) -> None:
    code = subprocess.call(command, **options)
    if code:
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


def newer_python() -> "str | None":
    """The command for the newest Python here that is new enough, if there is one."""
    for minor in range(OLDEST[1] + 15, OLDEST[1] - 1, -1):
        for command in ([f"python3.{minor}"], ["py", f"-3.{minor}"]):
            # A version manager's stand-in may be on the path, and not run.
            if shutil.which(command[0]) and not subprocess.call(
                [*command, "-c", ""], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            ):
                return " ".join(command)
    return None


def too_old(arguments: "list[str]") -> str:
    """What is wrong, and what to do next."""
    needs, has = ("{}.{}".format(*version) for version in (OLDEST, sys.version_info))
    trouble = f"Beacon TUI needs Python {needs} or later, and this is {has}."
    again = " ".join(["dev.py", *arguments])
    python = newer_python()
    if python:
        return f"{trouble} A newer one is installed, so run:\n\n    {python} {again}"
    python = "py" if os.name == "nt" else "python3"
    return (
        f"{trouble} Install the latest from https://www.python.org/downloads/ or with your "
        f"package manager, and in a new terminal run:\n\n    {python} {again}"
    )


def main(arguments: "list[str]") -> None:
    if sys.version_info < OLDEST:
        sys.exit(too_old(arguments))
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

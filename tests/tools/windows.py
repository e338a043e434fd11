"""Run the tests on Windows's own Python. On Linux that Python runs under Wine.

The first run sets it up in the user's cache folder, for later runs. Arguments go to pytest.
"""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "beacon-tui-windows")
PREFIX, PYTHON = CACHE / "wine", CACHE / "python"
PACKAGES = PYTHON / "Lib" / "site-packages"
VERSION = "3.11"  # later ones do not start under Wine 8
PYTEST = ["-m", "pytest", "-n", "auto", "-q", "-rs"]
WINE = {
    "WINEPREFIX": str(PREFIX),
    "WINEDEBUG": "-all",
    # No .NET and no browser to install, and Microsoft's C library in place of Wine's.
    "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b",
    "LC_ALL": "C.UTF-8",  # or Wine cannot store a file name that is not ASCII
}


def find_wine():
    return shutil.which("/usr/lib/wine/wine64") or shutil.which("wine64") or shutil.which("wine")


def missing():
    """What this machine lacks, in words."""
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        return ["Windows, or Linux on x86-64"]
    lacks = []
    if not find_wine():
        lacks.append("Wine (on Debian: apt-get install wine64 wine)")
    if not (PYTHON / "ready").exists() and not shutil.which("micromamba"):
        lacks.append("micromamba, which fetches Windows's Python from conda-forge")
    return lacks


def run(*command):
    if code := subprocess.call(command, cwd=ROOT):
        sys.exit(code)


def run_under_wine(*command):
    """Through a pipe, since Python does not start there if its output is a file."""
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(
        [find_wine(), *command], cwd=ROOT, env=os.environ | WINE, **streams
    ) as wine:
        while output := wine.stdout.read1():
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    sys.exit(wine.returncode)


def install_python():
    if (PYTHON / "ready").exists():
        return
    print(f"Installing Windows's Python into {PYTHON} ...", flush=True)
    shutil.rmtree(PYTHON, ignore_errors=True)
    source = ["--override-channels", "-c", "conda-forge", "--platform", "win-64"]
    run("micromamba", "create", "-qy", "-p", PYTHON, *source, f"python={VERSION}")
    shutil.rmtree(PYTHON / "lib", ignore_errors=True)  # Wine would take it for `Lib`
    (PYTHON / "ready").touch()


def install_packages():
    """Again when pyproject.toml changes."""
    project, stamp = (ROOT / "pyproject.toml").read_bytes(), PYTHON / "installed"
    if not stamp.exists() or stamp.read_bytes() != project:
        target = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", VERSION]
        uv = [sys.executable, "-m", "uv"]
        run(*uv, "pip", "install", "-q", *target, "--target", PACKAGES, "-e", ".[test]")
        stamp.write_bytes(project)
    (paths,) = PACKAGES.glob("*beacon_tui*.pth")  # uv wrote Linux's names for the folders
    folders = (ROOT, ROOT / "engine", ROOT / "saves")
    paths.write_text("".join(f"Z:{folder}\n" for folder in folders), "utf-8")


def main(arguments):
    if sys.platform == "win32":
        run(sys.executable, *PYTEST, *arguments)
        return
    if lacks := missing():
        sys.exit("The Windows tests need:" + "".join(f"\n  {each}" for each in lacks))
    install_python()
    install_packages()
    run_under_wine(PYTHON / "python.exe", *PYTEST, *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])

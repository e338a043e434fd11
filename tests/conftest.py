import signal
from itertools import count

import pytest
from hypothesis import HealthCheck, settings

from tests.tools.browser_check import why_no_browser

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
pytest.register_assert_rewrite(
    "tests.support",
    "tests.fuzz.soundness",
    "tests.saves.importers.samples",
    "tests.engine.games.wwn.arts.scene",
)


def pytest_make_parametrize_id(val):
    """A test's id goes into an environment variable, whose length Windows limits."""
    if isinstance(val, str | bytes) and len(val) > 500:
        return f"{val[:20]!a}...{len(val)}"
    return None


# A shell's background job ignores Ctrl+C, and so would the programs that the tests start.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real settings, library or encounters, or serves beyond loopback."""
    monkeypatch.setenv("BEACON_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("BEACON_PHONES_HOST", "127.0.0.1")
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def the_same_dice(monkeypatch):
    """An encounter that is given no seed gets the same one in every run."""
    monkeypatch.setattr("beacon_saves.encounters.starting.fresh_seed", count(1).__next__)


def pytest_addoption(parser):
    parser.addoption(
        "--need-browser", action="store_true", help="fail rather than skip the browser's tests"
    )


def pytest_configure(config):
    if config.getoption("--need-browser") and (reason := why_no_browser()):
        raise pytest.UsageError(f"The browser's tests cannot run: {reason}.")


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    count = sum(report.nodeid.startswith("tests/browser/") for report in skipped)
    if count and (reason := why_no_browser()):
        terminalreporter.line(f"Skipped {count} tests of the phones' page: {reason}.", yellow=True)

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.support")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real settings, library or encounters, or serves beyond loopback."""
    monkeypatch.setenv("BEACON_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("BEACON_PHONES_HOST", "127.0.0.1")
    monkeypatch.delenv("NO_COLOR", raising=False)
    return tmp_path / "home"

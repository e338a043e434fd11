import pytest

pytest.register_assert_rewrite(
    *(f"tests.engine.games.wwn.adepts.{name}" for name in ("trial", "of_mages", "of_the_body"))
)

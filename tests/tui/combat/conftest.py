import pytest

from tests.tui.driver import demo


@pytest.fixture
def gm():
    with demo() as gm:
        yield gm

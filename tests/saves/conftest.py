import pytest

from tests.support import beacon

LINES = [
    "add 火鬼 pc hp=30",
    "add Imp x2 hp=10",
    "start",
    "next",
    "damage 火鬼 3",
    "undo",
    "damage imp1 4",
]


@pytest.fixture
def path(tmp_path):
    """A fight at step 6, in a folder of its own."""
    path = tmp_path / "fights" / "fight.beacon"
    beacon("new", path, "--seed", 1)
    assert beacon("do", path, *LINES).exit_code == 0
    return path

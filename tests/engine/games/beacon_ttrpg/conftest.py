import pytest

from tests.support import Fight


@pytest.fixture
def fight():
    """Two PCs and two NPCs, as round 1 opens."""
    return Fight(
        "beacon-ttrpg",
        "add Dhalia pc hp=12 dodge=10 adef=14 grit=2 bulk=1 dmg=d6+1 mp=3 recoveries=2",
        "add Dmitri pc hp=12 dodge=9 armor=2 max_stress=8 dmg=2d6",
        "add Ardent hp=20 dodge=8 adef=12 initiative=1 dmg=d6 save_target=12",
        "add Cleaver hp=30 dodge=8 armor=1 initiative=3 dmg=2d6",
        "start",
    )

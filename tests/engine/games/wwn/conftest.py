import pytest

from tests.support import Fight


@pytest.fixture
def ready():
    """Two PCs and two thugs, before the fight."""
    return Fight(
        "wwn",
        "add Kell pc hp=10 ac=15 shield=yes atk=2 dmg=1d8+1 shock=3/13",
        "add Isa pc hp=6 ac=10 con=9 effort=2",
        "add Thug x2 hp=8 hd=1 ac=13 atk=1 dmg=1d6 shock=1/15 ml=8 inst=4",
    )


@pytest.fixture
def fight(ready):
    """The same, in Kell's first turn."""
    return ready.do("start initiative=8,1")


@pytest.fixture
def to_round():
    def play_to(fight, number):
        while fight.state["round"] < number:
            fight.do("next")
        return fight

    return play_to

import pytest

from tests.campaign_support import do, fight
from tests.support import beacon


@pytest.fixture
def camp():
    """A campaign of two, with the prepared fights `one` and `two`."""
    assert beacon("campaign", "camp").exit_code == 0
    do("camp", "option dice=auto", "add Brann pc hp=40 armor=4", "add Vex pc hp=30")
    fight("one")
    fight("two")

"""Each test here is run on every game, and on the toy."""

import pytest

from beacon_engine import GAMES
from tests.toy import TOY, toy_registered


@pytest.fixture(params=[*GAMES, TOY])
def game(request):
    if request.param == TOY:
        with toy_registered():
            yield TOY
    else:
        yield request.param

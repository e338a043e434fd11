"""A word that a command gains never makes stored homebrew be refused."""

import pytest

from beacon_engine import Refusal
from beacon_engine.games import load_game
from beacon_engine.history.building import check_homebrew


def effect_called(name):
    return {"condition": {name: {"text": "Homebrew."}}}


@pytest.mark.parametrize("name", ["roll", "by", "ease", "none", "box"])
def test_an_effect_cannot_take_a_parameters_name(name):
    with pytest.raises(Refusal, match="commands use that word"):
        check_homebrew(load_game("beacon-road"), effect_called(name))


@pytest.mark.parametrize("name", ["hurt", "down", "secret", "leader", "setup", "recharge"])
def test_what_format_1_allowed_is_still_allowed(name):
    game = load_game("beacon-road")
    check_homebrew(game, effect_called(name))
    assert name in game.rules.rulebook.of(effect_called(name)).condition

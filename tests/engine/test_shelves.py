"""A game's long tables are read entry by entry, so a start checks none of them. This does."""

import pytest

from beacon_engine.games import GAMES, load_game


@pytest.mark.parametrize("game", GAMES)
def test_entries_read_one_by_one_are_those_of_the_whole_files_and_are_sound(game):
    rulebook = load_game(game).rules.rulebook
    book, whole = rulebook.printed, rulebook.checked(rulebook.as_printed)
    for table in rulebook.tables:
        assert list(getattr(book, table).items()) == list(getattr(whole, table).items())

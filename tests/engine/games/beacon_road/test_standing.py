"""What is worked out once for a sheet and its effects must never go stale."""

from attrs import evolve

from beacon_engine.forecast.fights import dice_for, last_step, play_fight
from beacon_engine.games.beacon_road.rules.budgets import actions_left, budget
from beacon_engine.games.beacon_road.rules.modifiers import defense
from beacon_engine.model.state import Effect
from beacon_engine.model.views import text_of
from beacon_engine.rules.table import Table
from tests.support import Fight


def table_and_vex(*lines):
    history = Fight("beacon-road", "add Vex pc hp=30 defense=12", *lines).history
    table = Table(history.game, history.encounter)
    return table, next(iter(table.everyone))


def test_it_follows_the_sheet_the_effects_and_the_homebrew_on_one_table():
    table, vex = table_and_vex()
    assert defense(table, vex, "iron").total == 12
    vex.stats = evolve(vex.stats, sheet=evolve(vex.stats.sheet, iron=14))
    assert defense(table, vex, "iron").total == 14
    table.homebrew = {"boon": {"plated": {"iron": 2}}}
    assert defense(table, vex, "iron").total == 14
    vex.put(Effect("plated", "boon", 1))
    assert defense(table, vex, "iron").total == 16
    table.homebrew = {"boon": {"plated": {"iron": 3}}}
    assert defense(table, vex, "iron").total == 17


def test_it_follows_the_edition_on_one_table():
    table, vex = table_and_vex("give Vex slowed")
    assert actions_left(table, vex, "act") == budget(table, vex, "act").left == 1
    table.options = {"edition": "core"}
    assert actions_left(table, vex, "act") == budget(table, vex, "act").left == 2


def test_a_triggers_pushed_and_typed_attacks_play_alike_with_words_and_without():
    history = Fight(
        "beacon-road",
        "add Ready Wizard",
        "add Ash Imp x4",
        'when round=each "attack imp1 by=wizard push=roll type=glacial" auto',
        'when round=each "power interrupt imp2 by=wizard push=roll vs=ward,grit" auto',
    ).history

    def played(number, words):
        dice = dice_for(f"1/{number}", "sensible", words)
        table = Table(history.game, history.encounter, dice, last_step(history.encounter))
        counts = play_fight(table, number)
        assert not words or any("glacial" in event.text for event in table.events)
        return counts, table.freeze()

    for number in range(5):
        assert played(number, True) == played(number, False)


def test_the_cells_and_moves_that_are_shown_follow_the_combatant():
    def shown():
        moves = (text_of(move.about) for move in table.view.moves(table, vex))
        return " ".join([*map(text_of, table.view.cells(table, vex)), *moves])

    table, vex = table_and_vex("set Vex weapon=mace")
    seen = [shown()]
    vex.stats = evolve(vex.stats, hp=7)
    seen.append(shown())
    vex.put(Effect("slowed", "condition", 1))
    seen.append(shown())
    table.homebrew = {"weapon": {"mace": {"die": "d12"}}}
    seen.append(shown())
    vex.pc = False
    seen.append(shown())
    assert len(set(seen)) == len(seen)
    assert "7/30" in seen[-1]
    assert "1d12" in seen[-1]

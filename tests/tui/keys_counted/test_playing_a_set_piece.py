"""Three rounds of Beacon Road's set piece, through a real pty."""

from beacon_saves.encounters.starting import start_example
from tests.support import BEACON, beacon, posix_only, shown
from tests.tools.bell_foundry import THREE_ROUNDS
from tests.tui.driver import keys_of


@posix_only
def test_three_rounds_take_at_most_two_hundred_keys_with_the_die_totals():
    from tests.tools.terminal import Terminal

    assert sum(len(keys_of(keys)) for keys, _ in THREE_ROUNDS) <= 200
    path = start_example("beacon-road", set_piece=True)
    with Terminal([*BEACON, path]) as app:
        app.wait_for("Brief:")
        for keys, seen in THREE_ROUNDS:
            app.send(keys.replace("⏎", "\r").replace("<down>", "\x1b[B"))
            app.wait_for(seen)
        app.send("q")
        assert app.wait_for_exit() == 0
    state, log = shown(path), beacon("log", path).stdout
    who = {each["name"]: each for each in state["combatants"]}
    assert (state["round"], state["clocks"][0]["filled"], len(state["offers"])) == (4, 4, 1)
    assert [name for name in who if who[name]["state"] != "up"] == ["Vex", "Stoker 1", "Ash Imp 1"]
    assert (who["Vex"]["state"], who["Vex"]["stats"]["hp"]) == ("dying", -10)
    assert [effect["name"] for effect in who["Bellwright"]["effects"]][-2:] == [
        "hastened",
        "white-hot",
    ]
    for happening in (
        "Brann takes the hit for Mira",
        "Vex assists Brann",
        "Ash Imp 2 loses that action",
        "Vex marks",
        "Slag recharges",
        "Arriving: Gutter Hound",
    ):
        assert happening in log

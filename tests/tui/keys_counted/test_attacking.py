"""A group's attack and a whole round, by their keys."""

import pytest

from beacon_engine import GAMES
from beacon_engine.model.facts import Hit, Missed, TurnEnded
from beacon_saves import places
from tests.support import beacon
from tests.tui.driver import keys_of, playing

PCS = ("Kell", "Rook", "Isa", "Vex")
FIELDS = {
    "beacon-road": "hp=90",
    "wwn": "hp=90 ac=12 atk=1 weapon=mace",
    "beacon-ttrpg": "hp=90",
    "aspects": "",
}


def prepared(game, *lines):
    beacon("new", "fight", "--game", game, "--seed", 1)
    done = beacon("do", "fight", *(f"add {name} pc {FIELDS[game]}" for name in PCS), *lines)
    assert done.exit_code == 0, done.output
    return places.find_encounter("fight")


def minions(game, size=(80, 24)):
    imps = f"add Imp x8 group=yes {FIELDS[game]}"
    dice = "auto" if game == "aspects" else "players"  # there, a PC who is hit may roll a save
    return playing(prepared(game, f"option dice={dice}", imps, "start", "next imp1"), size)


def attacks(gm):
    """Each attacker's name and its target's, in the latest step."""
    history = gm.session.history
    name = {key: who.name for key, who in history.encounter.combatants.items()}
    facts = history.steps[-1].facts
    return [(name[f.by], name[f.who]) for f in facts if isinstance(f, Hit | Missed)]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("keys", "targets"),
    [("a⏎", PCS * 2), ("ar⏎", ["Rook"] * 8), ("ak,v⏎", ["Kell", "Vex"] * 4)],
)
def test_eight_minions_attack_in_at_most_five_keys(game, keys, targets):
    assert len(keys_of(keys)) <= 5
    with minions(game) as gm:
        gm.press(keys)
        assert gm.session.history.pending is None
        assert attacks(gm) == [(f"Imp {n}", name) for n, name in enumerate(targets, 1)]


def test_a_round_of_twenty_in_worlds_without_number_takes_at_most_sixty_keys():
    foe = FIELDS["wwn"]
    kinds = (f"{each} group=yes" for each in ("Bandit x8", "Archer x4", "Hound x3"))
    foes = (f"add {kind} {foe}" for kind in ("Captain", *kinds))
    with playing(prepared("wwn", *foes, "start initiative=8,1")) as gm:
        history = gm.session.history
        before, totals = len(history.steps), "185"
        party = [f"a{aim}⏎18⏎5⏎ " for aim in ("c", "b1", "a2", "h3")]
        keys = "".join([*party, "ak⏎ ", "a⏎ ", "ai⏎ ", "a⏎ "])
        assert len(keys_of(keys)) - len(totals) * len(party) <= 60
        gm.press(keys)
        facts = [fact for step in history.steps[before:] for fact in step.facts]
        everyone = sorted(history.encounter.combatants)
        assert len(everyone) == 20
        assert sorted(f.by for f in facts if isinstance(f, Hit | Missed)) == everyone
        assert sorted(f.who for f in facts if isinstance(f, TurnEnded)) == everyone
        assert history.encounter.fight.round == 2
        assert not any(step.warnings for step in history.steps[before:])
        hurt = ("Captain", "Bandit 1", "Archer 2", "Hound 3")
        assert [gm.who(name)["hp"] for name in hurt] == [85] * 4

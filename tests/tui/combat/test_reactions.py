"""Reaction powers from the `b` menu."""


def test_a_reaction_power_reworks_the_hit_even_after_the_turn_has_passed(gm):
    gm.do("set Brann powers=protect")
    hp = gm.who("Mira")["hp"]
    gm.press(" ")
    gm.do("set Mira iron=12", "attack Mira 15 9", "turn Vex")
    assert "Brann: Protect for Mira" in gm.press("b")
    assert "Fire Fiend misses Mira" in gm.press("prot for⏎")
    assert gm.who("Mira")["hp"] == hp
    assert gm.who("Mira")["sheltered"]


def test_an_interrupt_asks_for_its_roll(gm):
    gm.do("set Vex powers=interrupt")
    hp, stress = gm.who("Brann")["hp"], gm.who("Vex")["stress"]
    assert "Vex attacks Fire Fiend with interrupt" in gm.press(" ab 21 12⏎bint⏎")
    gm.press("22⏎")
    assert (gm.who("Brann")["hp"], gm.who("Vex")["stress"]) == (hp, stress + 1)


def test_a_riposte_is_a_step_of_its_own(gm):
    gm.do("set Brann powers=riposte")
    gm.press(" ab 21 12⏎")
    hp = gm.who("Fire Fiend")["hp"]
    gm.press("brip⏎19⏎7⏎")
    assert gm.who("Fire Fiend")["hp"] == hp - 7


def test_a_second_resistance_roll_is_added_to_the_first(gm):
    gm.press(" ")
    gm.do("attack Brann 31 12 crit=bleeding resist=31")
    gm.press("btoo⏎31⏎")
    assert not gm.who("Brann").get("bleeding")
    assert gm.who("Brann")["reacts"] == 0

"""Attack figures from class, skill and weapon; named attacks; Alert; and what limits a round."""

import pytest

from beacon_engine.model.views import text_of
from beacon_engine.report.downtime import treatments
from tests.support import Fight

WARRIOR = "class=warrior level=3 str=14 "
BEAR = 'add Bear hd=5 hp=30 ml=8 attack="Claw, +6, 1d6, 2/15, x2; Bite, +4, 3d6"'
HOMEBREW = {
    "condition": {
        "dazed": {"text": "", "no_main": True},
        "rooted": {"text": "", "no_move": True},
        "cowed": {"text": "", "morale": -2},
    },
    "boon": {
        "bold": {"text": "", "fearless": True},
        "quick": {"text": "", "initiative": 2, "attacks": 1},
        "bladed": {"text": "", "grants": "shade-blade"},
    },
    "weapon": {"shade-blade": {"dmg": "1d8", "skill": "magic", "adds_skill": True}},
    "art": {"mend": {"classes": ["healer"], "healing": "4", "effort": "scene"}},
}


def kell(fields="", *lines):
    return Fight("wwn", f"add Kell pc hp=20 {fields}", BEAR, *lines, homebrew=HOMEBREW)


def begun(fields="", *lines):
    return kell(fields, "start initiative=8,1", *lines)


def viewed(fight, name, what):
    table = fight.history.table()
    return getattr(table.view, what)(table, table.combatants[fight[name]["id"]])


@pytest.mark.parametrize(
    ("fields", "figures"),
    [
        (WARRIOR + "stab=1 weapon=long-sword", (5, "1d8+3", "5/13")),
        (WARRIOR + "stab=1 weapon=long-sword+2", (7, "1d8+5", "7/13")),
        (WARRIOR + "stab=1 weapon=large-bow", (1, "1d8+2", "none")),
        (WARRIOR + "skill=0 weapon=large-bow", (3, "1d8+2", "none")),
        (WARRIOR + "skill=2 stab=0 weapon=mace", (4, "1d6+3", "4/18")),
        (WARRIOR + "stab=1 weapon=throwing-blade", (4, "1d4+2", "none")),
        (WARRIOR + "punch=1", (5, "1d2+4", "none")),
        (WARRIOR + "weapon=mace+1 atk=9 dmg=2d4 shock=1/10", (9, "2d4", "1/10")),
        (WARRIOR + "stab=2 weapon=mace foci=armsmaster:2", (7, "1d6+5", "6/18")),
        ("class=vowed,healer level=5 punch=1", (3, "1d10+1", "2/15")),
        ("class=duelist,warrior level=5 stab=0 weapon=mace", (5, "1d6", "1/18")),
        ("class=duelist,healer level=5 stab=0 weapon=mace", (3, "1d6", "1/18")),
        ("level=3 str=14 weapon=long-sword", (1, "1d8+1", "3/13")),
    ],
)
def test_the_figures_of_what_is_in_hand(fields, figures):
    who = kell(fields)["Kell"]
    assert (who["atk"], who["dmg"], who["shock"]) == figures


def test_a_focus_counts_once_in_the_roll():
    fight = begun(WARRIOR + "stab=2 weapon=mace foci=armsmaster:2", "attack Bear 10 7")
    assert fight.history.steps[-1].total == 10
    fight.check("Bear", hp=23)


def test_each_weapon_has_its_own_figures_and_keeps_its_number():
    fight = begun(WARRIOR + "stab=1 shoot=0 weapon=long-sword+1,large-bow")
    assert [move.command for move in viewed(fight, "Kell", "moves")] == [
        "attack",
        "attack with=large-bow",
    ]
    fight.do("wield large").check("Kell", weapon="large-bow", atk=3, dmg="1d8+2", main=1)
    first, second = viewed(fight, "Kell", "moves")
    assert second.command == "attack"
    assert "d20+6" in fight.do(f"{first.command} Bear").history.pending.question.prompt
    fight.do("cancel", "finish").check("Kell", weapon="long-sword+1", atk=6)


def test_only_what_is_carried_can_be_wielded():
    fight = begun("weapon=mace,dagger")
    assert "has only mace and dagger" in fight.refused("wield halberd")
    fight.do("wield dagger", "set Kell weapon=club").check("Kell", weapon="club", dmg="1d4")


def test_a_magic_weapon_harms_grand_plate():
    for weapon, hp in (("dagger", 30), ("dagger+1", 27)):
        fight = begun(f"weapon={weapon}", "set Bear armor=grand-plate")
        fight.do("attack Bear 19 3 with=dagger").check("Bear", hp=hp)


def test_a_granted_weapon_lasts_as_long_as_its_effect():
    fight = begun("class=high-mage magic=2 weapon=dagger", "give Kell bladed", "wield shade")
    fight.check("Kell", atk=2, dmg="1d8+2")
    fight.do("clear Kell bladed").check("Kell", weapon="dagger", dmg="1d4")


def test_the_working_names_each_part():
    fight = kell(WARRIOR + "weapon=mace+1")
    assert [text_of(each).strip() for each in viewed(fight, "Kell", "explained")[0].lines] == [
        "Mace+1",
        "Hit    +3 = 3 Warrior − 2 no Stab + 1 Str + 1 magic",
        "Damage 1d6+4 = 1d6 + 1 Str + 1 magic + 2 Killing Blow",
        "Shock  5/18 = 1 weapon + 1 Str + 1 magic + 2 Killing Blow",
    ]


def test_the_details_say_what_each_talent_does():
    _, gifts, magic = viewed(kell(WARRIOR + "foci=alert:2 arts=mend"), "Kell", "explained")
    told = dict(text_of(each).split(": ", 1) for each in gifts.lines)
    assert list(told) == ["Killing Blow", "Veteran's Luck", "Alert 2"]
    assert all(told.values())
    assert [text_of(each) for each in magic.lines] == ["Mend (Main, Effort for the scene)"]


def test_a_main_pays_for_two_claws_or_one_bite():
    fight = begun("", "next").check("Bear", atk=6, attacks=2, dmg="1d6", shock="2/15")
    assert not fight.do("attack Kell 9", "again").warnings
    fight = begun("", "next", "attack Kell 12 11 bite").check("Kell", hp=9)
    assert "no Main action" in fight.do("attack Kell claw").warnings


def test_a_named_attack_may_come_before_its_attacker():
    fight = begun("", "attack Kell with=Bite by=Bear roll=12 damage=17").check("Kell", hp=3)
    assert not fight.warnings
    assert "no attack called Bite" in fight.do("attack Bear 1 1 with=Bite").warnings


def test_a_screen_needs_a_combat_skill():
    fight = begun("", "add Isa pc hp=9", "screen Isa")
    assert "needs level 1" in fight.warnings
    fight.do("attack Isa 20 3 by=Bear").check("Isa", hp=6)
    fight.do("set Kell punch=1", "attack Isa 20 3 by=Bear check=2 oppose=9").check("Kell", hp=17)


def initiative_dice(fight):
    return [dice for dice, _ in fight.do("start").history.steps[-1].dice.values()]


def test_alert_adds_one_to_its_side_once_and_rolls_twice_alone():
    assert initiative_dice(kell("foci=alert", "add Isa pc hp=9 alert=yes")) == ["d8+1", "d8"]
    assert initiative_dice(kell("foci=alert", "option initiative=individual")) == ["2d8kh1", "d8"]


@pytest.mark.parametrize(("focus", "first"), [("alert", "Bear"), ("alert:2", "Kell")])
def test_the_alert_are_not_surprised_and_at_level_two_go_first(focus, first):
    fight = kell(f"foci={focus}", "start surprised=party initiative=2,8")
    assert (fight.state["active"], fight["Kell"]["effects"]) == (first, {})


def test_effects_change_initiative_and_the_count_of_attacks():
    fight = kell("", "give Kell quick").check("Kell", attacks=2)
    assert initiative_dice(fight) == ["d8+2", "d8"]


def test_effects_take_actions_away():
    fight = begun("", "give Kell rooted").check("Kell", main=1, move=0)
    assert "no Move action (rooted)" in fight.do("act run").warnings
    fight.check("Kell", main=1).do("give Kell dazed").check("Kell", main=0)
    assert "no Main action (dazed)" in fight.do("act").warnings


def test_effects_change_morale():
    assert "fleeing" in begun("", "give Bear cowed", "morale Bear 7")["Bear"]["effects"]
    assert "fleeing" not in begun("", "give Bear bold", "morale Bear 12")["Bear"]["effects"]


def test_the_aftermath_offers_healing_magic_while_it_can_be_paid_for():
    fight = kell("", "add Isa pc hp=6 class=healer,expert heal=1 arts=mend", "damage Kell 10")

    def commands(key):
        table = fight.history.table()
        found = treatments(table, [who for who in table.everyone if who.pc]).get(key, ())
        return [each.command for each in found]

    assert "power mend Kell by=Isa" in commands("m")
    fight.do("power mend Kell by=Isa").check("Kell", hp=14)
    assert (commands("m"), commands("e")) == ([], ["effort Isa end"])
    fight.do("effort Isa end")
    assert "power mend Kell by=Isa" in commands("m")

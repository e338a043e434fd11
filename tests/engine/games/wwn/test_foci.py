"""Every focus, by a worked example of each thing that the tracker does for it."""

import re

import pytest

from beacon_engine.games.wwn.book import RULEBOOK
from beacon_engine.report.reactions import open_hits
from tests.support import Fight

TEXT = {
    "artisan", "connected", "cultured", "dealmaker",
    "henchkeeper", "impostor", "special-origin", "unique-gift",
}  # fmt: skip
FOCI = RULEBOOK.printed.focus
OGRE = "add Ogre hp=40 hd=4 ac=18 atk=4 dmg=1d10 shock=3/- ml=8"
HEX = {"power": {"hex": {"damage": "2d6", "save": "mental", "saved": "half", "gives": "prone"}}}


def ready(foci, more="", *lines):
    kell = f"add Kell pc class=expert level=3 hp=14 foci={foci} {more}"
    others = ("add Isa pc hp=6", f"{OGRE} powers=hex", "option dice=auto")
    return Fight("wwn", kell, *others, *lines, homebrew=HEX)


def begun(foci, more="", *lines):
    return ready(foci, more, *lines).do("start initiative=8,1")


def left(fight, counter):
    return next(each["left"] for each in fight["Kell"]["counters"] if each["name"] == counter)


def offers(fight):
    table = fight.history.table()
    found = table.view.reactions(table, fight.history.steps[-1])
    return [each.text for each in found if each.text.startswith("spared")]


def test_the_35_and_the_invokers_own_are_text_or_have_a_test_here():
    tests = [name for name in globals() if name.startswith("test_")]
    tested = {name for name in FOCI if any(t == f"test_{name.replace('-', '_')}" for t in tests)}
    assert (len(FOCI), tested) == (36, FOCI.keys() - TEXT)
    assert all(focus.text for focus in FOCI.values())


@pytest.mark.parametrize("name", sorted(TEXT))
def test_one_that_is_text_changes_no_figure(name):
    fight, plain = ready(f"{name}:2", "weapon=club"), ready("none", "weapon=club")
    assert not fight.history.steps[0].events[-1].tone
    plain_figures = {key: plain["Kell"][key] for key in ("atk", "dmg", "shock", "ac", "max_hp")}
    fight.check("Kell", **plain_figures)
    assert len(fight["Kell"]["counters"]) == bool(FOCI[name].once) + bool(FOCI[name].second_once)


def test_traditional_education():
    kell = "add Kell pc class=invoker magic=2 int=18 foci=traditional-education-high-mage"
    fight = Fight("wwn", kell, "effort Kell day")
    assert left(fight, "invoker-effort") == 1
    assert left(fight.do("rest Kell"), "invoker-effort") == 2


def test_counters_come_and_go_with_the_focus():
    fight = ready("nullifier")
    assert [each["name"] for each in fight["Kell"]["counters"]] == ["nullifier"]
    assert left(fight.do("set Kell foci=nullifier:2"), "nullifier-2") == 1
    assert fight.do("set Kell foci=alert")["Kell"]["counters"] == []


def test_alert():
    fight = ready("alert").do("start surprised=party")
    assert ("surprised" in fight["Isa"]["effects"], fight["Kell"]["effects"]) == (True, {})
    assert re.search(r"party 1?d8\[\d\] \+ 1 =", ready("alert").do("start").log)
    assert ready("alert").do("start initiative=2,8").state["active"] == "Ogre"
    assert ready("alert:2").do("start initiative=2,8").state["active"] == "Kell"


def test_armored_magic():
    def is_hindered(foci, gear):
        return "spoil" in begun(foci, gear).do("cast").warnings

    assert is_hindered("none", "shield=small")
    assert not is_hindered("armored-magic", "armor=plate-armor shield=small")
    assert is_hindered("armored-magic", "armor=war-robe")
    assert not is_hindered("armored-magic:2", "armor=great-armor")


def test_armsmaster():
    arms = "stab=2 shoot=0 weapon=short-sword,large-bow"
    begun("armsmaster", arms).check("Kell", atk=3, dmg="1d6+2", shock="4/15").do(
        "attack Ogre 5"
    ).check("Ogre", hp=40)
    fight = begun("armsmaster:2", arms).check("Kell", atk=4)
    fight.do("attack Ogre 5").check("Ogre", hp=36)
    fight.do("wield large-bow").check("Kell", atk=1, dmg="1d8")


def test_assassin():
    fight = ready("assassin", "stab=0 weapon=dagger,club").do("start surprised=foes")
    assert "cannot miss" in fight.do("attack Ogre damage=3").check("Ogre", hp=37).log
    fight.do("attack Ogre 2 with=club").check("Ogre", hp=37)
    begun("assassin", "weapon=dagger").do("attack Ogre 2").check("Ogre", hp=40)


def test_authority():
    fight = begun("authority:2", "lead=2", "add Bob ally hp=4 hd=1 atk=1 dmg=1d6 ml=7")
    fight.do("power lead-followers").check("Isa", effects={}).check("Kell", main=1)
    fight.do("attack Ogre 16 4 by=Bob").check("Ogre", hp=36)
    assert fight.do("check Bob 8 7").state["outcome"] == "success"
    assert fight.do("morale Bob 9").state["outcome"] == "success"


def test_close_combatant():
    fight = begun("close-combatant", "stab=0 weapon=dagger")
    assert "cannot cast" in fight.do("attack Kell 5 by=Ogre").check("Kell", hp=14).log
    fight.do("attack Kell 5 by=Ogre swarm=1").check("Kell", hp=11)
    fight.do("attack Ogre 18 2 engaged").check("Ogre", hp=38)
    fight.do("attack Ogre 5").check("Ogre", hp=38)
    fight = begun("close-combatant:2", "stab=0 weapon=dagger").do("act fighting-withdrawal")
    fight.check("Kell", main=1).do("attack Ogre 5").check("Ogre", hp=39)


def test_deadeye():
    fight = begun("deadeye", "shoot=2 stab=1 weapon=large-bow,light-spear")
    fight.check("Kell", dmg="1d8+2").do("attack Ogre 21 5 engaged").check("Ogre", hp=40)
    assert not fight.warnings
    fight.do("attack Ogre 20 3 with=light-spear ranged").check("Ogre", hp=35)
    fight.do("set Kell foci=deadeye,armsmaster", "attack Ogre 20 3 with=light-spear ranged")
    fight.check("Ogre", hp=32)
    fight = begun("deadeye:2", "shoot=0 weapon=crossbow").do("act reload")
    fight.check("Kell", main=1, move=1).do("attack Ogre 18 5 engaged").check("Ogre", hp=35)


def test_developed_attribute():
    ready("developed-attribute-str", "str=18 stab=0 weapon=club").check("Kell", dmg="1d4+3")
    ready("developed-attribute-dex").check("Kell", ac=11)


def test_die_hard():
    tough, plain = (
        Fight("wwn", f"add K pc class=expert level=3 foci={f}") for f in ("die-hard", "none")
    )
    assert tough["K"]["max_hp"] == plain["K"]["max_hp"] + 6
    ready("die-hard").do("damage Kell 20").check("Kell", state="stable")
    ready("die-hard:2").do("damage Kell 20 catastrophic").check("Kell", state="dead")
    fight = ready("die-hard:2").do("damage Kell 20").check("Kell", hp=1, state="up")
    fight.do("damage Kell 1").check("Kell", hp=0, state="stable")
    assert (left(fight, "die-hard"), left(fight.do("rest Kell"), "die-hard")) == (0, 1)


def test_gifted_chirurgeon():
    fight = begun("gifted-chirurgeon", "heal=1").do("damage Isa 6")
    assert "3d6kh2" in fight.do("stabilize Isa").check("Kell", main=1).log
    fight = ready("gifted-chirurgeon", "heal=1").do("damage Isa 5", "first-aid Isa 2 by=Kell")
    fight.check("Isa", hp=5, strain=1)
    fight = begun("gifted-chirurgeon:2", "heal=1").do("damage Isa 6", "power chirurgery Isa 4")
    assert not fight.check("Isa", hp=4, strain=1, effects={}).check("Kell", main=0).warnings


def test_impervious_defense():
    ready("impervious-defense", "dex=14 shield=small armor=buff-coat").check("Kell", ac=19)
    ready("impervious-defense", "ac=12").check("Kell", ac=12)
    assert offers(begun("impervious-defense").do("attack Kell 20 9 by=Ogre")) == []
    fight = begun("impervious-defense:2").do("attack Kell 20 9 by=Ogre")
    (offer,) = offers(fight)
    fight.do(f"amend {offer}").check("Kell", hp=14)
    assert offers(fight.do("attack Kell 20 9 by=Ogre").check("Kell", hp=5)) == []


def test_impervious_defense_turns_one_blow_of_several():
    fight = begun("impervious-defense:2", "", "add Rat x2 hp=1 atk=0 dmg=1d6")
    fight.do("attack Kell roll=20,20 damage=2,5 by=rat*").check("Kell", hp=7)
    fight.do(f"amend {offers(fight)[1]}").check("Kell", hp=12)


def test_lucky():
    fight = begun("lucky:2")
    assert offers(fight.do("damage Kell 3")) == []
    (offer,) = offers(fight.do("damage Kell 30"))
    fight.do(f"amend {offer}").check("Kell", hp=11, state="up")
    assert "much worse" in fight.do("power trust-to-luck amount=1").log
    assert left(fight.do("finish", "rest Kell"), "lucky") == 0


def test_nullifier():
    fight = begun("nullifier:2")
    fight.do("power hex Isa by=Ogre damage=4 saves=13").check("Isa", hp=4, effects={})
    assert fight.do("save Isa mental 13").state["outcome"] == "failure"
    fight.do("power hex Kell by=Ogre damage=4 saves=2").check("Kell", hp=12, effects={})
    fight.do("power hex Kell by=Ogre damage=4 saves=2").check("Kell", hp=8)
    (offer,) = offers(fight)
    fight.do(f"amend {offer}").check("Kell", hp=12, effects={})
    assert (left(fight, "nullifier"), left(fight, "nullifier-2")) == (0, 0)


def test_poisoner():
    fight = begun("poisoner", "heal=2 stab=0 weapon=club").do("power envenom", "attack Ogre 2")
    fight.check("Kell", effects={"envenomed": None}).do("attack Ogre 20 2 extra=9 save=13")
    fight.check("Ogre", hp=34).check("Kell", effects={})
    assert "best of two" in fight.do("save Kell physical against=poison").log
    fight.do("set Kell foci=poisoner:2", "set Ogre hp=11", "power envenom-to-stun")
    fight.do("attack Ogre 20 2 extra=9 save=14").check("Ogre", state="out")
    fight.do("damage Kell 9 poison").check("Kell", hp=14)
    fight.do("tag Isa poisoned", "power antidote Isa").check("Isa", effects={})


def test_polymath():
    def bonus(foci, skill):
        return ready(foci).do(f"check Kell 8 int {skill}").log.partition("]")[2].split("=")[0]

    assert [bonus(foci, "sail").strip() for foci in ("none", "polymath", "polymath:2")] == [
        "− 1", "", "+ 1",
    ]  # fmt: skip
    assert bonus("polymath:2", "stab") == bonus("none", "stab")


def test_shocking_assault():
    begun("shocking-assault", "weapon=long-sword").do("attack Ogre 2").check("Ogre", hp=38)
    fight = begun("shocking-assault:2", "weapon=long-sword").check("Kell", shock="4/13")
    fight.do("attack Ogre 18 1").check("Ogre", hp=36)


def test_snipers_eye():
    assert "3d6kh2" in begun("snipers-eye", "shoot=1 weapon=large-bow").do("execute Ogre").log
    fight = begun("snipers-eye:2", "shoot=1 weapon=large-bow")
    fight.do("execute Ogre save=19").check("Ogre", hp=16)
    fight.do("execute Ogre save=18").check("Ogre", state="dead")


def test_specialist():
    assert "3d6kh2" in ready("specialist-sneak").do("check Kell 8 dex sneak").log
    fight = ready("specialist-sneak:2")
    assert "4d6kh2" in fight.do("check Kell 8 sneak").log
    assert "kh" not in fight.do("check Kell 8 notice").log


def test_trapmaster():
    fight = begun("trapmaster").do("power spring-trap Ogre damage=9 saves=13")
    assert "1d6+6 cannot" in fight.check("Ogre", hp=36).do("power spring-trap Ogre 6").warnings


def test_unarmed_combatant():
    figures = [ready("unarmed-combatant", f"punch={level}")["Kell"] for level in range(5)]
    assert [each["dmg"] for each in figures] == ["1d6", "1d8+1", "1d10+2", "1d12+3", "1d12+5"]
    assert [each["shock"] for each in figures][1:3] == ["1/15", "2/15"]
    fight = begun("unarmed-combatant:2", "punch=2", "set Ogre ac=15")
    fight.do("attack Ogre 5 4").check("Ogre", hp=34)


def test_valiant_defender():
    fight = begun("valiant-defender", "stab=0").do("screen Isa")
    fight.do("attack Isa 20 3 by=Ogre check=9 oppose=7").check("Kell", hp=11, ac=10)
    fight = begun("valiant-defender:2", "stab=0").do("screen Isa").check("Kell", ac=12)
    fight.do("attack Isa 20 3 by=Ogre").check("Kell", hp=11)
    fight.do("attack Isa 20 3 by=Ogre check=10 oppose=7").check("Isa", hp=3)


def test_well_met():
    assert ready("well-met").do("attitude Ogre 8").state["total"] == 9


def test_whirlwind_assault():
    rats = "add Rat x3 hp=2 ac=12"
    fight = begun("whirlwind-assault", "weapon=long-sword", rats)
    fight.do("power whirlwind-assault rat1,rat2,Ogre").check("Kell", main=1).check("Ogre", hp=40)
    assert [fight[f"Rat {n}"]["hp"] for n in (1, 2, 3)] == [0, 0, 2]
    assert left(fight, "whirlwind-assault") == 0
    assert left(fight.do("finish"), "whirlwind-assault") == 1
    fight = begun("whirlwind-assault:2", "weapon=long-sword", rats)
    assert not fight.do("attack rat1 2", "attack rat2 2").warnings
    assert "no Main" in fight.do("attack rat3 2").warnings


def test_xenoblooded():
    ready("xenoblooded-heat").do("damage Kell 9 fire", "damage Kell 2 frost").check("Kell", hp=12)
    ready("xenoblooded-water").do("damage Kell 9 fire").check("Kell", hp=5)
    ready("xenoblooded-heavy", "weapon=war-axe").check("Kell", ac=9, dmg="1d10+1")
    ready("xenoblooded-light").check("Kell", ac=11)


def test_rider():
    fight = begun("rider:2", "ac=16", "add Horse ally hp=12 ac=13 ml=6")
    fight.do("power mount-steed Horse by=Kell").check("Horse", ac=16)
    fight.do("attack Horse by=Ogre roll=19 damage=7").check("Horse", hp=5)

    def guards():
        hits = open_hits(fight.history.table(), fight.history.steps[-1:])
        return [each.text for hit in hits for each in hit.answers if "guard-steed" in each.text]

    (guard,) = guards()
    fight.do(guard).check("Horse", hp=12).do("attack Horse by=Ogre roll=19 damage=7")
    assert not guards()


def test_spirit_familiar():
    fight = begun("spirit-familiar", "", "set Kell class=high-mage magic=1 arts=arcane-lexicon")
    fight.do("power call-familiar by=Kell").check("Servitor", hp=3, ac=14, side="party")
    full = left(fight, "high-mage-effort")
    assert left(fight.do("art arcane-lexicon by=Kell"), "high-mage-effort") == full - 1
    fight.do("power spirit-familiar by=Kell")
    assert (left(fight, "high-mage-effort"), left(fight, "spirit-familiar")) == (full, 0)


def test_diplomatic_grace():
    fight = begun("diplomatic-grace:2")
    assert fight.do("power test-bargain Ogre by=Kell saves=12").state["outcome"] == "failure"
    assert fight.do("power test-bargain Ogre by=Kell saves=13").state["outcome"] == "success"

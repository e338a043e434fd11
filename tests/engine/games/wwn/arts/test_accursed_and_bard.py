"""The arts of the Accursed and the Bard, by the book's figures."""

import pytest

from .scene import Scene

# Accursed


def test_accursed_blade():
    scene = Scene("accursed-blade", more="cha=14 stab=0").do("set Isa weapon=accursed-blade")
    scene.check("Isa", atk=5, dmg="1d8+3", shock="3/15")
    assert "2d6" in Scene("accursed-blade").do("attack Ogre 20 with=accursed-greatblade").log
    scene.do("set Isa foci=armsmaster").check("Isa", dmg="1d8+5", shock="5/15")


def test_accursed_bolt():
    scene = Scene("accursed-bolt").do("attack Ogre 17 with=accursed-bolt engaged")
    assert scene.check("Ogre", hp=60).state["outcome"] == "miss"
    assert not scene.warnings
    scene.do("set Isa weapon=accursed-bolt").check("Isa", atk=4, dmg="1d8+2")
    scene.do("set Isa foci=deadeye").check("Isa", dmg="1d8+4")


def test_bewitching_distraction():
    Scene("bewitching-distraction").use("Ogre saves=13").bears("Ogre")
    scene = Scene("bewitching-distraction").use("Ogre saves=12").check("Ogre", main=0)
    scene.do("damage Ogre 1").bears("Ogre")


def test_compelling_shriek():
    scene = Scene("compelling-shriek").use("Ogre,Thug saves=12,15").bears("Thug")
    scene.lasts("Ogre", "shrieked-at", 1)
    assert scene.do("art compelling-shriek Ogre").warnings


def test_devils_bargain():
    assert "4d6" in Scene("devils-bargain").use("Ogre").log
    Scene("devils-bargain").use("Ogre damage=14").check("Ogre", hp=46)


def test_dire_pact():
    scene = Scene("weight-of-sin,dire-pact").use("Ogre saves=14").check("Ogre", move=0)
    scene.check("Isa", strain=0)
    Scene("weight-of-sin,dire-pact").use("Ogre saves=15").bears("Ogre").check("Isa", strain=1)


def test_pacted_protection():
    scene = Scene("pacted-protection").do("art pacted-protection", "answer acid", "finish")
    scene.do("damage Isa 9 acid").check("Isa", hp=30)
    scene.do("damage Isa 9 acid magic").check("Isa", hp=26)
    scene.do("damage Isa 9 fire magic").check("Isa", hp=17)
    assert "fire" in scene.refused("art pacted-protection option=fyre by=Isa")


def test_rob_vitality():
    Scene("rob-vitality").use("Ogre saves=13").check("Isa", main=1).check("Ogre", main=1)
    scene = Scene("rob-vitality").use("Ogre saves=12").check("Isa", main=2)
    scene.to_turn("Ogre", 1).check("Ogre", main=0, move=1)
    scene.to_turn("Ogre", 2).check("Ogre", main=1)


@pytest.mark.parametrize(("level", "penalty"), [(3, 1), (4, 2), (8, 2), (9, 3)])
def test_scourging_curse(level, penalty):
    scene = Scene("scourging-curse", level).use("Thug").to_turn("Isa", 2).use("Ogre")
    scene.bears("Thug").bears("Ogre", scourged=penalty)
    assert scene.result(f"attack Kell {11 + penalty} by=Ogre") == "miss"
    scene.do("heal Kell 9", f"attack Kell {12 + penalty} 9 by=Ogre").check("Kell", hp=31 + penalty)
    assert scene.result(f"save Ogre roll={12 + penalty}") == "failure"
    scene.lasts("Ogre", "scourged", level + 1)


def test_snaring_speech():
    scene = Scene("snaring-speech").do("check Isa 9 roll=5").react("Ogre saves=12")
    scene.bears("Ogre", persuaded=None).check("Isa", strain=1)


def test_sorcerous_battery():
    scene = Scene("sorcerous-battery").do("set Isa class=accursed,high-mage", "cast a spell")
    before = scene.left("spells")
    assert scene.use("Isa").check("Isa", strain=1).left("spells") == before + 1


def test_soul_consumption():
    scene = Scene("soul-consumption,accursed-blade", more="strain=2")
    scene.do("set Thug named=yes hp=3", "damage Isa 20", "attack Thug 20 5 with=accursed-blade")
    scene.check("Thug", state="dying").react("healing=7").check("Thug", state="dead")
    scene.check("Isa", hp=17, strain=1)
    scene = Scene("soul-consumption,accursed-blade").do("set Thug hp=3")
    scene.do("damage Isa 20", "attack Thug 20 5 with=accursed-blade")
    assert not scene.react("healing=5").check("Isa", hp=15).warnings
    assert not scene.do("attack Ogre 20 99 with=dagger").offer


def test_unseen_steps():
    Scene("unseen-steps").use("amount=6").lasts("Isa", "vanished", 6)
    Scene("unseen-steps").use().do("attack Ogre").bears("Isa")
    Scene("unseen-steps,scourging-curse").use().do("art scourging-curse Ogre").bears("Isa")


def test_weight_of_sin():
    scene = Scene("weight-of-sin").use("Ogre saves=12 amount=5").check("Ogre", move=0, main=1)
    scene.lasts("Ogre", "weighed-down", 5)


def test_weeping_wounds():
    scene = Scene("weeping-wounds").do("attack Ogre 20 5 by=Kell").react("saves=12")
    scene.do("heal Ogre 5").check("Ogre", hp=55)
    scene.to_turn("Kell", 1).do("next weeping=6").check("Ogre", hp=49)
    assert not scene.to_turn("Isa", 2).do("damage Ogre 1").offer
    scene.lasts("Ogre", "weeping", 4)


# Bard


def test_battle_cry():
    scene = Scene("battle-cry").use().bears("Kell", emboldened=2).bears("Ogre")
    scene.do("attack Ogre 12 5 by=Kell").check("Ogre", hp=53)
    scene.do("attack Ogre 11 by=Kell").check("Ogre", hp=49)
    assert scene.result("save Kell luck 13") == "success"
    scene.lasts("Kell", "emboldened", 4)


def test_cursed_tune():
    scene = Scene("cursed-tune", 9).use("Ogre").do("attack Kell 15 9 by=Ogre").check("Kell", hp=34)
    assert scene.result("attack Kell 14 by=Ogre") == "miss"
    assert scene.result("save Ogre roll=15") == "failure"
    scene.lasts("Ogre", "faltering", 9)


@pytest.mark.parametrize(("theirs", "hp"), [(9, 40), (10, 35)])
def test_entangle_incantation(theirs, hp):
    scene = Scene("entangle-incantation")
    scene.do("cast coruscating-coffin Kell by=Ogre damage=5 saves=2").check("Kell", hp=35)
    scene.react(f"check=9 oppose={theirs}").check("Kell", hp=hp)
    assert scene.spans == ["scene"]


def test_evoke_emotion():
    scene = Scene("evoke-emotion", start=False).use()
    assert scene.result("check Kell 8 roll=7 using=convince") == "success"
    assert scene.result("check Kell 8 roll=7 using=exert") == "failure"


def test_inspire_dread():
    scene = Scene("inspire-dread").do("morale foes 5").react("saves=8 check=4")
    scene.bears("Thug", fleeing=None).bears("Ogre", impulsive=None)


def test_liberating_song():
    scene = Scene("liberating-song").do("art weight-of-sin Kell by=Ogre saves=2")
    assert not scene.offer
    scene.do("art swift-misdirection Kell by=Ogre saves=2").react("saves=2,15")
    scene.bears("Kell", weighed_down=None)
    scene.do("art compelling-shriek Kell by=Ogre saves=2").use("Kell saves=15")
    scene.bears("Kell", weighed_down=None)


def test_rally():
    scene = Scene("rally").do("give Kell frail", "damage Kell 30").use("Kell healing=11")
    scene.check("Kell", hp=21, strain=0).bears("Kell").check("Isa", strain=1)
    assert "+ 4" in Scene("rally").use("Kell").log


def test_soothing_graces():
    scene = Scene("soothing-graces", start=False)
    scene.do("add Lute pc class=bard,expert arts=soothing-graces", "set Kell,Ogre strain=5")
    scene.do("rest Kell,Ogre").check("Kell", strain=3).check("Ogre", strain=4)


def test_swift_misdirection():
    scene = Scene("swift-misdirection").use("Ogre saves=12")
    scene.lasts("Ogre", "misdirected", 1)
    assert "already" in scene.do("art swift-misdirection Ogre").warnings

"""The arts of the Beastmaster and the Blood Priest, by the book's figures."""

import pytest

from .scene import Scene

# Beastmaster


def test_bind_companion():
    Scene("bind-companion").use("Ogre saves=13").check("Ogre", side="foes")
    Scene("bind-companion", 2).use("Ogre").check("Ogre", side="foes")
    scene = Scene("bind-companion", 3).use("Ogre saves=12").check("Ogre", side="party")
    scene.do("art bind-companion Thug saves=2").bears("Ogre").bears("Thug", companion=None)


def test_beast_ward():
    scene = Scene("beast-ward").use("Ogre,Thug saves=12,15").bears("Ogre", warded_off=None)
    assert scene.bears("Thug").do("release").bears("Ogre").spans == []


def test_feral_toughness():
    scene = Scene("bind-companion,feral-toughness", 5, "dex=14").check("Isa", ac=17)
    scene.use("Ogre saves=2").check("Isa", max_hp=34, hp=34)
    scene.do("art bind-companion Thug saves=2").check("Isa", max_hp=31, hp=31)


def test_know_the_weak_spot():
    scene = Scene("know-the-weak-spot").do("tag Ogre beast")
    assert "best of two" not in scene.do("attack Thug 20").log
    assert "best of two" in scene.do("attack Ogre 20").log
    assert not scene.offer
    assert not scene.do("attack Thug 20 by=Kell").offer
    assert "best of two" in scene.do("attack Ogre 20 by=Kell").react().bears("Kell").log
    assert scene.spans == ["scene"]


@pytest.mark.parametrize(("level", "bonus"), [(3, 1), (5, 1), (6, 2), (9, 3)])
def test_natural_weaponry(level, bonus):
    scene = Scene("natural-weaponry", level).do("set Ogre armor=grand-plate")
    scene.do("attack Ogre 20 5 with=natural-weaponry").check("Ogre", hp=55)
    scene.do("set Isa weapon=natural-weaponry")
    scene.check("Isa", atk=level // 2 + 2, dmg=f"1d8+{bonus}", shock=f"{2 + bonus}/13")


def test_savage_senses():
    scene = Scene("savage-senses").use()
    assert scene.result("check Isa 8 roll=6 using=notice") == "success"
    assert scene.result("check Isa 8 roll=6 using=sneak") == "failure"


def test_shared_vitality():
    scene = Scene("shared-vitality", 7).do("art bind-companion Thug saves=2 amount=25")
    assert scene.check("Thug", max_hp=45, atk=4).who("Thug").stats.sheet.hd == 7
    scene.do("damage Thug 45").check("Thug", state="dying").react().check("Thug", state="stable")


def test_swift_healing():
    scene = Scene("swift-healing").do("damage Kell 30").use("Kell healing=20").check("Kell", hp=30)
    assert "4d6" in scene.to_turn("Isa", 2).do("art swift-healing Kell").log
    assert scene.warnings


# Blood Priest


def test_armor_of_god():
    scene = Scene("armor-of-god", 5, "dex=14 shield=small").use().check("Isa", ac=19)
    assert scene.do("release").check("Isa", ac=14).spans == []


def test_fear_no_flame():
    scene = Scene("fear-no-flame").use("Kell").do("damage Kell 30 fire").check("Kell", hp=40)
    scene.do("damage Kell 13 fire magic", "damage Kell 2 frost magic").check("Kell", hp=35)
    scene.do("finish").bears("Kell")


@pytest.mark.parametrize(("level", "bonus"), [(4, 1), (5, 2), (9, 2), (10, 3)])
def test_god_wills_it(level, bonus):
    scene = Scene("god-wills-it", level).do("add Bob ally hp=4 ml=5").use()
    scene.do(f"attack Ogre {14 - bonus} 5 by=Kell", "attack Ogre 2 by=Kell")
    scene.check("Ogre", hp=53 - 2 * bonus).do("morale Bob 12").bears("Bob", zealous=bonus)


@pytest.mark.parametrize(("level", "dice"), [(3, "1d6+2"), (4, "2d6+4"), (8, "4d6+8")])
def test_merciful_healing(level, dice):
    scene = Scene("merciful-healing", level, "pray=4").do("damage Kell 30").use("Kell")
    ((rolled, total),) = scene.history.steps[-1].dice.values()
    assert rolled == dice
    scene.check("Kell", hp=10 + total, strain=1).do("finish").use("Kell").check("Kell", strain=1)
    scene.do("damage Kell 99").use("Kell").check("Kell", strain=2, state="up").bears("Kell")


def test_sanctified_ward():
    scene = Scene("sanctified-ward").use().check("Isa", ac=14)
    assert scene.result("save Isa luck 8") == "success"
    scene.do("attack Isa by=Ogre check=4").check("Ogre", main=1)
    scene.do("attack Isa 13 by=Thug check=5").check("Thug", main=0)
    scene.to_turn("Ogre", 2).do("attack Isa 13 check=5").check("Isa", hp=30).check("Ogre", main=0)
    assert scene.do("attack Ogre by=Isa").check("Isa", ac=10).spans == []
    assert scene.do("art sanctified-ward by=Isa").warnings
    scene = Scene("sanctified-ward,merciful-healing,smite-the-wicked", more="pray=3").use()
    scene.do("art merciful-healing Kell").check("Isa", ac=14)
    scene.do("art smite-the-wicked Ogre").check("Isa", ac=10)


def test_smite_the_wicked():
    scene = Scene("smite-the-wicked").use("Ogre").check("Ogre", hp=56)
    assert "best of two" in scene.do("attack Ogre 10").log
    assert scene.result("attack Ogre 10") == "miss"
    assert "already" in scene.do("art smite-the-wicked Ogre").warnings


def test_transubstantiation():
    scene = Scene("transubstantiation").do("damage Kell,Isa 20").use("Kell,Isa healing=8")
    scene.check("Isa", hp=18).do("art transubstantiation Kell").check("Kell", hp=28)
    assert "+ 2" in Scene("transubstantiation").use("Kell").log


def test_turn_false_life():
    Scene("turn-false-life", 2).use("foes amount=14 saves=2").bears("Ogre").check("Thug", main=0)
    scene = Scene("turn-false-life").do("add Wight hp=9 hd=2").use("foes amount=6 saves=2,2")
    scene.bears("Ogre").bears("Wight", cowering=None).do("attack Thug by=Kell").bears("Wight")


def test_words_of_mercy():
    scene = Scene("words-of-mercy").do("check Isa 9 roll=5").react("roll=5,9")
    assert (scene.state["outcome"], scene.spans) == ("success", ["day"])


def test_wrath_of_the_most_high():
    scene = Scene("wrath-of-the-most-high").use("Ogre").do("damage Ogre 3")
    ((dice, total),) = scene.history.steps[-1].dice.values()
    assert dice == "1d8+4"
    scene.do("damage Ogre 3").check("Ogre", hp=54 - total)
    Scene("wrath-of-the-most-high").use("Ogre").lasts("Ogre", "rebuked", 2)

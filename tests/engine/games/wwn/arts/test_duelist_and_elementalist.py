"""The arts of the Duelist and the Elementalist, by the book's figures."""

import pytest

from .scene import Scene

# Duelist


def test_favored_weapon():
    scene = Scene("dauntless-step", 5).check("Isa", atk=5)
    scene.do("set Isa class=warrior,duelist").check("Isa", atk=7)
    scene.do("set Isa armor=mail-shirt").check("Isa", atk=6)
    assert "armor" in scene.do("art dauntless-step").warnings


@pytest.mark.parametrize(("taken", "dealt"), [(6, 6), (15, 8)])
def test_blood_for_blood(taken, dealt):
    assert not Scene("blood-for-blood").do("attack Isa 2 by=Ogre").offer
    scene = Scene("blood-for-blood").do(f"attack Isa 20 {taken} by=Ogre").react()
    scene.check("Isa", hp=30 - taken).do("attack Ogre damage=3").check("Ogre", hp=60 - dealt)
    assert scene.result("attack Ogre 5") == "miss"


@pytest.mark.parametrize("breach", ["Isa by=Thug", "Ogre by=Kell", "Thug by=Isa"])
def test_code_duello(breach):
    scene = Scene("code-duello").use("Ogre").check("Isa", ac=14)
    assert "best of two" in scene.do("attack Ogre").log
    scene.do("attack Isa 2 by=Ogre", "attack Kell 2 by=Ogre").check("Isa", ac=14)
    assert "best of two" not in scene.do(f"attack {breach}").check("Isa", ac=10).bears("Ogre").log
    assert scene.do("art code-duello Ogre").warnings


def test_crushing_superiority():
    scene = Scene("crushing-superiority").do("attack Ogre 20 5").react("check=4")
    scene.bears("Ogre", impulsive=None).do("set Thug hp=1").to_turn("Isa", 2)
    assert not scene.do("attack Thug 20 5 nonlethal").check("Thug", state="out").warnings


@pytest.mark.parametrize(("save", "hp"), [(2, 24), (19, 30)])
def test_dodge_doom(save, hp):
    scene = Scene("dodge-doom").do(f"damage Isa 12 save=evasion saves={save}")
    scene.react().check("Isa", hp=hp)
    assert not scene.do("attack Isa 20 by=Ogre").offer


def test_forced_engagement():
    scene = Scene("forced-engagement").do("set Ogre skill=1", "screen Thug by=Ogre").use()
    scene.do("attack Thug 20 5").check("Thug", hp=15).bears("Isa")
    scene.do("attack Thug 20 damage=5 check=4 oppose=9").check("Ogre", hp=55)


def test_lightning_draw():
    scene = Scene("lightning-draw", start=False).use().do("start initiative=1,8")
    assert scene.history.table().active.name == "Isa"
    assert scene.do("next").history.table().active.name == "Ogre"


def test_piercing_strike():
    scene = Scene("piercing-strike").use("Thug").do("attack Thug 5").check("Thug", hp=18)
    scene.do("attack Thug 5 with=dagger", "attack Thug 5 by=Kell").check("Thug", hp=18)


def test_unbindable():
    Scene("unbindable").do("give Isa grappled from=Ogre").use().bears("Isa")
    scene = Scene("unbindable").do("art petrifying-stare Isa by=Ogre saves=2").use("saves=11")
    scene.check("Isa", move=0).to_turn("Isa", 2).use("saves=12").bears("Isa")


@pytest.mark.parametrize(("level", "hd", "result"), [(7, 1, "hit"), (7, 2, "miss"), (8, 2, "hit")])
def test_unworthy_rabble(level, hd, result):
    scene = Scene("unworthy-rabble", level).do(f"set Thug hd={hd}").use()
    assert scene.result(f"attack Thug roll={'8,20' if result == 'hit' else 8}") == result
    assert scene.log.count("attacks") == 1 + (result == "hit")


def test_whirling_evasion():
    scene = Scene("whirling-evasion", 5, "dex=14 shield=small").check("Isa", ac=18)
    scene.do("set Isa shield=large").check("Isa", ac=15)


# Elementalist


def test_elemental_resilience():
    scene = Scene("elemental-resilience").do("damage Isa 9 fire", "damage Isa 8 frost")
    scene.do("damage Isa 2 acid").check("Isa", hp=20)
    assert "Armor" in scene.do("set Isa armor=mail-shirt", "art elemental-sparks").warnings


def test_beckoned_deluge():
    assert "4d6" in Scene("beckoned-deluge").use("Ogre").log
    Scene("beckoned-deluge").use("Ogre damage=9").check("Ogre", hp=51)
    Scene("beckoned-deluge").use().check("Ogre", hp=60)


def test_elemental_blast():
    scene = Scene("elemental-blast", more="dex=14").use("Ogre roll=14")
    assert [dice for dice, _ in scene.history.steps[-1].dice.values()] == ["d20+7", "1d6+5"]
    Scene("elemental-blast").use("Ogre roll=14 damage=8").check("Ogre", hp=52)
    Scene("elemental-blast").use("Ogre roll=13").check("Ogre", hp=60)


@pytest.mark.parametrize(("before", "after"), [(11, 15), (16, 18), (19, 19)])
def test_pavis_of_elements(before, after):
    scene = Scene("pavis-of-elements", more=f"ac={before}").use().check("Isa", ac=after)
    scene.do("release").check("Isa", ac=before)


def test_petrifying_stare():
    scene = Scene("petrifying-stare", 5).use("Ogre saves=12").check("Ogre", move=0)
    scene.lasts("Ogre", "half-petrified", 3)


def test_rune_of_destruction():
    scene = Scene("rune-of-destruction").use().check("Ogre", hp=60).use("foes free=yes damage=16")
    assert scene.check("Ogre", hp=44).check("Thug", hp=4).spans == ["day"]


def test_steps_of_air():
    Scene("steps-of-air").use("Kell").lasts("Kell", "air-borne", 4)
    scene = Scene("steps-of-air").do("damage Kell 9 falling").react().check("Kell", hp=40)
    assert not scene.bears("Kell").do("damage Kell 1").offer


def test_stunning_shock():
    Scene("stunning-shock").use("Ogre saves=12").check("Ogre", main=0, move=1)
    scene = Scene("stunning-shock").use("Ogre saves=13").check("Ogre", main=1, move=0)
    scene.to_turn("Isa", 2).bears("Ogre")
    assert "already" in scene.do("art stunning-shock Ogre").warnings


def test_thermal_shield():
    scene = Scene("thermal-shield").do("damage Kell 9 frost").react().check("Kell", hp=40)
    assert not scene.do("damage Kell 9 acid").offer


def test_keen_senses():
    scene = Scene("keen-senses").do("give Isa,Kell sightless")
    assert "sightless" not in scene.do("attack Ogre by=Isa").log
    assert "sightless" in scene.do("attack Ogre by=Kell").log

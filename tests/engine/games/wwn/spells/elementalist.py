"""Worked examples of the Elementalist's spells."""

from tests.engine.games.wwn.spells.scene import FAIL, PASS, example


@example("boreal-wings")
def wings(scene):
    scene.cast("Kell").check("Kell", speed=60).for_the_scene("Kell", "winged")
    scene.do("set Isa level=8", "start").cast("Kell").for_the_day("Kell", "winged")


@example("calcifying-scourge")
def scourge(scene):
    assert scene.cast(f"Giant {PASS} amount=2").rolled("amount") == "1d6"
    scene.cast(f"Ogre {FAIL}").check("Ogre", main=0).lasts("Giant", "slowed", 2)
    scene.until_released("Ogre", "petrified")


@example("elemental-guardian")
def guardian(scene):
    scene.cast("option=earth").check("Guardian", hd=6, ac=15, atk=6, dmg="1d10", ml=12, speed=40)
    assert "only 1" in scene.cast("option=water").check("Guardian 2", hd=4, ac=18).warnings
    scene.cast("option=fire").check("Guardian 3", shock="5/-")


@example("elemental-vallation")
def wall(scene):
    for element, dice in (("fire", "3d6+5"), ("water", "2d6"), ("air", "1d6+5")):
        scene.cast(f"option={element}").do(f"power {element}-wall Ogre damage=10")
        assert scene.rolled("damage") == dice
    scene.hp(Ogre=30).cast().do("answer earth").for_the_scene("Isa", "earth-wall")


@example("flame-without-end")
def flame(scene):
    scene.cast("Kell").do("attack Ogre 20 damage=4 by=Kell").hp(Ogre=54)
    scene.do("attack Ogre 2 by=Kell").hp(Ogre=52)


@example("fury-of-the-elements")
def fury(scene):
    assert scene.cast("Ogre,Giant damage=35 amount=2").rolled("damage") == "10d6"
    scene.do("power wandering-fury Giant damage=30").hp(Ogre=25, Giant=25)
    scene.lasts("Isa", "wandering-fury", 2)


@example("like-the-stones")
def stones(scene):
    scene.cast("option=air").do("attack Isa 13 ranged by=Ogre", "damage Isa 5 poison").hp(Isa=20)
    scene.do("attack Isa 13 damage=1 by=Ogre").hp(Isa=19)
    scene.cast("option=fire").do("damage Isa 5 fire", "power fire-form Ogre damage=4")
    assert scene.hp(Isa=19, Ogre=56).rolled("damage") == "1d6"
    scene.cast("option=stone").do("damage Isa 5").hp(Isa=17)
    scene.do("damage Isa 30").check("Isa", state="stable")


@example("pact-of-stone-and-sea")
def pact(scene):
    scene.cast("Kell option=fire").do("damage Kell 9 fire", "damage Kell 2 water").hp(Kell=28)
    scene.do("power fire-wall Kell damage=9 by=Ogre").hp(Kell=19).for_the_scene("Kell", "fire-pact")


@example("wind-walking")
def mist(scene):
    scene.cast("Kell").do("attack Kell 20 damage=9 by=Ogre", "damage Kell 3 wind").hp(Kell=27)
    scene.for_the_scene("Kell", "misty")

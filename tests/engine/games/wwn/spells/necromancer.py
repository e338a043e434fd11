"""Worked examples of the Necromancer's spells."""

from tests.engine.games.wwn.spells.scene import FAIL, PASS, example


@example("augment-mortal-vitality")
def vitality(scene):
    scene.cast("Kell").check("Kell", strain=1)
    assert "+ 2 vitalized" in scene.do("save Kell physical 9").log
    assert "vitalized" not in scene.do("save Kell mental 9").log
    scene.do("damage Kell 3", "damage Kell 9", "power vital-surge by=Kell").hp(Kell=27)
    scene.has("Kell", "vitalized", "death-warded").do("damage Kell 40").check(
        "Kell", state="stable"
    )
    scene.do("set Isa magic=0").cast("Ogre")
    assert "vitalized" not in scene.do("save Ogre physical 9").log


@example("call-of-the-tomb")
def tomb(scene):
    scene.do("give Ogre misty").cast("saves=2,19,19").do("attack Ogre by=Kell").hp(Ogre=52)
    scene.do("cast howl-of-light Ogre,Kell damage=5 saves=2,2").hp(Ogre=12, Kell=25)
    scene.lasts("Giant", "tomb-called", 1).lasts("Ogre", "tomb-called", 5)


@example("command-the-dead")
def command(scene):
    scene.cast("Ogre saves=15").has("Ogre").cast("Ogre,Giant,Thug saves=14,2")
    scene.has("Ogre", "grave-bound").has("Thug").lasts("Giant", "spellbound", 1)
    scene.cast(f"Giant {FAIL}").has("Ogre").until_released("Giant", "grave-bound")


@example("compel-flesh")
def compel(scene):
    scene.cast("Ogre").do(f"power compelled {FAIL} by=Ogre").hp(Ogre=55).has("Ogre", "compelled")
    scene.do(f"power compelled {PASS} by=Ogre").hp(Ogre=50).has("Ogre")


@example("enfeebling-wave")
def wave(scene):
    scene.cast("Ogre,Giant saves=2,19").check("Ogre", speed=15)
    assert scene.do("set Ogre atk=30", "attack Kell by=Ogre").log.count("enfeebled") == 2
    scene.do("turn Giant").has("Giant", "enfeebled").do("next").has("Giant")
    scene.for_the_scene("Ogre", "enfeebled")


@example("everlasting")
def everlasting(scene):
    scene.cast().check("Isa", main=1).do("damage Kell 99").check("Kell", hp=1, state="up")
    scene.hp(Isa=20).lasts("Kell", "undying", 5).hp(Isa=1)
    assert "today" in scene.cast().has("Kell", "outlasted").warnings


@example("festering-curse")
def curse(scene):
    scene.cast(f"Giant {PASS}").has("Giant").cast("Kell")
    assert "− 2 festering" in scene.do("check Kell 8 using=convince roll=9").log
    scene.until_released("Kell", "festering")


@example("final-death")
def final_death(scene):
    scene.cast("Kell,Ogre").do("damage Ogre 9", f"heal Ogre 5 {FAIL}", f"heal Ogre 5 {PASS}")
    scene.hp(Ogre=51).has("Ogre").do("damage Kell 30").check("Kell", state="dead")


@example("forgetting-the-grave")
def grave(scene):
    scene.cast("Kell").do("damage Kell 40", "turn Kell").check("Kell", state="up", main=1, move=0)
    scene.do(f"damage Kell 1 {PASS}").check("Kell", state="up")
    scene.do(f"damage Kell 1 {FAIL}").check("Kell", state="out")
    scene.lasts("Kell", "deathless", 5).check("Kell", hp=0, state="dying")


@example("merge-souls")
def merge(scene):
    assert "two creatures" in scene.refused("cast merge-souls Isa")
    scene.cast("Isa,Kell").do("damage Isa 25").hp(Isa=0, Kell=25).check("Isa", state="up")
    scene.do("clear Kell soul-merged").hp(Isa=10, Kell=15).has("Isa")
    scene.cast("Kell").do("damage Kell 24").hp(Isa=1, Kell=0).do("damage Kell 1")
    scene.check("Isa", state="dying").check("Kell", state="dying")


@example("raise-corpse")
def corpse(scene):
    scene.cast().check("Corpse", hd=1, ac=13, atk=1, dmg="1d6", ml=12, side="party")
    scene.do("set Corpse max_hp=6 hp=1").cast("Corpse").hp(Corpse=6)


@example("raise-grave-knight")
def knight(scene):
    scene.cast().check("Grave Knight", hd=4, ac=15, atk=6, dmg="1d10", speed=40)


@example("smite-the-dead")
def smite(scene):
    assert scene.cast(f"Giant,Ogre damage=20 {PASS}").rolled("damage") == "5d10"
    scene.hp(Giant=70, Ogre=40).cast(f"Ogre damage=5 {FAIL}").check("Ogre", state="dead")
    scene.do("rest Isa", "set Isa class=necromancer")
    left = scene.castings
    assert "Effort" in scene.cast("Giant damage=5 option=effort").log
    assert scene.castings == left

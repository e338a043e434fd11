"""Worked examples for the Skinshifter, the Thought Noble and the Vowed."""

from tests.engine.games.wwn.adepts.trial import Trial, example

AMBUSH = "start surprised=party initiative=8,1"


@example("change-form")
def _(t):
    t.check("Isa", atk=3).use("option=four-legged").check("Isa", atk=4, speed=40, main=0).spent(1)
    t.use("option=humanoid").check("Isa", atk=3, speed=30).do("finish").spent(2)
    t.has("Isa", "shifted:humanoid").do("release by=Isa").has("Isa")


@example("eyes-of-the-hawk")
def _(t):
    t.do("check Isa 10 using=notice roll=8").outcome("failure")
    t.shift().do("check Isa 10 using=notice roll=8").outcome("success")


@example("feral-prowess")
def _(t):
    t.use("option=dex").check("Isa", ac=10).shift().check("Isa", ac=11)
    t.use("option=str").check("Isa", ac=10).do("attack Ogre 12 2").hp(Ogre=37)


@example("intrinsic-armor", "dex=14")
def _(t):
    t.check("Isa", ac=11).shift().check("Isa", ac=17)


@example("pliant-flesh")
def _(t):
    t.do("damage Isa 20", "art change-form option=other healing=9").check("Isa", hp=19, main=1)


@example("savage-talons", "level=6 punch=0")
def _(t):
    t.check("Isa", dmg="1d2").shift().check("Isa", dmg="1d8+2", shock="4/13")


@example("serpents-kiss")
def _(t):
    assert not t.do("attack Ogre 20 2").offer
    t.shift().do("attack Ogre 20 2").react("damage=7").hp(Ogre=29).spent(2)
    t.do("set Hag hp=3").use("Hag damage=7 option=paralyze").check("Hag", state="out")


@example("warform")
def _(t):
    t.check("Isa", atk=3).shift().check("Isa", atk=6)


@example("open-mind")
def _(t):
    t.use().has("Isa", "open-mind").spent(1).do("release by=Isa").has("Isa").spent(0)


def _sways(t, effect):
    t.use("Ogre saves=13").has("Ogre").use("Ogre saves=12").has("Ogre", effect).spent(2)


@example("block-memory")
def _(t):
    _sways(t, "memory-blocked")
    t.do("finish").has("Ogre", "memory-blocked")


@example("impress-imperative")
def _(t):
    _sways(t, "urged")
    t.to_round(2).has("Ogre")


@example("positive-association")
def _(t):
    _sways(t, "admiring")
    t.use("Hag saves=2").has("Ogre").has("Hag", "admiring")


@example("unthinkable-thought")
def _(t):
    _sways(t, "oblivious")
    t.to_round(2).has("Ogre", "oblivious").do("finish").has("Ogre")


@example("read-intent")
def _(t):
    _sways(t, "foreseen")
    t.do("attack Isa 19 6 by=Ogre").hp(Isa=24).do("defend Isa", "attack Isa 19 6 by=Ogre")
    t.hp(Isa=24).to_round(2).has("Ogre")


@example("elicitation-of-truth")
def _(t):
    t.use("Ogre saves=12").outcome("failure").do("finish").spent(1)


@example("surface-apprehension")
def _(t):
    t.use("Ogre saves=13").outcome("success").spent(1).do("finish").spent(0)


def _saves_twice(t, who):
    assert t.do(f"save {who} mental").dice("roll") != ["d20"]
    assert "best of two" in t.log
    assert t.do(f"save {who} evasion").dice("roll") == ["d20"]


@example("far-speech")
def _(t):
    _saves_twice(t.use("Kell"), "Kell")
    _saves_twice(t, "Isa")
    t.do("finish").has("Kell").spent(0)


@example("mirror-mask")
def _(t):
    _saves_twice(t.spent(0), "Isa")


@example("hypercognition")
def _(t):
    assert not t.do("check Isa 8 str roll=4").offer
    t.do("check Isa 8 int roll=4,9").react().outcome("success").spent(1)


@example("mind-light")
def _(t):
    Trial(t.name, start=AMBUSH).has("Isa", "surprised")
    Trial(t.name, start="art open-mind by=Isa").do(AMBUSH).has("Isa", "open-mind")


@example("mind-over-matter")
def _(t):
    t.do("damage Isa 9").react("option=heal healing=4").hp(Isa=25)
    t.do("damage Isa 30").react("option=stabilize").check("Isa", state="stable").spent(2)


@example("thoughts-like-razors")
def _(t):
    assert t.use("Ogre saves=2").dice("damage") == ["5d8"]
    t.do("undo").use("Hag damage=23 saves=12").check("Hag", state="out")
    t.do("undo").use("Hag damage=23 saves=13").hp(Hag=20, Isa=25)
    t.to_round(2).check("Isa", main=0, move=0).do("next").has("Isa")


@example("martial-style")
def _(t):
    t.do("set Isa class=high-mage,vowed").check("Isa", atk=3)
    t.do("set Kell armor=grand-plate", "attack Kell 22 4").hp(Kell=26)
    t.do("set Isa level=2", "attack Kell 22 4").hp(Kell=26)


@example("unarmed-might")
def _(t):
    t.check("Isa", dmg="1d10+1", shock="2/15")
    t.do("set Isa level=10").check("Isa", dmg="1d10+4", shock="4/15")


@example("unarmored-defense")
def _(t):
    t.check("Isa", ac=15).do("set Isa armor=war-shirt").check("Isa", ac=11)


@example("brutal-counter")
def _(t):
    assert not t.do("attack Isa 3 ranged by=Ogre").offer
    t.do("attack Isa 3 by=Ogre").react("roll=15 damage=7").hp(Ogre=33).check("Isa", main=1).spent(1)


@example("faultless-awareness")
def _(t):
    Trial(t.name, start=AMBUSH).has("Isa").has("Kell", "surprised")


@example("hurling-throw")
def _(t):
    t.do("attack Ogre 15 7").react("saves=12").hp(Ogre=33).has("Ogre", "prone").spent(1)


@example("leap-of-the-heavens")
def _(t):
    t.do("damage Isa 18").react().check("Isa", hp=30, move=1).spent(1)
    t.use().check("Isa", move=0).spent(2)


@example("masters-vigor")
def _(t):
    t.do("damage Isa 5").use().hp(Isa=27).spent(0)


@example("mob-justice")
def _(t):
    t.do("attack Isa 3 by=Ogre").hp(Isa=25).react().hp(Isa=30).spent(1)
    t.do("attack Isa 12 swarm=3 by=Ogre").outcome("miss").hp(Isa=30).do("finish").has("Isa")


@example("purified-body")
def _(t):
    t.do("tag Isa diseased").use("option=cure").has("Isa").spent(1)


@example("revivifying-breath")
def _(t):
    assert t.do("damage Isa 20").use().spent(1).dice("healing") == ["1d6+5"]
    t.do("undo", "damage Isa 10").use("healing=8").check("Isa", hp=8, strain=0).has("Isa").spent(2)
    assert not t.warnings


@example("shattering-strike")
def _(t):
    assert t.do("give Ogre unconscious").use("Ogre").dice("damage") == ["5d12"]
    assert "unable to move" in t.use("Hag damage=12").hp(Hag=8).warnings


@example("style-weaponry", "weapon=long-sword punch=2")
def _(t):
    t.check("Isa", atk=4, dmg="1d8")


@example("unobtrusive-step")
def _(t):
    assert not t.do("check Isa 8 using=craft roll=4").offer
    t.do("check Isa 8 using=sneak roll=4,9").react().outcome("success").spent(1)


@example("inward-eye")
def inward_eye(trial):
    trial.do("give Isa sightless").use().spent(1)
    assert "sightless" not in trial.do("attack Ogre by=Isa").log
    assert "sightless" in trial.do("release by=Isa", "attack Ogre by=Isa").log


@example("immaculate-body", "level=8")
def immaculate_body(trial):
    trial.do("cast curse Isa,Kell by=Hag", "set Isa hp=2").to_round(2)
    trial.check("Isa", hp=1, state="up").do("finish").has("Isa").has("Kell", "withering")
    trial.do("start initiative=8,1", "cast torment-of-tumefaction Isa by=Hag saves=2")
    trial.do("attack Ogre by=Isa").check("Isa", hp=1, state="up")
    assert "torment" in trial.log

"""Worked examples for the Healer, the High Mage, the Mageslayer and the Necromancer."""

from tests.engine.games.wwn.adepts.trial import Trial, example

TOUCH = "art healing-touch Kell by=Isa"
BOLT = "spells=bolt"


@example("healing-touch")
def _(t):
    t.do("damage Kell 30").use("Kell healing=7").check("Kell", hp=7, strain=1, state="up")
    assert t.has("Kell").use("Kell").spent(1).dice("healing") == ["2d6+2"]
    t.do("finish").spent(0)


@example("empowered-healer")
def _(t):
    assert t.do(TOUCH).dice("healing") == ["2d6+7"]


@example("facile-healer")
def _(t):
    t.do("damage Kell 9", f"{TOUCH} healing=4").hp(Kell=25).spent(0)


@example("final-repose")
def _(t):
    t.use("Kell").check("Isa", main=1).spent(1)
    t.do("save Kell physical 16").outcome("failure").do("save Kell mental 16").outcome("success")
    t.do("damage Kell 30").check("Kell", state="dead")


@example("limb-restoration", "level=8")
def _(t):
    t.use("Kell").check("Kell", strain=10).do("finish").spent(2)


@example("purge-ailment")
def _(t):
    t.do("tag Kell poisoned").use("Kell").has("Kell").do("finish").spent(1)
    Trial(t.name, "level=7").use("Kell").spent(1).do("finish").spent(0)


@example("refined-restoration")
def _(t):
    t.do("finish", "strain Kell +3", "rest Kell").check("Kell", strain=1)


@example("revive-the-fallen", "level=8")
def _(t):
    t.do("damage Kell 30 catastrophic").use("Kell").check("Kell", hp=1, strain=10, state="up")
    t.has("Kell", "unconscious").spent(1)


@example("swift-healer")
def _(t):
    t.do("damage Kell 20").use("Kell healing=6").use("Kell healing=5").spent(1)
    t.check("Kell", hp=21, strain=2).check("Isa", main=1)
    assert t.counter(t.name)["left"] == 3


@example("healers-knife")
def _(t):
    assert t.use("Ogre roll=13").dice("damage") == ["1d2+1+2d6+2"]
    assert t.use("Ogre").dice("roll") == ["d20+5"]
    t.use("Hag option=unwary damage=9").hp(Hag=11).check("Isa", strain=3).spent(1)


@example("tireless-vigor")
def _(t):
    t.do("damage Isa 5").use().hp(Isa=25).use().hp(Isa=26).spent(1)
    t.do("release by=Isa").has("Isa").spent(0)


@example("vital-furnace")
def _(t):
    t.do("attack Isa 15 9 by=Ogre").react().hp(Isa=30).spent(1)
    assert not t.do("damage Isa 30").check("Isa", state="stable").offer


@example("counter-magic")
def _(t):
    t.do("cast bolt Kell damage=9 saves=2 by=Hag").react("check=9 oppose=9").hp(Kell=30).spent(1)
    t.to_round(2).do("cast bolt Kell damage=9 saves=2 by=Hag")
    t.react("check=8 oppose=9").hp(Kell=21)


@example("empowered-sorcery", BOLT)
def _(t):
    t.do("cast bolt Ogre damage=4,15 saves=2").hp(Ogre=36).react().hp(Ogre=25).spent(1)


@example("inexorable-effect", BOLT)
def _(t):
    t.do("cast bolt Ogre damage=10 saves=18,3").hp(Ogre=35).react().hp(Ogre=30).spent(1)
    assert not t.do("save Ogre 18").offer


@example("iron-resolution", BOLT)
def _(t):
    assert not t.do("damage Isa 3").react("saves=11").spent(1).do("cast bolt Ogre").warnings
    assert "cannot cast" in t.do("damage Isa 3").react("saves=10").do("cast bolt Ogre").warnings


@example("preparatory-countermagic", BOLT)
def _(t):
    t.do("cast bolt Isa,Kell damage=9 saves=2,2 by=Hag").react().hp(Isa=30, Kell=21).spent(1)
    assert not t.do("cast lull Isa saves=19 by=Hag").offer


@example("psychic-conversion")
def _(t):
    t.do("damage Isa 15", "strain Isa +2").use().check("Isa", hp=25, strain=1, main=1).spent(0)
    assert t.counter("spells")["left"] == 1


@example("retain-sorcery", BOLT)
def _(t):
    assert t.do("cast bolt Ogre").react().counter("spells")["left"] == 2
    t.to_round(2).has("Isa", "overdrawn").do("next").has("Isa").spent(1)


@example("swift-casting", BOLT)
def _(t):
    t.do("cast bolt Ogre").check("Isa", main=0).react().check("Isa", main=1).spent(1)


@example("ward-allies", BOLT)
def _(t):
    t.do("cast bolt Kell,Ogre damage=9 saves=2,2").react().hp(Kell=30, Ogre=31).spent(1)
    assert not t.do("cast bolt Ogre").offer


@example("antimage")
def _(t):
    t.check("Isa", foci={"nullifier": 1}).do("cast lull Kell saves=13 by=Hag").has("Kell")
    t.do("cast lull Isa saves=2 by=Hag").has("Isa")
    t.do("cast lull Isa saves=2 by=Hag").has("Isa", "unconscious")


@example("magebane", "weapon=short-sword")
def _(t):
    t.do("attack Hag 20 6", "attack Ogre 20 6").hp(Hag=11, Ogre=34)
    t.do("attack Hag,Ogre 5,5").hp(Hag=6, Ogre=32)


@example("spellshield")
def _(t):
    t.do("cast bolt Isa damage=13 saves=19 by=Hag").hp(Isa=27).do("damage Isa 4").hp(Isa=23)


@example("disrupt-sorcery")
def _(t):
    t.use().do("attack Hag 5").has("Hag", "disrupted").has("Isa").spent(1)
    assert "disrupted" in t.do("cast bolt Kell by=Hag").warnings
    t.to_round(2).has("Hag")


@example("know-your-prey")
def _(t):
    assert t.counter("mageslayer-effort")["max"] == 3
    assert Trial(t.name, "magic=4").counter("mageslayer-effort")["max"] == 4


@example("share-the-pain")
def _(t):
    t.do("cast bolt Isa damage=12 saves=19,2 by=Hag").react("save=11").hp(Isa=27, Hag=8).spent(1)


@example("dispel-enchantment", "level=6")
def _(t):
    t.do("cast lull Kell saves=2 by=Hag").use("Kell").has("Kell").spent(1)


@example("ward-ally", "level=7")
def _(t):
    t.do("cast bolt Kell damage=12 saves=19 by=Hag").react().hp(Kell=30, Isa=27).spent(1)


@example("immaculate-mind", "level=9")
def _(t):
    t.do(*["cast lull Isa saves=1 by=Hag"] * 2).has("Isa")


@example("absolute-negation", "level=10")
def _(t):
    t.do("cast bolt Isa damage=12 saves=19 by=Hag").react().hp(Isa=30).spent(1)
    assert not t.do("cast bolt Kell by=Hag").offer


@example("cold-flesh")
def _(t):
    t.check("Isa", ac=14).do("attack Isa 3 by=Ogre").hp(Isa=28)


@example("consume-life-energy", "weapon=short-sword")
def _(t):
    t.do("damage Isa 20", "attack Ogre 20 6 extra=4").hp(Isa=14)
    t.do("set Hag hp=1", "attack Hag 20 6 extra=4").hp(Isa=15)


@example("false-death")
def _(t):
    t.use().check("Isa", main=0, move=1).spent(1).do("release by=Isa").check("Isa", main=1)


@example("keeper-of-the-gate")
def _(t):
    t.do("damage Kell 30").react("option=stabilize").check("Kell", state="stable", strain=1)
    t.spent(1).do("undo").use("Kell option=kill").check("Kell", state="dead").spent(0)


@example("life-bridge")
def _(t):
    t.do("damage Isa 12").use("Kell,Isa option=5").hp(Kell=25, Isa=23)
    t.use("Kell,Isa").hp(Kell=18, Isa=30).spent(1)
    assert "two targets" in t.refused("art life-bridge Kell")


@example("master-of-bones", BOLT)
def _(t):
    assert not t.do("attack Isa 15 6 by=Ogre").offer
    t.do("tag Ogre undead", "attack Isa 15 6 by=Ogre").react().hp(Isa=24).spent(1)
    t.do("cast bolt Ogre damage=10 saves=18,3").hp(Ogre=30)


@example("red-harvest")
def _(t):
    t.do("damage Isa 20", "damage Hag 20").react("option=heal healing=8").hp(Isa=18).spent(1)
    t.to_round(2).use("option=hit").do("attack Ogre 9").outcome("hit").has("Isa")


@example("unaging")
def _(t):
    t.do("art serpents-kiss Isa damage=6 by=Ogre").hp(Isa=30)


@example("unliving-persistence")
def _(t):
    t.do("damage Isa 30").react().check("Isa", state="stable").spent(1)


@example("hang-sorcery", "spells=bolt,lull")
def hang_sorcery(trial):
    before = trial.counter("spells")["left"]
    trial.use("option=bolt").has("Isa", "hung:bolt").spent(1).check("Isa", main=0)
    assert "cannot cast" in trial.do("cast lull Ogre by=Isa").warnings
    trial.do("undo", "damage Isa 1", "cast bolt Ogre by=Isa damage=9 saves=2")
    assert not trial.hp(Ogre=31).has("Isa").warnings
    assert trial.counter("spells")["left"] == before - 1


@example("suppress-magic")
def suppress_magic(trial):
    trial.do("cast damnation-of-the-sense Kell by=Hag option=sight saves=2")
    assert "sightless" in trial.do("attack Ogre by=Kell").log
    trial.use("Kell amount=6").has("Kell", "sightless", "suppressed:sightless").spent(1)
    assert "sightless" not in trial.do("attack Ogre by=Kell").log
    trial.to_round(6).has("Kell", "sightless", "suppressed:sightless")
    trial.to_round(7).has("Kell", "sightless")


@example("uncanny-ichor", "hp=5")
def uncanny_ichor(trial):
    trial.do("set Kell weapon=dagger", "attack Isa by=Kell roll=20 damage=6")
    trial.check("Isa", state="stable").do("undo", "damage Isa 9").check("Isa", state="dying")
    trial.do("undo", "give Isa frail", "damage Isa 9 piercing").check("Isa", state="stable")
    trial.do("damage Isa 9 piercing catastrophic").check("Isa", state="dead")

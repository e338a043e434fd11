"""Worked examples of High Magic."""

from tests.engine.games.wwn.spells.scene import FAIL, PASS, example


@example("banishment-to-the-black-glass-labyrinth")
def banishment(scene):
    scene.cast(f"Ogre,Giant {PASS}").has("Ogre", "banished").lasts("Giant", "banished", 1)
    scene.do("damage Ogre 9").hp(Ogre=60).until_released("Ogre", "banished")


@example("calculation-of-the-evoked-servitor")
def servitor(scene):
    scene.cast().check("Servitor", hp=5, ac=14, side="party").cast().check("Servitor 2", hp=5)


@example("calculation-of-the-phantasmal-eidolon")
def eidolon(scene):
    scene.cast().check("Eidolon", hp=20, hd=4, ac=15, atk=6, dmg="1d8", shock="2/15")


@example("casting-forth-the-inner-eye")
def inner_eye(scene):
    assert "Ogre notices nothing" in scene.cast(f"Ogre,Giant {PASS}").log
    assert "Giant feels watched" in scene.log


@example("cognitive-supersession-of-the-inferior-orders")
def supersession(scene):
    scene.cast("Thug").has("Thug", "beast-bound").cast("Ogre").has("Thug")
    scene.until_released("Ogre", "beast-bound")


@example("conjunct-the-vital-viscera")
def viscera(scene):
    scene.do("damage Isa 12").cast("Kell,Isa option=5").hp(Kell=25, Isa=13)
    scene.cast("Kell,Isa").hp(Kell=18, Isa=20)
    assert "number of hit points" in scene.refused(f"cast {scene.spell} Kell,Isa option=lots")


@example("conjunction-of-the-inexorable-step")
def step(scene):
    assert "Ogre is carried" in scene.cast(f"Ogre {FAIL}").log
    assert "Isa is carried" in scene.cast(f"Ogre {PASS}").log
    assert "save" not in scene.cast("Kell").log


@example("contingent-excision-of-arcana")
def excision(scene):
    left = scene.cast().castings
    scene.do("cast compel-flesh Kell by=Ogre", "power excision-ready Kell by=Isa")
    assert scene.has("Kell").has("Isa").castings == left
    scene.cast().for_the_day("Isa", "excision-ready")


@example("coruscating-coffin")
def coffin(scene):
    assert scene.cast(f"Ogre damage=21 {PASS}").hp(Ogre=50).rolled("damage") == "5d8"
    scene.cast(f"Ogre damage=21 {FAIL}").hp(Ogre=29).cast("Thug").check("Thug", state="dead")


@example("damnation-of-the-sense")
def damnation(scene):
    scene.cast(f"Ogre option=sight {FAIL}").cast(f"Thug option=touch {FAIL}")
    assert "sightless" in scene.do("attack Kell by=Ogre").log
    scene.do(f"turn Thug {FAIL}").check("Thug", main=0, move=0)
    while scene.state["round"] == 1:
        scene.do("next saves@Ogre=19 saves@Thug=2,2")
    scene.has("Ogre").has("Thug", "distracted").do("finish").has("Thug")


@example("dazzling-prismatic-hemicycle")
def hemicycle(scene):
    scene.cast(f"Ogre {PASS}").cast(f"Ogre {FAIL} amount=1").has("Ogre").hp(Ogre=60)
    for face, effect in enumerate(("unconscious", "frenzied", "petrified", "enthralled"), 3):
        scene.cast(f"Ogre {FAIL} amount={face}").has("Ogre", effect).do(f"clear Ogre {effect}")
    scene.cast(f"Giant {FAIL} amount=2").check("Giant", state="dead")


@example("decree-of-ligneous-dissolution", "decree-of-lithic-dissolution")
def decree(scene):
    scene.cast("Ogre,Giant damage=31 saves=2,19").hp(Ogre=29, Giant=75)
    assert scene.rolled("damage") == "5d10"
    assert "Physical" in scene.log


@example("deluge-of-hell")
def deluge(scene):
    scene.cast("Ogre,Giant damage=21 saves=19,2").check("Ogre", state="dead").hp(Giant=80, Isa=14)
    assert scene.cast("Giant damage=21 saves=2,19").hp(Giant=59, Isa=14).rolled("damage") == "5d8"


@example("disjunctive-temporal-reversion")
def reversion(scene):
    scene.do("act by=Kell", "act by=Ogre").cast("Kell").check("Kell", main=1).check("Isa", main=1)
    scene.cast(f"Ogre {PASS}").check("Ogre", main=0).cast(f"Ogre {FAIL}").check("Ogre", main=1)


@example("evert-the-inwardness")
def evert(scene):
    assert scene.cast(f"Giant damage=20 {FAIL}").hp(Giant=70).rolled("damage") == "5d10"
    scene.cast(f"Ogre damage=20 {PASS}").hp(Ogre=50)
    scene.cast(f"Ogre damage=20 {FAIL}").check("Ogre", state="dead")


@example("excellent-transpicuous-transformation")
def transparency(scene):
    scene.cast("Isa,Kell").do("attack Kell 18 by=Ogre", "attack Kell 20 ranged by=Ogre").hp(Kell=30)
    scene.do("attack Kell 19 damage=3 by=Ogre").hp(Kell=27)
    scene.do("attack Ogre 2 by=Kell").has("Isa").has("Kell")
    scene.cast("Isa,Kell").do("cast flame-scrying by=Isa").has("Kell")


@example("exhalation-of-congelating-cold")
def exhalation(scene):
    scene.cast("Ogre,Giant damage=9 saves=2,19 amount=3").hp(Ogre=51, Giant=86).has("Giant")
    assert (scene.rolled("damage"), scene.rolled("amount")) == ("2d6", "1d4")
    scene.check("Ogre", main=1, move=0).lasts("Ogre", "slowed", 3)


@example("extirpate-arcana")
def extirpate(scene):
    scene.do("cast compel-flesh Kell by=Ogre", "cast final-death Kell by=Giant", "give Kell prone")
    scene.cast("Kell check=8 oppose=9").has("Kell", "death-marked", "prone")
    scene.cast("Kell check=9 oppose=9").has("Kell", "prone")


@example("glass-chimes-of-the-bamboo-terrace")
def chimes(scene):
    left = scene.cast().to_round(2).castings
    scene.do("power glass-chimes Ogre,Kell damage=11").hp(Ogre=49, Kell=19).has("Isa")
    assert (scene.rolled("damage"), scene.castings, scene.warnings) == ("3d6", left, "")


@example("grinding-geas")
def geas(scene):
    scene.cast(f"Ogre {PASS}").has("Ogre").cast(f"Giant {FAIL}").has("Giant", "geased")
    scene.do("give Thug unconscious").cast("Thug").has("Thug", "unconscious", "geased")
    assert "− 4 wasting" in scene.do("give Giant wasting 2", "attack Kell 9 by=Giant").log


@example("howl-of-light")
def howl(scene):
    scene.cast("Ogre,Giant damage=23 saves=2,19").hp(Ogre=37, Giant=79)
    assert scene.rolled("damage") == "5d8"
    assert "Evasion" in scene.log


@example("imperceptible-cerebral-divulgence")
def divulgence(scene):
    scene.cast().do(f"power mind-reading Ogre {FAIL}").has("Isa", "mind-reading")
    scene.do(f"power mind-reading Ogre {PASS}").has("Isa")


@example("ineluctable-shackles-of-volition")
def shackles(scene):
    scene.cast("Ogre saves=15").has("Ogre").cast("Ogre saves=14").has("Ogre", "enthralled")
    scene.cast("Thug saves=2,13").has("Ogre").until_released("Thug", "enthralled")


@example("inexorable-imputation")
def imputation(scene):
    scene.cast("Ogre,Giant saves=2,19").has("Giant").for_the_day("Ogre", "deluded")


@example("invocation-of-the-invincible-citadel")
def citadel(scene):
    scene.cast("Kell").check("Isa", main=1).do("attack Isa 20 damage=9 by=Ogre").hp(Isa=20)
    scene.do("attack Ogre 20 by=Kell").hp(Ogre=60).until_released("Kell", "in-citadel")


@example("long-amber-moment")
def amber(scene):
    scene.cast("Kell").check("Isa", main=1).check("Kell", main=0)
    scene.do("attack Kell 20 damage=9 by=Ogre", "damage Kell 5").hp(Kell=30)
    scene.do("attack Kell 20 damage=9 magic by=Ogre").hp(Kell=21).until_released("Kell", "in-amber")


@example("mantle-of-disjecting-dissection")
def mantle(scene):
    scene.cast("Kell").do(f"attack Kell 2 {PASS} by=Ogre").hp(Ogre=60)
    scene.do(f"attack Kell 20 {FAIL} amount=8 by=Thug").hp(Thug=0, Kell=30)
    assert scene.rolled("amount") == "1d6+5"
    scene.do("turn Kell").check("Kell", main=1, move=0).for_the_scene("Kell", "blade-mantle")


@example("obnubilation-of-the-will")
def obnubilation(scene):
    assert "helpless" in scene.cast(f"Ogre {PASS}").has("Ogre").warnings
    scene.cast(f"Ogre {FAIL}").until_released("Ogre", "will-bound")


@example("ochre-sigil-of-juxtaposition")
def sigil(scene):
    left = scene.cast().castings
    scene.do(f"power ochre-sigil Ogre,Giant {PASS}").has("Isa")
    assert "Ogre changes places" in scene.log
    assert "Giant stays put" in scene.log
    assert scene.castings == left


@example("phobic-storm")
def phobic_storm(scene):
    scene.do("set Thug ml=11 hp=5", "add Golem hp=9 ml=12").cast("amount=9")
    scene.has("Ogre", "fleeing").has("Giant").has("Thug", "fleeing").has("Golem")
    scene.hp(Ogre=60, Giant=85, Thug=1, Golem=9, Kell=30)


@example("prudentially-transient-abnegation-of-life")
def abnegation(scene):
    assert "not at 0 HP" in scene.cast("Kell").has("Kell").warnings
    scene.do("damage Kell 40").cast("Kell").to_round(9).check("Kell", hp=0, state="out")
    scene.do("power seeming-dead by=Kell").check("Kell", hp=10, state="up", strain=2).has("Kell")
    scene.do("damage Kell 40").cast("Kell").do("finish").check("Kell", hp=10, strain=4)


@example("resounding-temporal-echo")
def echo(scene):
    assert scene.cast("Isa,Kell amount=3").rolled("amount") == "1d4+1"
    scene.do("power hastened by=Kell").check("Kell", main=2, strain=1).check("Isa", strain=0)
    scene.lasts("Kell", "hastened", 3)


@example("scorn-the-fetters-of-earth")
def fetters(scene):
    scene.cast("Kell").has("Kell", "air-walking").cast("Ogre saves=15").has("Ogre")
    scene.cast("Ogre saves=14").for_the_scene("Ogre", "grounded")


@example("sigil-of-aeolian-auctoritas")
def gust(scene):
    scene.cast("Ogre,Giant damage=4 saves=2,19").hp(Ogre=56, Giant=90).has("Giant")
    assert scene.rolled("damage") == "1d6"
    scene.do("turn Ogre").check("Ogre", main=0, move=1).do("next").has("Ogre", "prone")


@example("torment-of-tumefaction")
def torment(scene):
    scene.cast("Ogre").do("attack Kell 2 by=Ogre", "attack Kell 2 by=Ogre").hp(Ogre=50)
    scene.to_round(2).do("attack Kell 2 by=Ogre").hp(Ogre=40)
    scene.cast("Giant").do(f"power tumefied {PASS} by=Giant").has("Giant").check("Giant", main=0)
    scene.cast("Giant").do(f"power tumefied {FAIL} by=Giant", f"power tumefied {FAIL} by=Ogre")
    scene.do("finish").has("Giant").has("Ogre", "tumefied")


@example("touch-of-elucidating-intangibility")
def intangibility(scene):
    scene.cast().do("power open-wall Ogre damage=12").hp(Ogre=48).has("Isa")
    assert scene.rolled("damage") == "2d10"


@example("velocitous-imbuement")
def velocity(scene):
    scene.cast("Kell").check("Kell", speed=60, strain=1).check("Isa", main=1)
    scene.for_the_scene("Kell", "fleet")


@example("verdant-vallation")
def vines(scene):
    assert scene.cast().do("power thorn-wall Ogre damage=7").hp(Ogre=53).rolled("damage") == "2d6"


@example("visitation-of-the-clement-clime")
def clime(scene):
    scene.cast().do("damage Kell 9 fire").hp(Kell=30).do("damage Kell 1").hp(Kell=29)
    cold = "cast exhalation-of-congelating-cold Kell damage=12 by=Giant"
    scene.do(f"{cold} saves=2,2").hp(Kell=23).do(f"{cold} saves=2,19").hp(Kell=23)
    scene.for_the_day("Isa", "clement")


@example("wardpact-invocation")
def wardpact(scene):
    scene.cast("Kell option=creature").do(f"attack Kell 20 {FAIL} by=Ogre").hp(Kell=30)
    scene.do(f"attack Kell 20 {PASS} damage=4 by=Ogre").hp(Kell=26).lasts("Kell", "wardpact", 3)
    scene.cast("Ogre option=weapon").do("attack Kell 20 by=Ogre").hp(Kell=26)
    scene.for_the_scene("Ogre", "harmless-weapon")


@example("wind-of-the-final-repose")
def repose(scene):
    scene.cast("foes").has("Giant").has("Thug", "asleep").check("Ogre", main=0)
    scene.do("damage Thug 1").has("Thug").for_the_scene("Ogre", "asleep")


@example("phantasmal-mimesis")
def phantoms(scene):
    scene.cast("option=phantoms").check("Phantom 3", hp=1, ac=10, atk=1, side="party")
    scene.do("attack Thug by=Phantom roll=19 damage=8").check("Thug", hp=0, state="out")
    scene.do("power illusion Ogre,Giant by=Isa saves=19,2").has("Giant")
    scene.do("attack Ogre by=Phantom roll=19").hp(Ogre=60)
    scene.do("release phantasmal-mimesis by=Isa").has("Ogre").check("Phantom 2", state="dead")
    assert "joins" not in scene.cast("option=scenery").has("Isa", "illusion").log

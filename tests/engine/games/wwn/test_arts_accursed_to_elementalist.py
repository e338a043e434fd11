"""The arts of six classes, by the book's figures. Each applied art has a test of its own name."""

import pytest

from beacon_engine.games.wwn.book import RULEBOOK
from beacon_engine.games.wwn.rules.magic.catalog import Known
from beacon_engine.games.wwn.rules.magic.using import is_applied, needs_target
from beacon_engine.report.reactions import open_hits
from tests.support import Fight

COUNTS = {
    "accursed": 19,
    "bard": 13,
    "beastmaster": 12,
    "blood-priest": 13,
    "duelist": 16,
    "elementalist": 12,
}
ARTS = {name: art for name, art in RULEBOOK.printed.art.items() if {*art.classes} & {*COUNTS}}
READ_BY_OTHER_RULES = {"keen-senses"}


class Scene(Fight):
    """Isa, a partial Expert with these arts, in her first turn. Her skills are all 2."""

    def __init__(self, arts, level=4, more="", start=True):
        self.art = arts.split(",")[0]
        (self.school,) = {*ARTS[self.art].classes} & {*COUNTS}
        skills = "magic=2 perform=2 survive=2 pray=2 stab=2"
        super().__init__(
            "wwn",
            "option dice=auto",
            f"add Isa pc class=expert,{self.school} level={level} hp=30 {skills} arts={arts}",
            f"set Isa weapon=long-sword,dagger {more}",
            "add Kell pc level=1 hp=40 ac=12 atk=0 dmg=1d8 shock=2/15",
            "add Ogre hp=60 hd=4 ac=14 atk=0 dmg=2d8 shock=3/15 ml=8 inst=4",
            "add Thug hp=20 hd=1 ac=16 atk=0 dmg=1d6 ml=7 inst=4",
            *["start initiative=8,1"] * start,
        )

    def use(self, rest=""):
        self.do(f"art {self.art} {rest} by=Isa")
        assert not self.warnings
        return self

    @property
    def offers(self):
        hits = open_hits(self.history.table(), self.history.steps[-1:])
        return {answer.label: answer.text for hit in hits for answer in hit.answers}

    @property
    def offer(self):
        return self.offers.get(f"Isa: {self.art.replace('-', ' ').title()}")

    def react(self, rest=""):
        assert self.offer, self.offers
        return self.do(f"{self.offer} {rest}")

    def who(self, name):
        return next(each for each in self.history.table().everyone if each.name == name)

    def left(self, counter):
        return next(each.left for each in self.who("Isa").counters if each.name == counter)

    @property
    def spans(self):
        return [point.span for point in self.who("Isa").stats.commitments]

    def bears(self, name, **effects):
        assert self[name]["effects"] == {key.replace("_", "-"): n for key, n in effects.items()}
        return self

    def result(self, line):
        return self.do(line).state["outcome"]

    def to_turn(self, name, round):
        for _ in range(99):
            table = self.history.table()
            if (table.round, table.active.name) == (round, name):
                return self
            self.do("next")
        raise AssertionError(f"{name} has no turn in round {round}.")

    def lasts(self, name, effect, rounds):
        """It is there until Isa's turn, that many rounds after the first."""
        assert effect in self.to_turn("Thug", rounds)[name]["effects"]
        assert effect not in self.to_turn("Isa", rounds + 1)[name]["effects"]


def test_each_class_has_all_its_arts():
    found = {name: sum(name in art.classes for art in ARTS.values()) for name in COUNTS}
    assert found == COUNTS


def test_every_effect_that_these_arts_name_exists():
    assert {
        name for art in ARTS.values() for name in art.effects
    } <= RULEBOOK.printed.effects.keys()


@pytest.mark.parametrize("name", ARTS)
def test_an_art_has_its_line_its_price_and_if_applied_its_example(name):
    art = ARTS[name]
    known = Known(name, "art", art)
    assert art.text.endswith(".")
    applied = is_applied(known) or name in READ_BY_OTHER_RULES
    assert applied == (f"test_{name.replace('-', '_')}" in globals())
    if art.action != "none":
        scene = Scene(name).do(f"art {name} {'Thug' * needs_target(known)}")
        if scene.history.pending:
            scene.do("answer")
        assert scene.spans == [art.effort] * bool(art.effort)
        assert scene["Isa"]["move"] == (art.action != "move")
        assert name == "rob-vitality" or scene["Isa"]["main"] == (art.action != "main")
        assert is_applied(known) or art.text in scene.log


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

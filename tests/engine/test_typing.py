"""Lines as people type them either do what was meant, or are refused with the way to write it."""

import pytest

from beacon_engine import Refusal
from beacon_engine.dice.notation import parse_dice
from beacon_engine.language.completion import complete
from beacon_engine.language.words import quote, split, unquote
from beacon_engine.model.steps import Command
from beacon_engine.model.text import search
from tests.support import Fight

WITH_HP = ["beacon-road", "wwn", "beacon-ttrpg"]
GAMES = [*WITH_HP, "aspects"]
every_game = pytest.mark.parametrize("game", GAMES)


def hp(game):
    return "" if game == "aspects" else " hp=30"


def fight_of(game, *names):
    added = (f"add {name}{hp(game)}" for name in names or ("Rat", "Mira pc"))
    return Fight(game, "option dice=auto", *added)


def names(fight):
    return [who["name"] for who in fight.state["combatants"]]


def harm(fight, name="Rat"):
    who = fight[name]
    return who["max_hp"] - who["hp"] if "hp" in who else who["damage"]


class Shelf:
    def __init__(self, game, *names, **fields):
        self.homebrew = {}
        fields |= {} if game == "aspects" else {"hp": 7}
        self.creatures = {name: {"name": name, **fields} for name in names}

    def where(self, name, field=""):
        return name


def with_library(game, *names, **fields):
    fight = Fight(game)
    fight.history.shelf = Shelf(game, *names, **fields)
    return fight


WOLVES = ["Wolf 1", "Wolf 2"]


@every_game
def test_counts_and_names(game):
    counts = ["2 Wolf", "2x Wolf", "2 x Wolf", "x2 Wolf", "2xWolf", "Wolf x 2", "Wolf ×2"]
    counts += ["Wolf 2x", "Wolf *2", "Wolf (x2)", "Wolf count=2", "Wolf x1d6 count=2"]
    counts += ["1d4 Wolf count=2", "2 Wolf group", "Wolf x2 secret group"]
    whole = ["Wolf 3", "The Secret Agent", "X3 Droid", "Planet X 3", "Grub, the Bold", "007 Bond"]
    whole += ["Guard Level 2", "PC 1", "D2 Droid", "Cold as Ice", "Three Fingers", "Guard (2)"]
    cases = dict.fromkeys(counts, WOLVES) | {name: [name] for name in whole}
    cases |= {key: ["Old Tom"] for key in ["“Old Tom”", "„Old Tom“", "'Old Tom'", "pc Old Tom"]}
    cases |= {'"3 Eyes"': ["3 Eyes"], "3 Eyes x2": ["3 Eyes 1", "3 Eyes 2"], "Bat x1d4-4": []}
    assert {typed: names(fight_of(game, typed)) for typed in cases} == cases


@every_game
@pytest.mark.parametrize(
    ("typed", "way"), [("Wolf 3", "x3"), ("three Wolf", "`add Wolf x3`"), ("Two Bats", "Bats x2")]
)
def test_a_name_that_looks_counted_is_one_creature_and_the_log_says_so(game, typed, way):
    fight = fight_of(game, typed)
    assert names(fight) == [typed]
    assert f"{typed} is one combatant." in fight.log
    assert way in fight.log


@pytest.mark.parametrize("typed", ["One Eye", "Seven", "a Wolf", "Two Face x2", "Tenth Man"])
def test_other_names_get_no_such_remark(typed):
    assert "one combatant" not in fight_of("wwn", typed).log


@every_game
def test_library_creatures(game):
    cases = dict.fromkeys(["2 wolf", "2 wolves", "two wolves", "wolves x2", "wolf (2)"], WOLVES)
    cases |= {key: ["Bob"] for key in ["wolf as=Bob", "wolf as Bob", "wolf name=Bob"]}
    cases |= {"a wolf.": ["Wolf"], "2 wolf as=Pup": ["Pup 1", "Pup 2"], "wolfx2": WOLVES}
    cases |= {"3 eyes": ["3 Eyes"], "2 3 eyes": ["3 Eyes 1", "3 Eyes 2"], "elan": ["Élan"]}
    for typed, expected in cases.items():
        fight = with_library(game, "Wolf", "3 Eyes", "Élan", notes="Howls").do(f"add {typed}")
        assert names(fight) == expected, typed
        assert fight[expected[-1]]["notes"] == "Howls", typed


@every_game
@pytest.mark.parametrize(
    ("line", "way"),
    [
        ("add Wolf 3", "add Wolf x3"),
        ("add Wolf and Bear", "a line of its own"),
        ("add 2 Wolf, 3 Bat", "a line of its own"),
        ("add 1-3 Wolf", "x1d6"),
        ("add 9999d6 Wolf", "limit"),
        ("add Wolf npc", "`ally`"),
        ("add Wolf notes=very big", "`big`"),
        ("add 3 Wolf count=2", "twice"),
        ("add Wolf arrives=+1", "no sign"),
    ],
)
def test_a_doubtful_add_is_refused(game, line, way):
    assert way in with_library(game, "Wolf", "Bear").refused(line)


@every_game
def test_a_rolled_count_is_asked_amended_and_undone(game):
    fight = Fight(game, "option dice=table", f"add Wolf x1d6{hp(game)}", "answer 3")
    assert len(names(fight)) == 3
    assert names(fight.do("amend count=2")) == WOLVES
    assert len(names(fight.do("undo"))) == 3
    assert "cannot be amended" in fight.do(f"add Bat x2{hp(game)}").refused("amend count=3")


@pytest.mark.parametrize("game", WITH_HP)
def test_hit_points_are_rolled_for_each_newcomer(game):
    fight = Fight(game, "add 2 Ogre hp=4d8 + 1 hit-dice=20,9", "add Gnat hp=1d4-9")
    assert [fight[name]["max_hp"] for name in names(fight)] == [20, 9, 1]
    fight.do("amend 1 hit-dice=12,13").check("Ogre 2", hp=13, max_hp=13)
    assert "hp=6" in fight.refused("add Wolf hp 6")
    assert "field" in fight.refused("add Wolf hp=6 hit=+2")


@every_game
def test_amounts(game):
    cases = {"2d6 + 3 amount=9": 9, "5 + 3": 8, "5 -3": 2, "5 − 3": 2, "1d4-6": 0, "3 x2": 6}
    cases |= {"3 × 2": 6, "2 d6 amount=4": 4, "21 half": 10, "21 halved": 10, "4 double": 8}
    cases |= {"9 thermal half": 4, "9 hal": 4, "5.": 5, "5 thermal damage": 5, "1d4--2 amount=3": 3}
    assert {typed: harm(fight_of(game).do(f"damage rat {typed}")) for typed in cases} == cases
    fight = fight_of(game).do("damage rat, mira 9", "amend half")
    assert (harm(fight), harm(fight, "Mira")) == (4, 4)
    assert harm(fight.do("amend half=no double=yes", "undo")) == 4
    for typed in ("-3", "−3", "-1d4", "5 6", "5 mira", "5 by mira", "5 hlaf", "5 half double"):
        fight.refused(f"damage rat {typed}")


def test_half_and_double_come_before_resistance_and_armor():
    road = Fight("beacon-road", "add Rat hp=30 resistant=thermal", "damage rat 7 thermal double")
    assert harm(road) == 7
    assert harm(Fight("beacon-ttrpg", "add Rat hp=30 armor=2", "damage rat 10 half")) == 3


@pytest.mark.parametrize("game", GAMES[1:])
def test_a_free_damage_type_is_no_slip(game):
    fight = fight_of(game, "Rat", "Goblin", "Frost")
    slip = {"wwn": "nonletal", "beacon-ttrpg": "dicsord", "aspects": "fatige"}[game]
    assert "Did you mean" in fight.refused(f"damage rat 5 {slip}")
    assert "by=goblin" in fight.refused("damage rat 5 goblin")
    with pytest.raises(Refusal):
        fight.history.propose("damage 5 gob", [fight["Rat"]["id"]])
    assert harm(fight.do('damage rat 1 "goblin"', "damage rat 1 frost", "damage rat 1 bees")) == 3


@every_game
def test_heal_full(game):
    fight = fight_of(game).do("damage rat 7", "damage mira 3", "heal all full")
    assert (harm(fight), harm(fight, "Mira")) == (0, 0)
    assert harm(fight.do("amend 4 amount=11")) == 0
    assert "`full`" in fight.refused("heal rat max")


@every_game
def test_clear_all_leaves_what_is_by_nature(game):
    fight = with_library(game, "Ghoul", tag=[{"text": "rotten"}]).do("add ghoul as=Bob")
    effect = {"beacon-road": "burning", "aspects": "broken-bone"}.get(game, "prone")
    fight.do(f"give bob {effect}", "tag bob Smelly")
    assert "all" in [
        each.text for each in complete("clear bob ", fight.history.scope()).suggestions
    ]
    assert list(fight.do("clear bob all")["Bob"]["effects"]) == ["rotten"]
    assert "nothing to clear" in fight.refused("clear bob all")
    assert len(fight.do("undo")["Bob"]["effects"]) == 3


def test_clear_all_leaves_the_undead_undead():
    fight = fight_of("wwn").do("tag rat undead", "give rat prone", "clear rat all")
    assert list(fight["Rat"]["effects"]) == ["undead"]


@pytest.mark.parametrize("game", WITH_HP)
def test_set_by_so_much(game):
    fight = fight_of(game).do("damage rat 9", "damage mira 5", "set all hp=+2")
    assert (harm(fight), harm(fight, "Mira")) == (7, 3)
    assert harm(fight.do("amend 4 amount=12")) == 10
    assert harm(fight.do("set rat hp -= 3")) == 13
    assert harm(fight.do("amend hp=+1")) == 9
    fight.do("set rat hp = 5", "set rat max_hp=+5").check("Rat", hp=5, max_hp=35)
    if game == "beacon-road":
        assert "`damage`" in fight.do("set rat hp=-2").check("Rat", hp=-2).log
    else:
        assert "`damage`" in fight.refused("set rat hp=-2")


@every_game
def test_every_number_goes_up_from_its_own_value(game):
    tried = 0
    for field in Fight(game).history.game.fields:
        fight = fight_of(game, "Rat pc")
        try:
            fight.do(f"set rat {field.name}=2")
        except Refusal:
            continue
        is_kept = field.name not in ("defense", "magnitude")  # these only fill in other fields
        if fight.history.steps[-1].command.args[field.name] == 2 and is_kept:
            assert f"{field.name} 2 → 3" in fight.do(f"set rat {field.name}+=1").log
            tried += 1
    assert tried >= 2


def test_a_bonus_is_set_and_a_modifier_is_not_kept():
    fight = Fight("wwn", "add Rat hp=5 atk=3 ac=13", "set rat atk=+2", "give rat total-defense")
    fight.do("set rat ac=+1", "clear rat all").check("Rat", atk=2, ac=14)
    assert "no number" in fight_of("beacon-road").refused("set rat defense=+1")


@every_game
def test_totals(game):
    fight = fight_of(game, "Rat", "Rat", "Mira pc")
    for typed in ("15 + 3 6", "15 +3 6", "20−2 6", "roll=18 6", "roll = 15 + 3 damage=6."):
        given = fight.history.resolve(f"attack rat {typed}").given
        assert given == {"roll": ["18"], "damage": ["6"]}, typed
    assert fight.history.resolve("attack rat*, mira roll=4, 5").given == {"roll": ["4", "5"]}
    assert "two ways" in fight.refused("attack rat 15, 6")
    assert "bonus" in fight.refused("attack rat +3")
    assert "rat2" in fight.refused("attack rat 2 15")
    assert "rat2" in fight.refused("tag rat 2 slow")


def test_two_signs():
    assert [parse_dice(text).highest for text in ("1d20+-5", "1d20--5", "d20 - +5")] == [15, 25, 15]


@every_game
def test_clocks_counters_and_tags(game):
    fight = fight_of(game).do("clock Doom 4/6", "clock Doom - 1", "counter rat Bolts 6")
    assert fight.state["clocks"] == [{"name": "Doom", "filled": 3, "segments": 6}]
    assert fight.do("counter rat bolts - 1")["Rat"]["counters"][0]["left"] == 5
    assert "+1" in fight.do("clock Doom 1").warnings
    assert "-1" in fight.do("counter rat bolts 1").warnings
    args = fight.history.resolve("tag rat, mira slow for 2 rounds").args
    assert (len(args["who"]), args["text"], args["rounds"]) == (2, "slow", 2)
    for text in ("reloads in 2 rounds", "knows the secret", "1 + 2"):
        assert text in fight.do(f"tag rat {text}")["Rat"]["effects"]
    assert "secret=yes" in fight.refused("tag rat cursed secret")


def test_a_number_after_an_effect_with_no_levels():
    assert "rounds=2" in fight_of("wwn").do("give rat prone 2").warnings


@every_game
def test_accents(game):
    fight = fight_of(game, "Élodie", "Zoë x2", "Rose", "Rosé", "Vieux Bjørn")
    fight.do("damage elodie,zoe2,bjorn 1", "damage élo,ZOE* 1", "damage rosé 3", "damage rose 4")
    assert [harm(fight, name) for name in names(fight)] == [2, 1, 2, 4, 3, 1]
    assert complete("damage elo", fight.history.scope()).suggestions[0].text == "Élodie"
    assert fight.do("clock Fête 4", "clock fete +1").state["clocks"][0]["filled"] == 1
    assert search("rosé", ["Prose", "Rose", "Rosé"]) == ["Rosé", "Rose", "Prose"]


@pytest.mark.parametrize("name", ["Tom “Red” Fox", "“Tom”", "6” Nail", 'a "b" “c'])
def test_a_name_with_curly_quotes_can_be_typed(name):
    assert [unquote(word) for word in split(f"{quote(name)} {quote(name)}")] == [name, name]


@every_game
def test_in_a_trigger(game):
    fight = with_library(game, "Wolf", "Old Tom").do(f"add Élodie{hp(game)}", "tag elodie slow")
    commands = "“add 2 wolves” “add “Old Tom” as=Bob” “damage elodie 8 + 1 half” “clear elodie all”"
    fight.do(f"when round=1 {commands} auto")
    fight.history.shelf = None
    fight.do("option dice=auto", "start")
    assert names(fight) == ["Élodie", *WOLVES, "Bob"]
    assert (harm(fight, "Élodie"), fight["Élodie"]["effects"]) == (4, {})


def test_steps_stored_with_the_old_readings_replay_as_they_did():
    fight = Fight("wwn", "note First", Command("add", "add 3 Wolf", {"name": "3 Wolf", "hp": 30}))
    who = [fight["3 Wolf"]["id"]]
    fight.do(Command("damage", "", {"who": who, "amount": "20", "type": ["half"]}))
    fight.do(*(Command("tag", "", {"who": who, "text": text}) for text in ("all", "slow")))
    fight.do(Command("clear", "", {"who": who, "effect": "all"}), "retract 1")
    fight.check("3 Wolf", hp=10, effects={"slow": None})

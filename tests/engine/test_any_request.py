"""Every option, in random fights of every game, with awkward names and secrets."""

import re
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beacon_engine import Refusal
from beacon_engine.language.targets import handle
from beacon_engine.language.words import quote
from beacon_engine.model.facts import CombatantFact
from beacon_engine.model.steps import Amendment
from beacon_engine.seats.requests import MovedOn, Request, Total
from tests.seat_support import Player
from tests.support import Fight

PCS = ('Al "Ox", Jr', "Al", "a=b@c#2", "Back")
FOES = ("Al*", "charge", "Imp, 2/3: x")
ROAD = "hp=40 defense=10 body=d8 mind=d8 will=d8 skirmish=2 armor=3 max_stress=20"
SHEETS = {
    "beacon-road": (
        f"{ROAD} powers=dodge,fog,aegis,lightning-bolt,ice-dart",
        f"{ROAD} shield=2 powers=block,parry,protect,riposte,double-strike",
        f"{ROAD} powers=interrupt,inhale,aim,assist abilities=mastermind",
        ROAD,
    ),
    "beacon-ttrpg": ("hp=40 dmg=d6 focus=3",) * 4,
    "wwn": (
        "hp=40 ac=11 veteran=yes",
        "level=5 class=high-mage hp=40 spells=howl-of-light arts=counter-magic",
        "level=5 class=healer,expert hp=40 arts=swift-healer",
        "hp=40 foci=lucky",
    ),
    "aspects": ("aspects=fire", "aspects=water", "", ""),
}
FOE = {
    "beacon-road": "hp=7777 defense=13 skirmish=2",
    "beacon-ttrpg": "hp=7777 dmg=d6",
    "wwn": "hp=7777 dmg=d6 shock=2/15",
    "aspects": "",
}
SECRET = re.compile(r"Lurker|Latecomer|whisper|\b7[0-9]{3}\b|\bvs [0-9]|%|amend|answering=")
HIDDEN = (
    "note whisper",
    "add Lurker secret=yes {foe}",
    "add Latecomer arrives=99 {foe}",
    "damage Lurker 1",
    "tag Lurker whispering",
    "roll d20",
)
OPEN = (
    *["next"] * 4,
    "next {pc}",
    "next {pc}",
    "next Lurker",
    "attack {pc} by={foe}",
    "attack {pc} 19 by={foe}",
    "attack {pc},{other} by={foe}",
    "attack {pc} 19 by=Lurker",
    "attack {pc} 2 by=Lurker",
    "attack Lurker by={pc}",
    "attack {foe} by={pc}",
    "damage {pc},{other} 4",
    "check {pc} 8",
    "check {pc} skirmish",
    "save {pc} physical",
    "save {pc} mind by={foe}",
    "give {pc} bleeding 2",
    "give {pc} burning 1",
    "undo",
)


def begun(game, seed):
    sheets, foe = zip(PCS, SHEETS[game], strict=True), FOE[game]
    return Fight(
        game,
        *(f'add "{name.replace(chr(34), chr(34) * 2)}" pc {sheet}' for name, sheet in sheets),
        *(f"add {quote(name)} {foe}" for name in FOES),
        f"add Lurker secret=yes {foe}",
        f"add Latecomer arrives=99 {foe}",
        f"option dice={Random(seed).choice(['players', 'players', 'table'])}",
        "start",
        seed=seed,
    )


def filled_in(option, random):
    aims, choices = option["targets"], option["choices"]
    targets = random.sample(aims["among"], random.randint(1, min(2, aims["most"]))) if aims else ()
    totals = (each["name"] for each in option["totals"] if random.random() < 0.7)
    return Request(
        option["id"],
        tuple(each["id"] for each in targets),
        {name: Total(random.randint(2, 24)) for name in totals},
        random.choice(choices)["id"] if choices else None,
    )


def check_acts_for_the_seat_alone(player, meant):
    history, me = player.history, player.id
    does = history.resolve(meant.line)
    if meant.kind == "answer":
        assert me in history.pending.question.key or does.given or "@#" in str(does.answers)
    elif meant.line.verb == "answer":
        assert me in [values[-1] for values in does.given.values()]
    elif isinstance(does, Amendment):
        (step,) = [each for each in history.steps if each.number == does.step]
        old = step.command
        new = {key: v for key, v in does.command.given.items() if old.given.get(key) != v}
        hit = {fact.who for fact in step.facts_of(CombatantFact)}
        is_bare = not any("@" in key for key in new) and me in hit
        added = does.command.reactions[len(old.reactions) :]
        assert added or me in str(new) or is_bare or me == old.args.get("by")
        assert all(each.args["by"] == me for each in added)
    else:
        assert does.args.get("by", does.args.get("who")) in (me, [me])
        assert all(key.endswith(f"@{me}") for key in does.given)


def check_every_option(players, random):
    for player in players:
        assert not SECRET.findall(player.sees)
        for option in player.shown:
            request = filled_in(option, random)
            meant = player.means(request)
            assert not SECRET.findall(meant.words)
            with pytest.raises(MovedOn):
                random.choice([each for each in players if each is not player]).means(request)
            if not player.history.pending or meant.line.verb == "answer":
                player.history.propose(meant.line)
                check_acts_for_the_seat_alone(player, meant)


def is_an_answer(player, option, random):
    return player.means(filled_in(option, random)).line.verb == "answer"


def take_one(players, random):
    history = players[0].history
    offered = [(player, option) for player in players for option in player.shown]
    if history.pending:
        offered = [each for each in offered if is_an_answer(*each, random)]
    if offered:
        player, option = random.choice(offered)
        request = filled_in(option, random)
        player.sends(request)
        with pytest.raises(MovedOn):
            player.means(request)
    elif history.pending:
        history.do("answer")


@pytest.mark.parametrize("game", SHEETS)
@settings(max_examples=4)
@given(seed=st.integers(0, 10**6))
def test_every_option_is_taken_once_for_its_own_seat_and_leaks_nothing(game, seed):
    random, fight = Random(seed), begun(game, seed)
    history, players = fight.history, [Player(fight, name) for name in PCS]
    words = {who.name: handle(who) for who in history.shown.everyone}
    set_up = len(history.steps)
    for _ in range(25):
        if history.pending or random.random() < 0.4:
            take_one(players, random)
        else:
            pc, other = (words[name] for name in random.sample(PCS, 2))
            line = random.choice(OPEN).format(pc=pc, other=other, foe=words[random.choice(FOES)])
            with suppress(Refusal):
                history.do(line if line != "undo" or len(history.steps) > set_up else "next")
        check_every_option(players, random)
        if not history.pending and random.random() < 0.4:
            before = [player.shown for player in players]
            history.do(random.choice(HIDDEN).format(foe=FOE[game]))
            assert [player.shown for player in players] == before

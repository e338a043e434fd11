"""Any spell, art or power, used on anyone at any time, breaks nothing and gives nothing away."""

import json
import re
from contextlib import suppress
from random import Random

import pytest

from beacon_engine import Refusal
from beacon_engine.games.wwn.book import RULEBOOK
from beacon_engine.games.wwn.rules.magic.catalog import KINDS, Known
from beacon_engine.games.wwn.rules.magic.using import is_applied
from beacon_engine.model.facts import Damaged, Healed
from beacon_engine.report.reactions import open_hits
from beacon_engine.report.snapshot import snapshot
from tests.support import Fight

APPLIED = [
    known
    for kind in KINDS
    for name, power in getattr(RULEBOOK.printed, kind).items()
    if is_applied(known := Known(name, kind, power))
]
USERS = ("Isa", "Kell", "Hag", "Lurker")
TARGETS = ("", "Ogre", "Corpse", "Mira", "Lurker", "Latecomer", "Ogre,Lurker", "Kell,Lurker", "all")
# The foes' hit points are the only numbers from 600 to 799.
SECRETS = re.compile(r"Lurker|Latecomer|\b[67]\d\d\b")


def messy(known, seed):
    has = f"{known.kind}s={known.name}"
    trade = "".join(f"class=expert,{each}" for each in known.power.classes[:1])
    return Fight(
        "wwn",
        "option dice=auto",
        f"add Isa pc {trade} level=9 hp=40 magic=2 {has}",
        "add Kell pc hp=30",
        "add Mira pc hp=5",
        "add Ogre hp=790 hd=4",
        f"add Hag hp=780 hd=12 {has}",
        "add Corpse hp=1 hd=1",
        f"add Lurker secret hp=770 hd=3 {has}",
        "add Latecomer hp=760 hd=2 arrives=9",
        "damage Mira,Corpse 5",
        seed=seed,
    )


def attempt(fight, line):
    with suppress(Refusal):
        fight.do(line)
        while fight.history.pending:
            fight.do("answer")
    if fight.history.pending:
        fight.do("cancel")


def leaks(fight):
    history = fight.history
    seen = [event.public or "" for step in history.steps for event in step.events]
    facts = (fact for step in history.steps for fact in step.facts if not fact.gm_only)
    seen += [str(fact.amount) for fact in facts if isinstance(fact, Damaged | Healed)]
    seen.append(json.dumps(snapshot(history.table(), None, None, players=True)))
    return [text for text in seen if SECRETS.search(text)]


def play(known, user, targets, started, seed):
    fight = messy(known, seed)
    if started:
        fight.do("start initiative=8,1")
    before, steps = fight.state["combatants"], len(fight.history.steps)
    verb = "cast" if known.kind == "spell" else known.kind
    attempt(fight, f"{verb} {known.name} {targets} by={user}")
    assert not leaks(fight)
    if len(fight.history.steps) > steps:
        after = fight.state["combatants"]
        assert fight.do("undo").state["combatants"] == before
        assert fight.do("redo").state["combatants"] == after
        attempt(fight, f"amend {fight.history.steps[-1].number} free=yes")
    for line in (f"attack Ogre by={user}", "attack Isa by=Ogre"):
        attempt(fight, line)
        open_hits(fight.history.table(), fight.history.steps)
    for line in (*["next"] * 6, f"release by={user}", "finish"):
        attempt(fight, line)
    assert not fight.state["started"]
    assert not leaks(fight)


def test_a_leak_would_be_seen():
    fight = messy(APPLIED[0], seed=1)
    assert not leaks(fight)
    assert leaks(fight.do("reveal Lurker"))


def test_slaying_outright_does_not_give_a_foes_hit_points_away():
    fight = messy(APPLIED[0], seed=1).do("start initiative=8,1", "cast deluge-of-hell Ogre by=Isa")
    assert not leaks(fight.check("Ogre", state="dead"))
    fight.do("undo", "execute Ogre by=Kell save=1")
    assert not leaks(fight.check("Ogre", state="dead"))


@pytest.mark.parametrize("known", APPLIED, ids=lambda known: f"{known.kind}-{known.name}")
def test_it_breaks_nothing_and_leaks_nothing(known):
    random = Random(known.name)
    play(known, random.choice(USERS), random.choice(TARGETS), random.random() < 0.7, seed=1)

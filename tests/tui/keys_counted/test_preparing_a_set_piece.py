"""Beacon Road's example set piece, prepared from the home screen by keys alone."""

from beacon_engine.history.describing import sheet_entry
from beacon_engine.model.text import LINE_BREAK
from beacon_engine.verbs.triggers.setting import as_record
from beacon_tui.screens.home import HomeScreen
from tests.support import Fight
from tests.tui.driver import Gm

ENCOUNTER = "n⏎The Bell Foundry⏎"
PARTY = (
    "+Brann pc⏎<tab>1<pagedown>longsw<pagedown>m<tab>l<pagedown>"
    "<tab><tab><tab><tab>blo,goad,bas<tab><tab>ward<tab>⏎"
    "+Vex pc⏎<tab>1<pagedown>shortsw<tab><tab>fi<pagedown>l<pagedown>"
    "<tab><tab><tab><tab>deep,par,dod<tab><tab>kee<tab>⏎"
    "+Tock pc⏎<tab>1<pagedown>light c<tab><tab><tab>m<pagedown>l<pagedown>"
    "<tab><tab><tab><tab>exploit,interrupt:hunt<tab><tab>eng<pagedown>"
    "<ctrl+f>hu2 counter⏎Light crossbow<tab>12⏎"
    "+Mira pc⏎<tab>1<pagedown>staf<tab><tab>ut<tab>w<pagedown><pagedown>"
    "<tab><tab><tab><tab>ice d,plasmic d,fog<tab><tab>lib<tab>⏎"
)
BOSS = (
    "NBellwright<tab>3<tab>70<ctrl+f>attack⏎Hammer<tab>2/d6!<tab><tab>2d8<tab><tab><tab><tab>"
    "Slag<tab>2/d8!<tab><tab>4d8<tab>th<tab><tab> "
    "<ctrl+f>no⏎{notes}<ctrl+s><tab>Slag<tab>1<tab><tab>5<tab><tab>"
    "2⏎give self hastened⏎tag self white-hot⏎⏎⏎⏎"
)
MINIONS = "NStoker<tab>1<ctrl+f>count3 gro=y⏎⏎+ash<down>⏎3⏎"
WAVE = "+gut<down>⏎2<tab>3⏎"
HAZARD = "Ycl⏎Gantry<tab>4⏎J⏎1⏎clock G<tab>+1⏎⏎2J⏎7⏎damage all 2d6 k<tab>⏎⏎⏎"
BRIEF = "B{brief}<ctrl+s>"
KEYS = ENCOUNTER + PARTY + BOSS + MINIONS + WAVE + HAZARD + BRIEF


def prepared(table):
    return {
        "title": table.title,
        "brief": table.brief,
        "clocks": table.clocks,
        "combatants": [sheet_entry(table, who) for who in table.combatants.values()],
        "triggers": [as_record(table, each) for each in table.triggers.values()],
    }


def test_it_matches_the_example():
    example = Fight.example("beacon-road", set_piece=True).history.table()
    (notes,) = [who.notes for who in example.everyone if who.notes]
    keys = KEYS.format(notes=notes, brief=example.brief).replace(LINE_BREAK, "⏎")
    with Gm(lambda settings: HomeScreen()) as gm:
        gm.press(keys)
        assert prepared(gm.session.history.table()) == prepared(example)

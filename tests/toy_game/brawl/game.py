from attrs import asdict, evolve, frozen

from beacon_engine.game import Game
from beacon_engine.language.amounts import roll_amount
from beacon_engine.language.declare import Field, Key, Verbs
from beacon_engine.language.kinds import AMOUNT, BY, ROLL, TEXT, WHO, number, optional
from beacon_engine.model.facts import CombatantFact, Damaged, Fell, Healed, Hit, Missed
from beacon_engine.model.views import Column, Move, Pane, Span, line
from beacon_engine.rules.bases import BaseRules, BaseTactics, BaseView
from beacon_engine.rules.rulebook import EffectRule, Rulebook

VERBS = Verbs()
TYPE = optional("type", TEXT, "what did it, for the log")


@frozen
class Stats:
    hp: int = 6
    guard: int = 10
    hurt: int = 0


@frozen
class Book:
    condition: dict[str, EffectRule]


@frozen
class Taunted(CombatantFact):
    tag = "taunted"


def hurt(table, who, amount, by, how):
    was_up = not table.is_dead(who)
    who.stats = evolve(who.stats, hurt=min(who.stats.hp, who.stats.hurt + amount))
    table.tell(who, f"{who} takes {amount} {how}.", f"{who} is hurt.")
    table.report(Damaged(who.id, by.id if by else None, amount))
    if was_up and table.is_dead(who):
        table.announce(f"{who} is dead.", who)
        table.report(Fell(who.id, "dead", by.id if by else None))


@VERBS.declare("attack", "Punch", WHO, ROLL, BY, rolls=("roll", "damage"), key=Key("a", "aim"))
def attack(table, who, by=None):
    by = table.actor(by)
    for target in who:
        roll = table.roll("roll", "d20 dis" if by.has("dazed") else "d20", by, own=True)
        hits = roll.total >= target.stats.guard
        table.announce(f"{by} {'hits' if hits else 'misses'} {target}.", by, target)
        table.report(Hit(target.id, by.id) if hits else Missed(target.id, by.id))
        if hits:
            hurt(table, target, table.roll("damage", "d6", by, own=True).total, by, "damage")


@VERBS.declare("damage", "Deal damage", WHO, AMOUNT, TYPE, BY, rolls=("amount",), key=Key("d"))
def damage(table, who, amount, type="damage", by=None):
    rolled = roll_amount(table, amount)
    for each in who:
        hurt(table, each, rolled, by, type)


@VERBS.declare("heal", "Heal", WHO, AMOUNT, rolls=("amount",), key=Key("h"))
def heal(table, who, amount):
    rolled = roll_amount(table, amount)
    for each in who:
        regained = min(rolled, each.stats.hurt)
        each.stats = evolve(each.stats, hurt=each.stats.hurt - regained)
        table.tell(each, f"{each} regains {regained}.", f"{each} is healed.")
        table.report(Healed(each.id, regained))


@VERBS.declare("act", "Taunt the room", BY, key=Key("x"))
def act(table, by=None):
    by = table.actor(by)
    table.announce(f"{by} taunts the room.", by)
    table.report(Taunted(by.id))


class BrawlRules(BaseRules[Stats]):
    stats_type = Stats
    rulebook = Rulebook(Book, __package__, "effects.toml")
    own_facts = (Taunted,)

    def create(self, table, name, pc, given):
        return Stats(**given)

    def edit(self, table, who, given):
        who.stats = evolve(who.stats, **given)

    def describe(self, who):
        return {"hp": who.stats.hp, "guard": who.stats.guard}

    def state(self, who):
        return "up" if who.stats.hurt < who.stats.hp else "dead"

    def effects(self, table):
        return self.rulebook.of(table.homebrew).condition

    def phases(self, table):
        return ("party", "foes")

    def phase_of(self, table, who):
        return who.side


class BrawlView(BaseView[Stats]):
    columns = (Column("HP", 9, right=True), Column("Guard", 5, right=True))

    def numbers(self, table, who):
        return asdict(who.stats)

    def cells(self, table, who):
        return [self.vitals(table, who), line(str(who.stats.guard))]

    def panes(self, table, who):
        return [Pane(who.name, [self.vitals(table, who), line(f"Guard {who.stats.guard}")])]

    def moves(self, table, who):
        return [Move("punch", "attack", "", Span("Punch"))]

    def vitals(self, table, who):
        return line(self.condition(table, who))

    def condition(self, table, who):
        return f"{max(0, who.stats.hp - who.stats.hurt)}/{who.stats.hp} HP"


class BrawlTactics(BaseTactics[Stats]):
    description = "Everyone punches a random foe."

    def take_turn(self, table, who):
        if target := table.any_opponent(who):
            attack(table, [target], who)


GAME = Game(
    name="brawl",
    title="Tavern Brawl",
    rules=BrawlRules(),
    view=BrawlView(),
    load_tactics=BrawlTactics,
    fields=(Field("hp", number(1), "Hit points"), Field("guard", number(), "Guard", "to hit")),
    own_verbs=VERBS,
)

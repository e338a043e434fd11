"""The answers of Aspects of Nature to the game protocol."""

from collections.abc import Iterable, Mapping, Sequence

from ...game import Game
from ...rulebook import EffectRule, read_data
from ...state import Effect, Plain
from ...view import Entry, Group, Line, Pane
from . import fields, panes
from .actions import open_turn, strike
from .book import ATTRIBUTES, RULEBOOK, STRESSES
from .stats import Combatant, Stats, Table, actions_left, book
from .stress import afflict
from .verbs import VERBS

_STRESSFUL_VERBS = ("next", "turn", "act", "attack", "damage", "fatigue", "give")
_LONGEST_STAND = 35  # rounds; saves fail so seldom that a few forecast fights would never end


class Aspects(Game[Stats]):
    name = "aspects"
    title = "Aspects of Nature"
    stats_type = Stats
    rulebook = RULEBOOK
    fields = fields.FIELDS
    own_verbs = VERBS
    opening_phase = "declare"
    columns = panes.COLUMNS
    policy = (
        "Everyone strikes once a turn, at a random foe whose damage is not yet critical, and "
        "fights until a failed save incapacitates them; after "
        f"{_LONGEST_STAND} rounds, the critical collapse. "
        "Aspect arts, second actions, healing, surrender and the map are left out."
    )

    def create(self, table: Table, name: str, pc: bool, given: Plain) -> Stats:
        return fields.create(table, name, pc, given)

    def edit(self, table: Table, who: Combatant, given: Plain) -> None:
        fields.edit(table, who, given)

    def describe(self, who: Combatant) -> Plain:
        return {attribute: who.stats.die(attribute) for attribute in ATTRIBUTES}

    def state(self, who: Combatant) -> str:
        return "incapacitated" if who.stats.felled_by else "up"

    def fights_on(self, who: Combatant) -> bool:
        """Those who fell this round still have their blow to land."""
        return not who.stats.felled_by or (who.stats.in_round and not who.turns)

    def numbers(self, table: Table, who: Combatant) -> Plain:
        stats = who.stats
        return {
            **self.describe(who),
            **{kind: stats.stress(kind) for kind in STRESSES},
            **{f"{kind}_threshold": stats.threshold(kind) for kind in STRESSES},
            "critical": bool(stats.critical),
            "actions": actions_left(table, who),
            "movement": stats.movement,
            "intent": stats.intent or None,
        }

    def effects(self, table: Table) -> Mapping[str, EffectRule]:
        return book(table).effects

    def give(self, table: Table, who: Combatant, effect: Effect) -> None:
        afflict(table, who, effect)

    def named_rolls(self, table: Table, verb: str) -> Iterable[str]:
        rules = book(table).effects.items()
        if verb in _STRESSFUL_VERBS:
            return ["save", "injury", *(name for name, rule in rules if rule.dice)]
        if verb in ("check", "contest"):
            return [name for name, rule in rules if rule.subtracts]
        return ()

    def phases(self, table: Table) -> Sequence[str]:
        return ("declare", "resolve")

    def phase_of(self, table: Table, who: Combatant) -> str:
        return "resolve"

    def sits_out(self, table: Table, who: Combatant) -> str | None:
        if who.stats.in_round:
            return None
        return "incapacitated" if who.stats.felled_by else "waiting"

    def on_arrival(self, table: Table, who: Combatant) -> None:
        if table.phase == "declare":
            who.change(in_round=not who.stats.felled_by)
        elif table.started:
            table.say(f"{who} waits for the next round.")

    def on_round_start(self, table: Table) -> None:
        for who in table.everyone:
            if who.stats.in_round == bool(who.stats.felled_by):
                who.change(in_round=not who.stats.felled_by)

    def on_turn_start(self, table: Table, who: Combatant) -> None:
        open_turn(table, who)

    def on_round_end(self, table: Table) -> None:
        for who in table.everyone:
            if who.stats.intent or who.stats.actions_taken or who.stats.slowed:
                who.change(intent="", actions_taken=0, slowed=0)

    def on_finish(self, table: Table) -> None:
        self.on_round_end(table)
        for who in table.everyone:
            who.change(in_round=False)

    def cells(self, table: Table, who: Combatant) -> Sequence[Line]:
        return panes.cells(table, who)

    def panes(self, table: Table, who: Combatant) -> Sequence[Pane]:
        return panes.panes(table, who)

    def vitals(self, table: Table, who: Combatant) -> Line:
        return panes.vitals(table, who)

    def condition(self, table: Table, who: Combatant) -> str:
        stats = who.stats
        return ", ".join(f"{stats.stress(k)}/{stats.threshold(k)} {k}" for k in STRESSES)

    def entries(self, table: Table) -> Iterable[Entry]:
        for kind, named in read_data(__package__, "rulings.toml").items():
            yield from (Entry(name, kind, text) for name, text in named.items())
        for kind in STRESSES:
            rows = (f"{n} {book(table).injury_tables[kind, n]}" for n in range(1, 7))
            yield Entry(f"{kind}-injuries", "rule", f"By a d6: {', '.join(rows)}.")

    def groups(self, table: Table) -> Sequence[Group]:
        members: dict[str, list[str]] = {"resolve": [], "out": []}
        for who in table.everyone:
            is_out = who.stats.felled_by and not who.stats.in_round and who is not table.active
            members["out" if is_out else "resolve"].append(who.id)
        return [Group(name, ids, name == table.phase) for name, ids in members.items() if ids]

    def prompt(self, table: Table) -> str:
        if table.phase == "declare":
            return "What does everyone do? Select a row and declare, or go straight on."
        who = table.active
        if who and who.stats.felled_by and actions_left(table, who):
            return f"{who} fell this round, but actions are simultaneous: they still act."
        return ""

    def prompt_verbs(self, table: Table) -> Sequence[str]:
        return ("declare",) if table.phase == "declare" else ()

    def take_turn(self, table: Table, who: Combatant) -> None:
        """In a fight, more damage calls for no more saves, so the critical are left alone."""
        fought = table.round - table.marks.setdefault("forecast_from", table.round)
        if fought >= _LONGEST_STAND and who.stats.critical and not who.stats.felled_by:
            who.change(felled_by=who.stats.critical[0])
        sound = [
            other
            for other in table.everyone
            if other.side != who.side
            and not other.stats.felled_by
            and not other.stats.is_above("damage")
        ]
        if sound and actions_left(table, who):
            pick = table.roll("target", f"d{min(len(sound), 1000)}").total
            strike(table, who, [sound[pick - 1]])

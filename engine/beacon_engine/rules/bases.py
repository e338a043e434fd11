"""The classes that a game inherits from: the protocols, with what most games do filled in."""

from collections.abc import Iterable, Mapping, Sequence

from beacon_engine.model.state import Effect, S
from beacon_engine.model.views import Move, Remedy, Section

from . import effects, turns
from .combatant import Combatant
from .protocols import Rules, Stop, Style, Tactics
from .table import Table
from .view_protocol import View


class BaseRules(Rules[S, Table[S]]):
    def give(self, table: Table[S], who: Combatant[S], effect: Effect) -> None:
        effects.bestow(table, who, effect)

    def next_stop(self, table: Table[S]) -> Stop[S] | None:
        return turns.first_due(table, table.everyone)


class BaseView(View[S, Table[S]]):
    def sections(self, table: Table[S]) -> Sequence[Section]:
        """One for each phase, and one for those who have left the fight."""
        rules = table.rules
        members: dict[str, list[str]] = {phase: [] for phase in (*rules.phases(table), "out")}
        leaders: dict[str, Combatant[S]] = {}
        for who in table.everyone:
            gone = rules.has_left(who) and not table.is_acting(who)
            first = who if gone or not who.group else leaders.setdefault(who.group, who)
            members["out" if gone else rules.phase_of(table, first)].append(who.id)
        return [
            Section(phase, ids, phase == table.phase, folded=phase == "out")
            for phase, ids in members.items()
            if ids
        ]

    def focus(self, table: Table[S]) -> Combatant[S] | None:
        """The first PC who has a turn to come."""
        pcs = [who for who in table.everyone if who.pc]
        return next((who for who in pcs if turns.is_due(table, who)), next(iter(pcs), None))

    def open_moves(self, table: Table[S], who: Combatant[S]) -> Iterable[Move]:
        """All of them on their own turn, and none out of it."""
        return self.moves(table, who) if table.is_acting(who) else ()

    def remedies(self, table: Table[S], who: Combatant[S]) -> Sequence[Remedy]:
        """Those that need only the verbs of every game."""
        clear = Remedy("c", "Clear", "End it, with no roll and no cost", "clear")
        refill = Remedy("n", "Refill", "Give back every use", "counter", alone=True)
        return [
            *(
                clear._replace(
                    words=(each.name, each.detail) if each.detail else (each.name,),
                    which=f"{each.name} {each.detail or ''}".strip(),
                )
                for each in who.effects
            ),
            *(
                refill._replace(words=(each.name, f"+{each.max - each.left}"), which=each.name)
                for each in who.counters
                if each.left < each.max
            ),
        ]


class BaseTactics(Tactics[S, Table[S]]):
    def focuses(self, table: Table[S], who: Combatant[S]) -> bool:
        """Whether its side picks one target and stays on it, or spreads its attacks."""
        return table.style == "ruthless" or (table.style == "sensible" and who.side == "party")

    def described_focus(self, style: Style) -> str:
        """What `focuses` comes to, in any style but plain."""
        if style == "ruthless":
            return "Both sides focus their attacks."
        return "The party focuses its attacks, and the foes spread theirs."

    def reserves(self, table: Table[S], who: Combatant[S]) -> Mapping[str, tuple[int, int]]:
        """Hit points, and each counter that a turn or a round does not fill again."""
        health = table.rules.health(who)
        return ({"HP": health} if health else {}) | {
            each.name: (each.left, each.max)
            for each in who.counters
            if each.refresh not in ("turn", "round") and not each.recharge
        }

    def play_on(self, table: Table[S]) -> None:
        for who in table.acting:
            if not table.rules.has_left(who):
                self.take_turn(table, who)
        turns.advance(table)

    def dies_untended(self, table: Table[S], who: Combatant[S]) -> bool:
        return table.is_dead(who)

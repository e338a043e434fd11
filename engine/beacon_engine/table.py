"""The working copy of an encounter that a rule reads and changes.

A rule that is refused or asks a question simply drops its table, so nothing is ever half done.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Generic

from attrs import evolve

from .chance import Chance, Unattended
from .dice.notation import Dice, parse_dice
from .dice.roller import Roll, throw
from .errors import Refusal
from .state import Effect, Encounter, Fight, S, StoredCombatant
from .steps import Choice, Command, Event, Question, Tally, Tone
from .text import listing

if TYPE_CHECKING:
    from .game import Game


class Combatant(Generic[S]):
    """One combatant on a table. Its `stats` are frozen: `change` replaces them."""

    __slots__ = (
        "begun", "effects", "id", "name", "pc", "secret", "side", "stats", "stored", "turns",
    )  # fmt: skip

    def __init__(self, combatant_id: str, stored: StoredCombatant[S]) -> None:
        self.id, self.stored = combatant_id, stored
        self.name, self.stats, self.effects = stored.name, stored.stats, stored.effects
        self.side, self.pc, self.secret = stored.side, stored.pc, stored.secret
        self.turns, self.begun = stored.turns, stored.begun

    def __str__(self) -> str:
        return self.name

    def change(self, **stats: Any) -> None:
        self.stats = evolve(self.stats, **stats)  # type: ignore[misc]

    def effect(self, name: str, detail: str | None = None) -> Effect | None:
        """Without a detail, the first effect of that name."""
        for effect in self.effects:
            if effect.name == name and effect.kind != "tag" and detail in (None, effect.detail):
                return effect
        return None

    def has(self, name: str, detail: str | None = None) -> bool:
        return self.effect(name, detail) is not None

    def put(self, effect: Effect) -> None:
        """Add an effect, or replace its twin in place so that it keeps its age."""
        effects = {(each.kind, each.key): each for each in (*self.effects, effect)}
        self.effects = tuple(effects.values())

    def drop(self, *effects: Effect | None) -> None:
        self.effects = tuple(effect for effect in self.effects if effect not in effects)

    def freeze(self) -> StoredCombatant[S]:
        """The stored combatant itself when nothing changed, which keeps diffs cheap."""
        old = self.stored
        now = (self.name, self.stats, self.side, self.pc, self.secret, self.effects)
        was = (old.name, old.stats, old.side, old.pc, old.secret, old.effects)
        if now == was and self.turns == old.turns and self.begun == old.begun:
            return old
        return StoredCombatant(*now, self.turns, self.begun)


class Table(Generic[S]):
    def __init__(
        self, game: "Game[S]", encounter: Encounter[S], chance: Chance | None = None, step: int = 0
    ) -> None:
        self.game, self.step = game, step
        self.chance = chance or Chance(Command(""))
        self.unattended = self.chance.unattended
        self.title, self.seed = encounter.title, encounter.seed
        self.combatants = {key: Combatant(key, each) for key, each in encounter.combatants.items()}
        fight = encounter.fight
        self.started, self.round, self.phase = fight.started, fight.round, fight.phase
        self.active = self.find(fight.active)
        self.marks = dict(fight.marks)
        self.options, self.numbers = dict(encounter.options), dict(encounter.numbers)
        self.clocks, self.homebrew = encounter.clocks, encounter.homebrew
        self.hushed = encounter.hushed
        self.events: list[Event] = []
        self.tallies: list[Tally] = []
        self.outcome: str | None = None
        self.total: int | None = None

    def freeze(self) -> Encounter[S]:
        active = self.active.id if self.active else None
        return Encounter(
            self.game.name,
            self.title,
            self.seed,
            Fight(self.started, self.round, self.phase, active, self.marks),
            {key: who.freeze() for key, who in self.combatants.items()},
            self.options,
            self.clocks,
            self.numbers,
            self.homebrew,
            self.hushed,
        )

    @property
    def everyone(self) -> Iterable[Combatant[S]]:
        return self.combatants.values()

    @property
    def living(self) -> list[Combatant[S]]:
        return [who for who in self.everyone if not self.is_dead(who)]

    def is_dead(self, who: Combatant[S]) -> bool:
        return self.game.state(who) == "dead"

    def find(self, combatant_id: str | None) -> Combatant[S] | None:
        return self.combatants.get(combatant_id) if combatant_id else None

    def opponents(self, who: Combatant[S]) -> list[Combatant[S]]:
        """Those of the other side who still fight."""
        fights = self.game.fights_on
        return [other for other in self.everyone if other.side != who.side and fights(other)]

    def any_opponent(self, who: Combatant[S]) -> Combatant[S] | None:
        """For a policy: one at random."""
        found = self.opponents(who)
        return found[self.roll("target", f"d{min(len(found), 1000)}").total - 1] if found else None

    def actor(self, by: Combatant[S] | None) -> Combatant[S]:
        if by is None:
            raise Refusal(
                "It is nobody's turn. Begin one with `next`, or say who acts with by=WHO."
            )
        return by

    def option(self, name: str) -> str:
        return self.options.get(name) or self.game.house_rules[name].values[0]

    def say(
        self, text: str, *about: Combatant[S] | None, public: bool | str = False, tone: Tone = ""
    ) -> None:
        """Log a line for the GM. Players get it only if `public`: True, or other words.

        Public words hold no foe's numbers, and `about` lists everyone whom they name.
        """
        if self.unattended:
            return
        named = [who for who in about if who]
        shown = text if public is True else public or ""
        if any(who.secret for who in named):
            shown = ""
        ids = tuple(who.id for who in named) if shown else ()
        self.events.append(Event(text, shown, ids, tone))

    def tell(self, who: Combatant[S], text: str, vaguely: str = "") -> None:
        """Log a line with numbers in it. Of a foe, the players get only `vaguely`, if anything."""
        self.say(text, who, public=who.side == "party" or vaguely)

    def announce(self, text: str, *about: Combatant[S] | None, tone: Tone = "") -> None:
        """Log a line for everyone."""
        self.say(text, *about, public=True, tone=tone)

    def announce_all(self, words: str, about: Sequence[Combatant[S]]) -> None:
        """`words` has a `{}` for their names. The players get those whom they know of."""
        known = [who for who in about if not who.secret]
        public = words.format(names(known)) if known else False
        self.say(words.format(names(about)), *known, public=public)

    def warn(self, text: str) -> None:
        """The GM outranks the rules: say what is irregular, and go ahead."""
        if not self.unattended and Event(text, tone="warning") not in self.events:
            self.say(text, tone="warning")

    def tally(
        self,
        kind: str,
        who: Combatant[S],
        by: Combatant[S] | None = None,
        amount: int = 0,
        detail: str = "",
    ) -> None:
        if not self.unattended:
            self.tallies.append(Tally(kind, who.id, by.id if by else None, int(amount), detail))

    def settle(self, outcome: str | None, total: int) -> None:
        """Record the step's latest check."""
        self.outcome, self.total = outcome, total

    def roll(
        self,
        name: str,
        dice: str,
        who: Combatant[S] | None = None,
        *,
        own: bool = False,
        prompt: str = "",
        odds: Callable[[Dice], str] | None = None,
        plus_skill: bool = False,
        unasked: bool = False,
    ) -> Roll:
        """A named roll.

        `own` marks an attack, damage, check or save that a player would roll for their PC.
        `odds` words the chances, for the preview and the question. `plus_skill` says that a
        called total may hold bonuses that the tracker does not know. An `unasked` roll is
        never a question, whoever rolls the dice.
        """
        parsed = parse_dice(dice)
        if isinstance(self.chance, Unattended):
            return throw(parsed, self.chance.faces, explain=False)
        rule = self.option("dice")
        ask = rule == "table" or (rule == "players" and own and who is not None and who.pc)

        def question(key: str) -> Question:
            about = prompt or (f"{who}, {name}" if who else name.capitalize())
            return Question(name, f"{about}: roll {parsed.text}", key, odds=_odds(odds, parsed))

        roll = self.chance.roll(name, parsed, who.id if who else "", ask and not unasked, question)
        if parsed.dice and not plus_skill and not parsed.can_show(roll.total):
            self.warn(f"{parsed.text} cannot show {roll.total}.")
        return roll

    def choose(
        self,
        name: str,
        choices: Sequence[Choice],
        default: str,
        who: Combatant[S] | None = None,
        *,
        prompt: str | None = None,
    ) -> str:
        """A named choice. With a prompt it is asked; without one, the default is taken."""
        return self.chance.choose(name, who.id if who else "", choices, default, prompt)

    def supplied(self, name: str, who: Combatant[S]) -> bool:
        """Whether the command offers a roll or choice that is never asked for."""
        return self.chance.supplied(name, who.id)

    def offered(self, name: str, who: Combatant[S]) -> str | None:
        """Take the next value of a choice that is never asked for."""
        return self.chance.take(name, who.id) if self.supplied(name, who) else None


def _odds(word: Callable[[Dice], str] | None, dice: Dice) -> str:
    try:
        return word(dice) if word else ""
    except Refusal:  # dice too many for exact odds can still be rolled
        return ""


def names(combatants: Iterable[Combatant[Any]]) -> str:
    return listing((who.name for who in combatants), "and")

"""The working copy of an encounter that a rule reads and changes.

A rule that is refused or asks a question simply drops its table, so nothing is ever half done.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, NamedTuple

from attrs import evolve

from beacon_engine.dice.notation import Dice, parse_dice
from beacon_engine.dice.roller import Roll, throw, throw_quickly
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Meaningless, Refusal
from beacon_engine.model.facts import Checked, CombatantFact, Fact, Overkill, RanOut
from beacon_engine.model.state import Encounter, Fight, S
from beacon_engine.model.steps import Choice, Command, Event, Question, Tone

from .combatant import Combatant, names
from .protocols import Protocols
from .rolls_and_choices import RollsAndChoices, Unattended


class Call(NamedTuple):
    """A roll or a choice that a rule is about to make."""

    name: str
    who: str  # the id in `NAME@WHO=`, if any
    owners: Sequence[str]  # the ids of the PCs whose players would make it; none if the GM would
    dice: Dice | None = None  # none for a choice
    what: str = ""  # public words for it


class Table(Generic[S]):
    """An encounter that can be changed, with the dice, log and facts of the step in play."""

    def __init__(
        self,
        game: "Protocols[S, Table[S]]",
        encounter: Encounter[S],
        inputs: RollsAndChoices | None = None,
        step: int = 0,
    ) -> None:
        self.game, self.rules, self.view, self.step = game, game.rules, game.view, step
        self.inputs = inputs or RollsAndChoices(Command(""))
        self.unattended = self.inputs.unattended  # nobody reads the words, so none are built
        self.plays_itself = isinstance(self.inputs, Unattended)  # a forecast, with words or not
        self.style = self.inputs.style
        self.using = ""  # the attack or power in play, which a forecast credits with its harm
        self.harm: dict[tuple[str, str], int] = {}  # by its dealer's id, and what they used
        self.events: list[Event] = []
        self.facts: list[Fact] = []
        self.outcome: str | None = None
        self.total: int | None = None
        self.reactions: Sequence[Callable[[Data], None]] = ()  # each plays one of the command's
        self.on_call: Callable[[Call], None] | None = None
        self.load(encounter)

    def load(self, encounter: Encounter[S]) -> None:
        """Take up this state. Combatants found before then are no longer the table's."""
        self.title, self.seed = encounter.title, encounter.seed
        self.combatants = {key: Combatant(key, each) for key, each in encounter.combatants.items()}
        fight = encounter.fight
        self.started, self.round, self.phase = fight.started, fight.round, fight.phase
        self.active = self.find(fight.active)
        self.marks, self.sharing = dict(fight.marks), fight.sharing
        self.options: Mapping[str, str] = encounter.options  # replaced whole, as homebrew is
        self.numbers = dict(encounter.numbers)
        self.clocks, self.homebrew = encounter.clocks, encounter.homebrew
        self.hushed = encounter.hushed
        self.brief, self.offers = encounter.brief, encounter.offers
        self.triggers = encounter.triggers  # replaced whole, so an unchanged one needs no diff
        self.has_waves = any(who.arrives is not None for who in self.combatants.values())
        self.size: int | None = None  # `make_room` counts it, once something large comes

    def freeze(self) -> Encounter[S]:
        active = self.active.id if self.active else None
        return Encounter(
            self.game.name,
            self.title,
            self.seed,
            Fight(self.started, self.round, self.phase, active, self.marks, self.sharing),
            {key: who.freeze() for key, who in self.combatants.items()},
            dict(self.options),
            self.clocks,
            self.numbers,
            self.homebrew,
            self.hushed,
            self.brief,
            self.triggers,
            self.offers,
        )

    @property
    def everyone(self) -> Iterable[Combatant[S]]:
        """All who are here. A wave that waits is not, so no rule need think of it."""
        if self.has_waves:
            return [who for who in self.combatants.values() if who.arrives is None]
        return self.combatants.values()

    @property
    def waiting(self) -> list[Combatant[S]]:
        return [who for who in self.combatants.values() if who.is_waiting] if self.has_waves else []

    def state(self, who: Combatant[S]) -> str:
        """`waiting`, or else what the game says."""
        return "waiting" if who.is_waiting else self.rules.state(who)

    def group_of(self, who: Combatant[S]) -> list[Combatant[S]]:
        """All who share its turn, in the order added. It is one of them."""
        if who.group is None or who.is_waiting:
            return [who]
        return [other for other in self.everyone if other.group == who.group]

    @property
    def acting(self) -> list[Combatant[S]]:
        """All whose turn it is. `active` is the first."""
        if self.active is None:
            return []
        if self.active.group is None and not self.sharing:
            return [self.active]
        among = self.everyone if self.sharing else self.group_of(self.active)
        return list(filter(self.is_acting, among))

    def is_acting(self, who: Combatant[S]) -> bool:
        active = self.active
        if self.sharing and active and active.id in self.sharing:
            return who is active or (who.begun and who.id in self.sharing)
        if active is None or active.group is None or who is active:
            return who is active
        return who.begun and who.group == active.group

    @property
    def living(self) -> list[Combatant[S]]:
        return [who for who in self.everyone if not self.is_dead(who)]

    def is_dead(self, who: Combatant[S]) -> bool:
        return self.rules.state(who) == "dead"

    def find(self, combatant_id: str | None) -> Combatant[S] | None:
        return self.combatants.get(combatant_id) if combatant_id else None

    def opponents(self, who: Combatant[S]) -> list[Combatant[S]]:
        """Those of the other side who still fight."""
        found, rules, side = [], self.rules, who.side
        for other in self.everyone:
            if other.side != side and rules.fights_on(other):
                found.append(other)
        return found

    def any_opponent(self, who: Combatant[S]) -> Combatant[S] | None:
        """A random opponent, for tactics."""
        found = self.opponents(who)
        return self.any_of(found) if found else None

    def any_of(self, found: Sequence[Combatant[S]]) -> Combatant[S]:
        sides = len(found) if len(found) < 1000 else 1000
        if isinstance(self.inputs, Unattended):
            return found[self.inputs.faces(sides) - 1]
        return found[self.roll("target", f"d{sides}").total - 1]

    def actor(self, by: Combatant[S] | None) -> Combatant[S]:
        """The combatant who acts. Refuses if there is none."""
        if by is None:
            raise Meaningless(
                "It is nobody's turn. Begin one with `next`, or say who acts with by=WHO."
            )
        return by

    def option(self, name: str) -> str:
        return self.options.get(name) or self.rules.house_rules[name].values[0]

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
        if shown and any(who.is_unknown for who in named):
            shown = ""
        ids = tuple([who.id for who in named]) if shown else ()
        self.events.append(Event(text, shown, ids, tone))

    def tell(self, who: Combatant[S], text: str, vaguely: str = "") -> None:
        """Log a line with numbers in it. Of a foe, the players get only `vaguely`, if anything."""
        self.say(text, who, public=who.side == "party" or vaguely)

    def announce(self, text: str, *about: Combatant[S] | None, tone: Tone = "") -> None:
        """Log a line for everyone."""
        self.say(text, *about, public=True, tone=tone)

    def announce_all(self, words: str, about: Sequence[Combatant[S]], tone: Tone = "") -> None:
        """Log `words` with the names in place of its `{}`. The players' line omits secret ones."""
        known = [who for who in about if not who.is_unknown]
        public = words.format(names(known)) if known else False
        self.say(words.format(names(about)), *known, public=public, tone=tone)

    def warn(self, text: str) -> None:
        """Log, once, that the GM is breaking a rule. The command still goes ahead."""
        if not self.unattended and Event(text, tone="warning") not in self.events:
            self.say(text, tone="warning")

    @property
    def warnings(self) -> list[str]:
        return [event.text for event in self.events if event.tone == "warning"]

    @property
    def keeps_facts(self) -> bool:
        """A forecast needs them only for its triggers."""
        return not self.unattended or bool(self.triggers)

    def credit_harm(self, who: Combatant[S], by: Combatant[S] | None, amount: int) -> None:
        """Count damage to the other side, so that a forecast can say what decides the fight."""
        if by is not None and by.side != who.side and amount > 0:
            key = by.id, self.using
            self.harm[key] = self.harm.get(key, 0) + amount

    def report_running_out(self, who: Combatant[S], had: int) -> None:
        """For a game whose hit points stop at 0 or fill again. Call it before `Damaged`."""
        if self.triggers:
            self.report(RanOut(who.id, had, gm_only=True))

    def report_overkill(self, who: Combatant[S], by: str | None, amount: int) -> None:
        """Call it after `Damaged`. A foe's would give its hit points away."""
        if amount > 0:
            self.report(Overkill(who.id, by, amount, gm_only=who.side != "party"))

    def report(self, fact: Fact) -> None:
        """Record a fact. One about a secret combatant is for the GM alone."""
        if self.unattended and not self.triggers:
            return
        if isinstance(fact, CombatantFact) and self.combatants[fact.who].is_unknown:
            fact = evolve(fact, gm_only=True)
        self.facts.append(fact)

    def record_check(self, outcome: str | None, total: int) -> None:
        """Set the step's `outcome` and `total`. The latest check stands."""
        self.outcome, self.total = outcome, total

    def report_check(self, who: Combatant[S], what: str, outcome: str | None, total: int) -> None:
        """Record one combatant's check or save, as a fact too. The total is for the GM alone."""
        self.record_check(outcome, total)
        self.report(Checked(who.id, what, total, outcome, gm_only=True))

    def roll(
        self,
        name: str,
        dice: str,
        who: Combatant[S] | None = None,
        *,
        own: bool = False,
        by: Sequence[Combatant[S] | None] = (),
        what: str = "",
        prompt: str = "",
        odds: Callable[[Dice], str] | None = None,
        plus_skill: bool = False,
        unasked: bool = False,
    ) -> Roll:
        """A named roll.

        `own` marks an attack, damage, check or save that a player would roll for their PC, or
        with no `who`, a roll that the players make together. `by` are those who roll it, where
        that is not `who`. `what` names it for their players, who never see the prompt.
        `odds` describes the chances, for the preview and the question. `plus_skill` says that a
        called total may hold bonuses that the tracker does not know. An `unasked` roll is
        never a question, whoever rolls the dice.
        """
        parsed = parse_dice(dice)
        if isinstance(self.inputs, Unattended):
            return (throw_quickly if self.unattended else throw)(parsed, self.inputs.faces)
        rolled_by = self.option("dice")
        ask = rolled_by == "table" or (rolled_by == "players" and own and (who is None or who.pc))
        if self.on_call:
            owners = [each.id for each in by or [who] if own and each and each.pc]
            self.on_call(Call(name, who.id if who else "", owners, parsed, what))

        def question(key: str) -> Question:
            about = prompt or (f"{who}, {name.replace('_', ' ')}" if who else name.capitalize())
            return Question(name, f"{about}: roll {parsed.text}", key, odds=_odds(odds, parsed))

        roll = self.inputs.roll(name, parsed, who.id if who else "", ask and not unasked, question)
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
        own: bool = False,
        prompt: str | None = None,
    ) -> str:
        """A named choice. With a prompt it is asked; without one, the default is taken.

        An `own` choice is for `who`'s player to make, so its words hold nothing of a foe's.
        """
        if self.on_call:
            owners = [who.id] if own and who and who.pc else []
            self.on_call(Call(name, who.id if who else "", owners, what=prompt or ""))
        if self.style != "plain":
            return self.game.tactics.choose(self, name, who, choices, default)
        return self.inputs.choose(name, who.id if who else "", choices, default, prompt)

    def supplied(self, name: str, who: Combatant[S]) -> bool:
        """Whether the command supplies a roll or choice that is never asked for."""
        return self.inputs.supplied(name, who.id)

    def supplied_choice(self, name: str, who: Combatant[S]) -> str | None:
        """Take the next value of a choice that is never asked for."""
        return self.inputs.take(name, who.id) if self.inputs.supplied(name, who.id) else None

    def react(self, name: str, who: Combatant[S], **defaults: object) -> bool:
        """Play the next reaction that an amendment has put at this choice, if there is one.

        `defaults` are the arguments that it takes from what set it off.
        """
        index = self.supplied_choice(name, who)
        if index is None:
            return False
        inputs = self.inputs
        was = inputs.reacting, inputs.reaction, inputs.hit
        inputs.reacting, inputs.reaction = True, f"r{index}"
        self.reactions[int(index)](defaults)
        inputs.reacting, inputs.reaction, inputs.hit = was
        return True


def _odds(describe: Callable[[Dice], str] | None, dice: Dice) -> str:
    try:
        return describe(dice) if describe else ""
    except Refusal:  # dice too many for exact odds can still be rolled
        return ""

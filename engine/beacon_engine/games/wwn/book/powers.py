"""The shape of a spell, an art or a creature's own power, which homebrew shares."""

from typing import Literal, TypeAlias

from attrs import field

from beacon_engine.model.errors import Refusal
from beacon_engine.model.frozen import frozen
from beacon_engine.model.text import unknown
from beacon_engine.rules.rulebook import AMOUNT

from .amounts import check_amount
from .modifiers import Modifiers

Targets: TypeAlias = Literal["self", "one", "several", "allies", "foes", "none"]
SPANS = ("round", "turn", "their-turn", "scene", "day", "held")
"""What `lasts` takes beside a number of rounds. `turn` is until the user's next turn, and
`their-turn` until the target's next one ends."""

OCCASIONS = {
    "hit": "the user's attack has hit",
    "missed": "the user's attack has missed",
    "felled": "the user has dropped someone",
    "struck": "an attack has hit the user",
    "spared": "an attack has missed the user",
    "hurt": "the user has taken damage",
    "fell": "the user has dropped",
    "ally-hit": "an ally's attack has hit",
    "foe-hurt": "a foe has taken damage",
    "foe-morale": "foes have stood a morale check",
    "ally-hurt": "an ally has taken damage",
    "ally-fell": "an ally has dropped",
    "foe-fell": "a foe has dropped",
    "casting": "a foe has cast a spell",
    "own-casting": "the user has cast a spell",
    "failed-save": "the user has failed a save",
    "ally-failed-save": "an ally has failed a save",
    "foe-saved": "a foe has made a save",
    "failed-check": "the user has failed a skill check",
}


@frozen(kw_only=True)
class Power:
    """What it costs, whom it is for, and what it does to each of them."""

    text: str = ""
    classes: tuple[str, ...] = ()  # its tradition, or the classes whose art it is
    level: int = 1  # a spell's; for an art, the class level that it needs
    action: Literal["main", "move", "both", "on-turn", "instant", "none"] = "main"
    effort: Literal["", "scene", "day", "held"] = ""
    effort_covers: bool = False  # while its point is committed, more uses cost none
    once: Literal["", "round", "scene", "day"] = ""
    targets: Targets = "one"
    hostile: bool = False  # it is meant for a foe, though no other key says so
    attack: str = field(default="", metadata=AMOUNT)  # a hit bonus, if it must hit
    damage: str = field(default="", metadata=AMOUNT)
    type: str = ""  # of its damage
    nonlethal: bool = False
    mundane: bool = False  # nothing that guards against magic helps
    healing: str = field(default="", metadata=AMOUNT)
    strain: str = field(default="", metadata=AMOUNT)  # each target's
    own_strain: str = field(default="", metadata=AMOUNT)
    save: Literal["", "physical", "evasion", "mental", "luck"] = ""
    save_mod: str = field(default="", metadata=AMOUNT)  # added to the targets' saves
    saved: Literal["half", "nothing"] = "nothing"  # the damage after a save, which stops `gives`
    gives: str = ""
    saved_gives: str = ""  # the effect for a target who saves
    strength: str = field(default="", metadata=AMOUNT)  # the effect's level
    lasts: str = field(default="", metadata=AMOUNT)  # rounds, or one of SPANS
    clears: tuple[str, ...] = ()
    slays_hd: str = field(default="", metadata=AMOUNT)  # kills outright at or under these
    most_hd: str = field(default="", metadata=AMOUNT)  # affects nothing greater
    suits: tuple[str, ...] = ()  # tags, or `living`; the forecast uses it on nobody else
    needs_lull: bool = False  # it takes peace, time or something made ready, so no forecast uses it
    occasion: tuple[str, ...] = ()  # when it is offered as a reaction
    always: Modifiers | None = None  # holds for whoever has it

    def __attrs_post_init__(self) -> None:
        for amount in self._amounts:
            check_amount(amount)
        for occasion in self.occasion:
            if occasion not in OCCASIONS:
                raise unknown(occasion, OCCASIONS, "occasion")
        if self.level < 0:
            raise Refusal("A level is at least 0.")
        if self.saved_gives and not self.save:
            raise Refusal("An effect for those who save needs a save.")

    @property
    def _amounts(self) -> tuple[str, ...]:
        rounds = "" if self.lasts in SPANS else self.lasts
        dealt = (self.attack, self.damage, self.healing, self.strain, self.own_strain)
        return (*dealt, self.save_mod, self.strength, rounds, self.slays_hd, self.most_hd)

    @property
    def effects(self) -> tuple[str, ...]:
        """The effects that it names."""
        return tuple(filter(None, (self.gives, self.saved_gives, *self.clears)))

    @property
    def touches_targets(self) -> bool:
        """Whether its keys do anything to a target."""
        dealt = (self.attack, self.damage, self.healing, self.strain, self.save, self.slays_hd)
        return any(dealt) or bool(self.effects)

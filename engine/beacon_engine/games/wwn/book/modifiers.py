"""What changes a number: the keys that effects, foci, class abilities and arts share."""

from typing import Literal, TypeAlias, get_args

from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal
from beacon_engine.model.frozen import frozen
from beacon_engine.model.text import unknown
from beacon_engine.rules.flat_damage import check_flat_keys

from .amounts import Amount, check_amount

Twice: TypeAlias = Literal["", "best", "worst"]
NumberKey: TypeAlias = Literal[
    "ac", "hit", "damage", "shock", "reduction", "saves", "checks", "initiative", "morale",
    "speed", "max_hp", "attacks", "base_ac", "ac_cap", "shock_as_ac", "least_hit", "least_skill",
    "power_damage", "to_be_hit", "shock_cap",
]  # fmt: skip
DiceKey: TypeAlias = Literal[
    "extra_damage", "miss_damage", "retaliates", "regenerates", "check_dice", "unarmed", "drains"
]
FlagKey: TypeAlias = Literal[
    "helpless", "stops_shock", "no_main", "no_move", "no_healing", "no_casting", "half_speed",
    "fearless", "magic_weapon", "always_hits", "stabilizes", "stays_up", "dies_at_zero",
    "defenseless",
]  # fmt: skip
TwiceKey: TypeAlias = Literal["hit_twice", "damage_twice", "saves_twice", "attacked_twice"]
ENDINGS = {
    "attack": "the bearer attacks",
    "hit": "the bearer hits",
    "harm": "the bearer hits or deals Shock",
    "attacked": "the bearer is attacked",
    "hurt": "the bearer takes damage",
    "save": "the bearer makes a saving throw",
    "check": "the bearer makes a skill check",
    "fall": "the bearer drops to 0 HP",
}


@frozen(kw_only=True)
class Modifiers:
    """Amounts read the bearer's sheet, and `{strength}` is an effect's level.

    All the words of `when` must hold, and none of `unless`. A word is
    - of the bearer: `unarmored`, `burdened`, `shieldless`, `unhurt`, `level-3` (or higher), or an
      effect, focus or art that they have;
    - of an attack, made or suffered: `melee`, `ranged`, `thrown`, `armed`, `unarmed`, `weapon`
      (any attack), `subtle`, `two-handed`, `surprise`, `at-caster`, the weapon's name, `magic` or
      `nonmagical`;
    - of an attack made: `favored`, and `to-NAME` for its target's tag, or an effect that the
      attacker gave it;
    - of harm or a save: the damage type, the kind of save, `magic` or `nonmagical`, `shock`;
    - of a check: its skill.
    `a/b` is either word. `resists`, `immune` and `vulnerable` take the same words, and `all`.
    """

    ac: Amount = 0
    hit: Amount = 0
    damage: Amount = 0  # added to a hit's, and not to Shock
    shock: Amount = 0  # added to the Shock of a weapon that has any
    power_damage: Amount = 0  # added to a spell's or an art's
    to_be_hit: Amount = 0  # added to hit rolls against the bearer
    reduction: Amount = 0  # taken off each hit and each Shock on its bearer
    saves: Amount = 0
    checks: Amount = 0
    initiative: Amount = 0
    morale: Amount = 0
    speed: Amount = 0  # in feet
    max_hp: Amount = 0
    attacks: Amount = 0  # more for each Main
    base_ac: Amount = 0  # in place of worse armor; Dex and a shield still count
    ac_cap: Amount = 0
    shock_cap: Amount = 0  # the most that one Shock deals to the bearer
    shock_as_ac: Amount = 0  # the bearer's Shock takes any target to have this AC
    least_hit: Amount = 0  # in place of a lower hit bonus
    least_skill: Amount = ""  # in place of a lower level, in skill checks
    extra_damage: Amount = ""  # dice added to a hit
    miss_damage: Amount = ""  # dice dealt by a miss, on top of any Shock
    retaliates: Amount = ""  # dice dealt to whoever hits the bearer in melee
    drains: Amount = ""  # dice healed by a hit, up to what its victim loses
    regenerates: Amount = ""  # dice healed as the bearer's turn starts
    check_dice: str = ""  # in place of a skill check's 2d6
    unarmed: Amount = ""  # in place of the dice of an unarmed attack
    unarmed_shock: str = ""  # such as `{punch}/15`
    grants: str = ""  # a weapon, which the bearer has at hand
    hit_twice: Twice = ""
    damage_twice: Twice = ""
    saves_twice: Twice = ""
    attacked_twice: Twice = ""  # `worst`: attackers keep the worse of two hit rolls
    resists: tuple[str, ...] = ()  # takes half, rounded down
    immune: tuple[str, ...] = ()
    vulnerable: tuple[str, ...] = ()  # takes double
    helpless: bool = False
    stops_shock: bool = False
    no_main: bool = False
    no_move: bool = False
    no_healing: bool = False
    no_casting: bool = False
    half_speed: bool = False
    fearless: bool = False  # never fails a morale check
    magic_weapon: bool = False  # the bearer's attacks count as magic
    always_hits: bool = False
    stabilizes: bool = False  # a mortal injury leaves the bearer stable
    stays_up: bool = False  # at 0 HP
    dies_at_zero: bool = False  # with no mortal injury first
    defenseless: bool = False  # is always hit, for full dice, and resists nothing
    when: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    also: "Modifiers | None" = None  # more of them, with a `when` of their own

    def __attrs_post_init__(self) -> None:
        damage, reduction = self.damage, self.reduction
        check_flat_keys(
            damage if isinstance(damage, int) else 0,
            reduction=reduction if isinstance(reduction, int) else 0,
        )
        for key in _NUMBERS:
            if amount := getattr(self, key):
                if isinstance(amount, int) and abs(amount) > limits.NUMBER:
                    raise Refusal(f"The limit for {key} is {limits.NUMBER:,}.")
                check_amount(amount, dice=False)
        for key in _DICE:
            check_amount(getattr(self, key))
        if self.unarmed_shock:
            points, _, limit = self.unarmed_shock.rpartition("/")
            if not (points and (limit == "-" or (limit.isascii() and limit.isdigit()))):
                raise Refusal("Unarmed Shock is written as 2/13, 3/- or {punch}/15.")
            check_amount(points, dice=False)


_NUMBERS: tuple[str, ...] = get_args(NumberKey)
_DICE: tuple[str, ...] = get_args(DiceKey)


def check_endings(words: tuple[str, ...]) -> None:
    for word in words:
        if word not in ENDINGS:
            raise unknown(word, ENDINGS, "such ending as")

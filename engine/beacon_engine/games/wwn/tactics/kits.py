"""What a combatant has to fight with, worked out once for a sheet and its effects."""

from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple

from attrs import Factory, define

from beacon_engine.model.text import exact

from ..book import Book
from ..rules.arms import arms_of
from ..rules.attack_rolls import AttackOptions, words_of
from ..rules.attacks import armor_turns
from ..rules.conditions import defense, helpless, is_plain, reason_for
from ..rules.modifiers import armor_class, from_effects, has_shield, total_of
from ..rules.strikes import Strike, strike_of, strike_with
from ..stats import Combatant, Sheet, Table, book
from .averages import average, hit_chance
from .owning import has_powers

if TYPE_CHECKING:
    from .powers import Option

_USUAL_AC = 13
_MOST_KEPT = 1024


class Odds(NamedTuple):
    """One weapon against one target."""

    strike: Strike
    hits: float  # the chance
    shock: int  # of a miss, if no shield stops it
    share: float  # of the damage, that gets past their defenses


@define(eq=False)
class Kit:
    sheet: Sheet
    rules: Book  # it and the sheet are kept so that no other can take their identity
    strikes: list[Strike]
    options: "list[Option]"  # the powers that are used on a turn
    reactions: "list[Option]"
    ac: int
    threat: float  # the damage of a usual round
    armed: float  # the same with weapons alone
    idle: bool  # an effect takes their Main action
    odds: "dict[Kit, list[Odds]]" = Factory(dict)


_KITS: dict[object, Kit] = {}


def kit_of(table: Table, who: Combatant) -> Kit:
    """The key holds all that a kit depends on, so that no fight's play depends on an earlier."""
    stats, rules = who.stats, book(table)
    key = (
        id(stats.sheet),
        id(rules),
        who.pc,
        stats.wielded,
        stats.hp >= stats.sheet.max_hp,
        *[(e.name, e.kind, e.detail, e.level, e.source) for e in who.effects],
        *[each.name for each in who.counters],
        who.id,
    )
    if (kit := _KITS.get(key)) is None:
        if len(_KITS) >= _MOST_KEPT:
            _KITS.clear()
        kit = _KITS[key] = _pack(table, who)
    return kit


def _pack(table: Table, who: Combatant) -> Kit:
    strikes, usable = _strikes(table, who), []
    if has_powers(table, who):
        from .powers import options_of

        usable = options_of(table, who)
    by_weapon = (s.attacks * hit_chance(s.bonus, _USUAL_AC) * average(s.damage) for s in strikes)
    armed = max(0.5, *by_weapon)
    by_power = (average(each.damage) for each in usable if each.damage)
    return Kit(
        who.stats.sheet,
        book(table),
        strikes,
        [each for each in usable if not each.known.power.occasion],
        [each for each in usable if each.known.power.occasion],
        armor_class(table, who).total,
        max([armed, *by_power]),
        armed,
        bool(reason_for(table, who, "helpless") or reason_for(table, who, "no_main")),
    )


_OCCASIONS: dict[object, tuple[frozenset[str], Kit]] = {}


def reactors(table: Table, occasions: Collection[str]) -> list[Combatant]:
    """Those who have an Instant for one of these. It is asked at every blow, so it is quick."""
    found, rules = [], id(book(table))
    for who in table.everyone:
        sheet = who.stats.sheet
        if not (sheet.classes or sheet.chosen_arts or sheet.powers or sheet.spells or who.counters):
            continue
        key = id(sheet), rules, *[each.name for each in who.counters]
        if (known := _OCCASIONS.get(key)) is None:
            if len(_OCCASIONS) >= _MOST_KEPT:
                _OCCASIONS.clear()
            kit = kit_of(table, who)
            own = frozenset(name for each in kit.reactions for name in each.known.power.occasion)
            known = _OCCASIONS[key] = own, kit
        if not known[0].isdisjoint(occasions):
            found.append(who)
    return found


def _strikes(table: Table, who: Combatant) -> list[Strike]:
    """What is in hand comes first. Nobody drops a shield for a two-handed weapon."""
    counted = filter(None, (exact(each.name, book(table).weapon) for each in who.counters))
    carried = [strike_with(table, who, arm) for arm in arms_of(table, who)]
    found = [
        strike_of(table, who),
        *(each for each in carried if not ("2H" in each.traits and has_shield(who))),
        *(strike_of(table, who, name) for name in counted),
    ]
    return [each for place, each in enumerate(found) if each not in found[:place]]


def odds_against(table: Table, who: Combatant, kit: Kit, target: Combatant) -> list[Odds]:
    theirs = kit_of(table, target)
    if (odds := kit.odds.get(theirs)) is None:
        odds = kit.odds[theirs] = [odds_of(table, who, target, each) for each in kit.strikes]
    return odds


def odds_of(table: Table, who: Combatant, target: Combatant, strike: Strike) -> Odds:
    how = AttackOptions(ranged=strike.ranged, magic=bool(strike.enchantment))
    about = words_of(table, who, target, strike, how)
    ac = armor_class(table, target, "AP" in strike.traits, about).total
    bonus = strike.bonus + total_of(from_effects(table, who, "hit", about, standing=False))
    shock = 0
    if strike.shock and not strike.ranged and not reason_for(table, target, "stops_shock", about):
        reaches = armor_class(table, target, about=about).total <= strike.shock.limit
        shock = strike.shock.points if reaches else 0
    turned = "magic" not in about and armor_turns(table, target, strike, how)
    share = 0 if turned else share_taken(table, target, about)
    return Odds(strike, hit_chance(bonus, ac), shock, share)


def share_taken(table: Table, target: Combatant, about: Collection[str]) -> float:
    """How much of such damage they take: none, half, all or double."""
    if is_plain(target):
        return 1
    if defense(table, target, "immune", about):
        return 0
    doubled = 2 if defense(table, target, "vulnerable", about) else 1
    return doubled / 2 if defense(table, target, "resists", about) else doubled


def can_act(table: Table, who: Combatant) -> bool:
    return not (helpless(table, who) or who.has("fleeing"))

"""How a combatant's weapons and named attacks are shown, with their working."""

from collections.abc import Sequence

from beacon_engine.language.words import quote
from beacon_engine.model.views import Line, Move, Pane, Span, dim, line

from ..rules.arms import STAND_IN, arms_of, in_hand, lacks_weapon
from ..rules.modifiers import Modifier, modifiers_text, signed
from ..rules.strikes import Strike, strike_with
from ..stats import Combatant, Table


def bonus_and_count(strike: Strike) -> str:
    """`+5`, or `+5×2` for two attacks."""
    return signed(strike.bonus) + (f"×{strike.attacks}" if strike.attacks > 1 else "")


def _label(strike: Strike) -> str:
    name = strike.name.replace("-", " ") or "attack"
    return name[0].upper() + name[1:] + (f"+{strike.enchantment}" if strike.enchantment else "")


def attack_moves(table: Table, who: Combatant) -> list[Move]:
    """They keep their numbers when another is taken in hand."""
    arms, held, moves = arms_of(table, who), in_hand(table, who), []
    for arm in arms:
        strike = strike_with(table, who, arm)
        assumed = arm == STAND_IN and lacks_weapon(table, who)
        brief = line(
            dim(" (assumed)" if assumed else ""), f" {bonus_and_count(strike)}, {strike.damage}"
        )
        about = line(brief, f", Shock {strike.shock}" if strike.shock else "")
        words = "" if arm == held else f"with={quote(arm)}"
        label = Span(_label(strike), "strong" if arm == held else "")
        moves.append(Move(strike.name or "attack", "attack", words, label, about, brief))
    return moves


def _worked(what: str, figure: object, parts: Sequence[Modifier], start: str = "") -> Line:
    """`Hit +5 = 3 Warrior + 1 Stab + 1 Str`."""
    added = (start + modifiers_text(parts)).removeprefix(" + ")
    added = f"−{added[3:]}" if added.startswith(" − ") else added
    return line(dim(f"  {what:<6} "), str(figure), dim(f" = {added}" if added else ""))


def working_pane(table: Table, who: Combatant) -> Pane:
    """How each figure that the sheet does not give outright comes about."""
    lines: list[Line] = []
    for arm in arms_of(table, who):
        strike = strike_with(table, who, arm)
        hit, dice, damage, shock = strike.working
        if any(amount for _, amount in (*hit, *damage)):
            lines.append([Span(_label(strike), "strong")])
            lines.append(_worked("Hit", signed(strike.bonus), hit))
            has_parts = any(amount for _, amount in damage)
            lines.append(_worked("Damage", strike.damage, damage, dice if has_parts else ""))
            if strike.shock:
                lines.append(_worked("Shock", strike.shock, shock))
    return Pane("How the attacks add up", lines)

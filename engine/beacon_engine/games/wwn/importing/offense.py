"""Turning printed attacks, damage, THAC0 and Shock into fields."""

import re

from beacon_engine.importing.drafts import Draft, is_no_figure
from beacon_engine.importing.text import tidy
from beacon_engine.model import limits
from beacon_engine.model.text import fold, listing, quoted

from . import printed_values
from .attack_lists import Attack, read_attacks
from .printed_values import weapon_word, with_bonus

_BARE_BONUS = re.compile(r"([+-]? ?[0-9]{1,9})(?: ?[x*] ?([0-9]{1,9}))?", re.I)
_BARE_COUNT = re.compile(r"x? ?([0-9]{1,9})", re.I)
_BARE_DAMAGE = re.compile(r"(?:Wpn|[0-9]*+d[0-9]++)(?:[+-](?:[0-9]*+d)?[0-9]++)*+|[0-9]++", re.I)
_DICE_SUM = re.compile(r"[0-9d+*()-]++|[0-9]*+d[0-9%]++[0-9dkhl!+*-]*+", re.I)
_BESIDE_HIT_DICE = re.compile(r"\( ?(?:ab ?)?([+-][0-9]{1,2}) ?\)", re.I)
_NO_ATTACK = re.compile(r"0$|(?:no|none|nil|n/a|see|varies)\b|[-?~]*$", re.I)
_ROLLED_COUNT = re.compile(r"[0-9]?d[0-9]", re.I)
_RIDER = re.compile(r"\([^()]*?[a-z]{3}|[0-9] ?(?:\+|plus|and) ?[a-z]{3}", re.I)


def sort_attack_labels(draft: Draft) -> None:
    """`Atk` and `Attack` may each head a bonus or a list. Leave only bare bonuses under `atk`."""
    printed = draft.printed
    listed, bonus = printed.get("attacks", ""), printed.get("atk", "")
    second = tidy(draft.seconds.get("attacks", "")[: limits.LINE])
    if not bonus and second[:1] in "+-" and _BARE_BONUS.fullmatch(second):
        printed["atk"] = second
        del draft.seconds["attacks"]
    elif _BARE_BONUS.fullmatch(listed) and (not bonus or listed[0] in "+-" or second):
        # YAML drops the sign of `attack: +6`.
        is_data = draft.record.shape in ("front matter", "fence", "document")
        may_be_bonus = is_data or bool(printed.keys() & {"shock", "inst", "skill"})
        if listed[0] in "+-" or (may_be_bonus and draft.labels.get("attacks") == "attack"):
            printed["atk"] = printed.pop("attacks")
            if draft.seconds.pop("attacks", ""):
                printed["attacks"] = second
    elif bonus and "attacks" not in printed and not is_no_figure(bonus):
        is_count = "thac0" in printed and bonus.isdigit() and draft.labels.get("atk") == "atk"
        is_list = re.search(r"^[+-]|[0-9(]", bonus) and not _BARE_BONUS.fullmatch(bonus)
        if draft.record.shape == "row":
            is_list = is_list and bool(re.search(r"[ (/,]", bonus))
        if is_count or is_list or (draft.record.shape == "block" and bonus[0].isalpha()):
            printed["attacks"] = printed.pop("atk")


def has_attack_bonus(draft: Draft) -> bool:
    printed = draft.printed
    return bool(
        printed_values.first_number(printed.get("atk", "")) is not None
        or _BARE_BONUS.fullmatch(printed.get("atk", ""))
        or _BESIDE_HIT_DICE.search(printed.get("hd", ""))
        or re.match(r"(?:[0-9]{1,2} ?x? ?)?[a-z ]{0,40}\+[0-9]", printed.get("attacks", ""), re.I)
    )


def convert_offense(draft: Draft) -> None:
    """Must come before the hit dice are taken, since a bonus may stand beside them."""
    _attack_bonus(draft)
    listed, damage = draft.printed.pop("attacks", ""), draft.printed.pop("dmg", "")
    if listed and _NO_ATTACK.match(listed):
        draft.leave_out("attacks", listed)
        listed = ""
    elif found := re.fullmatch("([357])/2", listed):
        draft.give("attacks", int(found[1]) // 2, listed, "for two rounds")
        listed = ""
    bare_damage = weapon_word(damage).replace(" ", "")
    is_plain = _BARE_DAMAGE.fullmatch(bare_damage) or (
        "d" in bare_damage.lower() and _DICE_SUM.fullmatch(bare_damage)
    )
    if found := _BARE_COUNT.fullmatch(listed):
        draft.fields["attacks"] = found[1]
    if (found or not listed) and (is_plain or not damage):
        draft.fields |= {"dmg": bare_damage} if damage else {}
    else:
        _attack_list(draft, listed, damage)
    _folded_columns(draft)


def _attack_bonus(draft: Draft) -> None:
    text, thac0 = draft.printed.pop("atk", ""), draft.printed.pop("thac0", "")
    if found := _BARE_BONUS.fullmatch(text):
        draft.fields["atk"] = found[1].replace(" ", "")
        draft.fields |= {"attacks": found[2]} if found[2] else {}
    elif (bonus := printed_values.first_number(text)) is not None:
        draft.give("atk", f"{bonus:+}", text)
    elif found := _BESIDE_HIT_DICE.search(draft.printed.get("hd", "")):
        draft.give("atk", found[1], found[0], "beside the hit dice")
    elif (bonus := printed_values.thac0_bonus(thac0)) is not None:
        draft.give("atk", f"{bonus:+}", f"THAC0 {thac0}")
    elif text:
        draft.cannot_read("atk", text)
    elif thac0:
        draft.leave_out("atk", f"THAC0 {thac0}")


def _attack_list(draft: Draft, listed: str, damage: str) -> None:
    first, *rest = attacks = read_attacks(listed, damage)
    given: dict[str, object] = {}
    if first.bonus is not None and "atk" not in draft.fields:
        given["atk"] = f"{first.bonus:+}"
    if first.times:
        given["attacks"] = first.times
    elif _ROLLED_COUNT.match(listed) and damage:
        draft.leave_out("attacks", listed, "a rolled number")
        draft.prose.append(f"Attacks: {listed}")
    if first.dmg:
        given["dmg"] = first.dmg
    elif damage and " " not in damage and not listed:
        draft.cannot_read("dmg", damage)
    elif damage or first.name or first.bonus is None:
        draft.leave_out("dmg", damage or listed, "no dice")
    if given:
        draft.fields |= {field: str(value) for field, value in given.items()}
        texts = listing(map(quoted, filter(None, (listed, damage))), "and")
        values = listing((f"{field} {value}" for field, value in given.items()), "and")
        draft.said.append(f"{values} {'come' if len(given) > 1 else 'comes'} from {texts}")
    if any(each.dmg for each in rest):
        _named_attacks(draft, [each for each in attacks if each.dmg])
    if diceless := [quoted(each.name) for each in rest if each.name and not each.dmg]:
        draft.said.append(f"with no dice, {listing(diceless, 'and', 6)} can be no named attack")
    # What the fields cannot hold stays in the GM's sight.
    for label, text, is_lost in (
        ("Attacks", listed, diceless or (first.name and not first.dmg)),
        ("Damage", damage, re.search("[a-z]{3}|[/,]", damage, re.I) and not is_no_figure(damage)),
    ):
        if text and (is_lost or _RIDER.search(text)):
            draft.prose.append(f"{label}: {text}")


def _named_attacks(draft: Draft, attacks: list[Attack]) -> None:
    """The first is among them, so that it can be chosen by its name too."""
    if "attack" in draft.printed:
        return
    written, names = [], {}
    for place, attack in enumerate(attacks, 1):
        name = attack.name
        if not name or fold(name) in names:
            name = f"{name or 'Attack'} {place}"
        names[fold(name)] = name
        bonus = "" if attack.bonus is None else f"{attack.bonus:+}"
        written.append(f"{name}, {bonus}, {attack.dmg}, , {attack.times or 1}")
    draft.fields["attack"] = "; ".join(written)
    draft.said.append(f"its named attacks are {listing(names.values(), 'and', 6)}")


def _folded_columns(draft: Draft) -> None:
    """A table may give the damage bonus, and the two halves of a Shock, a column each."""
    printed, fields = draft.printed, draft.fields
    if (bonus := printed.pop("dmg_bonus", "0")).strip("+-0."):
        dmg, whole = fields.get("dmg", "Wpn"), re.fullmatch(r"([+-]?[0-9]{1,9})(?:\.0+)?", bonus)
        fields["dmg"] = with_bonus(dmg, int(whole[1])) if whole else f"{dmg}+{bonus}"
    shock, amount, limit = (printed.pop(key, "") for key in ("shock", "shock_dmg", "shock_ac"))
    if limit and shock and "/" not in shock:
        amount, shock = shock, ""
    if amount and not shock:
        shock = re.sub(r"\.0+\b", "", f"{amount}/{limit or '-'}")
    if not shock.strip("-"):
        return
    if is_no_figure(shock) and printed_values.shock(weapon_word(shock))[:3] not in ("Wpn", "non"):
        draft.leave_out("shock", shock)
    elif re.search("[(,;]", shock):
        draft.give("shock", printed_values.shock(shock), shock)
    else:
        fields["shock"] = printed_values.shock(shock)

"""Turning the printed values of one file into this game's fields, old-school ones included."""

import re
from collections.abc import Sequence

from beacon_engine.importing.drafts import Draft
from beacon_engine.importing.text import tidy_value
from beacon_engine.model import limits

from ..book.hit_dice import WHOLE, HitDice, hit_dice
from . import printed_values
from .offense import convert_offense, has_attack_bonus, sort_attack_labels
from .printed_values import ARMOR_SUM, ArmorClass, armor_class, first_number

_UNARMORED = 10
_OWN_TERMS = ("shock", "shock_dmg", "inst", "skill")
_CONVERTED = (
    "ac", "hd", "hp", "atk", "thac0", "attacks", "dmg", "speed", "ml", "save", "save_as", "effort",
    "dmg_bonus", "shock_ac", *_OWN_TERMS,
)  # fmt: skip
_PLAIN_AC = re.compile(r"(?:ac ?)?[+-]?[0-9]+ ?a?", re.I)
_PLAIN_DICE = re.compile(r"[0-9]+(?: ?d ?8| ?hd)?", re.I)
_PLAIN_SPEED = re.compile(r"[0-9]+ ?(?:'|ft\.?|feet)?", re.I)
_HIT_POINTS = re.compile(rf"([0-9]{{1,3}}(?:,[0-9]{{3}})+|[0-9]{{1,9}})(?: ?hps?)?{WHOLE}", re.I)
_ROLLED = re.compile(r"[0-9]{0,4} ?d ?[0-9]", re.I)
_POINTS_BESIDE = re.compile(
    r"[(\[,] ?(?:hp:? ?([0-9]{1,6})\b|([0-9]{1,6})(?: ?(?:/|,|-|to|or) ?[0-9]{1,6}){0,12}+"
    r" ?(?:hps?|hit points?)\b( ?(?:/|per) ?(?:hd|hit die|die|head))?)",
    re.I,
)
_AVERAGE = re.compile(r" ?[(\[] ?([0-9]{1,6})(?: ?hps?)? ?[)\]]", re.I)
_OTHER_SAVES = re.compile(
    r"[a-z][a-z .:-]{0,20}[+-]?[0-9]|nh\b|(?:[0-9]{1,2}\W{1,3}){4}[0-9]", re.I
)


def convert_values(drafts: Sequence[Draft]) -> None:
    """Convert every creature of a file. Whether it is old-school is judged from them all."""
    drafts = [draft for draft in drafts if not draft.record.problem]
    for draft in drafts:
        _tidy(draft)
        sort_attack_labels(draft)
    armors = [_printed_armor(draft) for draft in drafts]
    marked = [
        bool(armor and armor.is_pair) or _has_thac0(draft)
        for draft, armor in zip(drafts, armors, strict=True)
    ]
    values = [armor.value for armor in armors if armor]
    all_low = bool(values) and min(values) < _UNARMORED and max(values) <= _UNARMORED
    file_is_old = any(marked) or all_low
    for draft, armor, is_marked in zip(drafts, armors, marked, strict=True):
        own_terms = draft.record.shape == "actor" or (not is_marked and _in_own_terms(draft))
        old_school = file_is_old and not own_terms
        _armor(draft, armor, old_school, own_terms)
        convert_offense(draft)
        _health(draft)
        _speed(draft, old_school)
        _save(draft)
        for field in ("ml", "inst", "skill", "effort"):
            _number(draft, field)
        if draft.record.shape == "block" and not draft.fields.keys() & {"ac", "hd", "hp"}:
            draft.problem = draft.problem or "It has no number for its AC, HD or HP."


def _tidy(draft: Draft) -> None:
    for field in draft.printed.keys() & _CONVERTED:
        value = draft.printed.pop(field)
        if value is not None and (text := tidy_value(str(value)[: limits.LINE + 1])):
            # What is too long goes on unread, to be refused by its limit.
            (draft.fields if len(text) > limits.LINE else draft.printed)[field] = text


def _printed_armor(draft: Draft) -> ArmorClass | None:
    """An AC under a label that calls it ascending counts as a pair with any other."""
    armor = armor_class(draft.printed.get("ac", ""))
    for label, text in draft.record.labelled if armor and not armor.is_pair else ():
        if label.lower().startswith(("aac", "ascending")) and (ascending := armor_class(text)):
            return ArmorClass(ascending.value, is_pair=ascending != armor)
    return armor


def _has_thac0(draft: Draft) -> bool:
    return bool(draft.printed.get("thac0", "").strip("-"))


def _in_own_terms(draft: Draft) -> bool:
    texts = (draft.printed.get(field, "") for field in _OWN_TERMS)
    return (
        any(first_number(text) is not None for text in texts)
        or draft.printed.get("shock", "").lower().startswith(("wpn", "none"))
        or has_attack_bonus(draft)
    )


def _armor(draft: Draft, armor: ArmorClass | None, old_school: bool, own_terms: bool) -> None:
    if not (text := draft.printed.pop("ac", "")):
        return
    if armor is None:
        draft.cannot_read("ac", text)
        return
    is_low = armor.value < _UNARMORED and not armor.is_pair
    is_low = is_low and not draft.labels.get("ac", "").startswith(("aac", "ascending"))
    if is_low and old_school:
        draft.give("ac", ARMOR_SUM - armor.value, text, "taken as descending")
    elif is_low and not own_terms and draft.record.shape == "block":
        draft.problem = (
            f"Its AC of {armor.value} may be descending, though others here are not. "
            f"If so, write `{armor.value} [{ARMOR_SUM - armor.value}]`; if not, add its `Atk`."
        )
    elif is_low and not own_terms:
        draft.give("ac", armor.value, text, "taken as ascending")
    elif _PLAIN_AC.fullmatch(text) and not armor.is_pair:
        draft.fields["ac"] = str(armor.value)
    else:
        draft.give("ac", armor.value, text)


def _health(draft: Draft) -> None:
    dice_text, points_text = draft.printed.pop("hd", ""), draft.printed.pop("hp", "")
    dice = hit_dice(dice_text)
    if dice_text and not dice:
        draft.cannot_read("hd", dice_text)
    if _ROLLED.match(points_text) and (rolled := hit_dice(points_text)):
        if found := _AVERAGE.match(rolled.rest):  # `2d8 (9)`
            draft.give("hp", found[1], points_text)
            dice, dice_text = (dice, dice_text) if dice else (rolled, points_text)
        elif not dice or (rolled.dice, rolled.hp) == (dice.dice, None):
            dice, dice_text = rolled, points_text
        else:
            draft.give("hp", rolled.hp or rolled.dice * 9 // 2, points_text, "the average")
    elif found := _HIT_POINTS.match(points_text):
        points = found[1].replace(",", "")
        if found.end() == len(points_text):
            draft.fields["hp"] = points
        else:
            draft.give("hp", points, points_text)
        bracketed = points_text[found.end() :].lstrip(" ([")
        if not dice and _ROLLED.match(bracketed):
            dice, dice_text = hit_dice(bracketed), points_text
    elif points_text:
        draft.cannot_read("hp", points_text)
    if dice:
        if _PLAIN_DICE.fullmatch(dice_text) and dice_text != points_text:
            draft.fields["hd"] = str(dice.dice)
        else:
            draft.give("hd", dice.dice, dice_text)
        if "hp" not in draft.fields:
            _points_of(draft, dice)


def _points_of(draft: Draft, dice: HitDice) -> None:
    """The hit points that are printed beside the hit dice, or else their average."""
    if found := _POINTS_BESIDE.search(dice.rest):
        points = int(found[1] or found[2]) * (dice.dice if found[3] else 1)
        draft.give("hp", points, found[0].lstrip("([, "))
    elif dice.hp:
        draft.fields["hp"] = str(dice.hp)
        draft.said.append(f"hp is {dice.hp}, from its hit dice")


def _speed(draft: Draft, old_school: bool) -> None:
    if not (text := draft.printed.pop("speed", "")):
        return
    speed = printed_values.speed(text, old_school)
    if speed is None:
        draft.cannot_read("speed", text)
    elif speed.how or not _PLAIN_SPEED.fullmatch(text):
        draft.give("speed", speed.feet, text, speed.how)
        draft.prose += [f"Move: {text}"] if speed.has_others else []
    else:
        draft.fields["speed"] = str(speed.feet)


def _save(draft: Draft) -> None:
    text, save_as = draft.printed.get("save", ""), draft.printed.pop("save_as", "")
    if _OTHER_SAVES.match(text) or re.match("[+-][0-9]", text):
        draft.leave_out("save", draft.printed.pop("save"), "another game's")
    elif save_as:
        draft.leave_out("save", save_as, "another game's")
    _number(draft, "save")


def _number(draft: Draft, field: str) -> None:
    if not (text := draft.printed.pop(field, "")):
        return
    number = first_number(text)
    if number is None:
        draft.cannot_read(field, text)
    elif text.strip("+- ").isdigit():
        draft.fields[field] = str(number)
    else:
        draft.give(field, number, text)

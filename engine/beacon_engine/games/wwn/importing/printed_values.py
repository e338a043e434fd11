"""The ways in which Worlds Without Number statistics are printed, turned into field values."""

import re

from beacon_engine.model.data import Data

_FEET_A_METER = 3  # as the author's own games convert it
_HIT_DICE = re.compile(r"([0-9]{1,3})(?: ?d ?([0-9]{1,3}))?(?: ?([+-]) ?([0-9]{1,3}))?\**", re.I)
_HIT_POINTS = re.compile(r"([0-9]+) ?hp", re.I)
_ATTACKS = re.compile(r"([+-]? ?[0-9]+) ?[x*] ?([0-9]+)", re.I)
_SPEED = re.compile(
    r"(?:[a-z]+:? )?([0-9]{1,6}) ?(?:(m|meters|metres)\b|'|ft\b|feet\b|$|(?= ))", re.I
)


def with_bonus(amount: str, bonus: int) -> str:
    """`1d8+1` and 2 make `1d8+3`; `2` and 1 make `3`."""
    amount = amount.replace(" ", "")
    if not bonus:
        return amount
    if re.fullmatch("[0-9]{1,9}", amount):
        return str(max(0, int(amount) + bonus))
    if found := re.search("[+-][0-9]{1,9}$", amount):
        amount, bonus = amount[: found.start()], bonus + int(found[0])
    return f"{amount}{bonus:+}" if bonus else amount


def _hit_dice(text: str) -> Data:
    """Hit dice that are not plain d8s bring their average as hit points."""
    if found := _HIT_POINTS.fullmatch(text):
        return {"hd": "1", "hp": found[1]}
    if text in ("1/2", "½", "0.5"):
        return {"hd": "1", "hp": "2"}
    if not (found := _HIT_DICE.fullmatch(text)):
        return {"hd": text}
    count, sides = int(found[1]), int(found[2] or 8)
    more = int(found[3] + found[4]) if found[3] else 0
    average = {"hp": str(max(1, count * (sides + 1) // 2 + more))} if sides != 8 or more else {}
    return {"hd": found[1], **average}


def _shock(text: str) -> str:
    amount, slash, limit = text.replace(" ", "").partition("/")
    if amount.lower() in ("none", "no", "-", "0"):
        return "none"
    limit = limit.lower().removeprefix("ac")
    return amount + slash + ("-" if limit in ("any", "all", "--") else limit)


def _weapon_word(text: str) -> str:
    return re.sub(r"^(?:by )?(?:wpn|weapon)\b\.?", "Wpn", text, flags=re.I)


def as_fields(written: Data) -> Data:
    """Printed values as `add` takes them. What is not understood is left for `add` to refuse."""
    fields = dict(written)
    if "hd" in fields:
        fields = _hit_dice(fields.pop("hd")) | fields
    if found := _ATTACKS.fullmatch(fields.get("atk", "")):
        fields = {"attacks": found[2]} | fields | {"atk": found[1]}
    if found := _SPEED.match(fields.get("speed", "")):
        fields["speed"] = str(int(found[1]) * (_FEET_A_METER if found[2] else 1))
    for name, mark in (("ac", " ?a$"), ("save", r"\+$"), ("attacks", "^x")):
        if name in fields:
            fields[name] = re.sub(mark, "", fields[name], flags=re.I)
    if "dmg" in fields:
        fields["dmg"] = _weapon_word(fields["dmg"]).replace(" ", "")
    if (bonus := fields.pop("dmg_bonus", "0")).strip("+-0."):
        dmg, whole = fields.get("dmg", "Wpn"), re.fullmatch(r"([+-]?[0-9]{1,9})(?:\.0+)?", bonus)
        fields["dmg"] = with_bonus(dmg, int(whole[1])) if whole else f"{dmg}+{bonus}"
    amount, limit = fields.pop("shock_dmg", ""), fields.pop("shock_ac", "")
    if limit and "/" not in fields.get("shock", "/"):
        amount = fields.pop("shock")
    if amount:
        fields.setdefault("shock", re.sub(r"\.0+\b", "", f"{amount}/{limit or '-'}"))
    if "shock" in fields:
        fields["shock"] = _shock(_weapon_word(fields["shock"]))
    return fields

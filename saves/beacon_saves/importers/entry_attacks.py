"""The attacks among an entry's actions, put as a stat block prints them."""

import re
from collections.abc import Callable

_DICE = re.compile(r"\b[0-9]{0,3}d[0-9]{1,3}\b(?: ?[+-] ?[0-9]{1,3}\b(?!d))?", re.I)
_ROLL_TO_HIT = re.compile(r"\b1?d20\b", re.I)
_BONUS = re.compile(
    r"^([+-][0-9]{1,2})\b|([+-][0-9]{1,2}) to hit|(?:attack(?: roll)?|to hit):? ([+-][0-9]{1,2})\b"
    r"|\b1?d20 ?([+-] ?[0-9]{1,2})\b",
    re.I,
)
_COUNT = re.compile(r"(?<![a-z])x ?([1-9])\b|\b([1-9]) ?(?:x|attacks)\b", re.I)
_SHOCK = re.compile(r"\bshock:? ([0-9]{1,2} ?/ ?(?:AC ?)?(?:[0-9]{1,2}|-|any))", re.I)
_NOT_PLAIN = re.compile(r"\bsav(?:e|ing)\b|\bheal|\bregain|\bsummon|\brecharge", re.I)
_ASIDE = re.compile(r"\([^()]*+\)")
_WORD = re.compile(r"[^\W\d_][\w'-]*+")


def _first(action: dict[str, str], *keys: str) -> str:
    return next((action[key] for key in keys if action.get(key)), "")


def _found(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.search(text)
    return found[found.lastindex or 0] if found else ""


def _bonus(action: dict[str, str]) -> str:
    bonus = _first(action, "attackbonus", "tohit", "bonus", "atk", "ab", "hit")
    bonus = _found(_BONUS, action["text"]).replace(" ", "") or bonus
    return f"+{bonus}" if bonus.isdecimal() else bonus


def _damage(action: dict[str, str]) -> str:
    """Its dice, if it is an attack. Dice that go with a save and no roll to hit make none."""
    if given := _first(action, "damagedice", "damage", "dmg"):
        dice = _found(_DICE, given) or (given if given.isdecimal() else "")
        more = action.get("damagebonus", "")
        return f"{dice}+{more}" if dice and more.isdecimal() and more != "0" else dice
    text = action["text"]
    is_attack = _bonus(action) or (
        re.search("attack|damage|^[0-9d]", text, re.I) and not _NOT_PLAIN.search(text)
    )
    return _found(_DICE, _ROLL_TO_HIT.sub("", text)) if is_attack else ""


def attack_labels(
    actions: list[dict[str, str]],
    labelled: list[tuple[str, str]],
    field_of: Callable[[str], str | None],
) -> list[tuple[str, str]]:
    """The labels, and after them what the actions give that they do not."""
    attacks = [(action, dice.replace(" ", "")) for action in actions if (dice := _damage(action))]
    if not attacks:
        return labelled
    listed = []
    for action, dice in attacks:
        name = " ".join(_WORD.findall(_ASIDE.sub("", action["name"])))
        count = _first(action, "count", "number", "times", "attacks", "quantity")
        count = count or _found(_COUNT, f"{action['name']} {action['text']}") or "1"
        figures = ", ".join(filter(None, (_bonus(action), dice)))
        listed.append(f"{count} x {name if name and not field_of(name) else 'attack'} ({figures})")
    first = attacks[0][0]
    more = {
        "atk": _bonus(first),
        "attacks": ", ".join(listed),
        "shock": first.get("shock") or _found(_SHOCK, first["text"]),
    }
    # A bare count says less than a list of several attacks, and all but the dice of a single one.
    counts = (label for label, text in labelled if label.lower() != "attack" and text.isdecimal())
    if any(field_of(label) == "attacks" for label in counts):
        if attacks[1:]:
            labelled = [("attacks", more["attacks"]), *labelled]
        more |= {"attacks": "", "dmg": "" if attacks[1:] else attacks[0][1]}
    return [*labelled, *((label, text) for label, text in more.items() if text)]

"""Made-up collections of creatures, for timing imports."""

from random import Random

_LORE = (
    "It keeps to the reed beds by day, and follows lanterns by night. Ferrymen leave it **salt**, "
    "and say that it has never yet taken a boat that did so. See also [[Places/The Fens|the fens]]."
)
_SHAPES = (
    "---\nstatblock: true\nname: {name}\nac: {ac}\nhit_dice: {hd}d8\nspeed: 30 ft\nstats:\n"
    "  - Morale: {ml}\n  - Instinct: 4\nskillsaves:\n  - Attack: +{hd}\nactions:\n"
    '  - name: Bite\n    desc: "1d8, and the victim is held"\n---\n\n{lore}\n',
    "# {name}\n\n{lore}\n\n```statblock\nname: {name}\nac: {ac}\nhp: {hp}\nhit_dice: {hd}d8\n"
    "speed: 40 ft\ntraits:\n  - name: Slippery\n    desc: It cannot be held.\n```\n",
    "---\ntags: [fen]\n---\n# {name}\n\n{lore}\n\n**AC** {low} [{ac}], **HD** {hd}+1 ({hp}hp), "
    "**Att** 2 × claw (1d4), 1 × bite (1d8), **THAC0** 17 [+2], **MV** 120' (40'), **ML** {ml}\n\n"
    "- **Surprise:** On 1 to 4, among reeds.\n",
    "# {name}\n\n| Armor Class | {ac} |\n| --- | --- |\n| Hit Dice | {hd} |\n| Damage | 1d6 |\n"
    "| Move | 30' |\n| Morale | {ml} |\n\n{lore}\n",
)


def _creatures(count):
    random = Random(1)
    for number in range(count):
        hd, ac, ml = random.randint(1, 12), random.randint(11, 18), random.randint(5, 12)
        name = f"Fen Beast of Pool {number}th"
        yield {"name": name, "hd": hd, "hp": hd * 4, "ac": ac, "low": 19 - ac, "ml": ml}


def write_vault(folder, count):
    """A note for each creature, in four layouts by turns, fifty to a subfolder."""
    for number, creature in enumerate(_creatures(count)):
        path = folder / f"region {number // 50}" / f"{creature['name']}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(_SHAPES[number % len(_SHAPES)].format(lore=_LORE, **creature), "utf-8")
    return folder


def write_table(path, count):
    row = "| {name} | {hd} | {ac} | +{hd} x2 | 1d8 | 30' | {ml} |\n"
    rows = "".join(row.format(**creature) for creature in _creatures(count))
    path.write_text(f"| Name | HD | AC | Atk | Dmg | Move | ML |\n{'| --- ' * 7}|\n{rows}")
    return path

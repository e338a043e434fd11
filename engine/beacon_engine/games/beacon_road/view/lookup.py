"""What can be looked up, beside the effects."""

from collections.abc import Iterator

from beacon_engine.language.fields import spell
from beacon_engine.model.views import Entry

from ..book import Power, Weapon, rulings
from ..catalog import abilities
from ..stats import Table, book
from .panes import power_cost


def _weapon_text(weapon: Weapon) -> str:
    return ", ".join(
        said
        for applies, said in (
            (True, f"{weapon.die} {'/'.join(weapon.types)}"),
            (weapon.two_handed, f"{weapon.two_handed} in two hands"),
            (weapon.hands == 2, "needs both hands"),
            (weapon.reach, f"reach {weapon.reach} feet"),
            (weapon.range, f"{'thrown' if weapon.reach else 'range'} {weapon.range} feet"),
            (weapon.light, "light: disadvantage to Wreck"),
            (weapon.heavy, "heavy: disadvantage to Finesse"),
            (weapon.piercing, "piercing"),
        )
        if applies
    )


def _power_text(power: Power) -> str:
    said = [f"{power_cost(power)}.", power.text]
    if power.vs:
        number = {"one": "one", "half": "half the rating in", "rating": "the rating in"}
        plus = " + an attribute die" if power.attribute_die else ""
        damage = (
            f"; {number[power.dice]} {power.die} dice{plus}, {'/'.join(power.types)}"
            if power.dice
            else ""
        )
        said.append(f"Roll {power.roll} vs {spell(power.vs).upper()}{damage}.")
    if power.needs:
        sizes = {"body": "BODY d", "mind": "MIND d", "will": "WILL d"}
        needs = (
            "a shield" if n == "shield" else f"{sizes.get(n, n + ' ')}{v}"
            for n, v in power.needs.items()
        )
        said.append(f"Needs {', '.join(needs)}.")
    return " ".join([*said, power.map]).strip()


def entries(table: Table) -> Iterator[Entry]:
    yield from (Entry(name, "power", _power_text(each)) for name, each in book(table).power.items())
    yield from (
        Entry(name, "weapon", _weapon_text(each)) for name, each in book(table).weapon.items()
    )
    yield from (Entry(name, "ability", each.text) for name, each in abilities().items())
    for kind, named in rulings().items():
        yield from (Entry(name, kind, text) for name, text in named.items())

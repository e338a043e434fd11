"""What can be looked up, beside the effects."""

from collections.abc import Iterator

from beacon_engine.language.fields import spell
from beacon_engine.model.views import Entry, Pane, Span

from ..book import Power, Weapon, rulings
from ..rules.catalog import BASIC_MOVES, abilities
from ..rules.presets import BLOODLINES, BUILDS, MAGNITUDES
from ..stats import WITH_SPECIAL_BOXES, Combatant, Table, book
from .flat_rules import lasting_words
from .moves import power_cost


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


def _power_text(power: Power, who: Combatant | None = None) -> str:
    said = [f"{power_cost(power, who)}.", power.text]
    plus = " + an attribute die" if power.attribute_die else ""
    written = f"{power.damage}{plus} {'/'.join(power.types) or 'damage'}"
    if power.vs:
        number = {"one": "one", "half": "half the rating in", "rating": "the rating in"}
        damage = (
            f"; {number[power.dice]} {power.die} dice{plus}, {'/'.join(power.types)}"
            if power.dice
            else ""
        )
        damage = f"; {written}" if power.damage else damage
        said.append(
            f"Roll {power.roll or 'the usual attack'} vs {spell(power.vs).upper()}{damage}."
        )
    elif power.damage:
        said.append(f"Deals {written}, with no roll to hit.")
    if power.healing:
        said.append(f"Heals {'its user ' if power.harms else ''}{power.healing}.")
    if power.needs:
        sizes = {"body": "BODY d", "mind": "MIND d", "will": "WILL d"}
        needs = (
            "a shield" if n == "shield" else f"{sizes.get(n, n + ' ')}{v}"
            for n, v in power.needs.items()
        )
        said.append(f"Needs {', '.join(needs)}.")
    return " ".join(filter(None, (*said, power.map)))


def _ability_text(table: Table, name: str) -> str:
    """Homebrew under a printed name adds to that ability."""
    said = [_printed_ability_text(name)] if name in abilities() else []
    if rule := book(table).ability_rules.get(name):
        words = lasting_words(rule)
        said += [rule.text, f"Automatic: {words}." if words else "The GM applies it."]
    return (
        " ".join(filter(None, said)) or "Kept by name only. Homebrew of this name gives it rules."
    )


def _printed_ability_text(name: str) -> str:
    ability = abilities()[name]
    how = {
        "automatic": "Automatic.",
        "used": f"Used as a power (`power {name}`).",
        "text": "The GM applies it.",
    }
    said = [ability.text, how[ability.kind], f"From: {ability.source}."]
    if name in WITH_SPECIAL_BOXES:
        said.append("It gives 2 + Tier special boxes.")
    if ability.detail in ("action", "damage type", "pact"):
        said.append(f"Its {ability.detail} is chosen with it (after a `:`).")
    return " ".join(said)


def _listed_power_text(table: Table, who: Combatant, name: str) -> str:
    if power := book(table).power.get(name):
        return _power_text(power, who)
    if name in BASIC_MOVES:
        return f"A basic move (`{BASIC_MOVES[name]}`)."
    return "Kept by name only. Homebrew of this name gives it rules."


def explained(table: Table, who: Combatant) -> list[Pane]:
    """What each of a combatant's powers and abilities does, and what it costs them."""
    powers, special = [], []
    for each in who.stats.sheet.powers:
        text = _listed_power_text(table, who, each.partition(":")[0])
        powers.append([Span(f"{each}: ", "strong"), Span(text)])
    for each in who.stats.sheet.abilities:
        name = each.partition(":")[0]
        text = _ability_text(table, name)
        special.append([Span(f"{each}: ", "strong"), Span(text)])
    panes = (Pane("Powers", powers), Pane("Special abilities", special))
    return [pane for pane in panes if pane.lines]


def entries(table: Table) -> Iterator[Entry]:
    yield from (Entry(name, "power", _power_text(each)) for name, each in book(table).power.items())
    yield from (
        Entry(name, "weapon", _weapon_text(each)) for name, each in book(table).weapon.items()
    )
    for name in {**abilities(), **book(table).ability}:
        yield Entry(name, "ability", _ability_text(table, name))
    yield from (Entry(name, "build", f"{each}.") for name, each in BUILDS.items())
    yield from (Entry(name, "bloodline", f"{each}.") for name, each in BLOODLINES.items())
    rows = " ".join(f"{number}: {row}." for number, row in enumerate(MAGNITUDES))
    yield Entry("magnitude", "rule", f"`add NAME magnitude=N` makes a creature. {rows}")
    for kind, named in rulings().items():
        yield from (Entry(name, kind, text) for name, text in named.items())

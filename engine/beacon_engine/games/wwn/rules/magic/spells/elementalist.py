"""The Elementalist's spells."""

from ....stats import Combatant, Table
from ..hooks import on_turn_start, on_use
from ..use import Use
from .common import form_of


@on_use("boreal-wings")
def give_wings(use: Use) -> None:
    for target in use.targets:
        lasts = "day" if use.level >= 8 else "scene"
        use.give(target, lasts=lasts, level=max(1, target.stats.sheet.speed))


@on_use("calcifying-scourge")
def calcify(use: Use) -> None:
    for target in use.targets:
        if use.saves(target):
            use.give(target, "slowed", "1d6")
        else:
            use.give(target)


@on_use("elemental-vallation")
def raise_a_wall(use: Use) -> None:
    element = form_of(
        use, fire="3d6 + level", water="2d6", air="unseen, 1d6 + level", earth="solid, 20 HP"
    )
    use.give(use.user, f"{element}-wall", "scene")


@on_use("fury-of-the-elements")
def loose_the_fury(use: Use) -> None:
    use.apply()
    use.give(use.user, "wandering-fury", "1d6")


@on_use("like-the-stones")
def take_a_form(use: Use) -> None:
    element = form_of(
        use,
        stone="3 less from all harm",
        water="seep through cracks",
        air="fly, +4 AC at range",
        fire="1d6 to those near",
    )
    use.give(use.user, f"{element}-form", "scene")


@on_turn_start("fire-form")
def remind_of_the_flames(table: Table, who: Combatant, _: None) -> None:
    table.say(f"{who} burns everyone in melee range: use fire-form on them.")


@on_use("pact-of-stone-and-sea")
def make_a_pact(use: Use) -> None:
    element = form_of(use, fire="and heat", earth="and stone", water="and drowning", air="wind")
    for target in use.targets:
        use.give(target, f"{element}-pact", "scene")

"""A character's class, with the working of what it gives."""

from beacon_engine.dice.notation import plus
from beacon_engine.model.views import Line, Span, dim, joined, line

from ..book.classes import title_of
from ..rules.advancement import extra_hp, reserves, spells_prepared
from ..rules.effort import CASTINGS
from ..rules.modifiers import modifiers_text, signed
from ..stats import Combatant, Sheet, Table
from .attacks import working_pane


def _hit_dice(level: int, each: int) -> str:
    return plus(f"{level}d6", each * level)


def _picks(label: str, taken: int, allowed: int) -> Line:
    return line(dim(f"{label} "), Span(f"{taken}/{allowed}", "warn" if taken > allowed else ""))


def _picked(sheet: Sheet) -> list[Line]:
    """How many are chosen, of as many as the level allows."""
    given = sheet.training
    arts = [name for name in sheet.chosen_arts if name not in given.arts]
    counts = (
        ("foci", sum(sheet.foci.values()), given.focus_picks),
        ("arts", len(arts), given.art_picks),
        ("spells", len(sheet.spells), spells_prepared(sheet)),
    )
    return [_picks(*each) for each in counts if any(each[1:])]


def working(table: Table, who: Combatant) -> list[Line]:
    sheet = who.stats.sheet
    if not sheet.classes:
        return []
    given, level = sheet.training, sheet.rank
    added = modifiers_text([("Con", sheet.mod("con") * level), *extra_hp(table, sheet)])
    lines = [
        line(dim("Chosen "), joined(_picked(sheet), " ")),
        line(dim("Hit dice "), _hit_dice(level, given.hit_die), dim(added)),
        line(dim("Base attack "), signed(given.attack)),
    ]
    if given.killing_blow:
        lines.append(line(dim("Killing Blow "), signed(given.killing_blow), dim(" = half level")))
    for each in reserves(sheet):
        label, working = title_of(each.name), f" = {each.working}"
        if each.name == CASTINGS and (casting := given.casting):
            label = "Spell points" if casting.by_points else "Castings"
            working = f"{working if casting.by_points else ''}, up to level {casting.spell_level}"
        lines.append(line(dim(f"{label} "), str(each.size), dim(working)))
    lines += [line(dim(f"{title_of(name)} "), value) for name, value in given.own.items()]
    return [*lines, *working_pane(table, who).lines]

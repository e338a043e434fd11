"""A combatant in one line: its row of the roster, and its vitals for the players."""

from collections.abc import Hashable, Sequence

from beacon_engine.model.views import (
    Column,
    Line,
    Span,
    boxes,
    dim,
    joined,
    line,
    meter,
    pips,
    text_of,
)

from ..book import DEFENSES
from ..rules.budgets import Action, budget
from ..rules.modifiers import Defense, defense
from ..rules.standing import standing
from ..stats import BOXES, Combatant, Stats, Table

COLUMNS = (
    Column("", 7, wide_only=True, health=True),
    Column("HP  ", 7, right=True, health=True),
    *(Column(name.upper(), 4, right=True) for name in DEFENSES),
    Column("Act", 3, fight_only=True),
    Column("React", 5, fight_only=True),
    Column("Stress", 6, right=True),
    Column("Armor", 5),
    Column("Shield", 4, short_title="Shld"),
    Column("Special", 4, short_title="Spec"),
)
_MOST_KNOWN = 256
_known: dict[Hashable, tuple[Stats, Sequence[Line]]] = {}  # it holds the stats, so no id is reused


def hp_left(who: Combatant) -> Span:
    stats = who.stats
    tone = "bad" if stats.state != "up" else "warn" if stats.is_staggered else ""
    return Span(f"{stats.hp}/{stats.sheet.full_hp}", tone)


def budget_pips(table: Table, who: Combatant, action: Action) -> Line:
    left = budget(table, who, action)
    return pips(left.left, left.allowed)


def defense_tone(shown: Defense) -> str:
    return (
        "bad" if shown.fixed_by or shown.total < shown.base else "good" if shown.modifiers else ""
    )


def cells(table: Table, who: Combatant) -> Sequence[Line]:
    """Most rows keep their stats and their standing from step to step, and so their cells."""
    key = (id(who.stats), standing(table, who), who.pc)
    if key not in _known:
        if len(_known) >= _MOST_KNOWN:
            _known.clear()
        _known[key] = (who.stats, tuple(map(tuple, _cells(table, who))))
    return _known[key][1]


def _cells(table: Table, who: Combatant) -> list[Line]:
    stats = who.stats
    defenses = [defense(table, who, name) for name in DEFENSES]
    gear = boxes_left(who)
    return [
        meter(stats.hp, stats.sheet.full_hp, 6),
        [hp_left(who), Span(" ½" if stats.is_staggered and stats.state == "up" else "  ", "warn")],
        *([Span(str(each.total), defense_tone(each))] for each in defenses),
        budget_pips(table, who, "act"),
        budget_pips(table, who, "react"),
        _stress_cell(who),
        *(gear.get(box, ()) for box in BOXES),
    ]


def _stress_cell(who: Combatant) -> Line:
    stress, limit = who.stats.stress, who.stats.sheet.max_stress
    if not who.pc:
        return ()
    if stress > limit:
        return [Span(f"{stress}/{limit}!", "bad strong")]
    return [Span(f"{stress}/{limit} ", "warn" if stress == limit else "" if stress else "dim")]


def boxes_left(who: Combatant) -> dict[str, Line]:
    stats, most = who.stats, who.stats.sheet.max_boxes
    return {box: boxes(stats.boxes(box), most(box)) for box in BOXES if most(box)}


def peril(who: Combatant) -> str:
    stats = who.stats
    if stats.state != "dying":
        return ""
    return f"dying {stats.hp}, dead at {stats.sheet.dead_at}".replace("-", "−")


def innate(who: Combatant) -> list[Span]:
    natures = (
        ("resists", who.stats.sheet.resistant),
        ("vulnerable to", who.stats.sheet.vulnerable),
    )
    return [dim(f"{word} {', '.join(types)}") for word, types in natures if types]


def notes(who: Combatant) -> list[Span]:
    return [Span(f"harm {harm.level}", "bad") for harm in who.stats.harm]


def stress_marked(who: Combatant) -> Line:
    stress, limit = who.stats.stress, who.stats.sheet.max_stress
    return line(dim("Stress "), Span(f"{stress}/{limit}", "bad" if stress > limit else ""))


def vitals(table: Table, who: Combatant) -> Line:
    """Padded, so that a party's rows line up."""
    stats, hp = who.stats, hp_left(who)
    parts = [
        line(meter(stats.hp, stats.sheet.full_hp), " " * max(1, 6 - len(hp.text)), hp, dim(" HP"))
    ]
    for action in ("act", "react"):
        dots = budget_pips(table, who, action)
        parts.append(line(dim(f"{action.capitalize()} "), dots, " " * (2 - len(text_of(dots)))))
    return joined([*parts, stress_marked(who)] if who.pc else parts)

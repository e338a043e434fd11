"""How a BEACON combatant is shown."""

from collections.abc import Iterator

from beacon_engine.model.state import Effect
from beacon_engine.model.text import counted, listing
from beacon_engine.model.views import (
    Column,
    Entry,
    Line,
    Pane,
    Span,
    boxes,
    dim,
    joined,
    line,
    meter,
    pips,
)
from beacon_engine.rules.effects import ending, label

from ..book import accuracy_words
from ..rules.attacks import arms
from ..rules.budgets import bars_to, left
from ..rules.phases import NUMBERS, PHASE_ACTIONS, PHASES, initiatives_left, present, titled
from ..stats import (
    DEFENSES,
    Combatant,
    Defense,
    Table,
    book,
    defense,
    explained,
    is_elite,
    rule_of,
    rulings,
    state,
)
from ..verbs.rounds import surge_cost

COLUMNS = (
    Column("Phase", 5, right=True),
    Column("", 6, wide_only=True),
    Column("HP", 7, right=True),
    Column("Wnd", 4),
    Column("Stress", 6, right=True),
    Column("Dodge", 5, right=True),
    Column("A-Def", 5, right=True),
)
_TURN = {"standard": "Action", "minor": "Minor", "movement": "Move"}


def _hp(who: Combatant) -> Span:
    hp, most = who.stats.hp, who.stats.sheet.max_hp
    return Span(f"{hp}/{most}", "bad" if not hp else "warn" if 2 * hp <= most else "")


def _stress(who: Combatant) -> Span:
    stress, most = who.stats.stress, who.stats.sheet.max_stress
    return Span(f"{stress}/{most}", "warn" if 2 * stress > most else "" if stress else "dim")


def _wounds(who: Combatant) -> Line:
    wounds, most = who.stats.wounds, who.stats.sheet.max_wounds
    return boxes(wounds, most, "bad") if most <= 4 else [Span(f"{wounds}/{most}")]


def _tone(table: Table, who: Combatant, what: Defense) -> str:
    change = defense(table, who, what) - getattr(who.stats.sheet, what)
    return "good" if change > 0 else "bad" if change else ""


def _initiative(table: Table, who: Combatant) -> Line:
    """Those that are over are dim, and one that is due stands out."""
    if who.pc:
        return [dim("any")]
    every = who.stats.sheet.initiative
    over = len(every) - len(initiatives_left(who))
    now = present(table) if table.started else 0
    tones = ["dim"] * over + ["accent strong" * (each <= now) for each in every[over:]]
    return joined(([Span(str(each), tone)] for each, tone in zip(every, tones, strict=True)), ",")


def cells(table: Table, who: Combatant) -> list[Line]:
    defenses: tuple[Defense, ...] = ("dodge", "adef")
    return [
        _initiative(table, who),
        meter(who.stats.hp, who.stats.sheet.max_hp, 6),
        [_hp(who)],
        _wounds(who) if who.pc else [dim("–")],
        [_stress(who)],
        *([Span(str(defense(table, who, d)), _tone(table, who, d))] for d in defenses),
    ]


def _figure(name: str, value: object, tone: str = "") -> Line:
    return [dim(f"{name} "), Span(str(value), tone)]


def vitals(table: Table, who: Combatant) -> Line:
    stats = who.stats
    parts: list[Line] = [line(meter(stats.hp, stats.sheet.max_hp), " ", _hp(who), dim(" HP"))]
    parts += [line(dim("Wounds "), _wounds(who))] * who.pc
    parts += [line(dim("Stress "), _stress(who))]
    parts += [_figure("Focus", stats.focus)] * bool(stats.focus)
    if who.begun:
        parts.append(joined((pips(left(who, budget), 1) for budget in _TURN), ""))
    return joined(parts)


def condition(who: Combatant) -> str:
    stats = who.stats
    marks = (
        (stats.wounds, counted(stats.wounds, "Wound")),
        (stats.stress, f"{stats.stress} Stress"),
        (stats.overstress, f"{stats.overstress} Overstress"),
        (stats.discord, f"{stats.discord} Discord"),
    )
    return ", ".join([_hp(who).text + " HP", *(said for count, said in marks if count)])


def _sheet(table: Table, who: Combatant) -> Pane:
    stats, sheet = who.stats, who.stats.sheet
    scores = [
        _figure("Armor", defense(table, who, "armor"), _tone(table, who, "armor")),
        _figure("Bulk", f"{sheet.bulk:+}"),
        _figure("Save", sheet.save_target),
    ]
    weapons = [
        line(Span(titled(name), "strong"), f" {sheet.grit:+}, {weapon}")
        for name, weapon in arms(table, sheet).items()
    ]
    pools = (("MP", stats.mp, sheet.max_mp), ("Recoveries", stats.recoveries, sheet.max_recoveries))
    reserves = [_figure(name, f"{now}/{most}") for name, now, most in pools if most]
    brief = [joined(scores), *weapons, *([joined(reserves)] if reserves else [])]
    workings = [
        [Span(explained(table, who, what), tone)]
        for what in DEFENSES
        if (tone := _tone(table, who, what))
    ]
    health = joined([line(dim("HP "), _hp(who)), line(dim("Stress "), _stress(who))])
    phases = listing((titled(PHASES[each - 1]) for each in sheet.initiative), "and")
    goes = [] if who.pc else [line(dim("Goes in "), phases)]
    title = f"{who} · elite" if is_elite(who) else who.name
    return Pane(title, [health, *goes, *workings, *brief], 0, brief)


def _turn(table: Table, who: Combatant) -> Pane:
    stats = who.stats
    budgets = [line(f"{name} ", pips(left(who, budget), 1)) for budget, name in _TURN.items()]
    reaction = line("React ", pips(not stats.reacted, 1))
    focus = _figure("Focus", stats.focus, "good" * bool(stats.focus))
    rest: list[Line] = []
    if paid := [each for each in stats.paid if each not in ("other", "readied")]:
        rest.append([Span(f"{counted(len(paid), 'attack')} paid for", "accent")])
    if who.pc:
        cost = f"{surge_cost(table, who)} Stress"
        rest.append(_figure("Surge", "used" if stats.surges else cost))
    open_to = [each for each in rulings()["reaction"] if each != "other" and not bars_to(who, each)]
    lines = [joined(budgets), joined([reaction, focus]), *rest]
    lines += [[dim(f"Reactions: {', '.join(open_to)}")]] * bool(open_to)
    brief = [joined(budgets[:2]), joined([budgets[2], reaction]), focus, *rest]
    return Pane("Surge turn" if stats.surging else "Turn", lines, 1, brief)


def _gist(table: Table, effect: Effect) -> str:
    """What it does, in a few words."""
    if not (rule := rule_of(table, effect.name, effect.kind)):
        return ""
    times = rule.times(effect.level)
    said = [f"{rule.tick_at(effect.level)} {rule.tick_type or 'a turn'}"] if rule.tick else []
    said += [f"{DEFENSES[d]} {by * times:+}" for d in DEFENSES if (by := getattr(rule, d))]
    said += [accuracy_words(rule.accuracy * times)] * bool(rule.accuracy)
    said += [f"attackers take {accuracy_words(rule.attacked * times)}"] * bool(rule.attacked)
    return ", ".join(said)


def _conditions(table: Table, who: Combatant) -> Pane:
    stats = who.stats
    lines: list[Line] = [[Span(state(who), "bad")]] * (state(who) != "up")
    marks = (("Wounds", stats.wounds), ("Overstress", stats.overstress), ("Discord", stats.discord))
    lines += [[Span(f"{name} {count}", "bad")] for name, count in marks if count]
    brief = list(lines)
    for effect in who.effects:
        tone = table.view.tone(effect)
        gist, until = _gist(table, effect), ending(table, effect.ends)
        brief.append([Span(label(table, effect), tone)])
        lines.append(line(brief[-1], gist and f" {gist}", dim(f" until {until}" if until else "")))
    return Pane("Conditions", lines, 2, brief)


def panes(table: Table, who: Combatant) -> list[Pane]:
    return [pane(table, who) for pane in (_sheet, _turn, _conditions)]


def entries(table: Table) -> Iterator[Entry]:
    for phase, actions in PHASE_ACTIONS.items():
        allowed = listing([*map(titled, actions), "Ready"]) if actions else "any action"
        number = NUMBERS[phase]
        yield Entry(phase, f"phase {number}", f"A PC may take {allowed}. Initiative {number} goes.")
    for kind, named in rulings().items():
        yield from (Entry(name, kind, text) for name, text in named.items())
    yield from (Entry(name, "weapon", str(each)) for name, each in book(table).weapon.items())

"""How a BEACON combatant is shown."""

from collections.abc import Iterator

from beacon_engine.language.words import quote
from beacon_engine.model.state import Effect
from beacon_engine.model.text import counted, listing
from beacon_engine.model.views import (
    Column,
    Line,
    Move,
    Pane,
    Span,
    boxes,
    dim,
    joined,
    line,
    meter,
    pips,
)
from beacon_engine.rules.effects import ending, gm_label
from beacon_engine.rules.flat_damage import flat_words
from beacon_engine.rules.moves import move_lines

from ..book import Score, accuracy_words, rulings
from ..rules.attacks import weapons_of
from ..rules.budgets import budget_left, reasons_against
from ..rules.channeling import channeled
from ..rules.phases import PHASES, initiatives_left, phase_number, titled
from ..rules.surge import surge_cost
from ..stats import (
    DEFENSES,
    Combatant,
    Defense,
    Table,
    abilities_of,
    defense,
    explained,
    is_elite,
    rule_of,
    state,
)

COLUMNS = (
    Column("Phase", 5, right=True, fight_only=True),
    Column("", 7, wide_only=True, health=True),
    Column("HP", 5, right=True, health=True),
    Column("Dodge", 5, right=True),
    Column("A-Def", 5, right=True),
    Column("Stress", 6, right=True),
    Column("Wnd", 4),
    Column("MP", 3, right=True),
)
_SCORES: dict[Score, str] = {"bulk": "Bulk", "agility": "Agi", "mind": "Mind"}
_AIMED_AT: tuple[Defense, ...] = ("dodge", "adef")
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
    """An NPC's initiatives: dim once used, and bright when due."""
    if who.pc:
        return [dim("any")]
    every = who.stats.sheet.initiative
    over = len(every) - len(initiatives_left(who))
    now = phase_number(table) if table.started else 0
    tones = ["dim"] * over + ["accent strong" if each <= now else "" for each in every[over:]]
    return joined(([Span(str(each), tone)] for each, tone in zip(every, tones, strict=True)), ",")


def cells(table: Table, who: Combatant) -> list[Line]:
    return [
        _initiative(table, who),
        meter(who.stats.hp, who.stats.sheet.max_hp, 6),
        [_hp(who)],
        *([Span(str(defense(table, who, d)), _tone(table, who, d))] for d in _AIMED_AT),
        [_stress(who)],
        _wounds(who) if who.pc else [],
        [Span(f"{who.stats.mp}/{most_mp}")] if (most_mp := who.stats.sheet.max_mp) else [],
    ]


def peril(who: Combatant) -> str:
    stats = who.stats
    last = who.pc and stats.wounds and stats.wounds == stats.sheet.max_wounds - 1
    return "out at the next Wound" if last else ""


def notes(who: Combatant) -> list[Span]:
    stats = who.stats
    counts = (
        ("Overstress", stats.overstress, "bad"),
        ("Discord", stats.discord, "bad"),
        ("Focus", stats.focus, "good"),
    )
    trigger = [Span(f"“{words}”", "accent")] if (words := _trigger(who)) else []
    return [*trigger, *(Span(f"{name} {count}", tone) for name, count, tone in counts if count)]


def _trigger(who: Combatant) -> str:
    return who.stats.readied_for if who.has("readied") else ""


def _labelled(name: str, value: object, tone: str = "") -> Line:
    return [dim(f"{name} "), Span(str(value), tone)]


def vitals(table: Table, who: Combatant) -> Line:
    stats = who.stats
    parts: list[Line] = [line(meter(stats.hp, stats.sheet.max_hp), " ", _hp(who), dim(" HP"))]
    if who.pc:
        parts.append(line(dim("Wounds "), _wounds(who)))
    parts.append(line(dim("Stress "), _stress(who)))
    if stats.focus:
        parts.append(_labelled("Focus", stats.focus))
    if who.begun:
        parts.append(joined((pips(budget_left(who, budget), 1) for budget in _TURN), ""))
    return joined(parts)


def condition(who: Combatant) -> str:
    stats = who.stats
    harms = (
        (stats.wounds, counted(stats.wounds, "Wound")),
        (stats.stress, f"{stats.stress} Stress"),
        (stats.overstress, f"{stats.overstress} Overstress"),
        (stats.discord, f"{stats.discord} Discord"),
    )
    return ", ".join([_hp(who).text + " HP", *(said for count, said in harms if count)])


def moves(table: Table, who: Combatant) -> list[Move]:
    sheet = who.stats.sheet
    attacks = [
        Move(
            name,
            "attack",
            f"with={quote(name)}" if name in sheet.weapon else "",
            Span(titled(name), "strong"),
            [Span(f" {sheet.grit:+}, {weapon}")],
        )
        for name, weapon in weapons_of(table, sheet).items()
    ]
    return [*attacks, *_ability_moves(table, who)]


def _ability_moves(table: Table, who: Combatant) -> Iterator[Move]:
    for name, ability in abilities_of(table, who).items():
        is_held = channeled(who) == name
        cost = Span(" channeled", "accent") if is_held else dim(f" {ability.cost}")
        affordable = is_held or ability.mp <= who.stats.mp
        yield Move(
            name,
            "power",
            quote(name),
            Span(titled(name), "strong" if affordable else "dim"),
            line(cost, ability.does and f": {ability.does}"),
            [cost],
            aimed=ability.is_aimed and (is_held or ability.phase != "channel"),
            friendly=ability.is_friendly,
        )


def _scores(table: Table, who: Combatant) -> list[Line]:
    stats, sheet = who.stats, who.stats.sheet
    scores = [
        _labelled("Armor", defense(table, who, "armor"), _tone(table, who, "armor")),
        _labelled("Save", sheet.save_target),
        _labelled("Size", sheet.size or "1/2"),
    ]
    bonuses = joined(_labelled(label, f"{sheet.score(name):+}") for name, label in _SCORES.items())
    pools = (("MP", stats.mp, sheet.max_mp), ("Recoveries", stats.recoveries, sheet.max_recoveries))
    reserves = [_labelled(name, f"{now}/{most}") for name, now, most in pools if most]
    return [joined(scores), bonuses, *([joined(reserves)] if reserves else [])]


def _workings(table: Table, who: Combatant) -> list[Line]:
    return [
        [Span(explained(table, who, what), tone)]
        for what in DEFENSES
        if (tone := _tone(table, who, what))
    ]


def _sheet(table: Table, who: Combatant) -> Pane:
    sheet, numbered, rest = who.stats.sheet, moves(table, who), _scores(table, who)
    health = joined([line(dim("HP "), _hp(who)), line(dim("Stress "), _stress(who))])
    phases = listing((titled(PHASES[each - 1]) for each in sheet.initiative), "and")
    goes = [] if who.pc else [line(dim("Goes in "), phases)]
    title = f"{who} · elite" if is_elite(who) else who.name
    return Pane(
        title,
        [health, *goes, *_workings(table, who), *move_lines(who, numbered), *rest],
        [*move_lines(who, numbered, brief=True), *rest],
    )


def _turn(table: Table, who: Combatant) -> Pane:
    stats = who.stats
    budgets = [
        line(f"{name} ", pips(budget_left(who, budget), 1)) for budget, name in _TURN.items()
    ]
    reaction = line("React ", pips(not stats.reacted, 1))
    focus = _labelled("Focus", stats.focus, "good" if stats.focus else "")
    rest: list[Line] = []
    if paid := [each for each in stats.paid if each not in ("other", "readied")]:
        rest.append([Span(f"{counted(len(paid), 'attack')} paid for", "accent")])
    if who.pc:
        cost = f"{surge_cost(table, who)} Stress"
        rest.append(_labelled("Surge", "used" if stats.surges else cost))
    allowed = [
        each for each in rulings()["reaction"] if each != "other" and not reasons_against(who, each)
    ]
    lines = [joined(budgets), joined([reaction, focus]), *rest]
    if allowed:
        lines.append([dim(f"Reactions: {', '.join(allowed)}")])
    brief = [*budgets, reaction, *rest]
    return Pane("Surge turn" if stats.surging else "Turn", lines, brief)


def _effect_summary(table: Table, effect: Effect) -> str:
    """What it does, in a few words."""
    if not (rule := rule_of(table, effect.name, effect.kind)):
        return ""
    times = rule.times(effect.level)
    said = [f"{rule.tick_at(effect.level)} {rule.tick_type or 'a turn'}"] if rule.tick else []
    said += [f"{DEFENSES[d]} {by * times:+}" for d in DEFENSES if (by := getattr(rule, d))]
    if rule.accuracy:
        said.append(accuracy_words(rule.accuracy * times))
    if rule.attacked:
        said.append(f"attackers take {accuracy_words(rule.attacked * times)}")
    return ", ".join([*said, *flat_words(rule.damage * times)])


def _conditions(table: Table, who: Combatant) -> Pane:
    stats = who.stats
    lines: list[Line] = [] if state(who) == "up" else [[Span(state(who), "bad")]]
    harms = (("Wounds", stats.wounds), ("Overstress", stats.overstress), ("Discord", stats.discord))
    lines += [[Span(f"{name} {count}", "bad")] for name, count in harms if count]
    for effect in who.effects:
        tone = table.view.tone(effect)
        gist, until = _effect_summary(table, effect), ending(table, effect.ends)
        if effect.name == "readied" and _trigger(who):
            gist = f"“{_trigger(who)}”"
        name = Span(gm_label(table, effect), tone)
        lines.append(line(name, gist and f" {gist}", dim(f" until {until}" if until else "")))
    return Pane("Conditions", lines, brief=())


def panes(table: Table, who: Combatant) -> list[Pane]:
    return [pane(table, who) for pane in (_sheet, _turn, _conditions)]


def own_panes(table: Table, who: Combatant) -> list[Pane]:
    defenses = (
        _labelled(DEFENSES[d], defense(table, who, d), _tone(table, who, d)) for d in _AIMED_AT
    )
    harms = [Span(peril(who), "bad"), *(each for each in notes(who) if each.tone != "good")]
    lines = [joined(defenses), *_workings(table, who), *_scores(table, who)]
    return [Pane("Numbers", [*lines, *([each] for each in harms)]), _turn(table, who)]

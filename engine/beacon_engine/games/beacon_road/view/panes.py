"""How a Beacon Road combatant is shown."""

from beacon_engine.model.state import Effect
from beacon_engine.model.views import (
    Column,
    Line,
    Pane,
    Span,
    boxes,
    dim,
    joined,
    line,
    meter,
    pips,
    text_of,
)
from beacon_engine.rules.effects import ending, label

from ..book import DEFENSES, Condition, Power
from ..rules.budgets import Action, budget
from ..rules.modifiers import Defense, defense, show_modifiers
from ..rules.powers import stress_cost
from ..rules.strikes import every_strike
from ..rules.wounds import is_asked_to_ease, worst_wound
from ..stats import BOXES, Combatant, Table, book, conditions

COLUMNS = (
    Column("", 8, wide_only=True),
    Column("HP  ", 9, right=True),
    *(Column(name.upper(), 4, right=True) for name in DEFENSES),
    Column(" Act", 4),
    Column("React", 5),
)
_COSTS = {
    "act": "Act",
    "react": "React",
    "either": "Act or React",
    "both": "Act + React",
    "two-acts": "2 Acts",
    "downtime": "Downtime",
}


def _hp(who: Combatant) -> Span:
    stats = who.stats
    tone = "bad" if stats.state != "up" else "warn" if stats.is_staggered else ""
    return Span(f"{stats.hp}/{stats.sheet.full_hp}", tone)


def _pips(table: Table, who: Combatant, action: Action) -> Line:
    left = budget(table, who, action)
    return pips(left.left, left.allowed)


def _defense_tone(shown: Defense) -> str:
    return (
        "bad" if shown.fixed_by or shown.total < shown.base else "good" if shown.modifiers else ""
    )


def cells(table: Table, who: Combatant) -> list[Line]:
    stats = who.stats
    defenses = [defense(table, who, name) for name in DEFENSES]
    return [
        meter(stats.hp, stats.sheet.full_hp),
        [_hp(who), Span(" ½" if stats.is_staggered and stats.state == "up" else "  ", "warn")],
        *([Span(str(each.total), _defense_tone(each))] for each in defenses),
        line(" ", _pips(table, who, "act")),
        _pips(table, who, "react"),
    ]


def _stress(who: Combatant) -> Line:
    stress, limit = who.stats.stress, who.stats.sheet.max_stress
    return line(dim("Stress "), Span(f"{stress}/{limit}", "bad" if stress > limit else ""))


def vitals(table: Table, who: Combatant) -> Line:
    """Padded, so that a party's rows line up."""
    stats, hp = who.stats, _hp(who)
    parts = [
        line(meter(stats.hp, stats.sheet.full_hp), " " * max(1, 6 - len(hp.text)), hp, dim(" HP"))
    ]
    for action in ("act", "react"):
        dots = _pips(table, who, action)
        parts.append(line(dim(f"{action.capitalize()} "), dots, " " * (2 - len(text_of(dots)))))
    return joined([*parts, _stress(who)] if who.pc else parts)


def power_cost(power: Power, who: Combatant | None = None) -> str:
    stress = stress_cost(who, power) if who else power.stress
    return _COSTS[power.cost] + (f", {stress} stress" if stress and (who is None or who.pc) else "")


def _sheet(table: Table, who: Combatant) -> Pane:
    stats, sheet = who.stats, who.stats.sheet
    first: list[Line] = [line(dim("HP "), _hp(who))]
    if who.pc:
        first.append(_stress(who))
    if stats.beacon_points:
        first.append(line(dim("Beacon "), str(stats.beacon_points)))
    gear = [
        line(dim(f"{box.capitalize()} "), boxes(stats.boxes(box), sheet.max_boxes(box)))
        for box in BOXES
        if sheet.max_boxes(box)
    ]
    rest: list[Line] = [joined(gear)] if gear else []
    for strike in every_strike(table, who):
        hits = "".join(f", {grant.effect}" for grant in strike.hit)
        deals = f"{strike.damage()} {'/'.join(strike.types)}{hits}"
        what = f" {strike.pool} vs {strike.vs[0].upper()}, {deals}"
        rest.append([Span((strike.name or "unarmed").capitalize(), "strong"), Span(what)])
    for name in sheet.powers:
        if power := book(table).power.get(name):
            rest.append([Span(name, "accent"), dim(f" {power_cost(power, who)}")])
    rest += [[Span(f"Harm {harm.level} ", "bad"), Span(harm.text)] for harm in stats.harm]
    for title, words in (("Abilities", sheet.abilities), ("Traumas", stats.traumas)):
        if words:
            rest.append([dim(f"{title} "), Span(", ".join(words))])
    changed = [d for name in DEFENSES if _defense_tone(d := defense(table, who, name))]
    workings = [[Span(str(each), _defense_tone(each))] for each in changed]
    title = " · ".join(filter(None, (who.name, sheet.archetype, f"Tier {sheet.tier}")))
    brief = [joined(first[1:]), *rest] if first[1:] else rest
    return Pane(title, [joined(first), *workings, *rest], 0, brief)


def _budgets(table: Table, who: Combatant) -> Pane:
    lines, brief = [], []
    for action in ("act", "react"):
        each, dots = budget(table, who, action), _pips(table, who, action)
        room = " " * (4 - len(text_of(dots)))
        why = dim(f"  {show_modifiers(each.reasons)}" if each.reasons else "")
        lines.append(
            line(f"{action.capitalize():6}", dots, f"{room}{each.left} of {each.allowed}", why)
        )
        brief.append(line(f"{action.capitalize()} ", dots))
    return Pane("Act / React", lines, 2, [joined(brief)])


def _summary(effect: Effect, rule: Condition | None) -> str:
    """What it does, in a few words."""
    if rule is None:
        return ""
    if rule.tick:
        return f"{rule.tick_at(effect.level or 1)} {rule.tick_type or 'a turn'}"
    if rule.helpless:
        return "cannot act"
    edge = rule.checks + rule.attacks
    level = rule.times(effect.level)
    return ", ".join(
        said.replace("-", "−")
        for applies, said in (
            (rule.defense, f"def {rule.defense:+}"),
            (rule.acts, f"Act {rule.acts:+}"),
            (edge, "advantage" if edge > 0 else "disadv."),
            (rule.effect_dice, f"{rule.effect_dice * level:+} dice"),
            (rule.resists, "half damage"),
            (rule.vulnerable, "double"),
        )
        if applies
    )


def _source_and_ending(table: Table, effect: Effect) -> Span:
    source, until = table.find(effect.source), ending(table, effect.ends)
    by = source and effect.name in ("goaded", "charmed", "dominated", "terrified")
    return dim((f" by {source}" if by else "") + (f" until {until}" if until else ""))


def _wounds(table: Table, who: Combatant) -> Pane:
    wounds, worst = [e for e in who.effects if e.kind == "wound"], worst_wound(who)
    pointer = " ◀ worst" if is_asked_to_ease(table, who) else " ◀ next"
    width = max((len(wound.key) for wound in wounds), default=0)
    lines, brief = [], []
    for wound in wounds:
        name, summary = (
            wound.key.replace(":", " "),
            _summary(wound, conditions(table).get(wound.name)),
        )
        eases = Span(pointer if wound is worst else "", "accent")
        severity = boxes(wound.level or 1, 5, "bad")
        lines.append(
            line(
                f"{name:{width}} ", severity, f" {summary}", eases, _source_and_ending(table, wound)
            )
        )
        tick = f" {summary.split()[0]}" if summary[:1] == "d" and summary[1].isdigit() else ""
        brief.append(line(Span(label(table, wound), "bad"), tick, eases))
    return Pane("Wounds", lines, 1, brief)


def _conditions(table: Table, who: Combatant) -> Pane:
    stats = who.stats
    state = stats.state if stats.state != "up" else "staggered" if stats.is_staggered else ""
    lines: list[Line] = [[Span(state, "warn" if stats.state == "up" else "bad")]] if state else []
    brief = list(lines)
    for effect in who.effects:
        if effect.kind != "wound":
            tone = table.view.tone(effect)
            summary = (
                "" if effect.kind == "tag" else _summary(effect, conditions(table).get(effect.name))
            )
            brief.append([Span(label(table, effect), tone)])
            lines.append(
                line(brief[-1], f" {summary}" if summary else "", _source_and_ending(table, effect))
            )
    natures = (("resists", stats.sheet.resistant), ("vulnerable to", stats.sheet.vulnerable))
    innate = [[dim(f"{word} {', '.join(types)}")] for word, types in natures if types]
    return Pane("Conditions & boons", lines + innate, 2, brief + innate)


def panes(table: Table, who: Combatant) -> list[Pane]:
    return [pane(table, who) for pane in (_sheet, _budgets, _wounds, _conditions)]

"""The panes about a combatant: its sheet, budgets, wounds and conditions."""

from beacon_engine.model.state import Effect
from beacon_engine.model.views import (
    Line,
    Pane,
    Span,
    boxes,
    dim,
    joined,
    line,
    text_of,
)
from beacon_engine.rules.effects import duration, gm_label
from beacon_engine.rules.moves import move_lines

from ..book import DEFENSES, Condition
from ..rules.budgets import budget
from ..rules.modifiers import defense, show_modifiers, stride
from ..rules.standing import INNATE, standing
from ..rules.wounds import is_asked_to_ease, worst_wound
from ..stats import Combatant, Table, conditions
from .flat_rules import lasting_words, rule_words
from .moves import moves
from .row import boxes_left, budget_pips, defense_tone, hp_left, innate, peril, stress_marked


def _stride_and_size(table: Table, who: Combatant) -> Line:
    sheet, feet = who.stats.sheet, stride(table, who)
    tone = "good" if feet > sheet.stride else "bad" if feet < sheet.stride else ""
    usual = dim(f" (usually {sheet.stride})" if tone else "")
    kind = f"{sheet.size} {sheet.bloodline}".strip()
    return line(dim("Stride "), Span(str(feet), tone), usual, f", {kind}")


def _beacon_points(who: Combatant) -> list[Line]:
    points = who.stats.beacon_points
    return [line(dim("Beacon "), str(points))] if points else []


def _gear(who: Combatant) -> Line:
    return joined(line(dim(f"{box.capitalize()} "), left) for box, left in boxes_left(who).items())


def _workings(table: Table, who: Combatant) -> list[Line]:
    changed = [d for name in DEFENSES if defense_tone(d := defense(table, who, name))]
    return [[Span(str(each), defense_tone(each))] for each in changed]


def _lasting(who: Combatant) -> list[Line]:
    stats = who.stats
    lines: list[Line] = [[Span(f"Harm {h.level} ", "bad"), Span(h.text)] for h in stats.harm]
    for title, words in (("Abilities", stats.sheet.abilities), ("Traumas", stats.traumas)):
        if words:
            lines.append([dim(f"{title} "), Span(", ".join(words))])
    return lines


def _sheet(table: Table, who: Combatant) -> Pane:
    sheet, points, rest = who.stats.sheet, _beacon_points(who), _lasting(who)
    first: list[Line] = [line(dim("HP "), hp_left(who))]
    if who.pc:
        first.append(stress_marked(who))
    own, body = moves(table, who), _stride_and_size(table, who)
    if sheet.tactics:
        rest.append([dim("Tactics "), Span(sheet.tactics)])
    title = " · ".join(filter(None, (who.name, sheet.archetype, f"Tier {sheet.tier}")))
    lines = [joined([*first, *points]), _gear(who), body, *_workings(table, who)]
    lines += [*move_lines(who, own), *rest]
    brief = [*move_lines(who, own, brief=True), *points, *rest]
    if (stride(table, who), sheet.size) != (25, "medium"):
        brief.append(body)
    return Pane(title, [each for each in lines if each], brief)


def _budgets(table: Table, who: Combatant) -> Pane:
    lines = []
    for action in ("act", "react"):
        each, dots = budget(table, who, action), budget_pips(table, who, action)
        room = " " * (4 - len(text_of(dots)))
        why = dim(f"  {show_modifiers(each.reasons)}" if each.reasons else "")
        lines.append(
            line(f"{action.capitalize():6}", dots, f"{room}{each.left} of {each.allowed}", why)
        )
    return Pane("Act / React", lines, brief=())


def _summary(effect: Effect, rule: Condition | None) -> str:
    """What it does, in a few words."""
    if rule is None:
        return ""
    if rule.tick:
        return f"{rule.tick_at(effect.level or 1)} {rule.tick_type or 'a turn'}"
    if rule.helpless:
        return "cannot act"
    return ", ".join(rule_words(rule, effect.level))


def _source_and_ending(table: Table, effect: Effect) -> Span:
    source, until = table.find(effect.source), duration(table, effect.ends)
    by = source and effect.name in ("goaded", "charmed", "dominated", "terrified")
    return dim((f" by {source}" if by else "") + (f" {until}" if until else ""))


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
        if tick or (eases.text and len(wounds) > 1):
            brief.append(line(Span(gm_label(table, wound), "bad"), tick, eases))
    return Pane("Wounds", lines, brief)


def _conditions(table: Table, who: Combatant) -> Pane:
    stats = who.stats
    lines: list[Line] = []
    if stats.state != "up":
        lines.append([Span(peril(who) or stats.state, "bad")])
    elif stats.is_staggered:
        lines.append([Span("staggered", "warn")])
    for effect in who.effects:
        if effect.kind != "wound":
            name = Span(gm_label(table, effect), table.view.tone(effect))
            rule = None if effect.kind == "tag" else conditions(table).get(effect.name)
            summary = _summary(effect, rule)
            lines.append(line(name, summary and f" {summary}", _source_and_ending(table, effect)))
    natures = [[each] for each in innate(who)]
    for effect, rule in standing(table, who).lasting:
        if words := lasting_words(rule):
            natures.append([dim(words if effect.name == INNATE else f"{effect.name}: {words}")])
    return Pane("Conditions & boons", [*lines, *natures], brief=natures)


def panes(table: Table, who: Combatant) -> list[Pane]:
    if table.is_dead(who):
        return [_sheet(table, who), _conditions(table, who)]
    return [pane(table, who) for pane in (_sheet, _budgets, _wounds, _conditions)]


def own_panes(table: Table, who: Combatant) -> list[Pane]:
    totals = (line(dim(f"{d.upper()} "), str(defense(table, who, d).total)) for d in DEFENSES)
    lines = [[Span(peril(who), "bad")], joined(totals), *_workings(table, who), _gear(who)]
    lines += [*_beacon_points(who), _stride_and_size(table, who), joined([e] for e in innate(who))]
    return [Pane("Numbers", [*lines, *_lasting(who)]), _budgets(table, who)]

"""How a Beacon Road combatant is shown."""

from beacon_engine.language.words import quote
from beacon_engine.model.state import Effect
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
    text_of,
)
from beacon_engine.rules.effects import duration, gm_label
from beacon_engine.rules.moves import move_lines

from ..book import DEFENSES, Condition, Power
from ..rules.budgets import Action, budget
from ..rules.catalog import BASIC_MOVES
from ..rules.modifiers import Defense, defense, show_modifiers, stride
from ..rules.spells import stress_cost
from ..rules.standing import INNATE, standing
from ..rules.strikes import Strike, every_strike
from ..rules.wounds import is_asked_to_ease, worst_wound
from ..stats import BOXES, Combatant, Table, book, conditions
from .flat_rules import lasting_words, rule_words

COLUMNS = (
    Column("", 7, wide_only=True, health=True),
    Column("HP  ", 7, right=True, health=True),
    *(Column(name.upper(), 4, right=True) for name in DEFENSES),
    Column("Act", 3),
    Column("React", 5),
    Column("Stress", 6, right=True),
    Column("Armor", 5),
    Column("Shield", 4, short_title="Shld"),
    Column("Special", 4, short_title="Spec"),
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
    gear = _boxes(who)
    return [
        meter(stats.hp, stats.sheet.full_hp, 6),
        [_hp(who), Span(" ½" if stats.is_staggered and stats.state == "up" else "  ", "warn")],
        *([Span(str(each.total), _defense_tone(each))] for each in defenses),
        _pips(table, who, "act"),
        _pips(table, who, "react"),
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


def _boxes(who: Combatant) -> dict[str, Line]:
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


def _attack(strike: Strike) -> Move:
    name = strike.name or "unarmed"
    hits = "".join(f", {grant.effect}" for grant in strike.hit)
    deals = f"{strike.damage()} {'/'.join(strike.types)}{hits}"
    about = [Span(f" {strike.pool} vs {strike.vs[0].upper()}, {deals}")]
    return Move(name, "attack", f"with={quote(name)}", Span(name.capitalize(), "strong"), about)


def _power(table: Table, who: Combatant, name: str) -> Move:
    detail = who.stats.sheet.power(name)
    shown = f"{name}:{detail}" if detail else name
    if power := book(table).power.get(name):
        deals = f", {power.damage} {'/'.join(power.types)}".rstrip() if power.damage else ""
        heals = f", heals {power.healing}" if power.healing else ""
        cost = [dim(f" {power_cost(power, who)}{deals}{heals}")]
        aimed = power.target != "self"
        return Move(
            name,
            "power",
            quote(name),
            Span(shown, "accent"),
            cost,
            (),
            aimed,
            power.target == "ally",
        )
    if name in BASIC_MOVES:
        verb, _, words = BASIC_MOVES[name].partition(" ")
        return Move(name, verb, words, Span(shown), [dim(" basic move")], (), verb != "act")
    return Move(name, "power", quote(name), Span(shown), [dim(" by name only")], (), aimed=False)


def moves(table: Table, who: Combatant) -> list[Move]:
    powers = (_power(table, who, name) for name in who.stats.sheet.power_names)
    return [*map(_attack, every_strike(table, who)), *powers]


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
    return joined(line(dim(f"{box.capitalize()} "), left) for box, left in _boxes(who).items())


def _workings(table: Table, who: Combatant) -> list[Line]:
    changed = [d for name in DEFENSES if _defense_tone(d := defense(table, who, name))]
    return [[Span(str(each), _defense_tone(each))] for each in changed]


def _lasting(who: Combatant) -> list[Line]:
    stats = who.stats
    lines: list[Line] = [[Span(f"Harm {h.level} ", "bad"), Span(h.text)] for h in stats.harm]
    for title, words in (("Abilities", stats.sheet.abilities), ("Traumas", stats.traumas)):
        if words:
            lines.append([dim(f"{title} "), Span(", ".join(words))])
    return lines


def _sheet(table: Table, who: Combatant) -> Pane:
    sheet, points, rest = who.stats.sheet, _beacon_points(who), _lasting(who)
    first: list[Line] = [line(dim("HP "), _hp(who))]
    if who.pc:
        first.append(_stress(who))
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
        each, dots = budget(table, who, action), _pips(table, who, action)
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

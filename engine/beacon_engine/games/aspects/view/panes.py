"""How a character of Aspects of Nature is shown."""

from beacon_engine.model.views import Column, Line, Move, Pane, Span, dim, joined, line, meter, pips
from beacon_engine.rules.effects import ending, gm_label
from beacon_engine.rules.moves import move_lines

from ..book import ATTRIBUTES, STRESSES, Art
from ..rules.rolls import pool
from ..stats import Combatant, Table, actions_left, arts_of, book, can_act

COLUMNS = (
    Column("", 6, wide_only=True, health=True),
    Column("Damage", 6, right=True, health=True),
    Column("", 7, right=True, wide_only=True),
    Column("Fatigue", 7, right=True),
    Column("Act", 3, fight_only=True),
)
_USUAL_SIZES = range(1, 7)


def _tone(who: Combatant, kind: str) -> str:
    near = 3 * who.stats.stress(kind) >= 2 * who.stats.threshold(kind)
    return "bad" if who.stats.is_above(kind) else "warn" if near else ""


def _stress(who: Combatant, kind: str) -> Line:
    stats, tone = who.stats, _tone(who, kind)
    taken = f"!{stats.stress(kind)}" if stats.is_above(kind) else str(stats.stress(kind))
    return [Span(taken, tone), Span(f"/{stats.threshold(kind)}", tone or "dim")]


def _meter(who: Combatant, kind: str, width: int) -> Line:
    stats = who.stats
    return meter(stats.stress(kind), stats.threshold(kind), width, _tone(who, kind) or "good")


def _gauge(who: Combatant, kind: str) -> Line:
    return line(dim(f"{kind.capitalize():8}"), _meter(who, kind, 8), " ", _stress(who, kind))


def _actions(table: Table, who: Combatant) -> Line:
    """A second pip shows once the second action has been bought."""
    return pips(actions_left(table, who), max(int(can_act(table, who)), who.stats.actions_taken))


def cells(table: Table, who: Combatant) -> list[Line]:
    stresses = [cell for kind in STRESSES for cell in (_meter(who, kind, 6), _stress(who, kind))]
    return [*stresses, _actions(table, who)]


def peril(who: Combatant) -> str:
    stats = who.stats
    if kind := stats.felled_by:
        return f"incapacitated until {kind} is below {stats.threshold(kind)}"
    return "critical, saves each turn" if stats.critical else ""


def notes(who: Combatant) -> list[Span]:
    return [Span(f"→ {who.stats.intent}", "accent")] if who.stats.intent else []


def vitals(table: Table, who: Combatant) -> Line:
    stresses = (line(dim(f"{kind.capitalize()} "), _stress(who, kind)) for kind in STRESSES)
    return joined([*stresses, line(dim("Act "), _actions(table, who))])


def moves(table: Table, who: Combatant) -> list[Move]:
    strike = Move("strike", "attack", "", Span("Strike", "strong"), [dim(" with Strength")], ())
    arts = ((name, book(table).art.get(name, Art())) for name in arts_of(table, who))
    return [strike, *(_move(name, art) for name, art in arts)]


def _move(name: str, art: Art) -> Move:
    label, about = Span(name, "strong"), [dim(f" {art.figures}")]
    sizes = [(f"size {n}", f"size={n}") for n in _USUAL_SIZES if art.cost_per_size]
    return Move(name, "power", name, label, about, (), art.is_aimed, art.target == "ally", sizes)


def _attributes(table: Table, who: Combatant) -> tuple[list[Line], list[Line]]:
    """In full, and in brief."""
    lines: list[Line] = []
    brief: list[Line] = []
    for attribute in ATTRIBUTES:
        own, rolling = who.stats.die(attribute), pool(table, who, attribute)
        less = "".join(f" - {dice}" for _, dice in rolling.penalties)
        now = str(rolling.fixed or rolling.dice.replace("!", "") + less).replace("-", "−")
        causes = ", ".join([*rolling.causes, *(name for name, _ in rolling.penalties)])
        changed = [Span(f" → {now}", "warn"), dim(f"  {causes}")] if causes else []
        lines.append(line(dim(f"{attribute.capitalize():10}"), Span(own, "strong"), changed))
        die = Span(now.replace(" ", ""), "warn" if causes else "strong")
        brief.append(line(dim(f"{attribute.capitalize()} "), die))
    return lines, brief


def _sheet(table: Table, who: Combatant) -> Pane:
    (lines, brief), numbered = _attributes(table, who), moves(table, who)
    return Pane(
        who.name,
        [*lines, *move_lines(who, numbered)],
        [*brief, *move_lines(who, numbered, brief=True)],
    )


def _critical_or_out(who: Combatant) -> list[Line]:
    if kind := who.stats.felled_by:
        return [[Span(f"Out until {kind} is below {who.stats.threshold(kind)}", "bad")]]
    return [[Span("Critical", "bad"), dim(" saves each turn")]] if who.stats.critical else []


def _state(table: Table, who: Combatant) -> Pane:
    stats = who.stats
    lines = [*(_gauge(who, kind) for kind in STRESSES), *_critical_or_out(who)]
    brief = []
    if can_act(table, who):
        move = Span(f"{stats.movement} m", "warn" if stats.slowed else "")
        left = ("one action", "another for 1 fatigue", "no more")[stats.actions_taken]
        lines += [line(dim("Act     "), _actions(table, who), f" {left}")]
        lines += [line(dim("Move    "), move)]
        brief.append(line(dim("Move "), move))
    if stats.intent:
        lines.append(line(dim("Intent  "), Span(stats.intent, "accent")))
    return Pane("Stress & turn", lines, brief)


def _effects(table: Table, who: Combatant) -> Pane:
    rules = book(table).effects
    lines = []
    for effect in who.effects:
        tone = table.view.tone(effect)
        rule = rules.get(effect.name) if effect.kind != "tag" else None
        until = ending(table, effect.ends)
        more = (f": {rule.text}" if rule else "") + (f" until {until}" if until else "")
        lines.append(line(Span(gm_label(table, effect), tone), dim(more)))
    return Pane("Injuries & effects", lines, brief=())


def panes(table: Table, who: Combatant) -> list[Pane]:
    return [pane(table, who) for pane in (_sheet, _state, _effects)]


def own_panes(table: Table, who: Combatant) -> list[Pane]:
    return [Pane("Attributes", _attributes(table, who)[0]), _state(table, who)]

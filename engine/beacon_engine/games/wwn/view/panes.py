"""How a Worlds Without Number combatant is shown."""

from collections.abc import Sequence

from beacon_engine.model.state import Effect
from beacon_engine.model.text import counted
from beacon_engine.model.views import Column, Line, Move, Pane, Span, dim, joined, line, meter, pips
from beacon_engine.rules.effects import ending, gm_label
from beacon_engine.rules.flat_damage import flat_words
from beacon_engine.rules.moves import move_lines

from ..book import SAVES
from ..rules.budgets import actions_left
from ..rules.contests import grapplers, victim_of
from ..rules.health import deadline
from ..rules.modifiers import armor_class, has_shield, modifiers_text, signed, speed
from ..rules.morale import morale_of
from ..rules.strikes import strike_of
from ..stats import ROUNDS_TO_LIVE, SKILLS, Combatant, Table, book
from . import reserves
from .attacks import attack_moves, bonus_and_count
from .powers import power_moves
from .talents import standing_lines

COLUMNS = (
    Column("", 7, wide_only=True, health=True),
    Column("HP", 5, right=True, health=True),
    Column("AC  ", 5, right=True),
    Column("Atk", 3),
    Column("Shock", 5),
    Column("ML", 2, right=True),
    Column("Act", 3, right=True, fight_only=True),
    Column("Strain", 6, right=True),
    Column("Spells", 3, short_title="Spl"),
    Column("Effort", 3, short_title="Eff"),
)
_FIGHTING_SKILLS = 5  # the first of SKILLS
_STATE_NOTES = {
    "stable": "comes round after the fight, frail",
    "out": "comes round after the fight",
    "dead": "",
}


def _hp(who: Combatant) -> Span:
    hp, most = who.stats.hp, who.stats.sheet.max_hp
    return Span(f"{hp}/{most}", "bad" if not hp else "warn" if 2 * hp <= most else "")


def _ac(table: Table, who: Combatant) -> Span:
    ac = armor_class(table, who)
    tone = "bad" if ac.total < ac.base else "good" if ac.total > ac.base else ""
    return Span(str(ac.total), tone)


def _shield(who: Combatant) -> Span:
    """Filled while it can still stop this round's Shock."""
    if not has_shield(who):
        return Span(" ")
    return dim("□") if who.stats.round.shield_used else Span("■", "accent")


def _actions(table: Table, who: Combatant) -> list[Line]:
    main, move = actions_left(table, who)
    return [line(dim("Main "), pips(main, 1)), line(dim("Move "), pips(move, 1))]


def cells(table: Table, who: Combatant) -> list[Line]:
    stats, strike, ml = who.stats, strike_of(table, who), morale_of(table, who)
    main, move = actions_left(table, who)
    return [
        meter(stats.hp, stats.sheet.max_hp, 6),
        [_hp(who)],
        line(_ac(table, who), " ", _shield(who)),
        line(bonus_and_count(strike)),
        [Span(str(strike.shock)) if strike.shock else dim("–")],
        [dim("–") if who.pc or ml is None else Span(str(ml))],
        line(pips(min(main, 1), 1), pips(min(move, 1), 1)),
        [_strain_taken(who)] if who.pc or stats.strain else [],
        reserves.castings_cell(who),
        reserves.effort_cell(who),
    ]


def peril(table: Table, who: Combatant) -> str:
    if who.stats.state != "dying":
        return ""
    left = ROUNDS_TO_LIVE - who.stats.rounds_down
    if left <= 0:
        return "dying, dead as this round ends"
    return f"dying, {counted(left, 'more round')}, dead as {deadline(table, who)}"


def notes(table: Table, who: Combatant) -> list[Span]:
    victim = victim_of(table, who)
    return [Span(f"grappling {victim}", "warn")] if victim else []


def _strain_taken(who: Combatant) -> Span:
    strain, limit = who.stats.strain, who.stats.sheet.strain_limit
    return Span(f"{strain}/{limit}", "bad" if strain >= limit else "" if strain else "dim")


def _strain(who: Combatant) -> Line:
    return [dim("Strain "), _strain_taken(who)]


def vitals(table: Table, who: Combatant) -> Line:
    stats = who.stats
    parts: list[Line] = [line(meter(stats.hp, stats.sheet.max_hp), " ", _hp(who), dim(" HP"))]
    if stats.state == "dying":
        return joined([*parts, [Span(f"dies as {deadline(table, who)}", "bad")]])
    parts += _actions(table, who)
    if stats.strain:
        parts.append(_strain(who))
    return joined([*parts, *reserves.at_a_glance(who)])


def moves(table: Table, who: Combatant) -> list[Move]:
    return [*attack_moves(table, who), *power_moves(table, who)]


def _figures(*figures: tuple[str, object], between: str = "  ") -> Line:
    return joined((line(dim(f"{name} "), str(n)) for name, n in figures if n is not None), between)


def _skills(who: Combatant, brief: bool) -> list[tuple[str, str]]:
    """Where room is short, only those that a fight uses."""
    skills = who.stats.sheet.skills
    shown = SKILLS[:_FIGHTING_SKILLS] if brief else SKILLS
    return [(name.capitalize(), str(skills[name])) for name in shown if name in skills]


def _in_threes(figures: Sequence[tuple[str, object]]) -> list[Line]:
    """So that no line wraps between a name and its number."""
    return [_figures(*figures[first : first + 3]) for first in range(0, len(figures), 3)]


def _rank(who: Combatant) -> str:
    sheet = who.stats.sheet
    if sheet.training.title:
        return f"{sheet.training.title} {sheet.rank}"
    return f"Level {sheet.rank}" if who.pc else "" if sheet.hd is None else f"HD {sheet.hd}"


def _saves_and_skills(table: Table, who: Combatant, brief: bool) -> list[Line]:
    sheet = who.stats.sheet
    skill, pace = ("Skill", signed(sheet.skill)), ("Speed", f"{speed(table, who)}'")
    initiative = ("Init", who.stats.initiative)
    if who.pc or sheet.classes:
        saves = (
            (kind[: 2 if brief else 4].title(), sheet.save_target(kind, True)) for kind in SAVES
        )
        lines = [
            _figures(*saves, between=" " if brief else "  "),
            *_in_threes([*(_skills(who, brief) or [skill]), pace, initiative]),
        ]
    else:
        save = ("Save", f"{sheet.save_target('', False)}+")
        instinct = ("Instinct", sheet.inst)
        if brief:  # its row gives the morale
            lines = [_figures(save, skill, initiative, between=" "), _figures(pace, instinct)]
        else:
            lines = [
                _figures(save, skill, pace),
                _figures(("ML", morale_of(table, who)), instinct, initiative),
            ]
    return list(filter(None, lines))


def _abilities(table: Table, who: Combatant, brief: bool) -> list[Line]:
    numbered = move_lines(who, moves(table, who), brief, shown_elsewhere=reserves.is_reserve)
    return [*numbered, *_saves_and_skills(table, who, brief), *standing_lines(table, who)]


def _armor(table: Table, who: Combatant) -> tuple[Line, list[Line]]:
    """The AC with its working, and what is worn, if anything."""
    sheet, ac = who.stats.sheet, armor_class(table, who)
    armor = line(dim("AC "), _ac(table, who))
    if added := modifiers_text(ac.modifiers):
        armor.append(Span(f" = {ac.base}{added}"))
    worn = ", ".join(
        filter(None, (sheet.armor.replace("-", " "), "shield" if has_shield(who) else ""))
    )
    return armor, [[dim(worn.capitalize())]] if worn else []


def _sheet_pane(table: Table, who: Combatant) -> Pane:
    armor, worn = _armor(table, who)
    lines = [
        joined([line(dim("HP "), _hp(who)), armor]),
        *worn,
        *_abilities(table, who, brief=False),
    ]
    title = " · ".join(filter(None, (who.name, _rank(who))))
    return Pane(title, lines, _abilities(table, who, brief=True))


def _actions_pane(table: Table, who: Combatant) -> Pane:
    stats = who.stats
    lines: list[Line] = [joined(_actions(table, who))]
    if stats.round.attacks:
        most = max(stats.round.attacks, strike_of(table, who).attacks)
        lines.append(line(dim("Attacks "), pips(stats.round.attacks, most)))
    gear: list[Line] = [line(dim("Shield "), _shield(who))] if has_shield(who) else []
    if stats.sheet.veteran:
        gear.append(line(dim("Luck "), pips(0 if stats.luck_spent else 1, 1)))
    if gear:
        lines.append(joined(gear))
    brief = lines[1:]
    if who.pc or stats.strain:
        lines.append(_strain(who))
    if left := reserves.reserve_lines(who):
        lines += left
        if stats.round.hurt:
            lines.append([Span("Hurt this round: no casting", "warn")])
            brief.append([Span("hurt: no casting", "warn")])
    return Pane("Actions", lines, brief)


def _more(table: Table, who: Combatant, effect: Effect) -> str:
    """What follows an effect's name: its damage, or whom it concerns."""
    rule = book(table).effects.get(effect.name) if effect.kind != "tag" else None
    more = f" {rule.tick_at(effect.level)} a turn" if rule and rule.tick else ""
    times = rule.times(effect.level) if rule else 0
    flat = (
        [n * times if isinstance(n, int) else 0 for n in (rule.damage, rule.reduction)]
        if rule
        else []
    )
    if words := flat_words(*flat):
        more += f"{',' if more else ''} {', '.join(words)}"
    if rule and effect.name == "screening" and (ward := table.find(effect.source)):
        more = f" {ward}"
    elif rule and effect.name == "grappled" and (holding := grapplers(table, who)):
        more = f" by {', '.join(map(str, holding))}"
    return more


def _conditions_pane(table: Table, who: Combatant) -> Pane:
    stats = who.stats
    lines: list[Line] = []
    if stats.state == "dying":
        lines.append([Span(f"dies as {deadline(table, who)}", "bad")])
        lines.append(line(dim("Stabilize vs "), str(stats.stabilize_difficulty)))
    elif stats.state != "up":
        lines.append(line(Span(stats.state, "bad"), dim(f" {_STATE_NOTES[stats.state]}")))
    brief = lines[1:]
    if victim := victim_of(table, who):
        lines.append(line(Span("grappling", "warn"), f" {victim}"))
    for effect in who.effects:
        until = ending(table, effect.ends)
        name, more = (
            Span(gm_label(table, effect), table.view.tone(effect)),
            _more(table, who, effect),
        )
        lines.append(line(name, more, dim(f" until {until}" if until else "")))
        if more:
            brief.append(line(name, more))
    return Pane("Conditions", lines, brief)


def panes(table: Table, who: Combatant) -> list[Pane]:
    return [pane(table, who) for pane in (_sheet_pane, _actions_pane, _conditions_pane)]


def own_panes(table: Table, who: Combatant) -> list[Pane]:
    armor, worn = _armor(table, who)
    numbers = [armor, *worn, *_saves_and_skills(table, who, brief=False)]
    return [Pane("Numbers", numbers), _actions_pane(table, who)]

"""Paying for a spell, an art or a power, using it, and letting go of one that is held."""

from collections.abc import Sequence

from beacon_engine.model.errors import Refusal
from beacon_engine.model.facts import PowerUsed
from beacon_engine.model.state import Counter, Refresh
from beacon_engine.rules import counters, effects
from beacon_engine.rules.combatant import names

from ...stats import Combatant, Table
from .. import effort, health
from ..actions import is_hindered, warn_of_spoiled_casting
from ..budgets import spend
from ..facts import SpellCast
from ..moments import on_power
from .catalog import Known, find, has, spoken
from .hooks import Casting, has_function, on_casting, on_paying, on_use
from .use import Use

_COMES_BACK: dict[str, Refresh] = {"round": "round", "scene": "fight", "day": "rest"}
_BARRED_BY_ARMOR = {"high-mage", "elementalist", "necromancer", "vowed"}


def is_applied(known: Known) -> bool:
    """Whether the tracker does more than pay for it and log it."""
    return known.power.touches_targets or bool(known.power.always) or has_function(known.name)


def needs_target(known: Known) -> bool:
    """Whether it must be told whom it is for."""
    applies = known.power.touches_targets or known.name in on_use.functions
    return applies and known.power.targets in ("one", "several")


def is_friendly(known: Known) -> bool:
    power = known.power
    harms = power.damage or power.save or power.attack or power.slays_hd or power.most_hd
    return not (harms or power.hostile)


def is_kept_up(who: Combatant, known: Known) -> bool:
    """Whether Effort that it already ties up pays for another use."""
    lasting = known.power.effort == "held" or known.power.effort_covers
    return lasting and effort.committed_to(who, known.name) is not None


def can_pay(who: Combatant, known: Known) -> bool:
    power = known.power
    if known.kind == "spell" and who.has("hung", known.name):
        return True
    if not counters.has_uses(who, known.name):
        return False
    if known.kind == "spell" and not counters.counter_of(who, known.name):
        return effort.can_cast(who, power.level)
    if not power.effort or is_kept_up(who, known):
        return True
    return effort.left_in(who, effort.pool_for(who, power.classes or who.stats.sheet.classes)) > 0


def is_barred_by_armor(table: Table, who: Combatant, known: Known) -> bool:
    is_delicate = known.kind == "art" and bool(_BARRED_BY_ARMOR & {*known.power.classes})
    return (is_delicate or known.kind == "spell") and is_hindered(table, who)


def use_power(
    table: Table,
    user: Combatant,
    known: Known,
    named: Sequence[Combatant] = (),
    option: str = "",
    free: bool = False,
) -> None:
    on_a_thing = option == "object"
    use = Use(table, user, known, () if on_a_thing else _targets(table, user, known, named), option)
    begin(use, free)
    if known.kind == "spell" and _is_stopped(use):
        table.announce(f"{user}'s spell comes to nothing.", user)
    elif on_a_thing:
        table.say(use.power.text)
    elif function := on_use.functions.get(use.name):
        function(use)
    elif use.power.touches_targets:
        use.apply()
    elif use.power.text:
        table.say(use.power.text)


def _is_stopped(use: Use) -> bool:
    """Let arts have their say on a spell, which may change its targets and its dice."""
    casting = on_casting.run(use.table, use.user, Casting(use.user, use.name, [*use.targets]))
    left_with_none = bool(use.targets) and not casting.targets
    use.targets, use.rolls_twice = casting.targets, casting.rolls_twice
    return casting.stopped or left_with_none


def _targets(
    table: Table, user: Combatant, known: Known, named: Sequence[Combatant]
) -> Sequence[Combatant]:
    aim, title = known.power.targets, spoken(known.name).capitalize()
    if aim == "self":
        if any(each is not user for each in named):
            table.warn(f"{title} works only on its user.")
        return [user]
    if aim == "one" and len(named) > 1:
        table.warn(f"{title} has one target, not {len(named)}.")
    if named or aim == "none":
        return named
    if needs_target(known):
        many = "one" if aim == "one" else "one or more"
        raise Refusal(f"{title} needs a target. Name {many}, or give option=object for a thing.")
    return unnamed_targets(table, user, known)


def unnamed_targets(table: Table, user: Combatant, known: Known) -> Sequence[Combatant]:
    """Whom it is for when nobody is named."""
    aim = known.power.targets
    if aim == "allies":
        return [each for each in table.living if each.side == user.side]
    return table.opponents(user) if aim == "foes" else ()


def begin(use: Use, free: bool = False) -> None:
    """Say that it is used, warn of what stands against that, and pay unless it is `free`."""
    table, user, is_spell = use.table, use.user, use.kind == "spell"
    said = f"{user} {'casts' if is_spell else 'uses'} {spoken(use.name)}"
    others = [each for each in use.targets if each is not user]
    if user.is_unknown or all(each.is_unknown for each in others):
        whom = f" on {names(use.targets)}" if others else ""
        table.say(f"{said}{whom}.", user, public=f"{said}.")
    else:
        seen = [each for each in use.targets if not each.is_unknown]
        public = f"{said} on {names(seen)}."
        table.say(f"{said} on {names(use.targets)}.", user, *seen, public=public)
    table.report((SpellCast if is_spell else PowerUsed)(user.id, use.name))
    on_power.run(table, user, use)
    if free:
        use.free = True
        return
    if is_spell and (hung := user.effect("hung", use.name)):
        effects.lift(table, user, hung)
        spend(table, user, "on-turn")
        return
    if not (has(user, use.name) or counters.counter_of(user, use.name)):
        table.warn(f"{user} does not have {spoken(use.name)}.")
    if is_spell:
        warn_of_spoiled_casting(table, user)
    elif use.kind == "art" and user.has("disrupted"):
        table.warn(f"{user} is disrupted, and can begin no art.")
    if use.kind == "art" and is_barred_by_armor(table, user, Known(use.name, use.kind, use.power)):
        table.warn(f"Armor or a shield would usually spoil {user}'s art.")
    _pay(use)


def _pay(use: Use) -> None:
    table, user, power = use.table, use.user, use.power
    if power.action == "none":
        table.warn(f"{spoken(use.name).capitalize()} is always in force, and need not be used.")
    elif "fell" not in power.occasion and (user.stats.hp or use.name != "revivifying-breath"):
        spend(table, user, power.action)
    if counters.counter_of(user, use.name):
        counters.spend_use(table, user, use.name)
    else:
        if pay := on_paying.functions.get(use.name):
            pay(use)
        elif use.kind == "spell":
            effort.spend_casting(table, user, power.level)
        if power.once == "day" or (power.once and table.started):
            counters.put(table, user, Counter(use.name, 0, 1, _COMES_BACK[power.once]))
    if power.effort and not is_kept_up(user, Known(use.name, use.kind, power)):
        pool = effort.pool_for(user, power.classes or user.stats.sheet.classes)
        effort.commit(table, user, pool, power.effort, use.name)
    if strain := use.number(power.own_strain):
        health.add_strain(table, user, strain)


def kept_up(table: Table, who: Combatant) -> list[str]:
    """What WHO can release: arts that hold Effort, and what lasts for as long as it is held."""
    held = [point.art for point in who.stats.commitments if point.span == "held" and point.art]
    sheet = who.stats.sheet
    for name in (*sheet.spells, *sheet.arts, *sheet.powers):
        known = find(table, name, who=who)
        if known.power.lasts == "held" and _bearers(table, who, known):
            held.append(name)
    return list(dict.fromkeys(held))


def _bearers(table: Table, who: Combatant, known: Known) -> list[Combatant]:
    given = (each.effect(known.power.gives) for each in table.everyone)
    pairs = zip(table.everyone, given, strict=True)
    return [each for each, effect in pairs if effect and effect.source == who.id]


def release(table: Table, who: Combatant, name: str) -> None:
    known = find(table, name, who=who)
    if not effort.release(table, who, name):
        table.tell(who, f"{who} releases {name}.")
    for each in _bearers(table, who, known):
        effects.lift(table, each, each.effect(known.power.gives))

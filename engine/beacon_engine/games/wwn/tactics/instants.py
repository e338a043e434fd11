"""Using Instant powers on their occasions. Each is used at most once a round."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from beacon_engine.model.steps import Command

from ..rules.magic.hooks import Cue, suits
from ..rules.magic.use import Use
from ..rules.magic.using import begin
from ..rules.moments import Attack, Blow, Casting, Hook, Trial, on_attacked
from ..stats import Combatant, Table, book
from .casting import Plan, carry_out, worth_on
from .kits import can_act, kit_of
from .powers import USING, Option, is_its_kind, is_ready

_ATTACKING = Command("attack")


def _ready(table: Table, user: Combatant, occasion: str) -> Iterator[Option]:
    for option in kit_of(table, user).reactions:
        fits = occasion in option.known.power.occasion and can_act(table, user)
        is_fresh = table.marks.get(_mark(user, option)) != table.round
        if fits and is_fresh and is_ready(table, user, option):
            yield option


def _mark(user: Combatant, option: Option) -> str:
    return f"instant:{option.known.name}:{user.id}"


def _occasion(moment: object, hook: Hook[Any], subject: Combatant, user: Combatant) -> str:
    """What the moment is to this user, if it is worth an answer."""
    own, allied = user is subject, user.side == subject.side
    match moment:
        case Attack(hit=hit) if hook is on_attacked:
            return "struck" if own and hit else ""
        case Attack(hit=hit):
            return ("hit" if hit else "missed") if own else "ally-hit" if allied and hit else ""
        case Blow(amount=amount) if allied and amount:
            if amount >= subject.stats.hp:
                return "fell" if own else "ally-fell"
            is_heavy = 4 * amount >= subject.stats.sheet.max_hp
            return ("hurt" if own else "ally-hurt") if is_heavy else ""
        case Trial(made=False):
            return "failed-save" if own else "ally-failed-save" if allied else ""
        case Trial():
            return "" if allied else "foe-saved"
        case Casting(stopped=False):
            return "own-casting" if own else "" if allied else "casting"
    return ""


def _cue(table: Table, user: Combatant, subject: Combatant, moment: object) -> Cue:
    cue = Cue(table, USING, user, subject, None)
    match moment:
        case Attack(by, target, hit, ranged):
            words = ("attack", "hit") if hit else ("attack",)
            return Cue(table, _ATTACKING, user, target, by, is_melee=not ranged, words=words)
        case Blow(by=by, about=about):
            if "weapon" in about:
                about = (*about, "attack") if "shock" in about else (*about, "attack", "hit")
            return cue._replace(by=by, words=tuple(about))
        case Trial(kind=kind):
            return cue._replace(words=(f"{kind} save",))
        case Casting(name=name, targets=targets):
            return cue._replace(by=subject, spell=name, targets=targets)
    return cue


def answer(
    table: Table, users: list[Combatant], hook: Hook[Any], subject: Combatant, moment: object
) -> None:
    """Use what changes this moment: a blow, a hit roll, a save or a casting."""
    for user in users:
        occasion = _occasion(moment, hook, subject, user)
        for option in _ready(table, user, occasion) if occasion in hook.occasions else ():
            known = option.known
            parries = isinstance(moment, Attack) and _parries(table, option, moment, occasion)
            if not (parries or option.changes(occasion)):
                continue
            if not suits(known.name, _cue(table, user, subject, moment)):
                continue
            table.marks[_mark(user, option)] = table.round
            as_instant = known._replace(power=evolve(known.power, action="instant"))
            begin(use := Use(table, user, as_instant, [user] if parries else ()))
            if parries and isinstance(moment, Attack):
                use.apply()
                moment.hit = False
            else:
                hook.functions[known.name](table, user, moment)
            break


def _parries(table: Table, option: Option, attack: Attack, occasion: str) -> bool:
    """Whether the AC that it gives its user would turn this hit."""
    power = option.known.power
    if occasion != "struck" or power.targets != "self" or not power.gives:
        return False
    rule = book(table).effects[power.gives]
    is_flat = isinstance(rule.ac, int) and not (rule.when or rule.unless or rule.ac_cap)
    return is_flat and int(rule.ac) > attack.margin and not attack.target.has(power.gives)


def follow_up(table: Table, users: list[Combatant], attack: Attack, was_hurt: bool) -> None:
    """Use what is a step of its own after an attack, such as a riposte or a cure."""
    by, target, hit = attack.by, attack.target, attack.hit
    fell = target.stats.state != "up"
    for user in users:
        if user is target:
            seen = {"struck": hit, "spared": not hit, "hurt": was_hurt}
        elif user.side == target.side:
            seen = {"ally-hurt": was_hurt, "ally-fell": fell}
        else:
            seen = {"foe-hurt": was_hurt, "foe-fell": fell, "ally-hit": hit and user is not by}
            if user is by:
                seen |= {"hit": hit, "missed": not hit, "felled": fell}
        for occasion in [name for name, is_so in seen.items() if is_so]:
            for option in _ready(table, user, occasion):
                if option.is_weighed and not option.changes(occasion):
                    _use_on_those_concerned(table, user, option, attack)


def _use_on_those_concerned(table: Table, user: Combatant, option: Option, attack: Attack) -> None:
    power = option.known.power
    guards = power.targets == "self" and power.gives and book(table).effects[power.gives].ac
    if guards and "struck" in power.occasion:  # it is kept for a hit that it would turn
        return
    among = [attack.by, attack.target]
    if power.targets in ("self", "allies", "foes"):
        among = [user] if power.targets == "self" else table.living
    targets = [
        each
        for each in among
        if (each.side != user.side) == option.hostile
        and each.stats.state in (("up",) if option.hostile else ("up", "dying", "stable", "out"))
        and is_its_kind(option, each)
        and worth_on(table, user, option, each) > 0
    ]
    if targets and suits(option.known.name, _cue(table, user, attack.target, attack)):
        table.marks[_mark(user, option)] = table.round
        carry_out(table, user, Plan(0, option, targets))

"""The Instant arts that can answer a step, by their occasions."""

from collections.abc import Iterator
from typing import NamedTuple

from beacon_engine.language.declare import vocabulary_of
from beacon_engine.language.targets import as_target, handle
from beacon_engine.model.facts import Checked, Damaged, Fell, Hit, PowerUsed
from beacon_engine.model.steps import Step
from beacon_engine.model.views import Occasion, Reaction
from beacon_engine.rules.answering import attempts, occasion, occasion_of

from ..rules.conditions import helpless
from ..rules.facts import AttackHit, AttackMissed, SpellCast
from ..rules.magic.catalog import Known, find, own, spoken
from ..rules.magic.hooks import INSTANT, Cue, suits
from ..rules.magic.instants import reworks
from ..rules.magic.using import can_pay, is_friendly, needs_target, unnamed_targets
from ..rules.morale import group, still_fighting
from ..rules.strikes import strike_of
from ..stats import Combatant, Table
from .powers import summary


class _Moment(NamedTuple):
    """Something that befell `who`, at the hands of `by`."""

    kind: str  # one of `_SEEN_AS`
    who: Combatant
    by: Combatant | None
    to: Occasion
    number: int = 0  # which attack on them it was part of


_SEEN_AS = {
    # By whom it befalls, by whoever did it, by an ally, by a foe.
    "hit": ("struck", "hit", "", "ally-hit"),
    "miss": ("spared", "missed", "", ""),
    "damage": ("hurt", "", "ally-hurt", "foe-hurt"),
    "morale": ("", "", "", "foe-morale"),
    "fall": ("fell", "felled", "ally-fell", "foe-fell"),
    "failed save": ("failed-save", "", "ally-failed-save", ""),
    "made save": ("", "", "", "foe-saved"),
    "failed check": ("failed-check", "", "", ""),
    "spell": ("own-casting", "", "", "casting"),
}


def _moments(table: Table, step: Step) -> Iterator[_Moment]:
    attacks = {each.at: each for each in attempts(step.facts)}
    latest: dict[str, tuple[Occasion, int]] = {}
    if step.command.verb == "morale":
        for foe in still_fighting(group(table, "foes"))[:1]:
            yield _Moment("morale", foe, None, occasion("Foes stand firm", (), 0))
    for at, fact in enumerate(step.facts):
        who, by = table.find(getattr(fact, "who", None)), table.find(getattr(fact, "by", None))
        if who is None:
            continue
        if attack := attacks.get(at):
            latest[who.id] = occasion_of(table, attack), attack.number
            if isinstance(fact, AttackHit | AttackMissed):
                yield _Moment("hit" if isinstance(fact, Hit) else "miss", who, by, *latest[who.id])
        elif isinstance(fact, Damaged) and fact.amount:
            fell = next((f.state for f in step.facts_of(Fell) if f.who == who.id), "")
            to = occasion(f"{who} is hurt", [who], at, fact.amount, fell)
            within = latest.get(who.id, (to, 0))
            yield from (_Moment(k, who, by, *within) for k in ("damage", "fall")[: 1 + bool(fell)])
        elif isinstance(fact, Checked):
            failed, is_save = fact.outcome == "failure", fact.what.endswith("save")
            kind = f"{'failed' if failed else 'made'} {'save' if is_save else 'check'}"
            if kind in _SEEN_AS and fact.what not in ("morale", "instinct"):
                to = occasion(f"{who} {'fails' if failed else 'makes'} the {fact.what}", [who], at)
                yield _Moment(kind, who, table.find(step.command.args.get("by")), to)
        elif isinstance(fact, SpellCast):
            to = occasion(f"{who} casts {spoken(fact.name)}", [who], at)
            yield _Moment("spell", who, who, to)


def _occasions(moment: _Moment, user: Combatant) -> list[str]:
    """What the moment is to this user."""
    own_, doer, ally, foe = _SEEN_AS[moment.kind]
    if user is moment.who:
        return [own_]
    return [doer if user is moment.by else "", ally if user.side == moment.who.side else foe]


def instant_arts(table: Table, step: Step) -> Iterator[Reaction]:
    ready = [
        (user, known)
        for user in table.everyone
        for known in own(table, user)
        if known.power.occasion and can_pay(user, known)
    ]
    for moment in _moments(table, step) if ready else ():
        for user, known in ready:
            fits = [each for each in _occasions(moment, user) if each in known.power.occasion]
            felled_by_it = user is moment.who and moment.to.fell
            able = felled_by_it or not helpless(table, user)
            if not (fits and able and suits(known.name, _cue(table, step, moment, user))):
                continue
            if offer := _offer(table, step, moment, user, known, fits[0]):
                yield offer


def _words(table: Table, step: Step, moment: _Moment) -> set[str]:
    words = {find(table, fact.name).power.type for fact in step.facts_of(PowerUsed)}
    words.update(step.command.args.get("type", ()))
    words.update(fact.what.lower() for fact in step.facts_of(Checked) if fact.who == moment.who.id)
    for each in attempts(step.facts):
        if (each.fact.who, each.number) == (moment.who.id, moment.number):
            words.update(("attack", "hit") if isinstance(each.fact, Hit) else ("attack",))
    return words


def _cue(table: Table, step: Step, moment: _Moment, user: Combatant) -> Cue:
    cue, args = Cue(table, step.command, user, moment.who, moment.by), step.command.args
    cue = cue._replace(words=_words(table, step, moment))
    if moment.kind == "spell":
        known = find(table, next(iter(step.facts_of(SpellCast))).name, "spell")
        named = [who for who in map(table.find, args.get("who", ())) if who]
        return cue._replace(
            spell=known.name, targets=named or unnamed_targets(table, moment.who, known)
        )
    if moment.by is None or moment.kind not in ("hit", "miss"):
        return cue
    from_afar = any(args.get(flag) for flag in ("ranged", "long", "engaged"))
    strike = strike_of(table, moment.by, args.get("with", ""))
    return cue._replace(is_melee=not (from_afar or strike.ranged))


def _offer(
    table: Table, step: Step, moment: _Moment, user: Combatant, known: Known, fit: str
) -> Reaction | None:
    label = f"{user}: {spoken(known.name).title()}"
    about = summary(known, user).removeprefix("Instant").lstrip(",: ")
    if reworks(known, fit):
        verb = vocabulary_of(table).verbs.get(step.command.verb)
        key = f"{INSTANT}#{moment.number}" if moment.number else INSTANT
        taken = step.command.given.get(f"{key}@{moment.who.id}", [])
        mine = f"{known.name}:{user.id}"
        if not (verb and INSTANT in verb.choices) or mine in taken:
            return None
        pairs = (each.rpartition(":") for each in (*taken, mine))
        arts = [f"{name}:{handle(who)}" for name, _, id in pairs if (who := table.find(id))]
        text = f"{key}@{handle(moment.who)}={','.join(arts)}"
        return Reaction(text, about, label, moment.to, by=user.id)
    words = ["power", known.name, f"by={handle(user)}"]
    if needs_target(known):
        concerned = [who for who in (moment.who, moment.by) if who]
        friendly = is_friendly(known)
        fitting = [who for who in concerned if (who.side == user.side) == friendly]
        others = [who for who in concerned if who is not user]
        target = next(iter(fitting or others), None)
        if target is None or (table.is_dead(target) and not friendly):
            line = " ".join(words) + " "
            return Reaction(line, about, label, moment.to, unfinished=True, whole_line=True)
        words.insert(2, as_target(table, "power", target))
    return Reaction(" ".join(words), about, label, moment.to, whole_line=True, by=user.id)

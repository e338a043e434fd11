"""What can still be done about a hit or a roll, the likeliest first."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from beacon_engine.language.targets import handle
from beacon_engine.model.steps import Step
from beacon_engine.model.views import Reaction

from ..rules.defending import unmet_needs
from ..rules.facts import RollFailed
from ..rules.played_hits import PlayedHit, played_hits
from ..stats import BOXES, Combatant, Table, book
from .occasions import of_hit, of_roll
from .reaction_powers import can_react, power_offers


class Offer(NamedTuple):
    """An answer that is a roll or a choice of the step itself."""

    name: str  # of the roll or choice to amend
    value: str  # empty where the GM has a total or a wound to type
    label: str
    cost: str
    first: tuple[str, str] | None = None  # another choice that goes with it, and its value
    by: Combatant | None = None  # the teammate whose choice it is


_FOR_THE_GM = ("crit", "slammed")


def reactions(table: Table, step: Step) -> Iterator[Reaction]:
    """The targets' own answers, then reaction powers, then stepping in, then pushed rolls."""
    every = played_hits(step)
    hits = [(who, hit) for hit in every if _invites_answer(hit) and (who := table.find(hit.who))]
    failures = {fact.who: fact for fact in step.facts_of(RollFailed) if fact.assisted}
    involved = {hit.who for hit in every if _invites_answer(hit) or hit.landed or hit.protected}
    # In a crowded step an answer must say whose it is.
    crowded = len(involved | failures.keys()) > 1 or len({hit.by for hit in every}) > 1
    sides = {who.side for who, _ in hits}  # only a teammate can step in
    up = [who for who in table.everyone if who.side in sides and who.stats.state == "up"]
    ready = [who for who in up if can_react(table, who)]
    blockers = [who for who in ready if _knows(table, who, "block")]

    def suggest(who: Combatant, hit: PlayedHit, *offers: Offer) -> Iterator[Reaction]:
        return (_amending(table, step, who, hit, offer, crowded) for offer in offers)

    for who, hit in hits:
        yield from suggest(who, hit, *_box_offers(table, step, who, hit))
        yield from suggest(who, hit, *_roll_offers(table, step, who, hit))
        yield from suggest(who, hit, *_critical_offers(step, who, hit, every))
        yield from suggest(who, hit, *_other_offers(who, hit, blockers))
    for key, failure in failures.items():
        if not failure.rerolled and (roller := table.find(key)):
            again = Offer("reroll", "", f"{roller}: roll again", "for being assisted")
            for each in suggest(roller, PlayedHit(key, key), again):
                yield each._replace(to=of_roll(roller))
    yield from power_offers(table, step, every)
    for who, hit in hits:
        yield from suggest(who, hit, *_teamwork_offers(step, who, hit, up, ready))
    for who, hit in hits:
        if who.pc:
            rolls = (each for each in _roll_offers(table, step, who, hit) if not each.first)
            yield from suggest(who, hit, *map(_pushed, rolls))


def _invites_answer(hit: PlayedHit) -> bool:
    return bool(hit.hit or hit.hurts or hit.slammed)


def _held(step: Step, hit: PlayedHit, name: str, crowded: bool) -> list[str]:
    """The values that this answer has already. A new one is added to them."""
    given, name = step.command.given, hit.name(name)
    return given.get(f"{name}@{hit.who}") or ([] if crowded else given.get(name, []))


def _amending(
    table: Table, step: Step, who: Combatant, hit: PlayedHit, offer: Offer, crowded: bool
) -> Reaction:
    def word(name: str, value: str, adds: bool) -> str:
        held = _held(step, hit, name, crowded) if adds else []
        if name == "resisted":  # a second consequence, after a first that may have had the default
            held = held or ["half"]
        # A bare name would replace the value of whoever else has one.
        addressed = crowded or any(key.startswith(f"{hit.name(name)}@") for key in given)
        at = f"@{handle(who)}" if addressed else ""
        return f"{hit.name(name, handle(ward) if ward else '')}{at}={','.join([*held, value])}"

    given, ward = step.command.given, table.find(hit.aimed_at)
    second_roll = offer.name == "resist" and "resist" in hit.defenses_rolled
    text = word(offer.name, offer.value, offer.name in ("box", "negate") or second_roll)
    if offer.first:
        text = f"{word(*offer.first, offer.first[0] != 'blocker')} {text}"
    which = "for a teammate" if hit.protecting else f"hit {hit.number}"
    label = f"{offer.label} ({which})" if hit.one_of_several else offer.label
    by = None if offer.name in _FOR_THE_GM else (offer.by or who).id
    return Reaction(text, offer.cost, label, of_hit(table, hit), not offer.value, by=by)


def _knows(table: Table, who: Combatant, power: str) -> bool:
    """A PC whose sheet lists no powers is offered those whose needs they meet."""
    if who.stats.sheet.powers:
        return who.stats.sheet.power(power) is not None
    return who.pc and not unmet_needs(who, book(table).power[power])


def _box_offers(table: Table, step: Step, who: Combatant, hit: PlayedHit) -> Iterator[Offer]:
    boxes = {box: f"{count} left" for box in BOXES if (count := who.stats.boxes(box))}
    if could := hit.could_mark_box:
        for box, left in boxes.items():
            special = box == "special"
            if could.no_special if special else could.only_special:
                continue
            stops = special or table.option("armor") == "negate"
            does = "stops the damage" if stops else "halves the damage"
            if step.command.verb == "harm":
                does = "avoids the harm" if special else "one level less"
            yield Offer("box", box, f"{who}: {box} box", f"{does}; {left}")
    if hit.wounded:
        for box, left in boxes.items():
            if box != "special" or not hit.wounded.no_special:
                yield Offer("negate", box, f"{who}: {box} box for the wound", f"avoids it; {left}")


def _roll_offers(table: Table, step: Step, who: Combatant, hit: PlayedHit) -> Iterator[Offer]:
    """Resistance, Block and Parry."""
    if hit.protected or (hit.hit and not hit.could_react):
        return
    laid_low = bool(hit.fell) or bool(hit.wounded) or bool(hit.hit and who.stats.state != "up")
    if not can_react(table, who, laid_low):
        return
    resists = hit.defenses_rolled.count("resist")
    if who.pc and not resists and hit.hurts:
        does = "halves the damage" if hit.could_mark_box else "avoids the wound"
        does = "one level less" if step.command.verb == "harm" else does
        yield Offer("resist", "", f"{who}: resist", f"a React and stress by the roll; {does}")
    elif who.pc and resists == 1 and hit.wounded and _held(step, hit, "resist", False):
        cost = "another React, and stress by the roll"
        yield Offer("resist", "", f"{who}: resist the wound too", cost, ("resisted", "wound"))
    if hit.hit and not {"block", "parry"}.intersection(hit.defenses_rolled):
        for name in ("block",) if hit.hit.ranged else ("block", "parry"):
            if _knows(table, who, name):
                cost = f"a React{' and 1 stress' if who.pc else ''}; the roll becomes the defense"
                yield Offer(name, "", f"{who}: {name.capitalize()}", cost)


def _pushed(offer: Offer) -> Offer:
    label, cost = f"{offer.label}, pushing", "1 more stress, for advantage"
    return Offer(offer.name, "", label, cost, ("pushing", offer.name))


def _critical_offers(
    step: Step, who: Combatant, hit: PlayedHit, every: Sequence[PlayedHit]
) -> Iterator[Offer]:
    """Not once it has been traded, nor where Mastermind would undo the wound too."""
    if not hit.critical or set(_held(step, hit, "crit", False)) - {"dice"}:
        return
    borne = [each for each in every if (each.aimed_at, each.number) == (who.id, hit.number)][-1]
    if not borne.wounded and not _held(step, borne, "mastermind", False):
        severity = f"severity up to {hit.critical.multiplier}"
        yield Offer("crit", "", f"{who}: a wound for the critical", severity)


def _other_offers(who: Combatant, hit: PlayedHit, blockers: Sequence[Combatant]) -> Iterator[Offer]:
    if hit.hit and not hit.protected and "block" not in hit.defenses_rolled:
        for ally in blockers:
            if ally is not who and ally.side == who.side:
                cost = "their React and 1 stress" if ally.pc else "their React"
                blocker = ("blocker", handle(ally))
                yield Offer("block", "", f"{who}: {ally} Blocks", cost, blocker, ally)
    if hit.slammed:
        yield Offer("slammed", "", f"{who}: hits something", "d10 kinetic for each 10 feet")


def _teamwork_offers(
    step: Step, who: Combatant, hit: PlayedHit, up: Sequence[Combatant], ready: Sequence[Combatant]
) -> Iterator[Offer]:
    """Mastermind, and stepping in. Among foes, only a Bodyguard is offered that."""
    if not hit.hurts:
        return
    for ally in up:
        planned = ally.stats.special and ally.stats.sheet.has("mastermind")
        if planned and ally is not who and ally.side == who.side:
            cost = f"a special box undoes the hit; {ally.stats.special} left"
            yield Offer("mastermind", handle(ally), f"{ally}: Mastermind for {who}", cost, by=ally)
    answered = any(_held(step, hit, name, False) for name in ("box", "negate", "resist"))
    for ally in () if hit.protecting or answered else ready:
        willing = ally.side == "party" or ally.stats.sheet.has("bodyguard")
        if willing and ally is not who and ally.side == who.side and ally.id != hit.by:
            cost = "their Act or React; they take it instead"
            yield Offer("protector", handle(ally), f"{ally} protects {who}", cost, by=ally)

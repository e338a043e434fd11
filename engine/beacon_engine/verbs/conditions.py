"""Giving and clearing effects and tags."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from beacon_engine.language.declare import Key, Kind, Scope, Verbs
from beacon_engine.language.durations import tag_words, with_rounds
from beacon_engine.language.kinds import (
    CHANGE,
    ONE,
    SECRET,
    TEXT,
    WHO,
    named,
    needed,
    number,
    optional,
    present,
)
from beacon_engine.language.targets import find_one, handle
from beacon_engine.language.words import quote
from beacon_engine.model.errors import Meaningless, Refusal
from beacon_engine.model.state import Effect, Ending, S
from beacon_engine.model.text import exact, listing, pick, quoted, sought
from beacon_engine.model.views import Suggestion
from beacon_engine.rules import effects
from beacon_engine.rules.combatant import Combatant, names
from beacon_engine.rules.rulebook import EffectRule
from beacon_engine.rules.shelf import at_hand
from beacon_engine.rules.table import Table

from .clearing import ALL, clear_all, with_natural_tags

VERBS = Verbs()


def _rules(scope: Scope) -> dict[str, EffectRule]:
    return dict(scope.table.rules.effects(scope.table))


def _effects_on_targets(scope: Scope) -> list[Effect]:
    bearers = filter(None, map(scope.table.find, scope.args.get("who", ())))
    return [effect for who in bearers for effect in who.effects]


def _read_held(word: str, scope: Scope) -> str:
    """An effect's name. Those that the targets have are tried first, so one letter may do."""
    held, known = list({effect.name: None for effect in _effects_on_targets(scope)}), _rules(scope)
    try:
        return exact(word, [*held, ALL, *known]) or pick(word, held, "effect")
    except Refusal:
        return pick(word, {**known, **dict.fromkeys(held)}, "effect")


def _held_suggestions(scope: Scope) -> list[Suggestion]:
    held = _effects_on_targets(scope)
    each = [Suggestion(quote(effect.name), effects.label(scope.table, effect)) for effect in held]
    return [*each, Suggestion(ALL, "all but what they have by nature")] if held[1:] else each


def _details(scope: Scope) -> tuple[str, ...]:
    rule = _rules(scope).get(scope.args.get("effect", ""))
    return rule.details if rule else ()


def _detail(word: str, scope: Scope) -> str:
    if not _details(scope):
        raise Refusal(
            f"{scope.args.get('effect')} names nothing like {quoted(word)}. Leave it out."
        )
    return pick(word, _details(scope), f"detail of {scope.args['effect']} called")


def _until(word: str, scope: Scope) -> list[str]:
    moment, colon, who = word.partition(":")
    if not colon:
        raise Refusal("Write start:WHO or end:WHO.")
    return [pick(moment, ("start", "end"), "moment"), find_one(scope.table, who, scope.names).id]


def _load_until(value: list[str], table: Table[S]) -> Ending:
    return Ending("start" if value[0] == "start" else "end", present(value[1], table).id)


def _everyday(scope: Scope) -> list[str]:
    """The basic rules' effects and the GM's own, without the many that only a power gives."""
    return list(at_hand(scope.table.rules.effects(scope.table)))


def _read_effect(word: str, scope: Scope) -> str:
    known, everyday = _rules(scope), _everyday(scope)
    begun = [name for name in everyday if sought(name).startswith(sought(word))]
    return exact(word, known) or pick(word, begun or dict.fromkeys([*everyday, *known]), "effect")


def _effect_suggestions(scope: Scope) -> list[Suggestion]:
    everyday = _everyday(scope)
    ranked = sorted(_rules(scope).items(), key=lambda each: (each[0] not in everyday, each[0]))
    return [
        Suggestion(name, f"{rule.strength}: {rule.text}", unfinished=bool(rule.details))
        for name, rule in ranked
    ]


EFFECT = Kind(_read_effect, _effect_suggestions)
HELD = Kind(_read_held, _held_suggestions)
DETAIL = Kind(_detail, lambda scope: map(Suggestion, _details(scope)))
UNTIL = Kind(
    _until,
    lambda scope: [
        Suggestion(f"{moment}:{handle(who)}")
        for who in scope.table.living
        for moment in ("start", "end")
    ],
    _load_until,
    keeps_quotes=True,
)
DURATION = (
    named("from", ONE, "its source"),
    named("rounds", number(1, 99_999), "ends as the source's turn starts, N rounds on"),
    named("until", UNTIL, "start:WHO or end:WHO of their next turn"),
)


def _ends(
    table: Table[S], anchor: Combatant[S], rounds: int | None, until: Ending | None
) -> Ending | None:
    if rounds and until:
        raise Meaningless("Give either rounds= or until=, not both.")
    return effects.for_rounds(table, rounds, anchor) if rounds else until


@VERBS.declare(
    "give",
    "Give a wound, condition or boon",
    WHO,
    needed("effect", EFFECT, "a wound, condition or boon"),
    optional("level", CHANGE, "its level, or +1 or -1"),
    optional("detail", DETAIL, "the defense or damage type that it names"),
    *DURATION,
    key=Key("c", footer=True, word="condition"),
    tidy=with_rounds,
)
def give(
    table: Table[S],
    who: Sequence[Combatant[S]],
    effect: str,
    level: str = "",
    detail: str | None = None,
    from_: Combatant[S] | None = None,
    rounds: int | None = None,
    until: Ending | None = None,
) -> None:
    rule = table.rules.effects(table)[effect]
    if rule.details and detail not in rule.details:
        raise Meaningless(f"{effect} needs to name {listing(rule.details)}.")
    if level in ("0", "+0"):
        raise Meaningless(f"A level starts at 1. To take {effect} away, use `clear`.")
    has_levels = rule.scaled or rule.shows_level or rule.level is not None
    if level.isdigit() and int(level) > 1 and not (has_levels or rounds or until):
        table.warn(f"{effect} has no levels. For {level} rounds, write rounds={level}.")
    for each in who:
        ends = _ends(table, from_ or each, rounds, until)
        named_detail = detail if rule.details else None
        new = Effect(effect, rule.kind, rule.level, named_detail, from_.id if from_ else None, ends)
        held = each.effect(effect, named_detail)
        if level[:1] in ("+", "-") and held:
            _shift(table, each, held, new, int(level))
        elif level.startswith("-"):
            table.warn(f"{each} is not {effect}.")
        elif level.isdigit() or (level and rule.scaled):
            table.rules.give(table, each, evolve(new, level=int(level)))
        else:
            table.rules.give(table, each, new)


def _shift(table: Table[S], who: Combatant[S], held: Effect, new: Effect, by: int) -> None:
    """Raise or lower the level of an effect that WHO has. At 0 it ends."""
    level = (held.level or 1) + by
    if level <= 0:
        effects.lift(table, who, held)
        return
    shifted = evolve(
        held, level=level, source=new.source or held.source, ends=new.ends or held.ends
    )
    if by < 0:
        shifted = effects.capped(shifted, level)
        who.put(shifted)
        table.announce(f"{who}: {effects.label(table, shifted)}.", who)
    else:
        table.rules.give(table, who, shifted)


@VERBS.declare(
    "clear",
    "Remove a wound, condition, boon or tag",
    WHO,
    needed("effect", HELD, "what to remove, or all"),
    optional("detail", DETAIL, "the defense or damage type that it names"),
    key=Key("C"),
    resolve=with_natural_tags,
)
def clear(
    table: Table[S],
    who: Sequence[Combatant[S]],
    effect: str,
    detail: str | None = None,
    natural: Mapping[str, Sequence[str]] | None = None,  # by id, the tags that `all` leaves
) -> None:
    held = [
        (bearer, each)
        for bearer in who
        for each in bearer.effects
        if each.name == effect and detail in (None, each.detail)
    ]
    if not held and effect == ALL:
        clear_all(table, who, natural or {})
    elif not held:
        raise Refusal(
            f"{names(who)}: there is no {f'{effect} {detail}' if detail else effect} to clear."
        )
    for bearer, each in held:
        effects.lift(table, bearer, each)


@VERBS.declare(
    "tag",
    "Mark someone with free text that has no rules",
    WHO,
    needed("text", TEXT, "a word or two", many="text"),
    *DURATION,
    SECRET,
    tidy=tag_words,
)
def tag(
    table: Table[S],
    who: Sequence[Combatant[S]],
    text: str,
    from_: Combatant[S] | None = None,
    rounds: int | None = None,
    until: Ending | None = None,
    secret: bool | None = None,
) -> None:
    for each in who:
        ends = _ends(table, from_ or each, rounds, until)
        was_secret = any(held.secret and held.name == text for held in each.effects)
        hidden = was_secret if secret is None else secret  # giving it again gives nothing away
        effects.bestow(
            table,
            each,
            Effect(text, "tag", None, None, from_.id if from_ else None, ends, secret=hidden),
        )

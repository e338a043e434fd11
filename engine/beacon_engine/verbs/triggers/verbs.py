"""`when`, `accept`, `dismiss` and `forget`."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from beacon_engine.language.declare import Key, Kind, Scope, Verb
from beacon_engine.language.kinds import SOME, TEXT, flag, named, needed, number, optional
from beacon_engine.language.words import quote
from beacon_engine.model import limits
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import S, Trigger
from beacon_engine.model.steps import Command
from beacon_engine.model.text import counted, listing
from beacon_engine.model.views import Suggestion
from beacon_engine.rules.rulebook import merged, named_in
from beacon_engine.rules.table import Table

from ..adding import creatures_added_by
from .firing import drop_triggers
from .running import run_commands
from .setting import arm, read_round
from .wording import EACH, EVENTS, commands_text, event_in_words

_ROUND = Kind(lambda word, scope: read_round(word), lambda scope: [Suggestion(EACH, "every round")])
_AS_TYPED = Kind(TEXT.read, SOME.suggestions, keeps_quotes=True)
_CLOCK = Kind(TEXT.read, lambda scope: [Suggestion(quote(c.name)) for c in scope.table.clocks])
EVENT_PARAMS = (
    named("round", _ROUND, "as this round starts, or each"),
    named("start", _AS_TYPED, "as their turn starts"),
    named("end", _AS_TYPED, "as their turn ends"),
    named("hurt", _AS_TYPED, "when they take damage"),
    named("half", _AS_TYPED, "when they fall to half their HP or less"),
    named("down", _AS_TYPED, "when the last of them falls"),
    named("full", _CLOCK, "when this clock fills"),
)


def _with_what_it_names(scope: Scope, command: Command) -> Command:
    """It carries the creatures and homebrew that it names, so that it fires on any machine."""
    args = dict(command.args)
    lines = args["commands"]
    is_unquoted = not any(" " in line for line in lines) and f'"{lines[0]}"' not in command.text
    if is_unquoted:  # then the words are one command
        args["commands"] = lines = [" ".join(lines)]
    if library := creatures_added_by(scope, lines):
        args["library"] = library
    named = named_in([[line.lower() for line in lines], library], scope.table.homebrew)
    return evolve(command, args=args, homebrew=merged(named, command.homebrew))


def when(
    table: Table[S],
    commands: Sequence[str],
    auto: bool = False,
    repeat: bool = False,
    replaces: int | None = None,
    library: Mapping[str, Data] | None = None,
    **events: str,
) -> None:
    given = [event for event in EVENTS if event in events]
    if len(given) != 1:
        raise Refusal(f"A trigger waits for one event: {listing(f'{each}=' for each in EVENTS)}.")
    trigger = Trigger(
        given[0], events[given[0]], tuple(commands), auto, repeat, library=dict(library or {})
    )
    if replaces:
        _check_number(replaces, len(table.triggers), "trigger")
        key, old = list(table.triggers.items())[replaces - 1]
        trigger = arm(table, evolve(trigger, owner=old.owner), key)
    else:
        trigger = arm(table, trigger)
    event, does = event_in_words(table, trigger), "runs" if auto else "offers"
    number = replaces or len(table.triggers)
    table.say(f"Trigger {number} ({event}) {does}: {_all(table, trigger)}.")


def _all(table: Table[S], trigger: Trigger) -> str:
    return "; ".join(commands_text(table, trigger))


def _check_number(number: int, count: int, what: str) -> None:
    if number > count:
        there = (
            f"are only {counted(count, what)}"
            if count > 1
            else f"is {'only one' if count else 'no'} {what}"
        )
        raise Refusal(f"There {there}.")


def _take_offer(table: Table[S], number: int) -> Trigger:
    _check_number(number, len(table.offers), "offer")
    offers = list(table.offers)
    taken = offers.pop(number - 1)
    table.offers = tuple(offers)
    return taken


def accept(table: Table[S], number: int = 1) -> None:
    offer = _take_offer(table, number)
    table.say(f"Accepted: {_all(table, offer)}.")
    run_commands(table, offer, auto=False)


def dismiss(table: Table[S], number: int = 1) -> None:
    table.say(f"Dismissed: {_all(table, _take_offer(table, number))}.")


def forget(table: Table[S], number: int) -> None:
    _check_number(number, len(table.triggers), "trigger")
    key, trigger = list(table.triggers.items())[number - 1]
    drop_triggers(table, [key])
    table.say(f"Forgotten ({event_in_words(table, trigger)}): {_all(table, trigger)}.")


def _numbered(of_offers: bool) -> Kind:
    def suggestions(scope: Scope) -> list[Suggestion]:
        table = scope.table
        return [
            Suggestion(str(place), f"{event_in_words(table, each)}: {_all(table, each)}")
            for place, each in enumerate(table.offers if of_offers else table.triggers.values(), 1)
        ]

    return number(1, limits.TRIGGERS)._replace(suggestions=suggestions)


_OFFER = (optional("number", _numbered(of_offers=True), "which offer, if not the oldest"),)
VERBS = [
    Verb(
        "when",
        when,
        "Set a trigger: commands that are offered, or run, when something happens",
        (
            *EVENT_PARAMS,
            needed(
                "commands", TEXT, 'each in quotes, such as "arrive imp*"', many="list", fixed=True
            ),
            flag("auto", "run them unasked"),
            flag("repeat", "fire every time, not just once"),
            named("replaces", _numbered(of_offers=False), "the trigger that it takes the place of"),
        ),
        resolve=_with_what_it_names,
        synopsis='EVENT "COMMAND"... [auto] [repeat]',
    ),
    Verb(
        "accept",
        accept,
        "Take a trigger's offer",
        _OFFER,
        rolls=("amount", "roll", "damage"),
        key=Key("A", "run"),
    ),
    Verb("dismiss", dismiss, "Drop a trigger's offer", _OFFER, key=Key("X", "run")),
    Verb(
        "forget",
        forget,
        "Drop a trigger",
        (needed("number", _numbered(of_offers=False), "which trigger"),),
    ),
]

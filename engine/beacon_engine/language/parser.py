"""From a typed line to a command."""

from contextlib import suppress

from attrs import evolve

from beacon_engine.model import limits
from beacon_engine.model.errors import Refusal
from beacon_engine.model.steps import Command
from beacon_engine.model.text import clean, exact, listing, loose, pick, quoted

from .declare import Param, Scope, Verb
from .joining import without_punctuation
from .reading import Reading
from .targets import handle
from .whole_words import TwoWays
from .words import cut, split, straighten, unquote


def find_verb(word: str, scope: Scope) -> Verb:
    game = scope.game
    try:
        return game.verbs[pick(word, game.verbs, "command")]
    except Refusal:
        if owners := [other.title for other in game.others if exact(word, other.verbs)]:
            raise Refusal(
                f"{quoted(word)} is a command of another game ({listing(owners, 'and')}), "
                f"and this is {game.title}."
            ) from None
        raise


def implied_place(verb: Verb, scope: Scope) -> Param | None:
    return next((param for param in verb.params if param.implied and scope.implied), None)


def parse(line: str, scope: Scope) -> Command:
    if len(line) > limits.LINE:
        raise Refusal(f"That line is past the limit of {limits.LINE:,} characters.")
    first, _, rest = clean(line).strip().partition(" ")
    if not first:
        raise Refusal("The line is empty. Type a command, such as `next`.")
    verb, rest = find_verb(first if rest else first.rstrip(".!") or first, scope), rest.strip()
    typed = f"{verb.name} {rest}".strip()
    if verb.verbatim:
        plain = straighten(rest)
        whole = plain.count('"') == 2 and plain[0] == plain[-1] == '"'
        words = ['"' + (plain[1:-1] if whole else rest).replace('"', '""') + '"'] if rest else []
        return Reading(verb, scope).read(words).command(typed)
    words = split(rest)
    try:
        return _read(verb, scope, words, typed)
    except Refusal as refusal:
        for bare in without_punctuation(words) if not isinstance(refusal, TwoWays) else ():
            with suppress(Refusal):
                return _read(verb, scope, bare, " ".join([verb.name, *bare]))
        raise


def _read(verb: Verb, scope: Scope, words: list[str], typed: str) -> Command:
    words = verb.tidy(words, scope) if verb.tidy else words
    place = implied_place(verb, scope)
    if place is None:
        return Reading(verb, scope).read(words).command(typed)
    return _either_reading(verb, scope, place, words)


def _either_reading(verb: Verb, scope: Scope, place: Param, words: list[str]) -> Command:
    """In the app WHO may be left out, so the line is read both with it and without."""
    meant = ",".join(handle(scope.table.combatants[each]) for each in scope.implied)
    at = verb.params.index(place)
    texts = (" ".join([verb.name, *words]), " ".join([verb.name, *words[:at], meant, *words[at:]]))
    commands: list[Command] = []
    refusals: list[tuple[int, Refusal]] = []
    for implying, text in zip((False, True), texts, strict=True):
        reading = Reading(verb, scope)
        try:
            if implying:
                reading.imply(place)
            command = reading.read(words).command(text)
        except Refusal as refusal:
            # The reading that understood more of the words has the better complaint.
            values_typed = len(reading.args) + len(reading.given) - (1 if implying else 0)
            understood = 2 * values_typed
            if place.name not in reading.args and not _meant_as_name(reading, words[at:]):
                understood -= 1
            refusals.append((understood, refusal))
        else:
            if implying or place.name in command.args:
                commands.append(command)
    if not commands:
        raise max(refusals, key=lambda pair: pair[0])[1]
    if len(commands) == 2 and not _named_in_full(scope, words[at:]):
        who = commands[0].args[place.name]
        first = handle(scope.table.combatants[who if isinstance(who, str) else who[0]])
        spelled = " ".join([verb.name, *words[:at], first, *words[at + 1 :]])
        raise Refusal(f"That reads two ways: `{spelled}` or `{texts[1]}`. Type the one you mean.")
    return commands[0]


def _meant_as_name(reading: Reading, words: list[str]) -> bool:
    """Whether the first word, which names nobody, is probably a mistyped name."""
    if not words or not words[0][0].isalpha() or "=" in words[0]:
        return False
    following = [
        each.text
        for param in reading.places[1:2]
        if not param.kind.sums
        for each in param.kind.suggestions(reading.scope)
    ]
    return not following or any(
        value.startswith(second.lower()) for value in following for second in words[1:2]
    )


def _named_in_full(scope: Scope, words: list[str]) -> bool:
    """Whether the words start with a combatant's whole name, which settles an ambiguous line."""
    start = loose(unquote(cut(words[0], ",")[0]))
    whole = loose("".join(words[:2]))
    return any(loose(who.name) in (start, whole) for who in scope.table.combatants.values())


def amended(command: Command, changes: str, scope: Scope) -> Command:
    """The same command with some of its values changed."""
    verb = scope.game.verbs[command.verb]
    reading = Reading(verb, scope, amending=command).read(split(changes))
    changed = reading.command(f"{command.text} {changes}")
    return evolve(changed, repeats=command.repeats, reactions=command.reactions)

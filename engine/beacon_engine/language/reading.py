"""Matching a line's words to one verb's parameters."""

from collections.abc import Iterable, Sequence
from typing import Any

from attrs import evolve

from beacon_engine.model.errors import Misread, Refusal
from beacon_engine.model.steps import Command
from beacon_engine.model.text import exact, loose, pick, quoted, squash, unknown
from beacon_engine.rules.answering import hit_taken_for
from beacon_engine.rules.counters import RECHARGE
from beacon_engine.rules.rolls_and_choices import DECLINED, read_total
from beacon_engine.rules.rulebook import named_in
from beacon_engine.rules.turns import able_to_attack

from .declare import VOLLEY, Form, Kind, Param, Scope, Verb
from .fields import unknown_field
from .kinds import ONE, TEXT, read_number
from .targets import find_one
from .whole_words import check_not_numbered, whole_word
from .words import cut, name_and_value, quote, unquote

_WITH_FIELDS = ("add", "set")


def is_bare_yes(word: str, verb: Verb, scope: Scope) -> bool:
    """Whether the word alone says yes to a field, as `group` does in `add Imp x3 group`."""
    if verb.name not in _WITH_FIELDS:
        return False
    fields = {param.name: param.kind for param in verb.params if param.form is Form.NAMED}
    name = exact(word, fields)
    return bool(name and any(each.text == "yes" for each in fields[name].suggestions(scope)))


class Reading:
    """One attempt to match a line's words to a verb's parameters.

    `places` holds the positional parameters that are still to be filled.
    """

    def __init__(self, verb: Verb, scope: Scope, amending: Command | None = None) -> None:
        self.verb, self.amending = verb, amending
        self.scope = evolve(scope, args=dict(amending.args) if amending else {})
        self.args = self.scope.args
        self.given: dict[str, list[str]] = {}
        places = (p for p in verb.params if p.form in (Form.NEEDED, Form.OPTIONAL))
        self.places = [] if amending else list(places)
        self.flags = [param.name for param in verb.params if param.form is Form.FLAG]
        self.named: set[str] = set()

    @property
    def rolls(self) -> list[str]:
        table = self.scope.table
        recharge = [RECHARGE] if self.verb.moves_the_turn and self.verb.name != "finish" else []
        own = [*self.verb.rolls, *table.rules.named_rolls(table, self.verb.name), *recharge]
        return list(dict.fromkeys([*own, *(name for verb in self._fired for name in verb.rolls)]))

    @property
    def _fired(self) -> list[Verb]:
        """A step that may have run a trigger is amended with the answers to a hit too."""
        triggers = self.scope.table.triggers.values()
        if self.amending and (self.verb.name == "accept" or any(each.auto for each in triggers)):
            return [self.scope.game.verbs[name] for name in ("attack", "damage")]
        return []

    @property
    def choices(self) -> dict[str, Kind | None]:
        table = self.scope.table
        return {
            **{name: kind for verb in self._fired for name, kind in verb.choices.items()},
            **dict.fromkeys(table.rules.named_choices(table, self.verb.name)),
            **self.verb.choices,
        }

    @property
    def missing(self) -> list[Param]:
        return [p for p in self.places if p.form is Form.NEEDED and p.name not in self.args]

    @property
    def open_places(self) -> list[Param]:
        """The parameters that the next word could fill."""
        missing = self.missing
        return self.places[: self.places.index(missing[0]) + 1] if missing else self.places

    def imply(self, param: Param) -> None:
        """Fill a parameter with the rows that are marked or selected in the app."""
        ids = list(self.scope.implied)
        if param.kind is ONE and len(ids) > 1:
            raise Refusal(f"{self.verb.name} takes one combatant, and {len(ids)} are marked.")
        self.args[param.name] = ids[0] if param.kind is ONE else ids
        self.places.remove(param)

    def read(self, words: Sequence[str]) -> "Reading":
        waiting, past_name = list(words), False
        while waiting:
            word = whole_word(waiting.pop(0), waiting, self)
            if pair := name_and_value(word):
                typed, *owner = cut(cut(word, "=")[0], "@")  # a quoted name may hold an @
                self._named(unquote(typed), pair[1], unquote("@".join(owner)))
                past_name = not self.missing
                # What follows is no more of the name: `add Wolf notes=very big`.
                self.places = [
                    p for p in self.places if p.kind is not TEXT or p.name not in self.args
                ]
            elif (past_name or not self.places) and is_bare_yes(word, self.verb, self.scope):
                self._named(word, "yes")
            elif not self.missing and (flag := self._flag(word, waiting)):
                self.args[flag] = past_name = True
            else:
                check_not_numbered(word, waiting, self)
                self._place(self._whole_name(word, waiting))
        return self

    def _flag(self, word: str, waiting: list[str]) -> str | None:
        """The flag that a word is, unless it is inside a text, as in `add The Secret Agent`."""
        in_text = self.places and self.places[0].many == "text"
        text_goes_on = waiting and waiting[0].isalpha() and not exact(waiting[0], self.flags)
        return None if in_text and text_goes_on else exact(word, self.flags)

    def _whole_name(self, word: str, waiting: list[str]) -> str:
        """Join the next words to this one if together they are a known name, as `Fire Fiend`.

        A number at the end is never joined, since it may be an amount.
        """
        if self.places and not self.places[0].many and waiting and waiting[0][0].isalpha():
            names = {
                loose(each.label or unquote(each.text))
                for each in self.places[0].kind.suggestions(self.scope)
            }
            names.update(self.scope.names.ids if self.scope.names else ())
            for more in range(min(len(waiting), 6), 0, -1):
                whole = "".join([word, *waiting[:more]])
                if (loose(whole) in names or squash(whole) in names) and not waiting[more - 1][
                    0
                ].isdigit():
                    del waiting[:more]
                    return whole
        return word

    def _value(self, kind: Kind, word: str) -> Any:
        return kind.read(word if kind.keeps_quotes else unquote(word), self.scope)

    def _act_together(self, param: Param, ids: list[str]) -> None:
        self.args[param.name] = ids[0]
        self.args.pop(VOLLEY, None)
        if len(ids) > 1:
            self.args[VOLLEY] = ids

    def _store(self, param: Param, word: str, add: bool = False) -> None:
        value = self._value(param.kind, word)
        if param.shorthand:
            self.given[param.name] = value
        elif param.several:
            self._act_together(param, value)
        elif param.many == "list":
            self.args[param.name] = [*(self.args.get(param.name, ()) if add else ()), value]
        elif param.many == "text" and add and param.name in self.args:
            self.args[param.name] += f" {value}"
        else:
            self.args[param.name] = value

    def _place(self, word: str) -> None:
        """Give a word to the first open place that accepts it, or else to a flag it begins."""
        refusals = []
        # Text takes any word, so what may follow it is tried first.
        for param in sorted(
            self.open_places, key=lambda p: p.many == "text" and p.name in self.args
        ):
            try:
                self._store(param, word, add=True)
            except Refusal as refusal:
                refusals.append(refusal)
            else:
                del self.places[: self.places.index(param)]
                if not param.many:
                    self.places.remove(param)
                return
        if self.flags and not self.missing:
            try:
                if len(word) < 3:  # a shorter word is more likely the start of a name
                    raise unknown(word, self.flags, "modifier")
                self.args[pick(word, self.flags, "modifier")] = True
            except Refusal as refusal:
                refusals.append(refusal)
            else:
                return
        if refusals:
            # A damage type's own complaint says more than that there is no such modifier.
            is_typed = [param.name for param in self.open_places] == ["type"]
            usual = refusals[-1 if word[0].isalpha() and not is_typed else 0]
            raise next((each for each in refusals if isinstance(each, Misread)), usual)
        form = "NAME=VALUE" if self.amending else self.verb.usage
        quotes = ' A value with spaces goes in "quotes".' if self.named else ""
        raise Refusal(f"{quoted(word)} is one word too many.{quotes} The form is: {form}")

    def _named(self, typed: str, value: str, owner: str = "") -> None:
        params = {param.name: param for param in self.verb.params}
        rolls_and_choices = [*self.rolls, *self.choices]
        if not owner:
            typed, _, owner = typed.partition("@")
        typed, numbered, hit = typed.partition("#")
        sign = squash(typed)[-1:] if squash(typed).endswith(("+", "-")) else ""
        typed = typed[:-1] if sign else typed
        name = exact(typed, [*rolls_and_choices, *params]) or self._shortened(
            typed, rolls_and_choices, params
        )
        if sign and not (name in params and params[name].kind.adjusts):
            raise Refusal(f"{name} takes no {sign}=. Give it whole, as {name}=VALUE.")
        value = f"{sign}={value}" if sign else value
        is_settled = name in params and params[name].fixed and name not in self.args
        if name in rolls_and_choices and not is_settled:
            self._supply(f"{name}#{self._hit(hit)}" if numbered else name, owner, value)
            if not (owner or numbered):  # in `attack rat roll=15 6`, the 6 is the damage
                self.places = [p for p in self.places if not (p.shorthand and p.name == name)]
            return
        if numbered:
            raise Refusal(f"{name}= holds for the whole command. Leave out #{hit}.")
        if owner:
            raise Refusal(f"{name}= holds for the whole command. Leave out @{owner}.")
        param = params[name]
        if param.fixed and self.amending:
            raise Refusal(f"{name} cannot be amended. Use `set`, or retract the step.")
        if name in self.named:
            raise Refusal(f"{name}= is given twice. Keep one.")
        self.named.add(name)
        try:
            for index, word in enumerate(cut(value, ",") if param.many == "list" else [value]):
                self._store(param, word, add=index > 0)
        except Refusal as refusal:
            raise Refusal(f"{name}: {refusal}") from refusal
        if param in self.places:
            self.places.remove(param)

    def _hit(self, typed: str) -> int | str:
        """`2`, or `2/Mira` for the second hit on Mira, which someone else took."""
        number, _, ward = typed.partition("/")
        if not ward:
            return read_number(number, 1)
        meant_for = find_one(self.scope.table, quote(ward), self.scope.names)
        return hit_taken_for(meant_for.id, read_number(number, 1))

    def _shortened(self, typed: str, rolls_and_choices: list[str], params: Iterable[str]) -> str:
        """The roll or choice that `typed` begins. A field is never guessed from its start."""
        begun = [
            name for name in rolls_and_choices if len(typed) > 2 and name.startswith(typed.lower())
        ]
        if len(begun) == 1 and self.verb.name not in _WITH_FIELDS:
            return begun[0]
        known = [*params, *rolls_and_choices]
        if not known:
            raise Refusal(f"{self.verb.name} takes no {quoted(typed + '=')}.")
        raise unknown_field(typed, known, self.scope.game)

    def _supply(self, name: str, owner: str, values: str) -> None:
        """Store a roll's or choice's values, one for each use. `NAME@WHO=` is for WHO's alone."""
        key = (
            f"{name}@{find_one(self.scope.table, quote(owner), self.scope.names).id}"
            if owner
            else name
        )
        name = name.partition("#")[0]
        for part in cut(values, ","):
            value = unquote(part).lower()
            try:
                if name not in self.choices:
                    value = read_total(value)
                elif (kind := self.choices[name]) and value != DECLINED:
                    value = kind.read(value, self.scope)
            except Refusal as refusal:
                raise Refusal(f"{name}: {refusal}") from refusal
            self.given.setdefault(key, []).append(value)

    def command(self, text: str) -> Command:
        if missing := self.missing:
            what = f" ({missing[0].help})" if missing[0].help else ""
            needs = f"{self.verb.name} needs {missing[0].name.upper()}{what}"
            raise Refusal(f"{needs}. The form is: {self.verb.usage}")
        table, base = self.scope.table, self.amending
        for param in self.verb.params:
            if param.active and table.active and not base:
                if param.several and param.name not in self.args:
                    ids = list(self.scope.actors) or [who.id for who in able_to_attack(table)]
                    self._act_together(param, ids)
                self.args.setdefault(param.name, table.active.id)
        given = _laid_over(base.given if base else {}, self.given)
        free_text = {param.name for param in self.verb.params if param.kind is TEXT}
        words = [value for name, value in self.args.items() if name not in free_text]
        homebrew = named_in([words, list(given.values())], table.homebrew)
        return Command(
            self.verb.name, text, self.args, given, base.answers if base else {}, homebrew
        )


def _laid_over(old: dict[str, list[str]], new: dict[str, list[str]]) -> dict[str, list[str]]:
    """Old values with amended ones in their place. `NAME=` replaces a lone `NAME@WHO=` too."""
    given = dict(old)
    for name, values in new.items():
        addressed = [key for key in old if key.partition("@")[0] == name]
        given[addressed[0] if len(addressed) == 1 else name] = values
    return given

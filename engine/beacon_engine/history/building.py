"""Making a new encounter."""

from collections.abc import Iterable, Mapping
from typing import Generic

from attrs import evolve

from beacon_engine.game import Game
from beacon_engine.language.declare import Field, Scope, Shelf
from beacon_engine.language.fields import LONG_TEXT, WHEN, BadField, read_fields, sheet_fields
from beacon_engine.language.kinds import TEXT, YES_OR_NO, number
from beacon_engine.language.secret_names import SecretNames
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Dose, Effect, Encounter, Homebrew, S
from beacon_engine.model.steps import Command
from beacon_engine.model.text import clean, pick, squash, unknown
from beacon_engine.rules.combatant import Combatant
from beacon_engine.rules.doses import doses_of, with_doses
from beacon_engine.rules.long_durations import is_long
from beacon_engine.rules.rolls_and_choices import Mode
from beacon_engine.rules.rulebook import merged, named_in
from beacon_engine.rules.table import Table
from beacon_engine.verbs.adding import creatures_added_by, from_library, trigger_lines
from beacon_engine.verbs.carrying_out import carry_out
from beacon_engine.verbs.roster import seat
from beacon_engine.verbs.scene import MOST_SEGMENTS, clock
from beacon_engine.verbs.triggers.setting import arm, as_record, from_record

from .describing import fields_of
from .free_text import free_text_of
from .running import table_for

# Words that commands have gained since are left out, so that stored homebrew goes on loading.
_RESERVED_WORDS = """
    amount by changes count damage detail dice effect from keep-turns level name none roll
    rounds segments step text type until value what who
"""
_CLOCK_FIELDS = (
    Field("name", TEXT, "Name"),
    Field("segments", number(1, MOST_SEGMENTS), "Segments"),
    Field("filled", number(0, MOST_SEGMENTS), "Filled"),
    Field("secret", YES_OR_NO, "Secret"),
)


def blank_scope(
    game: Game[S], homebrew: Homebrew | None = None, shelf: Shelf | None = None
) -> Scope:
    """For reading fields outside any encounter."""
    return Scope(
        game, Table(game, Encounter(game.name, "", 0, homebrew=homebrew or {})), shelf=shelf
    )


def add_command(written: Mapping[str, object], scope: Scope) -> Command:
    """The `add` that a sheet's entry, or a form, stands for."""
    return _adding(read_fields(written, sheet_fields(scope.game), scope))


def _adding(fields: Data) -> Command:
    if "name" not in fields:
        raise BadField("name", "Every combatant needs one.")
    return Command("add", f"add {fields['name']}", fields)


def is_reserved(game: Game[S], word: str) -> bool:
    """Whether commands use the word, so that no new effect may be called by it."""
    return word in f"{_RESERVED_WORDS} {game.rules.reserved_words}".split()


def check_homebrew(game: Game[S], homebrew: Homebrew) -> None:
    """Refuse entries that have no meaning, or whose names a command already uses."""
    game.rules.rulebook.checked(homebrew)
    printed, brewed = (game.rules.effects(blank_scope(game, each).table) for each in ({}, homebrew))
    if taken := sorted(name for name in brewed.keys() - printed.keys() if is_reserved(game, name)):
        raise Refusal(f"An effect cannot be called `{taken[0]}`: commands use that word.")


class Builder(Generic[S]):
    """Fills a new encounter. None of it is a step, so none of it can be undone."""

    def __init__(
        self,
        game: Game[S],
        title: str,
        seed: int,
        shelf: Shelf | None = None,
        homebrew: Homebrew | None = None,
        fresh: bool = False,
    ) -> None:
        """With `fresh`, no name is looked up among the creatures that ship with the game."""
        self.game, self._shelf, self._fresh = game, shelf, fresh
        self._creatures: Mapping[str, Data] = {}
        self._last_party: set[str] = set()
        self._homebrew = merged(shelf.homebrew if shelf else {}, homebrew or {})
        carried = merged(named_in(homebrew, self._homebrew), homebrew or {})
        empty: Encounter[S] = Encounter(game.name, clean(title), seed, homebrew=carried)
        self.table = table_for(game, empty, Command(""), 0, Mode.REPLAY)

    def set_option(self, name: str, value: str) -> None:
        if name not in self.game.rules.house_rules:
            raise unknown(clean(name), self.game.rules.house_rules, "house rule")
        values = self.game.rules.house_rules[name].values
        chosen = pick(clean(value), values, f"{name} rule")
        self.table.options = {**self.table.options, name: chosen}

    def add(self, written: Mapping[str, object], is_read: bool = False) -> None:
        """With `is_read`, the values are as `read_fields` gave them, and are not read again."""
        table, carried = self.table, self.table.homebrew
        table.homebrew = merged(self._homebrew, carried)
        scope = self._scope
        typed = _adding(dict(written)) if is_read else add_command(written, scope)
        name, command = typed.args["name"], from_library(scope, typed, {} if self._fresh else None)
        table.homebrew = merged(carried, command.homebrew)
        ours = command.args.get("pc") or command.args.get("ally")
        if ours and squash(name) in self._last_party:
            return  # how the last fight left them stands
        carry_out(self.game, table, command)

    def know_creatures(self, creatures: Mapping[str, Data]) -> None:
        """A sheet's own creatures, for its triggers to add. They come before the library's."""
        self._creatures = creatures

    def set_brief(self, text: object) -> None:
        field = Field("brief", LONG_TEXT, "Brief", multiline=True)
        self.table.brief = read_fields({"brief": text}, [field], self._scope).get("brief", "")

    def add_clock(self, written: Mapping[str, object]) -> None:
        fields = read_fields(written, _CLOCK_FIELDS, self._scope)
        if not {"name", "segments"} <= fields.keys():
            raise Refusal("Every clock needs a name and its segments.")
        clock(self.table, fields["name"], str(fields["segments"]), fields.get("secret"))
        if fields.get("filled"):
            clock(self.table, fields["name"], f"+{fields['filled']}")

    def add_trigger(self, written: Mapping[str, object]) -> None:
        table, carried = self.table, self.table.homebrew
        table.homebrew = merged(self._homebrew, carried)
        fields = read_fields({"when": [written]}, [WHEN], self._scope)
        lines = trigger_lines(fields)
        library = creatures_added_by(self._scope, lines)
        named = named_in([[line.lower() for line in lines], library], table.homebrew)
        table.homebrew = merged(carried, named)
        (record,) = fields.get("when", [{}])  # an empty one is skipped in reading
        arm(table, from_record(record, library))

    @property
    def _scope(self) -> Scope:
        return Scope(self.game, self.table, shelf=self._shelf, creatures=self._creatures)

    def carry_party(self, last: Encounter[S]) -> None:
        """The party as another encounter left it, once its fight is over. The dead stay there."""
        if last.game != self.game.name:
            raise Refusal(f"That party plays {last.game}, and this is {self.game.name}.")
        old = table_for(self.game, last, Command(""), 0, Mode.REPLAY)
        if old.started:
            carry_out(self.game, old, Command("finish"))
        self.table.options = {**self.table.options, **last.options}
        self._last_party = {squash(who.name) for who in old.everyone if who.side == "party"}
        party = [who for who in old.living if who.side == "party"]
        seated = seat(self.table, (who.freeze() for who in party))
        ids = {was.id: now.id for was, now in zip(party, seated, strict=True)}
        for who in seated:
            who.effects = tuple(filter(None, (carried_effect(old, e, ids) for e in who.effects)))
        for was, now in zip(party, seated, strict=True):
            for trigger in old.triggers.values():
                if trigger.owner == was.id:
                    arm(
                        self.table,
                        from_record(as_record(old, trigger, was.id), trigger.library, now.id),
                    )
        self.table.hushed = secrets_mentioned(old, seated)
        used = [(fields_of(self.game, who), [e.name for e in who.effects]) for who in seated]
        self.table.homebrew = merged(named_in(used, last.homebrew), self.table.homebrew)

    @property
    def encounter(self) -> Encounter[S]:
        return self.table.freeze()


def carried_effect(old: Table[S], effect: Effect, ids: Mapping[str, str]) -> Effect | None:
    """What of an effect is untimed or long, with the new ids of those whom it names."""
    doses = [
        Dose(
            dose.level,
            ids.get(dose.source or ""),
            dose.ends and evolve(dose.ends, anchor=ids.get(dose.ends.anchor or "")),
        )
        for dose in doses_of(effect)
        if dose.ends is None or dose.ends.span == "day" or is_long(old, dose.ends)
    ]
    return with_doses(effect, doses)


def secrets_mentioned(old: Table[S], party: Iterable[Combatant[S]]) -> tuple[str, ...]:
    """The secret names of a past encounter that the party's own free text would give away."""
    secret = [*old.hushed, *(who.name for who in old.combatants.values() if who.is_unknown)]
    names = SecretNames(secret, (who.name for who in old.everyone if not who.secret))
    texts = (text for who in party for text in free_text_of(old, who))
    return tuple(sorted({name for text in texts for name in names.hinted_at_in(text)}))

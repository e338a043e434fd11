"""Making a new encounter, and turning combatants back into fields."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from .chance import Mode
from .errors import Refusal
from .game import Game
from .history.running import carry_out, table_for
from .language.declare import Scope, Shelf
from .language.fields import BadField, read_fields, sheet_fields
from .rulebook import merged, named_in
from .state import Encounter, Homebrew, Plain, S
from .steps import Command
from .table import Combatant, Table
from .text import clean, pick, squash, unknown
from .verbs.adding import from_library
from .verbs.roster import hush, seat


def blank_scope(game: Game[Any], homebrew: Homebrew | None = None) -> Scope:
    """For reading fields outside any encounter."""
    return Scope(Table(game, Encounter(game.name, "", 0, homebrew=homebrew or {})))


def add_command(written: Mapping[str, object], scope: Scope) -> Command:
    """The `add` that a sheet's entry, or a form, stands for."""
    fields = read_fields(written, sheet_fields(scope.table.game), scope)
    if "name" not in fields:
        raise BadField("name", "Every combatant needs one.")
    return Command("add", f"add {fields['name']}", fields)


def check_homebrew(game: Game[Any], homebrew: Homebrew) -> None:
    """Refuse entries that have no meaning, or whose names a command already uses."""
    game.rulebook.of(homebrew)
    printed, brewed = (game.effects(blank_scope(game, each).table) for each in ({}, homebrew))
    reserved = {
        name
        for verb in game.verbs.values()
        if verb.name not in ("add", "set")
        for name in (*(param.name for param in verb.params), *verb.rolls, *verb.choices)
    }
    scope = blank_scope(game)
    reserved.update(game.named_choices(scope.table, "next"), ["none"])
    if taken := sorted(reserved & (brewed.keys() - printed.keys())):
        raise Refusal(f"An effect cannot be called `{taken[0]}`: commands use that word.")


class Builder:
    """Sets the table of a new encounter. None of it is a step, so none of it can be undone."""

    def __init__(
        self,
        game: Game[Any],
        title: str,
        seed: int,
        shelf: Shelf | None = None,
        homebrew: Homebrew | None = None,
        fresh: bool = False,
    ) -> None:
        """With `fresh`, no name is looked up among the creatures that ship with the game."""
        self.game, self._shelf, self._fresh = game, shelf, fresh
        self._last_party: set[str] = set()
        self._homebrew = merged(shelf.homebrew if shelf else {}, homebrew or {})
        carried = merged(named_in(homebrew, self._homebrew), homebrew or {})
        empty: Encounter[Any] = Encounter(game.name, clean(title), seed, homebrew=carried)
        self.table = table_for(game, empty, Command(""), 0, Mode.REPLAY)

    def set_option(self, name: str, value: str) -> None:
        if name not in self.game.house_rules:
            raise unknown(clean(name), self.game.house_rules, "house rule")
        values = self.game.house_rules[name].values
        self.table.options[name] = pick(clean(value), values, f"{name} rule")

    def add(self, written: Mapping[str, object]) -> None:
        table, carried = self.table, self.table.homebrew
        table.homebrew = merged(self._homebrew, carried)
        scope = Scope(table, shelf=self._shelf)
        typed = add_command(written, scope)
        name, command = typed.args["name"], from_library(scope, typed, {} if self._fresh else None)
        table.homebrew = merged(carried, command.homebrew)
        ours = command.args.get("pc") or command.args.get("ally")
        if ours and squash(name) in self._last_party:
            return  # how the last fight left them stands
        carry_out(table, command)

    def carry_party(self, last: Encounter[Any]) -> None:
        """The party as another encounter left it, once its fight is over. The dead stay there."""
        if last.game != self.game.name:
            raise Refusal(f"That party plays {last.game}, and this is {self.game.name}.")
        old = table_for(self.game, last, Command(""), 0, Mode.REPLAY)
        if old.started:
            carry_out(old, Command("finish"))
        self.table.options |= last.options
        hush(old, old.everyone)
        self.table.hushed = old.hushed
        self._last_party = {squash(who.name) for who in old.everyone if who.side == "party"}
        party = [who for who in old.living if who.side == "party"]
        seated = seat(self.table, (who.freeze() for who in party))
        ids = {was.id: now.id for was, now in zip(party, seated, strict=True)}
        for who in seated:
            lasting = (effect for effect in who.effects if effect.ends is None)
            who.effects = tuple(evolve(e, source=ids.get(e.source or "")) for e in lasting)
        used = [(fields_of(self.game, who), [e.name for e in who.effects]) for who in seated]
        self.table.homebrew = merged(named_in(used, last.homebrew), self.table.homebrew)

    @property
    def encounter(self) -> Encounter[Any]:
        return self.table.freeze()


def fields_of(game: Game[S], who: Combatant[S]) -> Plain:
    """What a sheet or the library keeps of a combatant."""
    standing = {"pc": who.pc, "ally": who.side == "party" and not who.pc, "secret": who.secret}
    return {"name": who.name, **{k: True for k, v in standing.items() if v}, **game.describe(who)}

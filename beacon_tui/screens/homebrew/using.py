"""Putting a rule to use in the open encounter: giving an effect, or handing out gear or a power."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from beacon_engine.history.describing import fields_of
from beacon_engine.language.fields import spell
from beacon_engine.language.targets import handle
from beacon_engine.language.words import quote
from beacon_engine.model.errors import Refusal
from beacon_engine.rules.combatant import Combatant, names
from beacon_engine.rules.rulebook import EffectRule

from ...app import BeaconApp
from ..dialogs import Item, Menu
from .at_table import AtTable

_Give = Callable[[Sequence[Combatant[object]]], object]


def _handles(who: Sequence[Combatant[object]]) -> str:
    return ",".join(map(handle, who))


def uses(
    app: BeaconApp, session: AtTable, table: str, name: str, done: Callable[[], object]
) -> Iterator[Item]:
    """Each way to give it to someone. What is no effect goes in the fields named for its table."""
    game, scope = session.history.game, session.history.scope()

    def do(line: str) -> None:
        session.do(line)
        done()

    def give(who: Sequence[Combatant[object]]) -> None:
        line, rule = f"give {_handles(who)} {quote(name)}", game.rules.effects(scope.table)[name]
        if rule.details:
            items = [Item(each, partial(do, f"{line} {quote(each)}")) for each in rule.details]
            app.push_screen(Menu(f"{name}: which?", items))
        else:
            do(line)

    def put_in(field: str, is_list: bool, who: Sequence[Combatant[object]]) -> None:
        held = {spell(fields_of(game, each).get(field, "")) if is_list else "" for each in who}
        if len(held) > 1:
            raise Refusal("Their lists differ, so give it to one at a time.")
        words = [word for word in held.pop().split(",") if word]
        if name in (word.partition(":")[0] for word in words):
            raise Refusal(f"{names(who)} {'has' if len(who) == 1 else 'have'} {name} already.")
        do(f"set {_handles(who)} {field}={quote(','.join([*words, name]))}")

    def item(label: str, key: str, act: _Give, help: str = "") -> Item:
        return Item(label, lambda: app.push_screen(_whom(session, name, act)), help, key)

    if not scope.table.living:
        return
    if issubclass(game.rules.rulebook.tables[table], EffectRule):
        yield item("Give it to…", "g", give)
    spellings = (table, f"{table}s", f"{table[:-1]}ies", f"{table[:-2]}i")  # abilities, foci
    fields = [field for field in game.fields if field.name in spellings]
    for field, key in zip(fields, "ga", strict=False):
        is_list = isinstance(field.kind.read(name, scope), list)
        label = "Give it to…" if key == "g" else "Add it to…"
        how = f"among their {field.label.lower()}" if is_list else f"as their {field.label.lower()}"
        yield item(label, key, partial(put_in, field.name, is_list), how)


def _whom(session: AtTable, name: str, give: _Give) -> Menu:
    """It opens on the marked rows, or else the selected one."""
    living = session.history.table().living
    items = [Item(who.name, partial(give, [who]), who.side) for who in living]
    marked = [who for who in living if who.id in session.marked]
    if marked:
        items.insert(0, Item(names(marked), partial(give, marked), "marked"))
    at = next((place for place, who in enumerate(living) if who.id == session.selected), 0)
    return Menu(f"Who gets {name}?", items, index=0 if marked else at)

"""The combat screen's menus. `act` carries out an action or a verb, as its key would."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from beacon_engine.language.declare import Form, Verb
from beacon_engine.language.kinds import ONE, SOME
from beacon_engine.model.text import listing
from beacon_engine.rules.combatant import names
from beacon_saves import disk, file_names, places
from beacon_saves.library import storing
from beacon_saves.library.sheet_writing import sheet_text
from beacon_saves.settings import remember

from ...app import BeaconApp
from ..dialogs import Confirm, Item, Menu, Prompt
from .session import Session

Act = Callable[[str], object]


def _is_about_a_row(verb: Verb) -> bool:
    return any(param.kind in (ONE, SOME) and param.form is not Form.NAMED for param in verb.params)


def row_menu(session: Session, act: Act) -> Menu:
    who, verbs, keymap = session.need_targets(), session.history.game.verbs, session.keymap

    def item(name: str) -> Item:
        key = verbs[name].key if name in verbs else None
        opens_line = key.does in ("open", "aim") if key else name in verbs
        return Item(name, partial(act, name), keymap.help(name), keymap.key(name), opens_line)

    offered = [verb.name for verb in verbs.values() if _is_about_a_row(verb)]
    offered.sort(key=lambda name: name not in ("damage", "attack", "give", "heal"))
    if not any(each.secret for each in who):
        offered.remove("reveal")
    preparing = ("triggers", "clocks", "notes", "wave", "new-counter", "new-tag")
    about_the_row = (*session.row_actions, "edit", "details", "keep", "mark")
    items = [item(name) for name in (*offered, *about_the_row, *preparing)]
    return Menu(names(who), sorted(items, key=lambda item: not item.key))


def house_rules_menu(app: BeaconApp, session: Session, at: int = 0) -> Menu:
    table = session.history.table()
    rules = list(table.rules.house_rules.values())

    def cycle(place: int) -> None:
        name, values, _ = rules[place]
        session.do(f"option {name}={values[(values.index(table.option(name)) + 1) % len(values)]}")
        app.push_screen(house_rules_menu(app, session, place))

    def make_default() -> None:
        for rule in rules:
            remember(table.option(rule.name), "rules", table.game.name, rule.name)
        app.settings.rules[table.game.name] = {rule.name: table.option(rule.name) for rule in rules}
        app.tell(f"New {table.game.title} encounters will start with these rules.")

    items = [
        Item(f"{rule.name} = {table.option(rule.name)}", partial(cycle, place), rule.help)
        for place, rule in enumerate(rules)
    ]
    items.append(Item("Use these in new encounters", make_default))
    return Menu("House rules: choose one to change it", items, index=at)


def keep(app: BeaconApp, session: Session, replace: bool = False) -> None:
    library, table = session.live.library, session.history.table()
    stored = storing.keep(library, table, session.need_targets(), replace)
    app.tell(" ".join(stored._replace(clashing=[]).lines()))
    if stored.clashing:
        items = [
            Item("Leave the library's", lambda: None, key="n"),
            Item("Replace it", partial(keep, app, session, True), key="y"),
        ]
        title = f"The library has another {listing(stored.clashing, 'and')}"
        app.push_screen(Confirm(title, items))


def sheet_prompt(app: BeaconApp, session: Session) -> Prompt:
    def write(typed: str) -> None:
        path = file_names.from_home(typed)
        disk.create(path, sheet_text(session.history.table()).encode())
        app.tell(f"Wrote {path.resolve()}")

    default = places.free_path(Path(), session.history.encounter.title, ".toml")
    return Prompt("Write the sheet to", write, str(default))


def unsaved_menu(app: BeaconApp, act: Act) -> Confirm:
    items = [
        Item("Play on in a copy", partial(act, "copy"), "with every step so far", "S"),
        Item("Go back", lambda: None, "to mend the file or the disk, and try again", "n"),
        Item("Quit", app.exit, "and leave the file as it is", "Q"),
    ]
    return Confirm("The encounter's file cannot be written", items)

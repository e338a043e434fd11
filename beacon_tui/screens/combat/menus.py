"""The combat screen's menus."""

from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from beacon_engine.language.declare import Form, Verb
from beacon_engine.language.kinds import ONE, SOME
from beacon_engine.model.errors import Refusal
from beacon_engine.model.facts import Damaged
from beacon_engine.model.text import listing
from beacon_engine.rules.combatant import names
from beacon_saves.library import storing
from beacon_saves.settings import remember

from ...keymap import ACTIONS
from ..dialogs import Item, Menu

if TYPE_CHECKING:
    from .screen import Combat

_MOST_ANSWERS = 200


def _item(combat: "Combat", name: str) -> Item:
    text = ACTIONS[name][1] if name in ACTIONS else combat.history.game.verbs[name].help
    return Item(name, partial(combat.act, name), text, combat.keymap.key(name))


def palette(combat: "Combat") -> Menu:
    every = [name for name in (*ACTIONS, *combat.history.game.verbs) if name != "palette"]
    return Menu(
        combat.shell, "Everything", [_item(combat, name) for name in every], searchable=True
    )


def row_menu(combat: "Combat") -> Menu:
    def is_about_a_row(verb: Verb) -> bool:
        return any(
            param.kind in (ONE, SOME) and param.form is not Form.NAMED for param in verb.params
        )

    who = combat.need_targets()
    verbs = [verb.name for verb in combat.history.game.verbs.values() if is_about_a_row(verb)]
    verbs.sort(key=lambda name: name not in ("damage", "attack", "give", "heal"))
    if not any(each.secret for each in who):
        verbs.remove("reveal")
    items = [_item(combat, name) for name in (*verbs, "edit", "details", "keep", "mark")]
    return Menu(combat.shell, names(who), sorted(items, key=lambda item: not item.key))


def rework_menu(combat: "Combat") -> Menu:
    history = combat.history
    table = history.table()
    for step in reversed(history.steps):
        if suggestions := list(islice(history.game.view.reactions(table, step), _MOST_ANSWERS)):
            break
        hurt = step.facts_of(Damaged)
        if step.command.verb != "next" and (step.outcome or hurt):
            raise Refusal(f"Step {step.number} leaves nothing to answer.")
    else:
        raise Refusal("There is no hit to answer.")
    items = [
        Item(
            suggestion.label,
            partial(
                combat.open_line if suggestion.unfinished else combat.do,
                f"amend {step.number} {suggestion.text}",
            ),
            suggestion.help,
        )
        for suggestion in suggestions
    ]
    return Menu(combat.shell, f"Rework step {step.number}: {step.command.text}", items)


def house_rules_menu(combat: "Combat", at: int = 0) -> Menu:
    table = combat.history.table()
    rules = list(table.rules.house_rules.values())

    def cycle(place: int) -> None:
        name, values, _ = rules[place]
        combat.do(f"option {name}={values[(values.index(table.option(name)) + 1) % len(values)]}")
        combat.shell.push(house_rules_menu(combat, place))

    def make_default() -> None:
        for rule in rules:
            remember(table.option(rule.name), "rules", table.game.name, rule.name)
        combat.shell.settings.rules[table.game.name] = {r.name: table.option(r.name) for r in rules}
        combat.shell.tell(f"New {table.game.title} encounters will start with these rules.")

    items = [
        Item(f"{r.name} = {table.option(r.name)}", partial(cycle, n), r.help)
        for n, r in enumerate(rules)
    ]
    menu = Menu(
        combat.shell,
        "House rules: choose one to change it",
        [*items, Item("Use these in new encounters", make_default)],
    )
    menu.picker.index = at
    return menu


def keep(combat: "Combat", replace: bool = False) -> None:
    stored = storing.keep(
        combat.file.library, combat.history.table(), combat.need_targets(), replace
    )
    combat.shell.tell(" ".join(stored._replace(clashing=[]).lines()))
    if stored.clashing:
        items = [
            Item("Leave the library's", lambda: None, key="n"),
            Item("Replace it", partial(keep, combat, True), key="y"),
        ]
        combat.shell.push(
            Menu(combat.shell, f"The library has another {listing(stored.clashing, 'and')}", items)
        )


def unsaved_menu(combat: "Combat") -> Menu:
    items = [
        Item("Play on in a copy", partial(combat.act, "copy"), "with every step so far", "S"),
        Item("Go back", lambda: None, "to mend the file or the disk, and try again", "n"),
        Item("Quit", combat.shell.quit, "and leave the file as it is", "Q"),
    ]
    return Menu(combat.shell, "The encounter's file cannot be written", items)

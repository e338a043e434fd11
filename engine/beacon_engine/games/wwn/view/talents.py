"""What a combatant's class, foci, arts and spells are, and what each does."""

from beacon_engine.model.views import Line, Pane, Span, dim, line
from beacon_engine.rules.rulebook import read_data

from ..book import RULEBOOK
from ..book.classes import class_abilities, title_of
from ..rules.magic.catalog import own, spoken
from ..stats import Combatant, Table, book
from .powers import cost


def _focus_name(name: str, level: int) -> str:
    return title_of(name) + (" 2" if level > 1 else "")


def standing_lines(table: Table, who: Combatant) -> list[Line]:
    """The foci and the always-on arts by name, since they are no moves."""
    sheet = who.stats.sheet
    foci = [_focus_name(*each) for each in sheet.foci.items()]
    powers = own(table, who) if sheet.arts or sheet.powers else ()
    always = [spoken(each.name).capitalize() for each in powers if each.power.action == "none"]
    named = (("Foci ", foci), ("Always ", always))
    return [line(dim(title), ", ".join(names)) for title, names in named if names]


def _entry(name: str, text: str, note: str = "") -> Line:
    return line(
        Span(name, "strong"), dim(f" ({note})" if note else ""), f": {text}" if text else ""
    )


def _ability(name: str) -> Line:
    """Veteran's Luck is among the rulings, since someone with no class may have it."""
    texts = read_data(RULEBOOK.package, "rulings.toml")["rule"] | class_abilities()
    return _entry(title_of(name).replace("Veterans", "Veteran's"), texts.get(name, ""))


def talent_panes(table: Table, who: Combatant) -> list[Pane]:
    sheet = who.stats.sheet
    gifts = [_ability(name) for name in sheet.training.abilities]
    for taken, level in sheet.foci.items():
        name, _ = book(table).focus_names.get(taken, ("", ""))
        text = book(table).focus[name].text_at(level) if name else ""
        gifts.append(_entry(_focus_name(taken, level), text))
    powers = own(table, who) if sheet.spells or sheet.arts or sheet.powers else ()
    magic = [_entry(spoken(k.name).capitalize(), k.power.text, cost(k, who)) for k in powers]
    return [Pane("Class and foci", gifts), Pane("Spells, arts and powers", magic)]

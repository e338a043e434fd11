"""Forms of a few fields, each of which stands for one command."""

from collections.abc import Callable, Mapping, Sequence

from textual.screen import Screen

from beacon_engine.language.declare import Field
from beacon_engine.language.fields import BadField, read_fields, spell
from beacon_engine.language.targets import handle
from beacon_engine.model.data import Data
from beacon_engine.model.views import Pane
from beacon_engine.rules.combatant import Combatant

from ...lines.log import story
from .session import Session


def handles(who: Sequence[Combatant[object]]) -> str:
    return ",".join(map(handle, who))


def line_form(
    session: Session,
    title: str,
    fields: Sequence[Field],
    needed: Mapping[str, Callable[[str], str]],
) -> Screen[None]:
    """Each `needed` field gives its words of the line. The rest follow as NAME=VALUE."""
    from ..form.draft import Preview
    from ..form.screen import Form

    scope = session.history.scope()

    def command(typed: Data) -> str:
        read = read_fields(typed, fields, scope)
        if missing := next((name for name in needed if not read.get(name)), None):
            raise BadField(missing, "This cannot be left empty.")
        words = [word(spell(read.pop(name))) for name, word in needed.items()]
        return " ".join([*words, *(f"{name}={spell(value)}" for name, value in read.items())])

    def attempt(typed: Data) -> Preview:
        return Preview(Pane("Result", story(session.history.preview(command(typed)).events)))

    return Form(title, scope, fields, {}, attempt, lambda typed: session.do(command(typed)))

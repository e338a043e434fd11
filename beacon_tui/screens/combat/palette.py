"""Every action and verb, for Textual's command palette."""

from collections.abc import Callable
from functools import partial
from typing import Protocol, cast

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from beacon_engine.model.text import sought
from beacon_engine.model.views import Span, dim, line

from ...keyboard.keymap import ACTIONS
from ...lines.fitting import fit
from ...styles.tones import content
from .session import Session


class Acting(Protocol):
    """The screen beneath the palette."""

    session: Session

    def act_guarded(self, name: str) -> None: ...


class EveryAction(Provider):
    @property
    def combat(self) -> Acting:
        return cast(Acting, self.screen)

    def names(self) -> list[str]:
        every = (*ACTIONS, *self.combat.session.history.game.verbs)
        return [name for name in every if name != "palette"]

    def _entry(self, name: str) -> tuple[Content, Callable[[], None]]:
        keymap = self.combat.session.keymap
        key = fit([Span(keymap.key(name), "accent strong")], 7)
        row = line(key, fit([Span(name, "strong")], 13), dim(keymap.help(name)))
        return content(row), partial(self.combat.act_guarded, name)

    async def discover(self) -> Hits:
        for name in self.names():
            yield DiscoveryHit(*self._entry(name), text=name)

    async def search(self, query: str) -> Hits:
        """By whole name, by its start, by letters in it, and then by a word of its help."""
        wanted, matcher = sought(query), self.matcher(query)
        for name in self.names():
            if sought(name).startswith(wanted):
                is_its_key = query == self.combat.session.keymap.key(name)
                score = 1000.0 if is_its_key else 1000.0 - len(name)  # above the app's own commands
            elif wanted in sought(name) or matcher.match(name):
                score = 0.2 if wanted in sought(name) else 0.05
            elif query.casefold() in self.combat.session.keymap.help(name).casefold():
                score = 0.1
            else:
                continue
            yield Hit(score, *self._entry(name), text=name)

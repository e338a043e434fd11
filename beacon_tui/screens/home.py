"""The home screen: saved campaigns and encounters, new ones, the library and the examples."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import ActiveBinding, Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Input, Static

from beacon_engine.games import GAMES
from beacon_engine.model.errors import Refusal
from beacon_engine.model.views import Pane, Span, dim, line
from beacon_saves import catalog
from beacon_saves.catalog import Listing
from beacon_saves.encounters.starting import start_example

from ..styles.tones import content
from ..widgets.box import Box
from ..widgets.fitted_pane import FittedPane
from ..widgets.key_footer import KeyFooter
from ..widgets.notice import Notice
from ..widgets.pick_list import PickList
from ..widgets.text_input import InputRow, TextInput
from .base import Page
from .dialogs import LIST_KEYS
from .home_choices import Choice, example_choices, matching, preview, row, saved_choices
from .home_making import Making

if TYPE_CHECKING:
    from .home_tidying import Tidying

_WELCOME = Pane(
    "Welcome",
    [
        line(Span("enter  ", "accent strong"), "Play a ready-made fight, to see how it goes."),
        line(
            Span("    n  ", "accent strong"), "Prepare your own. ", dim("All is saved as you go.")
        ),
        line(
            Span("    N  ", "accent strong"),
            "Begin a campaign, to keep one party from fight to fight.",
        ),
    ],
)
_NEED_AN_ENCOUNTER = ("party_on", "copy", "rename", "delete")


class HomeScreen(Page):
    CSS_PATH = "../styles/home.tcss"
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "open", priority=True),
        Binding("n", "new", "new"),
        Binding("N", "new_campaign", "campaign"),
        Binding("right", "unfold(True)", "fights"),
        Binding("left", "unfold(False)", show=False),
        Binding("u", "undelete", "undelete"),
        Binding("l", "library", "library"),
        Binding("p", "party_on", "party on"),
        Binding("c", "copy", "copy"),
        Binding("r", "rename", "rename"),
        Binding("x", "delete", "delete"),
        Binding("J", "join", "join"),
        Binding("slash", "search", "search"),
        Binding("q", "close", "quit"),
        Binding("question_mark", "help", "help"),
        Binding("f1", "help", show=False),
        Binding("T", "app.next_theme", show=False),
        Binding("j", "move(1)", show=False),
        Binding("k", "move(-1)", show=False),
        *LIST_KEYS,
        Binding("escape", "stop_searching", "stop searching"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.saved: list[Listing] = []
        self._deleted: list[tuple[Path, Path]] = []  # where each went, and where it was
        self._unfolded: set[Path] = set()  # the campaigns whose fights are listed
        self._query = ""
        self.list: PickList[Choice] = PickList(classes="pane -lit")
        self.search = TextInput(placeholder="search by title or game")
        self._search_row = InputRow("/", self.search)
        self._search_row.display = False
        self._welcome, self._preview = Box(_WELCOME, "welcome"), FittedPane("preview")

    def compose(self) -> ComposeResult:
        title = [Span("Beacon TUI", "strong"), dim(" · a combat tracker")]
        yield Static(content(title), classes="bar")
        yield self._welcome
        yield Horizontal(self.list, self._preview)
        yield Notice()
        yield self._search_row
        yield KeyFooter()

    def on_mount(self) -> None:
        self._reload()

    def on_screen_resume(self) -> None:
        if self.is_active:
            self._reload()

    async def on_resize(self, event: events.Resize) -> None:
        self._list()

    # The list

    @property
    def _games(self) -> list[str]:
        return sorted(GAMES, key=lambda game: game != self.app.settings.game)

    def _choices(self) -> list[Choice]:
        """Group after group. With nothing saved, the examples come first."""
        encounters = list(
            saved_choices(self.saved, self._unfolded, bool(self._query.strip()), self._open)
        )
        examples, set_pieces = example_choices(self._games, self._play_example)
        tools = [
            Choice(
                "New encounter…",
                self.action_new,
                "Pick a game and a title, and bring the party along.",
            ),
            Choice(
                "Library…",
                self.action_library,
                "Your creatures and PCs: make, edit and import them.",
            ),
            Choice(
                "New campaign…",
                self.action_new_campaign,
                "One party for many fights. Each fight opens with the party as the last left it.",
            ),
        ]
        first = [*encounters, *tools, *examples] if encounters else [*examples, *tools]
        return [*first, *set_pieces]

    def _reload(self, select: Path | None = None) -> None:
        with self.app.guarded("listing the encounters"):
            self.saved = catalog.listings()
        self._welcome.display = not self.saved
        has_campaigns = any(each.is_campaign for each in self.saved)
        self.list.border_title = "Campaigns and encounters" if has_campaigns else "Encounters"
        for each in self.saved if select else ():
            if select and select.resolve() in (fight.path for fight in each.fights):
                self._unfolded.add(each.path)
                select = select.resolve()
        self._list(select)

    def _list(self, select: Path | None = None, keep_place: bool = True) -> None:
        """Make the rows again, with the cursor on `select`, or else where it was."""
        picked = self.list.picked
        wanted = select or (picked.key if picked and keep_place else None)
        width = max(35, min(76, self.app.size.width * 45 // 100))
        self.list.styles.width = width
        with self.app.guarded("listing the encounters"):
            choices = matching(self._query, self._choices())
            index = next((n for n, choice in enumerate(choices) if choice.key == wanted), 0)
            inside = width - 5  # the border, the padding and a scrollbar
            self.list.show(choices, partial(row, width=inside), index)
        self._show_picked()

    def _show_picked(self) -> None:
        if picked := self.list.picked:
            self._preview.show(picked.title.removesuffix("…"), partial(preview, picked))
        else:
            self._preview.show("", lambda width, height: ())
        self.refresh_bindings()

    def footer_keys(self) -> Iterator[ActiveBinding]:
        saved = self.list.picked.saved if self.list.picked else None
        hidden = ["new_campaign"] if saved else list(_NEED_AN_ENCOUNTER)
        if not saved or saved.is_campaign or saved.campaign:
            hidden.append("join")
        if not (saved and saved.fights) or saved.path in self._unfolded:
            hidden.append("unfold(True)")
        if not self._deleted:
            hidden.append("undelete")
        if self._search_row.display:
            hidden += ["search", "help"]
        return (each for each in super().footer_keys() if each.binding.action not in hidden)

    def action_move(self, step: int) -> None:
        self.list.move(step)
        self._show_picked()

    def action_unfold(self, is_open: bool) -> None:
        saved = self.list.picked.saved if self.list.picked else None
        if saved and (saved.fights or saved.campaign):
            path = saved.campaign or saved.path
            self._unfolded = self._unfolded | {path} if is_open else self._unfolded - {path}
            self._list(None if is_open else path)

    def action_choose(self) -> None:
        if picked := self.list.picked:
            picked.do()

    def on_pick_list_clicked(self, event: PickList.Clicked) -> None:
        with self.app.guarded("a click"):
            self._show_picked()
            if event.again:
                self.action_choose()

    # Searching

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "stop_searching" or self._search_row.display

    def action_search(self) -> None:
        self._search_row.display = True
        self.set_focus(self.search)

    def action_stop_searching(self) -> None:
        self._search_row.display, self._query = False, ""
        self.search.set("")
        self.set_focus(None)
        self._list()

    def _search_for(self, text: str) -> None:
        self.action_search()
        self.search.paste(text)

    def on_key(self, event: events.Key) -> None:
        is_letter = event.character and event.character.isalnum()
        if event.character and is_letter and event.key not in self._bindings.key_to_bindings:
            self._search_for(event.character)

    def on_paste(self, event: events.Paste) -> None:
        self._search_for(event.text)

    def on_input_changed(self, event: Input.Changed) -> None:
        if self.search.value != self._query:
            self._query = self.search.value
            self._list(keep_place=False)

    # Opening

    def _open(self, path: Path) -> None:
        from .by_path import screen_for

        screen = screen_for(path, self.app.settings)
        self.action_stop_searching()
        self.app.push_screen(screen, lambda _: self._came_back(screen.session.live.path))

    def _came_back(self, path: Path) -> None:
        self.app.call_later(
            self._reload, path
        )  # by then the app has closed the screen and its file

    def _play_example(self, game: str, set_piece: bool = False) -> None:
        self._open(start_example(game, set_piece))

    def action_help(self) -> None:
        from .help import HomeHelpScreen

        self.app.push_screen(HomeHelpScreen())

    def action_library(self) -> None:
        from .library import LibraryScreen

        self.app.push_screen(LibraryScreen(self.app.settings.game))

    @property
    def _making(self) -> Making:
        return Making(self.app, self.saved, self._open, self._reload)

    def action_new(self) -> None:
        self._making.encounter(self._games)

    def action_new_campaign(self) -> None:
        self._making.campaign(self._games)

    def action_party_on(self) -> None:
        self._making.party_on(self._selected())

    def action_join(self) -> None:
        self._making.join(self._selected())

    # Tidying

    def _selected(self, even_damaged: bool = False) -> Listing:
        picked = self.list.picked
        if not (picked and picked.saved):
            raise Refusal("Select a saved encounter first.")
        if not (picked.saved.game or even_damaged):
            raise Refusal(picked.saved.problem)
        return picked.saved

    @property
    def _tidying(self) -> "Tidying":
        from .home_tidying import Tidying

        return Tidying(self.app, self._deleted, self._reload)

    def action_copy(self) -> None:
        self._tidying.copy(self._selected())

    def action_rename(self) -> None:
        self._tidying.rename(self._selected())

    def action_delete(self) -> None:
        self._tidying.delete(self._selected(even_damaged=True))

    def action_undelete(self) -> None:
        self._tidying.undelete()

"""The home screen's questions for copying, renaming and deleting."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import counted
from beacon_saves import catalog
from beacon_saves.catalog import Listing

from ..app import BeaconApp
from .dialogs import Confirm, Item, Prompt


class Tidying(NamedTuple):
    app: BeaconApp
    deleted: list[tuple[Path, Path]]  # where each went, and where it was
    select: Callable[[Path | None], None]

    def _retitle(self, question: str, change: Callable[[str], Path], default: str) -> None:
        self.app.push_screen(Prompt(question, lambda title: self.select(change(title)), default))

    def copy(self, saved: Listing) -> None:
        question = "Title of the copy"
        if saved.is_campaign:
            question += ", which has the party and no fights"
        self._retitle(question, partial(catalog.duplicate, saved.path), f"{saved.title} (copy)")

    def rename(self, saved: Listing) -> None:
        self._retitle("New title", partial(catalog.rename, saved.path), saved.title)

    def delete(self, saved: Listing) -> None:
        if not saved.fights:
            came_home = saved.campaign and saved.moment == "over"
            self._delete(saved, ". What it carried home stays." if came_home else ".")
            return
        fights = counted(len(saved.fights), "fight")
        items = [
            Item("Keep it", lambda: None, key="n"),
            Item(
                "Delete it and its fights",
                partial(self._delete, saved, f" and its {fights}.", with_fights=True),
                key="x",
            ),
            Item(
                "Delete the campaign alone",
                partial(self._delete, saved, ". Its fights are listed as encounters."),
                "its fights stay, as encounters",
                "c",
            ),
        ]
        self.app.push_screen(Confirm(f"{saved.title} has {fights}", items))

    def _delete(self, saved: Listing, and_so: str, with_fights: bool = False) -> None:
        self.deleted.append((catalog.delete(saved.path, with_fights), saved.path))
        self.select(saved.campaign)
        self.app.tell(f"Deleted {saved.title}{and_so} Press u to take that back.")

    def undelete(self) -> None:
        trashed, was = self.deleted.pop() if self.deleted else (catalog.last_deleted(), None)
        if trashed is None:
            raise Refusal("Nothing has been deleted.")
        self.select(catalog.undelete(trashed, was))

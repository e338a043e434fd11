"""Looking an import over before it is kept: mending some finds, and dropping others."""

from collections import Counter
from typing import Literal, TypeAlias

from beacon_engine.history.building import blank_scope
from beacon_engine.language.fields import read_fields, sheet_fields
from beacon_engine.model.data import Data
from beacon_engine.model.errors import Refusal
from beacon_engine.model.text import squash
from beacon_engine.rules.rulebook import merged

from ..library.storing import Stored, store
from .finds import Find, kind_of
from .import_result import ImportResult, as_kept

Fate: TypeAlias = Literal["new", "already there", "differs", "repeated", "skipped", "dropped"]


class Review:
    """`finds` has the doubtful first, and keeps that order while they are mended."""

    def __init__(self, result: ImportResult) -> None:
        self.result, self.library = result, result.library
        self.scope = blank_scope(self.library.game, merged(self.library.homebrew, result.homebrew))
        self.mended: set[Find] = set()
        self._dropped: set[Find] = set()
        self._weigh()
        self.finds = self._doubtful_first()

    @property
    def is_changed(self) -> bool:
        return bool(self.mended or self._dropped)

    def mend(self, find: Find, typed: Data) -> None:
        """Give a find these fields in place of its own. Refuses any that have no meaning."""
        fields = read_fields(typed, sheet_fields(self.library.game), self.scope)
        self.library.tried(fields, self.result.homebrew)
        creature = as_kept(fields)
        holder = self._kept.get(squash(creature["name"]), find)
        if holder is not find:
            raise Refusal(f"This import has another {holder.name}. Rename this one, or drop that.")
        find.fields, find.problem = creature, ""
        self.mended.add(find)
        self._dropped.discard(find)
        self._weigh()

    def drop(self, find: Find) -> None:
        """Leave a creature out, or take it back."""
        self._dropped ^= {find}
        self._weigh()

    def store(self, replace: bool = False, dry_run: bool = False) -> Stored:
        creatures = [find.fields for find in self._kept.values()]
        return store(self.library, creatures, replace, self.result.homebrew, dry_run)

    def _weigh(self) -> None:
        """Settle what would become of each find. Of those with one name, the first is kept."""
        held = {squash(name): entry for name, entry in self.library.creatures.items()}
        self._kept: dict[str, Find] = {}
        self.fates: dict[Find, Fate] = {}
        for find in self.result.finds:
            key = squash(find.name)
            if find.problem:
                self.fates[find] = "skipped"
            elif find in self._dropped:
                self.fates[find] = "dropped"
            elif self._kept.setdefault(key, find) is not find:
                self.fates[find] = "repeated"
            elif key in held:
                self.fates[find] = "already there" if held[key] == find.fields else "differs"
            else:
                self.fates[find] = "new"

    def _doubtful_first(self) -> list[Find]:
        """A note that few creatures have deserves a look sooner than one that most have."""
        finds = self.result.finds
        kinds = {find: [kind_of(note, find.name) for note in find.notes] for find in finds}
        count = Counter(kind for each in kinds.values() for kind in each)

        def doubt(find: Find) -> tuple[bool, bool, int, int, bool]:
            rarest = min(map(count.__getitem__, kinds[find]), default=0)
            is_usual = self.fates[find] != "differs"
            return not find.problem, not rarest, rarest, -len(find.notes), is_usual

        return sorted(finds, key=doubt)

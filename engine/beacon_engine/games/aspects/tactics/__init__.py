"""How a fight of Aspects of Nature plays itself for the forecast."""

from collections.abc import Iterator, Mapping

from attrs import evolve

from beacon_engine.model.facts import Fell
from beacon_engine.rules.bases import BaseTactics
from beacon_engine.rules.protocols import Style

from ..book import STRESSES
from ..rules.actions import strike
from ..stats import Combatant, Stats, Table, actions_left, arts_of

_MOST_ROUNDS = 35  # rounds; saves fail so seldom that a few forecast fights would never end
_SENSIBLE = (
    "Everyone dodges, and takes the strike or art that is likely to do the most, healing "
    "included, but pays no cost that would make them critical. A second action is taken while "
    "fatigue stays within half its threshold. {} Those who are critical are left to their saves, "
    f"and collapse after {_MOST_ROUNDS} rounds. There is no map, so an art with an area reaches "
    "three. Movement and surrender are left out."
)


class AspectsTactics(BaseTactics[Stats]):
    """Sensible play is imported as it is needed, since most starts forecast nothing."""

    description = (
        "Everyone strikes once a turn, at a random foe whose damage is not yet critical, and "
        "fights until a failed save incapacitates them; after "
        f"{_MOST_ROUNDS} rounds, the critical collapse. "
        "Aspect arts, second actions, healing, surrender and the map are left out."
    )

    def described(self, style: Style) -> str:
        if style == "plain":
            return self.description
        return _SENSIBLE.format(self.described_focus(style))

    def take_turn(self, table: Table, who: Combatant) -> None:
        fought = table.round - table.marks.setdefault("forecast_from", table.round)
        if fought >= _MOST_ROUNDS and who.stats.critical and not who.stats.felled_by:
            who.stats = evolve(who.stats, felled_by=who.stats.critical[0])
            table.report(Fell(who.id, "incapacitated"))
        if table.style == "plain":
            _strike_anyone(table, who)
        else:
            from .playing import take_turn

            take_turn(table, who, self.focuses(table, who))

    def unused(self, table: Table) -> Iterator[tuple[Combatant, str]]:
        from .options import options_of

        for who in table.combatants.values():
            used = {option.name for option in options_of(table, who)}
            yield from ((who, name) for name in arts_of(table, who) if name not in used)

    def reserves(self, table: Table, who: Combatant) -> Mapping[str, tuple[int, int]]:
        """The room below each threshold, and then the counters."""
        stats = who.stats
        room = {
            kind: (max(0, stats.threshold(kind) - stats.stress(kind)), stats.threshold(kind))
            for kind in STRESSES
        }
        return room | {k: pair for k, pair in super().reserves(table, who).items() if k != "HP"}

    def described_between_fights(self) -> str:
        return "Between fights, healers heal while they can safely pay, and all rest once."

    def between_fights(self, table: Table) -> None:
        from .playing import recover

        recover(table)


def _strike_anyone(table: Table, who: Combatant) -> None:
    """In a fight, more damage calls for no more saves, so the critical are left alone."""
    targets = [
        other
        for other in table.everyone
        if other.side != who.side
        and not other.stats.felled_by
        and not other.stats.is_above("damage")
    ]
    if targets and actions_left(table, who):
        pick = table.roll("target", f"d{min(len(targets), 1000)}").total
        table.using = "strike"
        strike(table, who, [targets[pick - 1]])
        table.using = ""

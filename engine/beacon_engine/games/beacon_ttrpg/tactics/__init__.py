"""How a fight of BEACON plays itself for the forecast."""

from collections.abc import Iterator, Mapping

from beacon_engine.rules.bases import BaseTactics
from beacon_engine.rules.protocols import Style

from ..stats import Combatant, Stats, Table, life, state

_SENSIBLE = (
    "Everyone takes the action that is likely to do the most: an attack, a Full Attack, an "
    "ability or channel that their MP and uses allow, Defend or Refresh. PCs pick their phase, "
    "and Surge while it cannot bring Overstress. Focus goes on Counterattack and Interpose. "
    "{} There is no map, so an ability for several reaches three. Markers such as prone, and "
    "the Wound and Overstress tables, are left out."
)


class BeaconTactics(BaseTactics[Stats]):
    """The play itself is imported as it is needed, since most starts forecast nothing."""

    description = (
        "Each turn is one attack, the most damaging that costs no MP, on a random foe. PCs go in "
        "Skirmish if it is ranged and in Brawl if not, alternating with the NPCs. Surge, Full "
        "Attack, Defend, Refresh, named abilities, channeling, reactions, the Wound and Overstress "
        "tables and the map are left out."
    )

    def described(self, style: Style) -> str:
        if style == "plain":
            return self.description
        return _SENSIBLE.format(self.described_focus(style))

    def take_turn(self, table: Table, who: Combatant) -> None:
        from .rounds import take_turn

        take_turn(table, who, self.focuses)

    def play_on(self, table: Table) -> None:
        from .rounds import play_on

        play_on(table, self.focuses)

    def unused(self, table: Table) -> Iterator[tuple[Combatant, str]]:
        from .options import kit_of

        for who in table.combatants.values():
            yield from ((who, name) for name in kit_of(table, who).unused)

    def reserves(self, table: Table, who: Combatant) -> Mapping[str, tuple[int, int]]:
        """A PC's HP count the refill after each Wound, so that a Wound never looks like healing."""
        stats, sheet = who.stats, who.stats.sheet
        bars = sheet.max_wounds if who.pc else 1
        room = 0 if stats.overstress else sheet.max_stress - stats.stress
        own = {
            "HP": (life(who), sheet.max_hp * bars),
            "Wounds": (max(0, bars - stats.wounds), bars if who.pc else 0),
            "Stress": (room, sheet.max_stress),
            "MP": (stats.mp, sheet.max_mp),
            "Recoveries": (stats.recoveries, sheet.max_recoveries),
        }
        return {**super().reserves(table, who), **{k: pair for k, pair in own.items() if pair[1]}}

    def described_between_fights(self) -> str:
        return "Between fights, PCs refresh as often as it helps. Wounds and the Surge level stay."

    def between_fights(self, table: Table) -> None:
        """Refresh as often as it helps. Wounds and the Surge level stay."""
        from .playing import refresh

        for who in table.everyone:
            stats, sheet = who.stats, who.stats.sheet
            needs = {
                "hp": stats.recoveries and stats.hp * 2 <= sheet.max_hp,
                "stress": stats.stress,
                "mp": stats.mp < sheet.max_mp,
            }
            for regains, needed in needs.items():
                if needed and who.side == "party" and state(who) == "up":
                    refresh(table, who, regains)

"""How a fight of Worlds Without Number plays itself for the forecast.

Sensible play is imported when it is first needed, and its magic only if someone has any.
"""

from collections.abc import Iterable, Mapping
from functools import cached_property

from beacon_engine.rules.bases import BaseTactics
from beacon_engine.rules.protocols import Style

from ..rules import morale
from ..rules.conditions import helpless
from ..rules.moments import Reflexes
from ..stats import Combatant, Stats, Table
from .plain import play_plainly

_MORALE = (
    "A group checks morale at its first loss and when half are down, and whoever flees is out "
    "of the fight."
)
_PARTY = (
    "The party focuses its fire with its best weapons, uses spells, arts, Instants and Veteran's "
    "Luck, and heals and stabilizes the dying."
)
_FOES = {
    "sensible": "Foes use all that they have, swarms too, on random targets.",
    "ruthless": "Foes use all that they have, swarms too, and focus their fire as well.",
}
_NO_MAP = (
    "With no map, everyone is in reach, and an area catches half of the other side (2 to 6) and "
    "no ally. Maneuvers, screens, charges and Total Defense are left out."
)


class WwnTactics(BaseTactics[Stats]):
    description = (
        f"Everyone makes all their usual attacks, each on a random foe. {_MORALE} Spells, "
        "Effort, Veteran's Luck, maneuvers, stabilizing, healing and the map are left out."
    )

    @cached_property
    def reflexes(self) -> Reflexes:
        from .reflexes import SensibleReflexes

        return SensibleReflexes()

    def described(self, style: Style) -> str:
        if style == "plain":
            return self.description
        return f"{_PARTY} {_FOES[style]} {_MORALE} {_NO_MAP}"

    def dies_untended(self, table: Table, who: Combatant) -> bool:
        return who.stats.state in ("dying", "dead")

    def take_turn(self, table: Table, who: Combatant) -> None:
        if not who.pc and morale.is_due(table, who.side):
            morale.check_morale(table, morale.still_fighting(morale.group(table, who.side)))
        if helpless(table, who) or who.has("fleeing"):
            return
        if table.style == "plain":
            play_plainly(table, who)
        else:
            from .sensible import play_turn

            play_turn(table, who, self.focuses(table, who))

    def unused(self, table: Table) -> Iterable[tuple[Combatant, str]]:
        from .owning import has_powers

        for who in table.combatants.values():
            if not table.is_dead(who) and has_powers(table, who):
                from .powers import unused_by

                yield from ((who, name) for name in unused_by(table, who))

    def reserves(self, table: Table, who: Combatant) -> Mapping[str, tuple[int, int]]:
        stats, found = who.stats, dict(super().reserves(table, who))
        limit = stats.sheet.strain_limit
        found["System Strain"] = (max(0, limit - stats.strain), limit)
        if stats.sheet.max_effort:
            found["Effort"] = (stats.effort, stats.sheet.max_effort)
        return found

    def described_between_fights(self) -> str:
        return (
            "Between fights, the party uses healing magic that costs nothing for the day, "
            "stabilizes the dying and gives first aid. Whoever comes round fights on."
        )

    def between_fights(self, table: Table) -> None:
        from .care import patch_up

        patch_up(table)

"""How a fight of Beacon Road plays itself for the forecast."""

from collections.abc import Iterator, Mapping, Sequence

from beacon_engine.model.steps import Choice
from beacon_engine.rules.bases import BaseTactics
from beacon_engine.rules.counters import has_uses
from beacon_engine.rules.protocols import Style

from ..rules.attacks import make_attack
from ..rules.budgets import actions_left, cling_to_life, spend
from ..rules.consequences import Threat
from ..rules.damage import Guard
from ..rules.defending import Blow
from ..rules.standing import standing
from ..rules.strikes import PLAIN_SWING, Strike, Swing, every_strike, weapon_strike
from ..rules.used_abilities import USED_ABILITIES
from ..rules.weapons import UNARMED
from ..stats import BOXES, Combatant, Stats, Table, conditions
from . import acting, enduring, reacting
from .declaring import declare
from .kits import kit_of
from .odds import average
from .resting import catch_breath

_SENSIBLE = (
    "The party focuses its fire, chooses rash or cautious, and uses powers, reactions, boxes and "
    "healing where they are worth their stress. The foes use all that they have, {}. "
    "With no map, everyone is in reach, and an area catches half of the other side, from 2 to 4."
)
_WOUNDS = "wounds"  # what deals the harm that comes between turns
_ABILITIES_IN_USE = ("mastermind", "regeneration")


def _strikes_by_damage(table: Table, who: Combatant) -> list[Strike]:
    notes = standing(table, who).notes
    strikes: list[Strike] | None = notes.get("strikes")
    if strikes is None:
        strikes = notes["strikes"] = every_strike(table, who)
        strikes.sort(key=lambda strike: -average(strike.damage()))
    return strikes


def _best_with_uses(table: Table, who: Combatant, strikes: Sequence[Strike]) -> Strike:
    for strike in strikes:
        if has_uses(who, strike.wielded):
            return strike
    return weapon_strike(table, who, Swing(with_=UNARMED))


def _attack_at_random(table: Table, who: Combatant) -> None:
    strikes = _strikes_by_damage(table, who)
    while actions_left(table, who, "act") and (target := table.any_opponent(who)):
        spend(table, who, "act")
        best = _best_with_uses(table, who, strikes) if who.counters else strikes[0]
        table.using = best.wielded
        make_attack(table, who, [target], best, PLAIN_SWING)


class BeaconRoadTactics(BaseTactics[Stats]):
    """It is the rules' `Defender` and `Endurer` too."""

    description = (
        "Everyone is cautious, spends each Act on their most damaging ordinary attack against a "
        "random foe, marks a box on a heavy hit, and eases their worst wound. "
        "Powers, reactions, stress, healing and the map are left out."
    )

    def described(self, style: Style) -> str:
        if style == "plain":
            return self.description
        return _SENSIBLE.format(
            "on whoever will fall soonest" if style == "ruthless" else "on spread targets"
        )

    def unused(self, table: Table) -> Iterator[tuple[Combatant, str]]:
        for who in table.combatants.values():
            yield from ((who, name) for name in kit_of(table, who).unused)
            for name in USED_ABILITIES:
                if name not in _ABILITIES_IN_USE and who.stats.sheet.has(name):
                    yield who, name

    def reserves(self, table: Table, who: Combatant) -> Mapping[str, tuple[int, int]]:
        stats, sheet = who.stats, who.stats.sheet
        found = {"HP": (max(0, stats.hp), sheet.full_hp)}
        if who.pc and sheet.max_stress:
            found["stress"] = max(0, sheet.max_stress - stats.stress), sheet.max_stress
        if most := sum(map(sheet.max_boxes, BOXES)):
            found["boxes"] = stats.armor + stats.shield + stats.special, most
        if who.counters:
            found |= {k: v for k, v in super().reserves(table, who).items() if k != "HP"}
        return found

    def described_between_fights(self) -> str:
        return (
            "Between fights, wounds ease away and healers heal while half of their stress is left. "
            "The dying are revived with 1 HP and a trauma, and fight on with that unless healed."
        )

    def between_fights(self, table: Table) -> None:
        catch_breath(table)

    def choose(
        self,
        table: Table,
        name: str,
        who: Combatant | None,
        choices: Sequence[Choice],
        default: str,
    ) -> str:
        """The dying ease a wound that deals damage, and a cure takes one."""
        cures = name == "take" and default != "recovery"
        if cures or (name == "ease" and who and who.stats.state == "dying"):
            rules = conditions(table)
            ticking = (c.value for c in choices if c.value in rules and rules[c.value].tick)
            return next(ticking, default)
        return default

    def play_on(self, table: Table) -> None:
        table.using = _WOUNDS
        if table.style == "plain":
            super().play_on(table)
            return
        if table.phase == "declare":
            declare(table, ruthless=table.style == "ruthless")
        blessed = [w for w in table.everyone if w.stats.beacon_points and w.stats.state != "dead"]
        super().play_on(table)
        for who in blessed:
            if who.pc and who.stats.state == "dead":
                cling_to_life(table, who)

    def take_turn(self, table: Table, who: Combatant) -> None:
        if table.style == "plain":
            _attack_at_random(table, who)
        else:
            for _ in acting.acts(table, who, self.focuses(table, who)):
                if table.marks:
                    reacting.strike_back(table, who)
        table.using = _WOUNDS

    def meet(self, table: Table, blow: Blow) -> None:
        reacting.meet(table, blow)

    def bearer(self, table: Table, blow: Blow) -> Combatant:
        return enduring.bearer(table, blow)

    def soften(self, guard: Guard, threat: Threat, protecting: bool) -> tuple[bool, list[str]]:
        return enduring.soften(guard, threat, protecting)

"""What a member has spent, and what can be done for them between fights."""

from collections.abc import Iterator

from beacon_engine.model.views import Line, Remedy, Span, dim, line, marked, used_up

from ..stats import Combatant

_REST = Remedy("r", "Long Rest", "The Surge level goes back to 0", "rest")
_FULL_REST = Remedy(
    "f", "Full rest", "Also all HP, MP and Recoveries, and no harm is left", "rest", ("full",)
)
_HEAL = Remedy("h", "Heal", "Give back HP", "heal", asks="How many HP? Give a number, or dice.")
_CALM = Remedy("s", "Clear Stress", "All of it; Overstress stays", "stress", alone=True)
_DISCORD = Remedy("d", "Clear Discord", "All of it", "clear", ("discord",))


def spent(who: Combatant) -> list[Line]:
    stats, sheet = who.stats, who.stats.sheet
    surge = line(dim("Surge "), Span(str(stats.surge_level), "warn"))
    return [
        *marked("Wounds", stats.wounds, sheet.max_wounds),
        *marked("Stress", stats.stress, sheet.max_stress),
        *([surge] if stats.surge_level else []),
        *used_up(
            ("MP", stats.mp, sheet.max_mp), ("Recoveries", stats.recoveries, sheet.max_recoveries)
        ),
    ]


def remedies(who: Combatant) -> Iterator[Remedy]:
    stats = who.stats
    yield from (_REST, _FULL_REST)
    if stats.hp < stats.sheet.max_hp:
        yield _HEAL
    if stats.stress:
        yield _CALM._replace(words=(f"-{stats.stress}",))
    if stats.discord:
        yield _DISCORD

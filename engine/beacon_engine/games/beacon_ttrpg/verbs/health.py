"""Damage, healing, Stress, Discord and rest."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from beacon_engine.language.amounts import (
    HALF_OR_DOUBLE,
    HEALING,
    amount_words,
    healing_for,
    roll_amount,
    roll_healing,
)
from beacon_engine.language.declare import Key, Kind, Scope, Verbs
from beacon_engine.language.kinds import (
    AMOUNT,
    BY,
    CHANGE,
    WHO,
    flag,
    needed,
    optional,
)
from beacon_engine.model.facts import Healed
from beacon_engine.model.text import fold
from beacon_engine.model.views import Suggestion
from beacon_engine.rules.counters import after_a_rest
from beacon_engine.verbs import conditions
from beacon_engine.verbs.clearing import with_natural_tags

from ..fields import TYPED_DAMAGE_TYPE
from ..rules import harm
from ..rules.refresh import clear_discord
from ..stats import Combatant, Table

VERBS = Verbs()


@VERBS.declare(
    "damage",
    "Deal damage, less Armor; `discord` and `stress` pass it",
    WHO,
    AMOUNT,
    optional("type", TYPED_DAMAGE_TYPE, "any word", many="list"),
    *HALF_OR_DOUBLE,
    BY,
    rolls=("amount", "concentration"),
    key=Key("d", "aim", footer=True),
    tidy=amount_words,
)
def damage(
    table: Table,
    who: Sequence[Combatant],
    amount: str,
    type: Sequence[str] = (),
    by: Combatant | None = None,
    half: bool = False,
    double: bool = False,
) -> None:
    total = roll_amount(table, amount, half, double)
    for each in who:
        harm.hurt(table, each, total, type, by)


@VERBS.declare(
    "heal",
    "Restore hit points",
    WHO,
    HEALING,
    rolls=("amount",),
    key=Key("h", footer=True),
    tidy=amount_words,
)
def heal(table: Table, who: Sequence[Combatant], amount: str) -> None:
    total = roll_healing(table, amount)
    for each in who:
        harm.heal(table, each, healing_for(table, each, total))


@VERBS.declare(
    "stress",
    "Mark or clear Stress",
    WHO,
    needed("change", CHANGE, "+N or -N"),
    BY,
    rolls=("concentration",),
    key=Key("s"),
)
def stress(
    table: Table, who: Sequence[Combatant], change: str, by: Combatant | None = None
) -> None:
    for each in who:
        if int(change) < 0:
            harm.clear_stress(table, each, -int(change))
        else:
            harm.inflict_stress(table, each, int(change), by)


@VERBS.declare(
    "rest",
    "A Long Rest: the Surge level goes back to 0",
    WHO,
    flag("full", "also restore HP, MP and Recoveries, and clear every mark of harm"),
)
def rest(table: Table, who: Sequence[Combatant], full: bool = False) -> None:
    if table.started:
        table.warn("The fight is still on.")
    for each in who:
        each.stats = evolve(each.stats, surge_level=0, has_surged=False)
        if full and not table.is_dead(each):
            sheet = each.stats.sheet
            regained = max(0, sheet.max_hp - each.stats.hp)
            table.report(Healed(each.id, regained, gm_only=each.side != "party"))
            each.stats = evolve(
                each.stats, hp=sheet.max_hp, mp=sheet.max_mp, recoveries=sheet.max_recoveries
            )
            each.stats = evolve(each.stats, stress=0, overstress=0, wounds=0, discord=0)
    restored = ", fully restored" if full else ""
    table.announce_all(f"{{}}: a Long Rest{restored}. Surge resets.", who)
    for each in who:
        after_a_rest(table, each)


def _any_has_discord(scope: Scope) -> bool:
    bearers = filter(None, map(scope.table.find, scope.args.get("who", ())))
    return any(who.stats.discord for who in bearers)


def _held(word: str, scope: Scope) -> object:
    begun = _any_has_discord(scope) and len(word) > 3 and "discord".startswith(fold(word))
    return "discord" if begun or fold(word) == "discord" else conditions.HELD.read(word, scope)


def _held_suggestions(scope: Scope) -> list[Suggestion]:
    suggestions = list(conditions.HELD.suggestions(scope))
    if _any_has_discord(scope):
        suggestions.append(Suggestion("discord", "all of it"))
    return suggestions


@VERBS.declare(
    "clear",
    "Remove a condition, boon or tag, or all Discord",
    WHO,
    needed("effect", Kind(_held, _held_suggestions), "what to remove, or all"),
    optional("detail", conditions.DETAIL, "what a homebrew effect names"),
    key=Key("C"),
    resolve=with_natural_tags,
)
def clear(
    table: Table,
    who: Sequence[Combatant],
    effect: str,
    detail: str | None = None,
    natural: Mapping[str, Sequence[str]] | None = None,
) -> None:
    discordant = [each for each in who if each.stats.discord] if effect == "discord" else []
    for each in discordant:
        clear_discord(table, each)
    if not discordant:
        conditions.clear(table, who, effect, detail, natural)

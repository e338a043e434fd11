"""The Mageslayer's arts."""

from ....stats import Combatant, Table
from ...checks import saving_throw
from ...conditions import give_effect
from ..hooks import (
    Attack,
    Blow,
    Casting,
    Cue,
    Trial,
    offered_if,
    on_attack,
    on_casting,
    on_damage,
    on_save,
    on_use,
)
from ..spells.high_minds import dispel, enchantments

on_use("dispel-enchantment")(dispel)


@on_attack("disrupting")
def disrupt_sorcery(table: Table, who: Combatant, attack: Attack) -> None:
    give_effect(table, attack.target, "disrupted", who)


@on_casting("share-the-pain")
def share_the_pain(table: Table, who: Combatant, casting: Casting) -> None:
    if saving_throw(table, who, "mental", name="save"):
        casting.targets.append(casting.who)
        table.announce(f"The spell reaches {casting.who} too.", casting.who)


@offered_if("share-the-pain", "absolute-negation")
def reaches_the_user(cue: Cue) -> bool:
    return cue.user in cue.targets


@on_casting("ward-ally")
def ward_ally(table: Table, who: Combatant, casting: Casting) -> None:
    """Of several allies, it shields the one with the fewest hit points."""
    allies = [each for each in casting.targets if each.side == who.side and each is not who]
    if ward := min(allies, key=lambda each: each.stats.hp, default=None):
        casting.targets[casting.targets.index(ward)] = who
        table.announce(f"{who} takes the spell meant for {ward}.", who, ward)


@on_damage("immaculate-body")
def immaculate_body(table: Table, who: Combatant, blow: Blow) -> None:
    """What a lingering curse deals stops at 1 HP. `Use.give` shortens the curse itself."""
    if any(effect.name in blow.about for effect, _ in enchantments(table, who)):
        blow.amount = min(blow.amount, who.stats.hp - 1)


@on_save("immaculate-mind")
def immaculate_mind(table: Table, who: Combatant, save: Trial) -> None:
    if save.kind == "mental" and "magic" in save.about and not save.made:
        save.made = True
        table.announce(f"No magic sways {who} (immaculate-mind).", who)

"""The High Mage's arts."""

from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Effect, Ending
from beacon_engine.rules import counters

from ....stats import Combatant, Table
from ... import effort, health
from ...actions import warn_of_spoiled_casting
from ...budgets import spend, update_round
from ...checks import saving_throw
from ...contests import beats, contest_roll
from ..catalog import find
from ..hooks import Casting, Cue, Trial, offered_if, on_casting, on_save, on_use
from ..spells.high_minds import enchantments, overcomes
from ..use import Use
from .common import way_of

_MOST_WARDED = 6


@on_casting("counter-magic")
def counter_magic(table: Table, who: Combatant, casting: Casting) -> None:
    total = contest_roll(table, who, "check", (), ("magic",), ("int", "cha"))
    against = contest_roll(table, casting.who, "oppose", (), ("magic",), ("int", "cha"))
    casting.stopped |= beats(who, total, casting.who, against)


@on_casting("empowered-sorcery")
def empowered_sorcery(table: Table, who: Combatant, casting: Casting) -> None:
    casting.rolls_twice = True


@offered_if("empowered-sorcery")
def has_dice(cue: Cue) -> bool:
    power = find(cue.table, cue.spell, "spell").power
    return bool(power.damage or power.healing)


@on_use("hang-sorcery")
def hang_sorcery(use: Use) -> None:
    """The spell is paid for now, and aimed when it is let go."""
    table, user = use.table, use.user
    spells = {name: find(table, name, "spell").power for name in user.stats.sheet.spells}
    if not spells:
        raise Refusal(f"{user} has no spell to hang. Give them `spells=`.")
    name = _one_of(use, {name: spell.text for name, spell in spells.items()})
    warn_of_spoiled_casting(table, user)
    if not use.free:
        action = spells[name].action
        spend(table, user, "instant" if action == "none" else action)
        if counters.counter_of(user, name):
            counters.spend_use(table, user, name)
        else:
            effort.spend_casting(table, user, spells[name].level)
    hung = Effect("hung", "boon", detail=name, source=user.id, ends=use.ending("scene"))
    table.rules.give(table, user, hung)


@on_use("suppress-magic")
def suppress_magic(use: Use) -> None:
    table = use.table
    for target in use.targets:
        casters = {effect.name: caster for effect, caster in enchantments(table, target)}
        if not casters:
            table.say(f"The tracker knows of no spell on {target}.")
            continue
        name = _one_of(use, {name: f"from {caster}" for name, caster in casters.items()})
        if overcomes(use, casters[name]):
            ends = use.ending(use.power.lasts)
            stilled = Effect("suppressed", "condition", detail=name, source=use.user.id, ends=ends)
            table.rules.give(table, target, stilled)


def _one_of(use: Use, ways: dict[str, str]) -> str:
    """Asked only if there is a choice."""
    return way_of(use, ways) if use.option or len(ways) > 1 else next(iter(ways))


@on_save("inexorable-effect")
def inexorable_effect(table: Table, who: Combatant, save: Trial) -> None:
    save.made = save.made and save.reroll()


@on_use("iron-resolution")
def iron_resolution(use: Use) -> None:
    if saving_throw(use.table, use.user, "physical", name="saves"):
        update_round(use.user, hurt=False)
        use.table.announce(f"{use.user} can still cast this round.", use.user)


@on_casting("preparatory-countermagic", "absolute-negation")
def pass_by(table: Table, who: Combatant, casting: Casting) -> None:
    casting.targets = [each for each in casting.targets if each is not who]
    table.announce(f"The spell does nothing to {who}.", who)


@offered_if("preparatory-countermagic")
def is_prepared(cue: Cue) -> bool:
    return cue.spell in cue.user.stats.sheet.spells and cue.user in cue.targets


@on_use("psychic-conversion")
def psychic_conversion(use: Use) -> None:
    if not use.free:
        effort.spend_casting(use.table, use.user)
    use.apply()
    if use.user.stats.strain:
        health.add_strain(use.table, use.user, -1)


@on_use("retain-sorcery")
def retain_sorcery(use: Use) -> None:
    table, user = use.table, use.user
    if castings := counters.counter_of(user, effort.CASTINGS):
        counters.change(table, user, castings, 1)
    if table.started:
        ends = Ending("end", user.id)
        table.rules.give(table, user, Effect("overdrawn", "condition", ends=ends))


@on_use("swift-casting")
def swift_casting(use: Use) -> None:
    """It may come before the spell or after it: either way, one Main action is left over."""
    if use.table.started:
        update_round(use.user, main=use.user.stats.round.main + 1)
    use.table.announce(f"{use.user}'s spell takes no Main action.", use.user)


@on_casting("ward-allies")
def ward_allies(table: Table, who: Combatant, casting: Casting) -> None:
    allies = [each for each in casting.targets if each.side == who.side and each is not who]
    if spared := allies[:_MOST_WARDED]:
        casting.targets = [each for each in casting.targets if each not in spared]
        table.announce_all("The spell leaves out {}.", spared)


@offered_if("ward-allies", "ward-ally")
def reaches_an_ally(cue: Cue) -> bool:
    return any(each.side == cue.user.side and each is not cue.user for each in cue.targets)

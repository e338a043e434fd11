"""The Necromancer's spells."""

from attrs import evolve

from beacon_engine.model.errors import Refusal
from beacon_engine.model.state import Effect
from beacon_engine.model.text import pick
from beacon_engine.rules.effects import lift

from ....stats import Combatant, Table
from ... import effort, health
from ...budgets import update_round
from ...checks import saving_throw
from ..hooks import Blow, on_damage, on_ending, on_healing_lost, on_paying, on_turn_start, on_use
from ..use import Use
from .common import borne, caster_of, outranks, strength_of, warn_of_too_many


@on_use("augment-mortal-vitality")
def vitalize(use: Use) -> None:
    for target in use.targets:
        if health.can_take_strain(use.table, target, 1):
            health.add_strain(use.table, target, 1)
            use.give(target, "death-warded", "scene")
            if bonus := use.number("{magic}"):
                use.give(target, "vitalized", "scene", level=bonus)
            use.give(target, "vital-surge", "scene")


@on_damage("vital-surge")
def remember_the_injury(table: Table, who: Combatant, blow: Blow) -> None:
    """The effect's level is what there is to heal."""
    if blow.amount and (surge := who.effect("vital-surge")):
        who.put(evolve(surge, level=blow.amount if blow.amount < who.stats.hp else None))


@on_use("vital-surge")
def undo_the_injury(use: Use) -> None:
    if injury := strength_of(use.user, use.name):
        use.heal(use.user, injury)
        lift(use.table, use.user, use.user.effect(use.name))
    else:
        use.table.warn(f"{use.user} has no injury that this can undo.")


@on_use("call-of-the-tomb")
def call_to_the_tomb(use: Use) -> None:
    for target in use.targets:
        use.give(target, lasts="1" if use.saves(target) else "")


@on_use("command-the-dead")
def command(use: Use) -> None:
    """The hit dice go to the targets in the order named. Earlier servants make room."""
    table, most = use.table, 2 * use.level
    earlier = [
        each for each in borne(table, "grave-bound", use.user.id) if each[0] not in use.targets
    ]
    left = most
    for target in use.targets:
        if left <= 0:
            table.say(f"No hit dice are left for {target}.")
            continue
        left -= target.stats.sheet.rank
        if use.saves(target):
            continue
        if left < 0:
            use.give(target, "spellbound", "1")
        else:
            use.give(target)
    bound = sum(who.stats.sheet.rank for who, _ in borne(table, "grave-bound", use.user.id))
    for who, effect in earlier:
        if bound > most:
            bound -= who.stats.sheet.rank
            lift(table, who, effect)


@on_use("compelled")
def strain_against_compulsion(use: Use) -> None:
    table, who = use.table, use.user
    health.hurt(table, who, strength_of(who, use.name), caster_of(table, who, use.name))
    if who.stats.state != "dead" and use.saves(who, "physical"):
        lift(table, who, who.effect(use.name))


@on_use("enfeebling-wave")
def enfeeble(use: Use) -> None:
    for target in use.targets:
        use.give(target, lasts="their-turn" if use.saves(target) else "")


@on_use("everlasting")
def outlast(use: Use) -> None:
    for target in use.targets:
        if target.has("outlasted"):
            use.table.warn(f"{target} has had Everlasting today, and gains nothing.")
        else:
            use.give(target)
            use.give(target, "outlasted", "day")
    use.give(use.user, "life-spent")


@on_damage("undying")
def keep_one_hit_point(table: Table, who: Combatant, blow: Blow) -> None:
    if blow.amount >= who.stats.hp > 0:
        table.announce(f"{who} cannot drop below 1 HP.", who)
        blow.amount = who.stats.hp - 1


@on_ending("life-spent")
def pay_for_everlasting(table: Table, who: Combatant, _: Effect) -> None:
    if who.stats.hp > 1:
        table.tell(who, f"{who} is spent: {who.stats.hp} → 1.", f"{who} is spent.")
        who.stats = evolve(who.stats, hp=1)


@on_use("festering-curse")
def fester(use: Use) -> None:
    for target in use.targets:
        if not (outranks(use, target) and use.saves(target)):
            use.give(target)


@on_use("final-death")
def mark_for_death(use: Use) -> None:
    warn_of_too_many(use, use.level)
    use.apply()


@on_healing_lost("death-marked")
def throw_off_the_mark(table: Table, who: Combatant, _: None) -> None:
    if saving_throw(table, who, "physical", name="saves"):
        lift(table, who, who.effect("death-marked"))


@on_turn_start("deathless")
def drag_on(table: Table, who: Combatant, _: None) -> None:
    if not who.stats.hp:
        update_round(who, move=0)


@on_damage("deathless")
def keep_moving(table: Table, who: Combatant, blow: Blow) -> None:
    hurt_again = blow.amount and not who.stats.hp and who.stats.state == "up"
    if hurt_again and not saving_throw(table, who, "physical", name="saves"):
        table.announce(f"{who} cannot move until healed.", who)
        who.stats = evolve(who.stats, state="out")


@on_ending("deathless")
def remember_the_grave(table: Table, who: Combatant, _: Effect) -> None:
    if not who.stats.hp and who.stats.state in ("up", "out"):
        health.hurt(table, who, 1, what="damage from old wounds", reducible=False)


@on_use("merge-souls")
def merge(use: Use) -> None:
    """Each one's effect names the other as its source."""
    pair = list(use.targets) if len(use.targets) > 1 else [use.user, *use.targets]
    if len(set(pair)) != 2:
        raise Refusal("Merge souls joins two creatures. Name both, or one to join to the caster.")
    for who, other in (pair, reversed(pair)):
        lift(use.table, who, who.effect("soul-merged"))
        bond = Effect("soul-merged", "boon", source=other.id, ends=use.ending("day"))
        use.table.rules.give(use.table, who, bond)


@on_damage("soul-merged")
def draw_on_the_pool(table: Table, who: Combatant, blow: Blow) -> None:
    """The pool is the sum of both: what one cannot bear comes off the other."""
    other = caster_of(table, who, "soul-merged")
    if not blow.amount or blow.amount < who.stats.hp:
        return
    if other is None or blow.amount >= who.stats.hp + other.stats.hp:
        who.drop(who.effect("soul-merged"))
        if other and other.stats.state != "dead":
            other.drop(other.effect("soul-merged"))
            health.hurt(table, other, other.stats.hp or 1, blow.by, reducible=False, outright=True)
    elif rest := blow.amount - who.stats.hp:
        blow.amount -= rest
        health.hurt(table, other, rest, blow.by, "damage through the bond", reducible=False)


@on_ending("soul-merged")
def split_the_pool(table: Table, who: Combatant, bond: Effect) -> None:
    other = table.find(bond.source)
    if other is None or not other.has("soul-merged"):
        return
    other.drop(other.effect("soul-merged"))
    pool, mine = who.stats.hp + other.stats.hp, who.stats.sheet.max_hp
    share = pool * mine // (mine + other.stats.sheet.max_hp)
    for each, hp in ((who, share), (other, pool - share)):
        if each.stats.state == "up":
            each.stats = evolve(each.stats, hp=max(1, hp))
            table.tell(each, f"{each}'s share of the pool is {each.stats.hp} HP.")


@on_paying("smite-the-dead")
def pay_for_smiting(use: Use) -> None:
    """Effort for the day serves if the GM asks, or once the castings have run out."""
    table, user = use.table, use.user
    pool = effort.pool_for(user, use.power.classes)
    is_needed = not effort.can_cast(user, use.power.level) and effort.left_in(user, pool)
    if is_needed or (use.option and pick(use.option, ("casting", "effort"), "option") == "effort"):
        effort.commit(table, user, pool, "day")
    else:
        effort.spend_casting(table, user, use.power.level)


@on_use("smite-the-dead")
def smite(use: Use) -> None:
    for target in use.targets:
        use.hurt(target, use.damage)
        may_crumble = target.stats.state != "dead" and not outranks(use, target)
        if may_crumble and not use.saves(target, "physical"):
            use.slay(target)

"""High Magic that binds minds, moves the unwilling or undoes other magic."""

from beacon_engine.dice.notation import plus
from beacon_engine.model.state import Effect
from beacon_engine.rules.effects import lift

from ....stats import Combatant, Table
from ...budgets import update_round
from ...checks import saving_throw
from ...conditions import helpless
from ..hooks import on_use
from ..use import Use
from .common import borne, is_willing, lift_from_all, outranks


def _resists(use: Use, target: Combatant) -> bool:
    return not is_willing(use, target) and use.saves(target)


@on_use("casting-forth-the-inner-eye")
def scry(use: Use) -> None:
    if not use.targets:
        use.table.say(use.power.text)
    for target in use.targets:
        senses = outranks(use, target) and use.saves(target)
        use.table.say(f"{target} {'feels watched' if senses else 'notices nothing'}.")


@on_use("cognitive-supersession-of-the-inferior-orders")
def bind_a_beast(use: Use) -> None:
    lift_from_all(use.table, use.power.gives, use.user.id)
    use.apply()


@on_use("conjunction-of-the-inexorable-step")
def teleport(use: Use) -> None:
    for target in use.targets:
        moved = use.user if _resists(use, target) else target
        use.table.announce(f"{moved} is carried to the chosen spot.", moved)


@on_use("disjunctive-temporal-reversion")
def turn_back_time(use: Use) -> None:
    for target in use.targets:
        if not _resists(use, target):
            update_round(target, main=1, move=1, attacks=0, opening="")
            use.table.announce(f"{target} takes their turn over again.", target)
            use.table.say("`retract` takes back what they did the first time.")


@on_use("grinding-geas")
def lay_a_geas(use: Use) -> None:
    for target in use.targets:
        if helpless(use.table, target) or target.has("grappled") or not use.saves(target):
            use.give(target)


@on_use("ineluctable-shackles-of-volition")
def enthrall(use: Use) -> None:
    earlier = borne(use.table, use.power.gives, use.user.id)
    use.apply()
    for thrall, effect in earlier:
        if thrall not in use.targets and saving_throw(use.table, thrall, "mental", name="saves"):
            lift(use.table, thrall, effect)


@on_use("obnubilation-of-the-will")
def bind_a_will(use: Use) -> None:
    for target in use.targets:
        if not (helpless(use.table, target) or target.has("grappled")):
            use.table.warn(f"{target} should be helpless or restrained.")
    use.apply()
    if len(borne(use.table, use.power.gives, use.user.id)) > 2 * use.level:
        use.table.warn(f"{use.user} can hold {2 * use.level} thralls, so the earliest goes free.")


@on_use("mind-reading")
def question_a_memory(use: Use) -> None:
    for target in use.targets:
        if use.saves(target):
            lift(use.table, use.user, use.user.effect(use.name))
        else:
            use.table.announce(f"{target}'s memory answers.", target)


@on_use("ochre-sigil")
def trade_places(use: Use) -> None:
    for target in use.targets:
        stays = target.stats.sheet.rank > 4 and _resists(use, target)
        use.table.announce(f"{target} {'stays put' if stays else 'changes places'}.", target)
    lift(use.table, use.user, use.user.effect(use.name))


@on_use("extirpate-arcana", "excision-ready")
def dispel(use: Use) -> None:
    """Ends each effect that someone's magic gave. One contest settles all of a caster's."""
    table, gives_way = use.table, dict[str, bool]()
    lift(table, use.user, use.user.effect(use.name))
    for target in use.targets:
        for effect, caster in enchantments(table, target):
            if caster.id not in gives_way:
                gives_way[caster.id] = overcomes(use, caster)
            if gives_way[caster.id]:
                lift(table, target, effect)
    if not gives_way:
        table.say("The tracker knows of no spell on them.")


def enchantments(table: Table, who: Combatant) -> list[tuple[Effect, Combatant]]:
    """The effects on WHO that someone's magic gave, each with its giver."""
    given = (each for each in who.effects if each.kind != "tag" and each.name not in _MUNDANE)
    return [(effect, caster) for effect in given if (caster := table.find(effect.source))]


def overcomes(use: Use, caster: Combatant) -> bool:
    """Only a greater caster's magic takes a contest to undo."""
    return not outranks(use, caster) or _outdoes(use, caster)


_MUNDANE = (
    "ridden",
    "grappled",
    "screening",
    "prone",
    "frail",
    "fleeing",
    "life-spent",
    "outlasted",
    "summoned",
)


def _outdoes(use: Use, caster: Combatant) -> bool:
    def check(who: Combatant, name: str, bonus: int) -> int:
        sheet = who.stats.sheet
        dice = plus("2d6", sheet.skill_in("magic") + sheet.mod("int", "cha") + bonus)
        prompt = f"{who}, opposed Magic check"
        roll = use.table.roll(name, dice, who, own=True, prompt=prompt, plus_skill=who.pc)
        use.table.say(f"{who}'s Magic check: {roll}.")
        return roll.total

    return check(use.user, "check", 0) >= check(caster, "oppose", 2)

"""The uses of foci that a power's keys cannot say."""

from beacon_engine.rules.effects import lift

from ...stats import Combatant, Table
from .. import effort
from ..attack_rolls import AttackOptions, words_of
from ..blows import shock_dealt
from ..budgets import update_round
from ..conditions import in_force
from ..health import hurt
from ..modifiers import armor_class, has_shield
from ..strikes import strike_of
from .hooks import Blow, Cue, offered_if, on_damage, on_use
from .use import Use


@on_use("whirlwind-assault")
def whirlwind(use: Use) -> None:
    table, who = use.table, use.user
    strike = strike_of(table, who)
    for target in use.targets:
        about = words_of(table, who, target, strike, AttackOptions())
        shock = 0 if strike.ranged else shock_dealt(table, who, target, strike, about)
        if not shock:
            table.announce(f"{target} takes no Shock.", target)
        elif has_shield(target) and not target.stats.round.shield_used:
            update_round(target, shield_used=True)
            table.announce(f"{target}'s shield stops the Shock.", target)
        else:
            hurt(table, target, shock, who, "Shock", about=(*about, "shock"))


@on_use("antidote")
def antidote(use: Use) -> None:
    for target in use.targets:
        ticking = [each for each, rule in in_force(use.table, target) if rule.tick_type == "poison"]
        poisons = [each for each in target.effects if "poison" in each.name or each in ticking]
        for effect in poisons:
            lift(use.table, target, effect)
        if not poisons:
            use.table.warn(f"{target} bears no poison.")


@on_use("lead-followers")
def lead_followers(use: Use) -> None:
    followers = [each for each in use.targets if not each.pc and each is not use.user]
    for follower in followers:
        use.give(follower, "led")
        if lead := use.number("{lead}"):
            use.give(follower, "led-boldly", level=lead)
    if not followers:
        use.table.warn("Only NPCs count as followers, and there are none.")


@on_use("trust-to-luck")
def trust_to_luck(use: Use) -> None:
    roll = use.table.roll("amount", "1d6", use.user, own=True, prompt=f"{use.user}'s luck")
    fate = "fortune helps" if roll.total > 1 else "things turn much worse"
    use.table.announce(f"{use.user}'s luck: {roll}, and {fate}.", use.user)


@on_use("mount-steed")
def mount_steed(use: Use) -> None:
    for steed in use.targets:
        steed.drop(steed.effect("ridden"))
        use.give(steed, "ridden", level=max(1, armor_class(use.table, use.user).total))


@on_damage("guard-steed")
def guard_steed(table: Table, who: Combatant, blow: Blow) -> None:
    blow.amount = 0


@offered_if("guard-steed")
def is_a_hit_on_the_steed(cue: Cue) -> bool:
    ridden = cue.who.effect("ridden")
    return ridden is not None and ridden.source == cue.user.id and "hit" in cue.words


@on_use("spirit-familiar")
def refresh_effort(use: Use) -> None:
    table, who = use.table, use.user
    spent = [point for point in who.stats.commitments if point.span != "held"]
    if not spent:
        table.warn(f"{who} has no Effort committed for the scene or the day.")
        return
    effort.give_back(table, who, [max(spent, key=lambda point: point.span == "day")])
    table.tell(who, f"{who} has one Effort back.")

"""The uses of foci that a power's keys cannot say."""

from beacon_engine.rules.effects import lift

from ..attack_rolls import AttackOptions, words_of
from ..blows import shock_dealt
from ..budgets import update_round
from ..conditions import in_force
from ..health import hurt
from ..modifiers import has_shield
from ..strikes import strike_of
from .hooks import on_use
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

"""What the arts of several classes do alike."""

from collections.abc import Mapping

from attrs import evolve

from beacon_engine.model.steps import Choice
from beacon_engine.model.text import pick
from beacon_engine.rules.effects import lift

from ....stats import COMBAT_SKILLS, Combatant, Table
from ... import effort
from ...conditions import in_force
from ..catalog import spoken
from ..hooks import Cue, Trial, offered_if, on_check, on_use
from ..use import Use
from .marks import note_target

_AILMENTS = ("poison", "disease")


def way_of(use: Use, ways: Mapping[str, str]) -> str:
    """Which way an art is used: by `option=`, or else as the GM answers. The first is the usual."""
    if use.option:
        return pick(use.option, ways, "option")
    choices = [Choice(way, does) for way, does in ways.items()]
    prompt = f"{use.user}'s {spoken(use.name)}"
    return use.table.choose("way", choices, choices[0].value, use.user, own=True, prompt=prompt)


def commit_the_rest(use: Use) -> None:
    """Tie up all the Effort that is left, for the day."""
    pool = effort.pool_for(use.user, use.power.classes)
    for _ in range(effort.left_in(use.user, pool)):
        effort.commit(use.table, use.user, pool, "day", use.name)


def is_dying(table: Table, who: Combatant) -> bool:
    """Warns if they are not."""
    if who.stats.state != "dying":
        table.warn(f"{who} is not dying.")
    return who.stats.state == "dying"


def stabilize(table: Table, who: Combatant) -> None:
    if is_dying(table, who):
        who.stats = evolve(who.stats, state="stable", rounds_down=0)
        table.announce(f"{who} is stable.", who)


def cure(table: Table, who: Combatant) -> None:
    """End the oldest effect whose name or damage is of a poison or a disease."""
    typed = [effect for effect, rule in in_force(table, who) if rule.tick_type in _AILMENTS]
    for effect in who.effects:
        if effect in typed or any(word in effect.name for word in _AILMENTS):
            lift(table, who, effect)
            return
    table.announce(f"{who} is rid of one poison or disease.", who)


@on_check("masterful-expertise", "hypercognition", "unobtrusive-step", "words-of-mercy")
def check_again(table: Table, who: Combatant, check: Trial) -> None:
    check.made = check.made or check.reroll()


@offered_if("masterful-expertise")
def is_peaceful_check(cue: Cue) -> bool:
    return cue.command.verb != "execute" and cue.command.args.get("using") not in COMBAT_SKILLS


@on_use("swift-misdirection", "smite-the-wicked", "stunning-shock")
def once_a_scene_each(use: Use) -> None:
    for target in use.targets:
        note_target(use.table, use.user, use.name, target)
    use.apply()

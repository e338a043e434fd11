"""The Skinshifter's arts. Most are modifiers that hold while their owner is `shifted`."""

from beacon_engine.model.state import Effect

from ....book import SCORES
from ... import health
from ..hooks import Cue, offered_if, on_use
from ..use import Use
from .common import way_of

_SHAPES = {
    "four-legged": "the form's hit bonus, and 10' more speed",
    "humanoid": "the usual hit bonus and speed",
    "other": "the form's hit bonus",
}
_FERAL = {SCORES[score]: score for score in ("str", "dex", "con")}
_BEST_MODIFIER = 2


@on_use("change-form")
def change_form(use: Use) -> None:
    table, user = use.table, use.user
    shape = way_of(use, _SHAPES)
    user.drop(user.effect("shifted"))
    table.rules.give(table, user, Effect("shifted", "boon", detail=shape, source=user.id))
    if "pliant-flesh" in user.stats.sheet.arts and not use.free:
        use.heal(user, use.roll("healing", "1d6+{level}"))


@on_use("feral-prowess")
def feral_prowess(use: Use) -> None:
    user = use.user
    score = way_of(use, dict.fromkeys(_FERAL, "+1 to its modifier, while shifted"))
    user.drop(*(user.effect(f"feral-{each}") for each in _FERAL))
    if user.stats.sheet.mod(_FERAL[score]) >= _BEST_MODIFIER:
        use.table.warn(f"{user}'s {score} modifier is already +2, and can go no higher.")
    else:
        use.give(user, f"feral-{score}")


@on_use("serpents-kiss")
def serpents_kiss(use: Use) -> None:
    """Whether the venom kills is asked only if it matters."""
    ways = {"kill": "as any wound", "paralyze": "helpless for an hour, and alive"}
    for target in use.targets:
        fells = use.damage >= target.stats.hp
        harm: health.Harm = "nonlethal" if fells and way_of(use, ways) != "kill" else "lethal"
        what = "poison damage"
        health.hurt(use.table, target, use.damage, use.user, what, harm, False, ("poison",))


@offered_if("serpents-kiss")
def is_a_shifted_bite(cue: Cue) -> bool:
    return cue.user.has("shifted") and cue.who.stats.state == "up" and cue.is_melee

"""The Beastmaster's arts, where their keys are not enough."""

from attrs import evolve

from beacon_engine.rules.effects import lift

from ....stats import Combatant
from ..hooks import Cue, offered_if, on_use
from ..use import Use
from .common import stabilize
from .marks import has_from, lift_all


@on_use("bind-companion")
def _bind(use: Use) -> None:
    """An animal already on their side was found at leisure, and gets no save."""
    table, user = use.table, use.user
    beast, arts = use.targets[0], user.stats.sheet.arts
    if beast.pc:
        table.warn(f"{beast} is no animal.")
        return
    if use.is_too_great(beast) or (beast.side != user.side and use.saves(beast)):
        return
    lift_all(table, "companion", user)
    if beast.side != user.side:
        beast.side, beast.group = user.side, None
        table.announce(f"{beast} goes over to {user}'s side.", beast, user)
    beast.stats = evolve(beast.stats, sheet=evolve(beast.stats.sheet, named=True))
    use.give(beast)
    if "feral-toughness" in arts:
        _toughen(use, beast.stats.sheet.rank)
    if "shared-vitality" in arts:
        _share_vitality(use, beast)


def _toughen(use: Use, hd: int) -> None:
    """The boon remembers what the last companion added."""
    user, bond = use.user, use.user.effect("feral-bond")
    more = hd - (bond.level or 0 if bond else 0)
    lift(use.table, user, bond)
    use.give(user, "feral-bond", level=hd)
    sheet = evolve(user.stats.sheet, max_hp=max(1, user.stats.sheet.max_hp + more))
    user.stats = evolve(user.stats, sheet=sheet, hp=min(sheet.max_hp, user.stats.hp + max(0, more)))


def _share_vitality(use: Use, beast: Combatant) -> None:
    sheet = beast.stats.sheet
    hd = max(sheet.rank, use.level)
    more = use.number(f"{hd - sheet.rank}d8") if hd > sheet.rank else 0
    atk = None if sheet.atk is None else max(sheet.atk, (hd + 1) // 2)
    grown = evolve(sheet, hd=hd, atk=atk, max_hp=sheet.max_hp + more)
    beast.stats = evolve(beast.stats, sheet=grown, hp=beast.stats.hp and beast.stats.hp + more)
    use.table.tell(beast, f"By shared vitality, {beast} has {hd} HD and {more} more HP.")


@on_use("shared-vitality")
def _stabilize(use: Use) -> None:
    for target in use.targets:
        stabilize(use.table, target)


@offered_if("know-the-weak-spot")
def _another_hit_a_beast(cue: Cue) -> bool:
    return cue.by is not cue.user and any(each.name == "beast" for each in cue.who.effects)


@offered_if("shared-vitality")
def _companion_is_dying(cue: Cue) -> bool:
    return cue.who.stats.state == "dying" and has_from(cue.who, "companion", cue.user)

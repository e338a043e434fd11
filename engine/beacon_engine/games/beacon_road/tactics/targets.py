"""Whom to attack, and whom an area catches, with no map."""

from ..rules.budgets import EACH_ROUND
from ..stats import Combatant, Table
from .kits import kit_of
from .worth import harm_worth

LEAST_CAUGHT, MOST_CAUGHT = 2, 4
_GOADED = 1.3  # makes up for the disadvantage on anyone else
_ANY_HARM = 0.1  # so that hit points decide among those whom an attack cannot hurt


def allies(table: Table, who: Combatant) -> list[Combatant]:
    """The living of their side, themselves and the dying included."""
    return [each for each in table.everyone if each.side == who.side and each.stats.state != "dead"]


def open_foes(table: Table, who: Combatant) -> list[Combatant]:
    """The opponents who can be targeted."""
    side = who.side
    return [
        foe
        for foe in table.everyone
        if foe.side != side and foe.stats.state == "up" and not (foe.effects and foe.has("hidden"))
    ]


def _threat(table: Table, who: Combatant, foe: Combatant) -> float:
    """What they deal for their hit points."""
    return (kit_of(table, foe).blow + 1) / max(1, foe.stats.hp)


def _frailty(table: Table, who: Combatant, foe: Combatant) -> float:
    """The share of their hit points that the best attack takes, through their defenses."""
    kit = kit_of(table, who)
    harm = max([harm_worth(table, move, foe, 0) for move in kit.attacks or [kit.unarmed]])
    return (harm + _ANY_HARM) / max(1, foe.stats.hp)


def pick_target(table: Table, who: Combatant, focuses: bool) -> Combatant | None:
    """With focus, the worst threat for the party, the frailest for foes. Else a goader, or any."""
    foes = open_foes(table, who)
    if len(foes) < 2:
        return foes[0] if foes else None
    goad = who.effect("goaded") if who.effects else None
    goader = table.find(goad.source) if goad else None
    if focuses:
        appeal = _threat if who.side == "party" else _frailty
        appeals = [appeal(table, who, foe) * (_GOADED if foe is goader else 1) for foe in foes]
        return foes[appeals.index(max(appeals))]
    if goader in foes:
        return goader
    return table.any_of(foes)


def caught(table: Table, who: Combatant, target: Combatant, most: int) -> list[Combatant]:
    """The target and those next in the roster. An area, with `most` 0, takes about half."""
    foes = open_foes(table, who)
    count = most or min(MOST_CAUGHT, max(LEAST_CAUGHT, (len(foes) + 1) // 2))
    place = foes.index(target) if target in foes else 0
    return [*foes[place:], *foes[:place]][:count]


def fire_on(table: Table, who: Combatant) -> float:
    """About what their target suffers in a round: from the whole side, if it focuses."""
    own = EACH_ROUND * kit_of(table, who).blow
    if table.style == "ruthless" or who.side == "party":
        return own * sum([e.side == who.side and e.stats.state == "up" for e in table.everyone])
    return own

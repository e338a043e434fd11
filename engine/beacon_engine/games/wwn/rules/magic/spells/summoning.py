"""The spells that bring a new combatant onto their caster's side."""

from itertools import count

from attrs import evolve

from beacon_engine.model.data import Data
from beacon_engine.model.state import Effect, StoredCombatant
from beacon_engine.model.text import squash
from beacon_engine.rules.effects import lift
from beacon_engine.verbs.roster import seat

from ....stats import Combatant, Table
from ..hooks import Attack, on_attack, on_ending, on_use
from ..use import Use
from .common import borne, form_of, lift_from_all

_CHAMPION: Data = {"hd": 4, "ac": 15, "atk": 6, "dmg": "1d10", "shock": "none", "skill": 1}
_DEVOTED: Data = {"ml": 12, "inst": 0}
_ELEMENTS: dict[str, Data] = {"earth": {"hd": 6}, "fire": {"shock": "5/-"}, "water": {"ac": 18}}


def _summon(
    use: Use, name: str, figures: Data, most: int | None = None, boons: tuple[str, ...] = ()
) -> None:
    table, caster = use.table, use.user
    serving = [who for who, _ in borne(table, "summoned", caster.id) if _is_a(who, name)]
    if most is not None and len(serving) >= most:
        table.warn(f"{caster} can keep only {most} of these at a time.")
    taken = {squash(who.name) for who in table.combatants.values()}
    numbered = (f"{name} {number}" if number > 1 else name for number in count(1))
    free = next(each for each in numbered if squash(each) not in taken)
    stats = table.rules.create(table, free, False, _DEVOTED | figures)
    (who,) = seat(table, [StoredCombatant(free, stats, caster.side, False, False)])
    who.put(Effect("summoned", "boon", source=caster.id))
    for boon in boons:
        who.put(Effect(boon, "boon"))
    table.announce(f"{who} joins.", who)
    table.rules.on_arrival(table, who)


def _is_a(who: Combatant, name: str) -> bool:
    return who.name.startswith(name)


@on_use("calculation-of-the-evoked-servitor", "call-familiar")
def call_a_familiar(use: Use) -> None:
    """It has one save for all kinds, so it takes the caster's Physical."""
    save = use.user.stats.sheet.save_target("physical", use.user.pc)
    _summon(use, "Servitor", {"hp": use.level, "ac": 14, "dmg": "0", "shock": "none", "save": save})


@on_use("calculation-of-the-phantasmal-eidolon")
def call_an_eidolon(use: Use) -> None:
    figures = _CHAMPION | {"hp": 20, "dmg": "1d8", "shock": "2/15", "save": 13}
    _summon(use, "Eidolon", figures, boons=("subduing",))


@on_use("phantasmal-mimesis")
def raise_an_illusion(use: Use) -> None:
    table, caster = use.table, use.user
    most = (use.level + 1) // 2
    form = form_of(use, phantoms=f"{most} to fight for the caster", scenery="nothing that fights")
    lift(table, caster, caster.effect("illusion"))
    use.give(caster, "illusion")
    attack = caster.stats.sheet.training.attack
    figures: Data = {"hp": 1, "ac": 10, "atk": attack, "dmg": "1d8", "shock": "none"}
    for _ in range(most if form == "phantoms" else 0):
        _summon(use, "Phantom", figures, boons=("subduing", "unreal"))


@on_ending("illusion")
def fade(table: Table, caster: Combatant, _: Effect) -> None:
    for who, _summoned in borne(table, "summoned", caster.id):
        if who.has("unreal"):
            who.stats = evolve(who.stats, hp=0, state="dead")
            table.announce(f"{who} fades.", who)
    lift_from_all(table, "disbelieving", caster.id)


@on_attack("unreal")
def pass_through(table: Table, who: Combatant, attack: Attack) -> None:
    if attack.target.has("disbelieving"):
        attack.hit = False
        table.announce(f"{attack.target} does not believe in {who}.", attack.target, who)


@on_use("elemental-guardian")
def call_a_guardian(use: Use) -> None:
    element = form_of(use, earth="6 HD", fire="Shock 5/-", water="AC 18", air="it flies")
    figures = _CHAMPION | {"speed": 40, "save": 13} | _ELEMENTS.get(element, {})
    _summon(use, "Guardian", figures, most=1)


@on_use("raise-corpse")
def raise_or_mend(use: Use) -> None:
    for target in use.targets:
        if target.has("summoned") and target.stats.state != "dead":
            use.heal(target, target.stats.sheet.max_hp)
            return
    figures = {"hd": 1, "ac": 13, "atk": 1, "dmg": "1d6", "shock": "none", "save": 15}
    _summon(use, "Corpse", figures, most=use.level)


@on_use("raise-grave-knight")
def raise_a_knight(use: Use) -> None:
    _summon(use, "Grave Knight", _CHAMPION | {"speed": 40, "save": 13}, most=1)

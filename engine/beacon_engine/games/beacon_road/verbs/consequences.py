"""The rolls and choices by which a target answers a consequence, and `give`, which takes them."""

from beacon_engine.language.declare import Kind
from beacon_engine.language.kinds import ONE, named, one_of, read_number
from beacon_engine.verbs import conditions

from ..fields import ATTRIBUTE
from ..rules.consequences import RISKY, Threat
from ..stats import BOXES, Combatant, Table

BOX = one_of("box", BOXES)
_TARGET_NUMBERS = {"controlled": RISKY - 5, "risky": RISKY, "desperate": RISKY + 5}
_RESISTED = {
    "half": "half the damage, or one level of harm",
    "all": "all the damage or harm",
    "wound": "the wound that comes with it",
}
_PUSHING = {
    "resist": "advantage to resist, for 1 stress",
    "block": "advantage to Block, for 1 stress",
    "parry": "advantage to Parry, for 1 stress",
    "special": "after one of those: a special box pays for it",
}
ANSWERS = {
    "box": BOX,
    "resisted": one_of("way to resist", _RESISTED),
    "protector": ONE,
    "mastermind": ONE,
    "pushing": one_of("roll to push", _PUSHING),
    "edge": Kind(lambda word, scope: str(read_number(word, -20, 20))),
}
RESISTING = (
    named(
        "position",
        one_of("position", {name: f"against {n}" for name, n in _TARGET_NUMBERS.items()}),
        "how hard it is to resist; risky if not given",
    ),
    named("attribute", ATTRIBUTE, "the attribute die that resists it; BODY if not given"),
)


def threat_from(by: Combatant | None, position: str, attribute: str) -> Threat:
    """What the values of `RESISTING` come to."""
    return Threat(by, _TARGET_NUMBERS[position], attribute)


def _give(table: Table, who: list[Combatant], **args: object) -> None:
    assert _SHARED_GIVE.run
    _SHARED_GIVE.run(table, who, **args)
    for name in ("resist", *ANSWERS):
        if any(table.inputs.left(name, each.id) for each in who):
            table.warn(
                f"{name}= is not used: on `give` it answers only a slam's damage (slammed=)."
            )


_SHARED_GIVE = next(verb for verb in conditions.VERBS if verb.name == "give")
GIVE = _SHARED_GIVE._replace(run=_give, rolls=("resist",), choices=ANSWERS)

"""The book's variants of Surge, and each rule that we have at second hand (†)."""

from beacon_engine.rules.protocols import HouseRule

_SECOND_HAND = " (not from the book)"

HOUSE_RULES = (
    HouseRule(
        "surge",
        ("standard", "partial", "restricted"),
        "partial: one action or movement only; restricted: once a fight, for d6+1 Stress",
    ),
    HouseRule("defend", ("1", "2", "0"), f"difficulty on attacks at a defender{_SECOND_HAND}"),
    HouseRule(
        "accuracy",
        ("highest", "sum", "flat"),
        f"the highest d6, all the d6s, or 1 for each{_SECOND_HAND}",
    ),
    HouseRule(
        "check", ("10", "8", "12", "15"), f"what a check must reach, without vs={_SECOND_HAND}"
    ),
    HouseRule(
        "size",
        ("accuracy", "none"),
        f"a Shove takes accuracy or difficulty for each Size of difference{_SECOND_HAND}",
    ),
    HouseRule(
        "armor",
        ("damage", "discord", "all"),
        f"Armor comes off damage, Discord too, or Stress as well{_SECOND_HAND}",
    ),
    HouseRule(
        "discord",
        ("both", "damage", "count"),
        f"Discord takes HP and is counted, or only one of them{_SECOND_HAND}",
    ),
    HouseRule(
        "wounds",
        ("carry", "refill"),
        f"after a Wound, the rest of the damage is taken or lost{_SECOND_HAND}",
    ),
    HouseRule(
        "overstress",
        ("carry", "clear"),
        f"after an Overstress, the rest of the Stress is kept or lost{_SECOND_HAND}",
    ),
)

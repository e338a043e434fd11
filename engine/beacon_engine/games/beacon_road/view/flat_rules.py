"""What an effect, a homebrew ability or a sheet's flat rules do, in a few words."""

from beacon_engine.rules.flat_damage import flat_words

from ..book import DEFENSES, Condition


def rule_words(rule: Condition, level: int | None = None) -> list[str]:
    edge, times = rule.checks + rule.attacks, rule.times(level)
    words = (
        (rule.defense, f"def {rule.defense:+}"),
        *((getattr(rule, name), f"{name.upper()} {getattr(rule, name):+}") for name in DEFENSES),
        (rule.acts, f"Act {rule.acts:+}"),
        (rule.reacts and rule.reacts != rule.acts, f"React {rule.reacts:+}"),
        (edge, "advantage" if edge > 0 else "disadv."),
        (rule.effect_dice, f"{rule.effect_dice * times:+} dice"),
        (rule.resists, "half damage"),
        (rule.vulnerable, "double"),
        (rule.box_stops, f"a box stops {rule.box_stops * times}"),
    )
    said = [text.replace("-", "−") for applies, text in words if applies]
    return said + flat_words(rule.damage * times, rule.reduction * times)


def lasting_words(rule: Condition) -> str:
    """All that a lasting rule does. A wound's row has no room for so much."""
    more = (
        (rule.reacts and rule.reacts == rule.acts, f"React {rule.reacts:+}".replace("-", "−")),
        (rule.stride != 1, f"stride ×{rule.stride:g}"),
        (rule.regenerates, "regenerates"),
    )
    return ", ".join([*rule_words(rule), *(text for applies, text in more if applies)])

"""Rolling dice, and their odds."""

import click

from beacon_engine.dice.notation import parse_dice
from beacon_engine.dice.odds import mean
from beacon_engine.dice.odds import odds as odds_of
from beacon_engine.dice.roller import seeded, throw
from beacon_engine.model import limits
from beacon_engine.model.text import clean
from beacon_saves.encounters.starting import fresh_seed

from .output import JSON, SEED, say, say_json

_DICE = click.argument("dice", nargs=-1, required=True, metavar="DICE")
_SIGNED = {"ignore_unknown_options": True}


@click.command(context_settings=_SIGNED)
@_DICE
@SEED
def roll(dice: tuple[str, ...], seed: int | None) -> None:
    """Roll DICE, such as 2d6+3, 4d6kh3, d% or the pool '3/d8! adv2'."""
    faces = seeded(str(fresh_seed() if seed is None else seed))
    say(str(throw(parse_dice(clean(" ".join(dice))), faces)))


@click.command(context_settings=_SIGNED)
@_DICE
@click.option(
    "--vs",
    type=click.IntRange(-limits.NUMBER, limits.NUMBER),
    metavar="N",
    help="The target number.",
)
@JSON
def odds(dice: tuple[str, ...], vs: int | None, as_json: bool) -> None:
    """Give the exact mean of DICE, and with --vs the chances against a target number.

    A critical beats it by 10 or more. A botch is a failure whose kept d20 shows 1.
    """
    parsed = parse_dice(clean(" ".join(dice)))
    chances = odds_of(parsed, vs)._asdict() if vs is not None else {}
    if as_json:
        say_json(
            {"mean": mean(parsed), **dict.fromkeys(("success", "critical", "botch")), **chances}
        )
        return
    say(f"{parsed.text}: mean {mean(parsed):.2f}")
    if chances:
        say(f"vs {vs}: " + ", ".join(f"{name} {chance:.2%}" for name, chance in chances.items()))


COMMANDS = (roll, odds)

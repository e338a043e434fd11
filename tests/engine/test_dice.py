import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d

from beacon_engine import Refusal
from beacon_engine.dice.notation import parse_dice
from beacon_engine.dice.odds import chances, mean, odds
from beacon_engine.dice.roller import seeded, throw, throw_quickly


def kept(number, sides, low=False):
    """The kept die, and then what it explodes into."""
    first = (d(sides).lowest if low else d(sides).highest)(number, 1)
    return first.map({sides: sides + d(sides).explode(depth=16)})


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("2d6+3", 2 @ d(6) + 3),
        ("4d6kh3", d(6).highest(4, 3)),
        ("5D8dh2", d(8).lowest(5, 3)),
        ("d%", d(100)),
        ("2[d8] + [d6] - d4", 2 @ d(8) + d(6) - d(4)),
        ("(d6+1)*2 - 3d4/2", (d(6) + 1) * 2 - (3 @ d(4)) // 2),
        ("2d6!", 2 @ d(6).explode(depth=16)),
        ("d20+2 adv1", icepool.highest(d(20), d(20)) + 2),
        ("3/d8! adv2", kept(3, 20) + kept(3, 8)),
        ("2/d4! adv1 dis3", kept(3, 20, low=True) + kept(2, 4)),
        ("0/d6!", kept(1, 20)),
    ],
)
def test_odds_agree_with_icepool(text, oracle):
    dice = parse_dice(text)
    assert mean(dice) == pytest.approx(float(oracle.mean()))
    for target in (1, 6, 11, 19, 30):
        expected = [float(oracle.probability(">=", n)) for n in (target, target + 10)]
        assert list(odds(dice, target)[:2]) == pytest.approx(expected, abs=1e-9)


def test_the_seven_averages_of_the_magnitude_table():
    pools = ["d20!", "1/d4!", "2/d6!", "2/d6! adv1", "3/d8! adv2", "4/d10! adv3", "5/d12! adv4"]
    assert [round(mean(parse_dice(pool))) for pool in pools] == [11, 14, 17, 21, 25, 29, 33]


@pytest.mark.parametrize(
    ("text", "target", "botch"),
    [
        ("d20!", 11, 1 / 20),
        ("d20! adv1", 11, 1 / 400),
        ("d20! dis1", 11, 39 / 400),
        ("1/d4!", 4, 1 / 40),
        ("2d6", 7, 0),
    ],
)
def test_a_botch_is_a_failure_with_a_kept_one(text, target, botch):
    assert odds(parse_dice(text), target).botch == pytest.approx(botch)


@pytest.mark.parametrize(
    ("text", "faces", "shown", "natural"),
    [
        ("3/d8! adv1", [9, 14, 7, 3, 2], "d20[9 14] + d8[7 3 2] = 21", 14),
        ("2/d6!", [20, 20, 3, 6, 6, 2], "d20[20+20+3] + d6[6+2 6] = 51", 20),
        ("d20! dis1", [20, 1], "2d20kl1[20 1] = 1", 1),
        ("4d6kh3 - 1", [1, 6, 3, 4], "4d6kh3[1 6 3 4] − 1 = 12", None),
    ],
)
def test_every_die_is_shown_and_only_the_kept_one_explodes(text, faces, shown, natural):
    roll = throw(parse_dice(text), lambda sides: faces.pop(0))
    assert (str(roll), roll.natural, faces) == (shown, natural, [])


def test_seeded_dice_are_fixed_for_good_and_advantage_keeps_the_others():
    assert str(throw(parse_dice("2/d8!"), seeded("1"))) == "d20[18] + d8[8+4 1] = 30"
    assert str(throw(parse_dice("2/d8! adv1"), seeded("1"))) == "d20[18 11] + d8[8+4 1] = 30"


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("2d6+", "character 5, `2d6+▸`"),
        ("2d6 fire", "character 5, `2d6 ▸fire`"),
        ("(2d6", "`)` is missing"),
        ("1001d6", "1,000 dice"),
        ("600d6+600d6", "1,000 dice"),
        ("d20 adv5000", "1,000 dice"),
        ("d1001", "1,000 sides"),
        ("d0", "sides"),
        ("d1!", "for ever"),
        ("2d6kh3", "no more than are rolled"),
        ("2d6 adv1", "d20"),
        ("d6/0", "divide"),
        ("(" * 21 + "d6" + ")" * 21, "20 deep"),
        ("9" * 30, "limit"),
    ],
)
def test_bad_dice_are_refused_at_the_place(text, says):
    with pytest.raises(Refusal) as refusal:
        parse_dice(text)
    assert says in str(refusal.value)


def test_the_largest_dice_roll_and_have_a_mean_but_no_odds():
    dice = parse_dice("1000d1000")
    assert 1000 <= throw(dice, seeded("x")).total <= 10**6
    assert mean(dice) == 500_500
    with pytest.raises(Refusal, match="limit for exact odds"):
        odds(dice, 500_000)


_PIECES = [*"0123468+-*/()![] d%", "d6", "2d4", "d20", "kh", "kl1", "dl", " adv", " dis2", "é", "²"]


@given(st.lists(st.sampled_from(_PIECES), max_size=7).map("".join) | st.text(max_size=8))
def test_any_text_is_dice_that_keep_their_bounds_or_a_refusal(text):
    try:
        dice = parse_dice(text)
        total = throw(dice, seeded(text)).total
        every = chances(dice)
    except Refusal:
        return
    assert dice.can_show(total)
    assert parse_dice(dice.text).root == dice.root or "adv" in text or "dis" in text
    assert sum(every.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    "text",
    [
        "7", "0d6+1", "2d6+3", "d4-7/2", "d8-d4", "2*(d6+1)", "3d6/2", "(d4+(d6!-1))", "4d6kl2",
        "3d2!kh2", "3/d4! adv2", "2/d6! dis1", "d6+d20+d20",
    ],
)  # fmt: skip
def test_a_quick_throw_draws_the_same_faces_and_gives_the_same_roll(text):
    dice, slow, quick = parse_dice(text), seeded(text), seeded(text)
    for _ in range(100):
        assert throw_quickly(dice, quick) == throw(dice, slow)._replace(working="")

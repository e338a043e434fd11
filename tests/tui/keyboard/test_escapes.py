"""From the bytes of real terminals to keys and pastes."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from beacon_tui.keyboard import escapes
from beacon_tui.keyboard.keys import plain_keys, plain_paste

START, END = "\x1b[200~", "\x1b[201~"


def heard(*reads, typing=False):
    """What the app gets, as the driver would call the parser. A number is seconds of silence."""
    parser, messages, now = escapes.EscapeParser(), [], 0
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(escapes, "monotonic", lambda: now)
        for read in (*reads, 0.1):
            if isinstance(read, str):
                messages += parser.feed(read)
            else:
                now += read
            messages += parser.tick()
    taken = []
    for message in messages:
        if isinstance(message, events.Key):
            taken += [key.key for key in plain_keys(message, typing)]
        elif isinstance(message, events.Paste):
            taken.append([plain_paste(message.text)])
        else:
            taken.append(type(message))
    return taken


@pytest.mark.parametrize("typing", [False, True])
@pytest.mark.parametrize("key", [*":1-=§nNO [火\r\t\x1b\x03\x10", "\x1b[A", "\x1bOP", "note " * 20])
def test_esc_and_the_key_close_behind_it_are_both_taken(key, typing):
    assert heard("\x1b" + key, typing=typing) == ["escape", *heard(key)]


@pytest.mark.parametrize(
    ("meaning", "forms"),
    [
        ("ctrl+left", ["\x1bb", "\x1b\x1b[D", "\x1b[1;3D", "\x1b[98;3u", "\x1b[1;67D"]),
        ("ctrl+right", ["\x1bf", "\x1b\x1b[C", "\x1b[1;3C", "\x1b[102;3u"]),
        ("ctrl+w", ["\x1b\x7f", "\x1b[127;3u", "\x1b[127;5u"]),
    ],
)
def test_option_moves_and_deletes_by_words_while_text_is_typed(meaning, forms):
    assert [heard(form, typing=True) for form in forms] == [[meaning]] * len(forms)


def test_esc_and_b_are_two_keys_outside_text_or_when_they_come_apart():
    assert heard("\x1bb\x1bf") == ["escape", "b", "escape", "f"]
    assert heard("\x1b", "b", typing=True) == ["escape", "b"]


def test_a_true_alt_chord_is_never_esc():
    assert heard("\x1b[117;3u\x1b[1;3A\x1b[3;3~", typing=True) == ["alt+u", "alt+up", "alt+delete"]


@pytest.mark.parametrize("code", [*range(57441, 57455), 57358, 57359, 57360])
@pytest.mark.parametrize("modifiers", ["", ";2", ";3", ";65"])
def test_a_bare_modifier_or_lock_is_no_key(code, modifiers):
    assert heard(f"\x1b[{code}{modifiers}u") == []


@pytest.mark.parametrize(
    ("kitty", "key", "character"),
    [
        ("32;2;32", "space", " "),
        ("32;2", "space", " "),
        ("32", "space", " "),
        ("97;2;65", "A", "A"),
        ("97;2", "A", "A"),
        ("97;65;65", "A", "A"),  # Caps Lock
        ("97;129;97", "a", "a"),  # Num Lock
        ("59;2;58", "colon", ":"),
        ("57406;129;55", "7", "7"),  # the keypad
        ("57406;129", "7", "7"),
        ("57413;129;43", "plus", "+"),
        ("57412", "minus", "-"),
        ("57410", "slash", "/"),
        ("57409;129;44", "full_stop", ","),
        ("108;3;64", "at", "@"),  # Option+L on a German Mac
    ],
)
def test_kitty_keys_type_their_letters_and_fire_their_bindings(kitty, key, character):
    (event,) = escapes.EscapeParser().feed(f"\x1b[{kitty}u")
    assert [(each.key, each.character) for each in plain_keys(event, True)] == [(key, character)]


def test_kitty_keys_that_type_nothing():
    typed = "\x1b[127;2u\x1b[13;2u\x1b[57414;129u\x1b[27;65u\x1b[9;2u\x1b[99;69u"
    assert heard(typed) == ["backspace", "enter", "enter", "escape", "shift+tab", "ctrl+c"]


def test_a_long_text_from_an_input_method_is_typed_whole():
    text = "火鬼火鬼火鬼火鬼"
    assert heard(f"\x1b[0;;{':'.join(str(ord(each)) for each in text)}u") == list(text)


@pytest.mark.parametrize(
    "sequence",
    ["\x1b[?62;4c", "\x1b[?" + "64;" * 20 + "c", "\x1b[M qu", "\x1b[97:65;2u", "\x1b[99999999999u"],
)
def test_a_sequence_that_means_nothing_here_is_dropped(sequence):
    assert heard(f"a{sequence}b\x1b[A") == ["a", "b", "up"]


@pytest.mark.parametrize(
    ("pasted", "text"),
    [
        ("", ""),
        ("a\r\nb\rc\td", "a\nb\nc\td"),
        ("\x1b[31mq\x1b[0m\x1bu", "qu"),
        ("\x1b]0;title\x07q", "q"),
        ("q\x00\x03\x7f\x9bu", "qu"),
        (f"a{END}qu", "aqu"),
        (f"a{START}qu", "aqu"),
        ("q\x1b", "q"),
    ],
)
def test_a_paste_is_never_keys_wherever_it_is_cut(pasted, text):
    whole = f"{START}{pasted}{END}j"
    for cut in range(1, len(whole)):
        assert heard(whole[:cut], whole[cut:]) == [[text], "j"]


def test_a_megabyte_is_one_paste():
    assert heard(START, *["q" * 4096] * 256, END) == [["q" * 2**20]]


def test_a_paste_may_pause_but_one_that_never_ends_gives_the_keyboard_back():
    assert heard(f"{START}a", 1, f"q{END}") == [["aq"]]
    mouse_moving = ["\x1b[<35;5;5M", 0.5] * 5
    assert heard(f"{START}aq", *mouse_moving, "j") == [["aq"], "j"]


def test_keys_between_two_pastes_keep_their_place():
    assert heard(f"{START}a{END}\r{START}b{END}\x1b") == [["a"], "enter", ["b"], "escape"]


PIECES = [*"ab:1O[~火\r\x7f\x1b", "\x1bb", "\x1b\x1b[D", "\x1b[A", "\x1bOP", "\x1b[[A", "\x1b[?1c"]
PIECES += ["\x1b[97;2;65u", "\x1b[57441;2u", "\x1b[<0;5;5M", "\x1b[M abc", "\x1b[I", START, END]


@given(st.lists(st.sampled_from(PIECES), min_size=1), st.sets(st.integers(1, 60)), st.booleans())
def test_any_split_into_reads_gives_the_same_keys(pieces, places, typing):
    text = "".join(pieces)
    cuts = [place for place in sorted(places) if place < len(text) and text[place - 1] != "\x1b"]
    reads = [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]
    assert heard(*reads, 3, typing=typing) == heard(text, 3, typing=typing)

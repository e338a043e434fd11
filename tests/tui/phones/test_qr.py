"""The QR code as text."""

import segno

from beacon_tui.phones.qr import qr_lines

LINK = "http://192.168.100.200:54321/#" + "aB_-" * 5 + "xy"


def test_the_blocks_are_the_codes_modules_within_a_light_margin():
    lines = qr_lines(LINK)
    dark = [[cell in half for cell in line] for line in lines for half in ("▀█", "▄█")]
    code = [list(map(bool, row)) for row in segno.make_qr(LINK, error="l").matrix]
    assert [row[2:-2] for row in dark[2:-3]] == code
    assert sum(map(sum, dark)) == sum(map(sum, code))


def test_the_longest_usual_link_fits_a_small_terminal():
    lines = qr_lines(LINK)
    assert (len(lines), {len(line) for line in lines}) == (17, {33})

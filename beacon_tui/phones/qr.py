"""A link's QR code as text."""

from itertools import zip_longest

import segno

_MARGIN = 2  # light modules around it; half of the standard's, so that it fits 24 rows
_BLOCKS = " ▄▀█"  # by which of a cell's two modules are dark


def qr_lines(link: str) -> list[str]:
    """Lines of one width, two modules to a cell. Draw them dark on light whatever the theme."""
    rows = list(segno.make_qr(link, error="l").matrix_iter(border=_MARGIN))
    return [
        "".join(_BLOCKS[2 * top + bottom] for top, bottom in zip_longest(upper, lower, fillvalue=0))
        for upper, lower in zip_longest(rows[::2], rows[1::2], fillvalue=())
    ]

"""Lines of spans as a phone is sent them."""

import re

from beacon_engine.model.views import METER, Line

_PADDING = re.compile(" {3,}")


def spans(line: Line) -> list[list[str]]:
    """`[text, tone]` for each. A page draws its own bars and lines up its own columns."""
    sent: list[list[str]] = []
    for text, tone, _ in line:
        if text.strip(METER) and (sent or text.strip()):
            if sent and sent[-1][1] == tone:
                text = sent.pop()[0] + text
            sent.append([_PADDING.sub("  ", text), tone])
    return sent

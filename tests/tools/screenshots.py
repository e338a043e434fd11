"""Remake screenshots/ from the example encounters."""

import asyncio
import html
import os
import re
import tempfile
from pathlib import Path

from beacon_engine import GAMES
from tests.tools.browser_check import why_no_browser
from tests.tools.page_pictures import take_pictures
from tests.tools.scenes import LARGE, SCENES, SMALL

FOLDER = Path(__file__).parents[2] / "screenshots"
PICTURES = [
    *((name, name, LARGE) for name in (*GAMES, "set-piece", "form", "history", "watch")),
    *((name, name, SMALL) for name in ("home", "forecast", "summary", "campaign", "trigger-form")),
    ("beacon-road-small", "beacon-road", SMALL),
]


_CELL = 12.2
_RUN = re.compile(
    r'<text (class="[^"]*") x="([\d.]+)" (y="[\d.]+") textLength=[^>]*>([^<]*)</text>'
)


def word_by_word(run):
    """Each word at its own cell, so that columns stay straight in any viewer and font."""
    words = re.finditer(r"\S{1,12}", html.unescape(run[4]))
    return "".join(
        f'<text {run[1]} x="{float(run[2]) + word.start() * _CELL:.1f}" {run[3]} '
        f'textLength="{len(word[0]) * _CELL:.1f}">{html.escape(word[0])}</text>'
        for word in words
    )


async def picture(scene, size):
    app = SCENES[scene].app()
    async with app.run_test(size=size) as pilot:
        await SCENES[scene].play(pilot)
        svg = app.export_screenshot(simplify=True)
    svg = re.sub(r"@font-face \{.*?\}\s*", "", svg, flags=re.DOTALL)  # it would fetch a font
    return _RUN.sub(word_by_word, svg)


def main():
    os.environ.pop("NO_COLOR", None)
    FOLDER.mkdir(exist_ok=True)
    for name, scene, size in PICTURES:
        with tempfile.TemporaryDirectory() as os.environ["BEACON_HOME"]:
            (FOLDER / f"{name}.svg").write_text(asyncio.run(picture(scene, size)), "utf-8")
    if reason := why_no_browser():
        print(f"Kept the old pictures of the phones' page: {reason}.")
    else:
        with tempfile.TemporaryDirectory() as os.environ["BEACON_HOME"]:
            take_pictures(FOLDER)


if __name__ == "__main__":
    main()

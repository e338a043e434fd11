"""Remake screenshots/ from the example encounters."""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from beacon_engine import GAMES
from beacon_tui.app import BeaconApp
from tests.tools.scenes import LARGE, SCENES, SMALL

FOLDER = Path(__file__).parents[2] / "screenshots"
PICTURES = [
    *((name, name, LARGE) for name in (*GAMES, "form", "history", "watch")),
    *((name, name, SMALL) for name in ("home", "forecast", "summary")),
    ("beacon-road-small", "beacon-road", SMALL),
]


async def picture(scene, size):
    app = BeaconApp(SCENES[scene]())
    async with app.run_test(size=size) as pilot:
        await pilot.pause()
        svg = app.export_screenshot(simplify=True)
    app.shell.quit()
    return re.sub(r"@font-face \{.*?\}\s*", "", svg, flags=re.DOTALL)  # it would fetch a font


def main():
    os.environ.pop("NO_COLOR", None)
    FOLDER.mkdir(exist_ok=True)
    for name, scene, size in PICTURES:
        with tempfile.TemporaryDirectory() as os.environ["BEACON_HOME"]:
            (FOLDER / f"{name}.svg").write_text(asyncio.run(picture(scene, size)), "utf-8")


if __name__ == "__main__":
    main()

"""Running the app, and ending with a message and an exit code. It does without click."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import TYPE_CHECKING

from beacon_engine.model.errors import Refusal
from beacon_saves import places
from beacon_saves.errors import report
from beacon_saves.settings import Settings, load_settings

from .endings import OutputLost, complain
from .unused_modules import load_asyncio_without_tls

if TYPE_CHECKING:  # the plain commands never import Textual
    from textual.screen import Screen

# Textual reads keys and writes frames in threads. By default each may wait 5 ms for its turn.
_THREAD_WAIT_SECONDS = 0.00005

# Textual reads this as it is imported. At its usual 60, a key's second frame is up to 33 ms late.
os.environ.setdefault("TEXTUAL_FPS", "500")


@contextmanager
def ending_plainly(*let_through: type[Exception]) -> Iterator[None]:
    """A refusal is printed and exits with 2. Any other error is logged and exits with 1."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="replace", encoding=None if stream.isatty() else "utf-8")
    try:
        yield
    except let_through:
        raise
    except Refusal as refusal:
        complain(str(refusal))
        sys.exit(2)
    except OutputLost as lost:
        if lost.is_worth_saying:
            complain(str(lost))
        sys.exit(1)
    except Exception as error:
        complain(report(error, " ".join(sys.argv)))
        sys.exit(1)


def run_app(first_screen: "Callable[[Settings], Screen[None]]") -> None:
    load_asyncio_without_tls()
    from .app import BeaconApp

    settings = load_settings()
    app = BeaconApp(settings)
    app.start(first_screen(settings))
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("The app needs a terminal. In a script, use `beacon do` and `beacon show`.")
    sys.setswitchinterval(_THREAD_WAIT_SECONDS)
    app.run()
    if app.parting_words:
        raise Refusal(" ".join(app.parting_words))
    if app.return_code:
        sys.exit(app.return_code)


def screen_of(path: Path, settings: Settings) -> "Screen[None]":
    from .screens.by_path import screen_for

    return screen_for(path, settings)


def open_encounter(word: str) -> None:
    path = places.find_encounter(word)
    run_app(lambda settings: screen_of(path, settings))

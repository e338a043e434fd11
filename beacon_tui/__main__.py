"""The `beacon` executable."""

import sys

from .garbage_collection import start_up_is_over, starting_up
from .unused_modules import postpone_unused_modules

COMMAND_NAMES = (
    "balance", "campaign", "completion", "demo", "do", "forecast", "import", "join", "keep",
    "library", "log", "new", "odds", "open", "roll", "serve", "sheet", "show", "watch", "where",
)  # fmt: skip


def run() -> None:
    starting_up()
    postpone_unused_modules()
    try:
        match sys.argv[1:]:
            case [word] if word not in COMMAND_NAMES and not word.startswith("-"):
                # `beacon FILE` opens sooner without click and the other commands.
                from .launch import ending_plainly, open_encounter

                with ending_plainly():
                    open_encounter(word)
            case _:
                from .cli import main

                main(prog_name="beacon", windows_expand_args=False)
    finally:
        start_up_is_over()  # or leaving would collect all of it


if __name__ == "__main__":
    run()

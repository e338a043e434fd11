"""Starting up makes many objects and no garbage, so the collector waits until it is over."""

import gc


def starting_up() -> None:
    gc.disable()


def start_up_is_over() -> None:
    if not gc.isenabled():
        gc.freeze()  # what is there now stays, and need never be walked
        gc.set_threshold(10_000)  # more objects than most keys make
        gc.enable()

"""Starting up makes many objects and no garbage, so the collector waits until it is over."""

import gc

_OBJECTS_BETWEEN_COLLECTIONS = 20_000  # at Python's 700, most keys would wait for one


def starting_up() -> None:
    gc.disable()


def start_up_is_over() -> None:
    if not gc.isenabled():
        gc.freeze()  # what is there now stays, and need never be walked
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()
